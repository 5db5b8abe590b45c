//! Tells a key from a placeholder or a name that only has its shape.

const PLACEHOLDERS: &[&str] = &[
    "example",
    "xxxxx",
    "your-",
    "your_",
    "yourkey",
    "yourapi",
    "yourtoken",
    "placeholder",
    "dummy",
    "sample",
    "redacted",
    "changeme",
    "0000000",
    "12345678",
    "abcdefg",
];

/// `body` is ASCII.
pub(super) fn looks_random(body: &str) -> bool {
    let mut seen = 0u128;
    for byte in body.bytes() {
        seen |= 1 << (byte & 127);
    }
    let is_lower_case_words = body
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || b"-_.".contains(&byte));
    if seen.count_ones() < 8 || is_lower_case_words {
        return false;
    }
    let lower = body.to_ascii_lowercase();
    !PLACEHOLDERS.iter().any(|word| lower.contains(word))
}

/// Whether `body` is words run together, in camel case or in capitals.
/// Random text passes each of these tests now and then, but seldom all of them.
pub(super) fn reads_as_words(body: &str) -> bool {
    let letters = count(body, |byte| byte.is_ascii_alphabetic());
    let capitals = count(body, |byte| byte.is_ascii_uppercase());
    let vowels = count(body, |byte| b"aeiouy".contains(&byte.to_ascii_lowercase()));
    let rare = count(body, |byte| b"jqxz".contains(&byte.to_ascii_lowercase()));
    let numbers = body
        .split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count();
    (capitals == letters || capitals * 3 <= letters)
        && vowels * 4 >= letters
        && rare * 12 <= letters
        && numbers * 16 <= body.len()
}

fn count(text: &str, is_counted: impl Fn(u8) -> bool) -> usize {
    text.bytes().filter(|&byte| is_counted(byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_as_words() {
        for name in [
            "PACIFICREGIONALS",
            "PACIFIC2024SALES",
            "getModelConfigurationFromRepository",
            "AutoModelForSeq2SeqLMWithValueHead",
        ] {
            assert!(reads_as_words(name), "{name}");
        }
    }

    #[test]
    fn random_letters_seldom_read_as_words() {
        const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let mut state = 1u64;
        let mut mistaken = 0;
        for _ in 0..10_000 {
            let mut key = String::new();
            for _ in 0..34 {
                state = state
                    .wrapping_mul(6_364_136_223_846_793_005)
                    .wrapping_add(1);
                key.push(LETTERS[(state >> 33) as usize % LETTERS.len()].into());
            }
            mistaken += usize::from(reads_as_words(&key));
        }
        assert!(mistaken < 20, "{mistaken} of 10,000");
    }
}
