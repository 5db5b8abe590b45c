//! Keys that begin with a vendor's prefix.

use super::randomness::{looks_random, reads_as_words};
use super::{Kind, Secret, reading};

#[derive(Clone, Copy)]
enum Alphabet {
    Upper,
    Alphanumeric,
    UrlSafe,
    /// The same, with the dots of a JSON web token.
    Dotted,
    Base64,
}

impl Alphabet {
    fn holds(self, byte: u8) -> bool {
        match self {
            Self::Upper => byte.is_ascii_uppercase() || byte.is_ascii_digit(),
            Self::Alphanumeric => byte.is_ascii_alphanumeric(),
            Self::UrlSafe => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'),
            Self::Dotted => byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.'),
            Self::Base64 => byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/'),
        }
    }

    /// The length of the run of this alphabet that `bytes` begin with.
    fn run(self, bytes: &[u8]) -> usize {
        bytes.iter().take_while(|byte| self.holds(**byte)).count()
    }
}

/// The alphabet and the lengths are those of the body, which follows the prefix.
struct Format {
    kind: Kind,
    prefixes: &'static [&'static str],
    alphabet: Alphabet,
    shortest: usize,
    longest: usize,
}

impl Format {
    const fn new(
        kind: Kind,
        prefixes: &'static [&'static str],
        alphabet: Alphabet,
        shortest: usize,
    ) -> Self {
        Self {
            kind,
            prefixes,
            alphabet,
            shortest,
            longest: usize::MAX,
        }
    }

    const fn at_most(self, longest: usize) -> Self {
        Self { longest, ..self }
    }
}

const GITHUB: &[&str] = &["ghp_", "gho_", "ghu_", "ghs_", "ghr_"];
const GITLAB: &[&str] = &[
    "glpat-", "gldt-", "glrt-", "glrtr-", "glptt-", "gloas-", "glcbt-", "glft-", "glimt-",
    "glagent-", "glsoat-", "glffct-",
];
const OPENAI: &[&str] = &["sk-proj-", "sk-svcacct-", "sk-admin-"];
const SLACK: &[&str] = &[
    "xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxc-", "xoxe-", "xapp-",
];
const SLACK_HOOKS: &[&str] = &[
    "hooks.slack.com/services/",
    "hooks.slack.com/workflows/",
    "hooks.slack.com/triggers/",
];
const STRIPE: &[&str] = &["sk_live_", "rk_live_"];

const FORMATS: &[Format] = {
    use Alphabet::{Alphanumeric, Base64, Dotted, Upper, UrlSafe};
    &[
        Format::new(Kind::GitHubToken, GITHUB, Alphanumeric, 36),
        Format::new(Kind::GitHubToken, &["ghs_"], Dotted, 80),
        Format::new(Kind::GitHubToken, &["github_pat_"], UrlSafe, 60),
        Format::new(Kind::GitLabToken, GITLAB, UrlSafe, 20),
        Format::new(Kind::AwsKeyId, &["AKIA", "ASIA"], Upper, 16).at_most(16),
        Format::new(Kind::BedrockKey, &["ABSK"], Base64, 109),
        Format::new(Kind::BedrockKey, &["bedrock-api-key-"], Base64, 109),
        Format::new(Kind::AnthropicKey, &["sk-ant-"], UrlSafe, 32),
        Format::new(Kind::OpenAiKey, OPENAI, UrlSafe, 32),
        Format::new(Kind::OpenAiKey, &["sk-"], Alphanumeric, 32),
        Format::new(Kind::OpenRouterKey, &["sk-or-v1-"], Alphanumeric, 48),
        Format::new(Kind::XaiKey, &["xai-"], Alphanumeric, 64),
        Format::new(Kind::GroqKey, &["gsk_"], Alphanumeric, 48),
        Format::new(Kind::StripeKey, STRIPE, Alphanumeric, 24),
        Format::new(Kind::WebhookSecret, &["whsec_"], Base64, 32),
        Format::new(Kind::SlackToken, SLACK, UrlSafe, 24),
        Format::new(Kind::SlackWebhook, SLACK_HOOKS, Base64, 40),
        Format::new(Kind::GoogleKey, &["AIza"], UrlSafe, 35).at_most(35),
        Format::new(Kind::GoogleKey, &["AQ.Ab"], UrlSafe, 40),
        Format::new(Kind::GoogleOAuthSecret, &["GOCSPX-"], UrlSafe, 28).at_most(28),
        Format::new(Kind::NpmToken, &["npm_"], Alphanumeric, 36).at_most(36),
        Format::new(Kind::PyPiToken, &["pypi-AgE"], UrlSafe, 50),
        Format::new(Kind::HuggingFaceToken, &["hf_"], Alphanumeric, 34).at_most(40),
    ]
};

/// Prefixes that ordinary names have too.
const NAME_LIKE: &[&str] = &["ASIA", "hf_", "npm_", "sk-"];
/// No key is shorter, with its prefix.
const SHORTEST_KEY: usize = 20;
/// A body is judged by this much of it, so that a long run of prefixes costs linear time.
const JUDGED: usize = 256;

/// For each byte, a bit for each one that follows it at the start of a prefix. Prefixes are ASCII.
const SECOND_BYTES: [u128; 256] = {
    let mut table = [0; 256];
    let mut formats = FORMATS;
    while let [format, later @ ..] = formats {
        let mut prefixes = format.prefixes;
        while let [prefix, later @ ..] = prefixes {
            table[prefix.as_bytes()[0] as usize] |= 1 << prefix.as_bytes()[1];
            prefixes = later;
        }
        formats = later;
    }
    table
};

/// Every key lies in a long run of URL characters, so most of a text is stepped over without being read.
pub(super) fn find(text: &str) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(window) = bytes.get(at..at + SHORTEST_KEY) {
        if let Some(gap) = window.iter().rposition(|byte| !is_url_byte(*byte)) {
            at += gap + 1;
            continue;
        }
        let run = bytes[at..].iter().take_while(|byte| is_url_byte(**byte));
        let end = at + run.count();
        while at + SHORTEST_KEY <= end {
            match key_at(text, at) {
                Some(key) => {
                    at = key.span.end;
                    found.push(key);
                }
                None => at += 1,
            }
        }
        at = end;
    }
    found
}

fn is_url_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'/' | b'.' | b'+');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

fn key_at(text: &str, start: usize) -> Option<Secret> {
    let (before, rest) = text.as_bytes().split_at(start);
    let [first, second] = *rest.first_chunk()?;
    let begins_prefix =
        second.is_ascii() && (SECOND_BYTES[usize::from(first)] & (1 << second)) != 0;
    if !begins_prefix || !ends_between_words(before) {
        return None;
    }
    FORMATS
        .iter()
        .find_map(|format| key_in_format(text, start, format))
}

fn key_in_format(text: &str, start: usize, format: &Format) -> Option<Secret> {
    let rest = &text[start..];
    let prefix = format
        .prefixes
        .iter()
        .find(|prefix| rest.starts_with(**prefix))?;
    let body = &rest[prefix.len()..];
    let bytes = body.as_bytes();
    let judged = &body[..format.alphabet.run(&bytes[..bytes.len().min(JUDGED)])];
    if !(format.shortest..=format.longest).contains(&judged.len())
        || !looks_random(judged)
        || (NAME_LIKE.contains(prefix) && reads_as_words(judged))
    {
        return None;
    }
    // A dot at the end closes the sentence.
    let length = body[..format.alphabet.run(bytes)]
        .trim_end_matches('.')
        .len();
    let body_start = start + prefix.len();
    Some(Secret {
        kind: format.kind,
        span: start..body_start + length,
        hidden: body_start..body_start + length,
    })
}

/// Whether a word can begin after `before`. The last letter of an escape is no part of a word.
fn ends_between_words(before: &[u8]) -> bool {
    match before {
        [] => true,
        [.., last] if !last.is_ascii_alphanumeric() => true,
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] => true,
        [.., b'\\', b'x', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        // In Shift_JIS, GBK and Big5 the second byte of a character can be a letter.
        [.., 0x80..=0xff, _] => true,
        // ISO-2022-JP's return to ASCII, which a terminal's reset also sends.
        [.., b'(', b'B' | b'J'] => true,
        // A colour code, however its first character is written.
        [code @ .., b'm' | b'K'] => {
            let opening = code.iter().rfind(|byte| !reading::is_parameter(**byte));
            opening == Some(&b'[')
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_steps_over_no_format() {
        for format in FORMATS {
            for prefix in format.prefixes {
                assert!(prefix.len() + format.shortest >= SHORTEST_KEY, "{prefix}");
                assert!(prefix.bytes().all(is_url_byte), "{prefix}");
            }
        }
    }

    #[test]
    fn a_word_begins_after_an_escape() {
        for before in [
            "",
            "=",
            "\\n",
            "%3D",
            "\\u3042",
            "\u{fffd}g",
            "\u{1b}(B",
            "\\033[1;32m",
        ] {
            assert!(ends_between_words(before.as_bytes()), "{before:?}");
        }
    }

    #[test]
    fn no_word_begins_inside_another() {
        for before in ["ta", "form", "v32m", "éta"] {
            assert!(!ends_between_words(before.as_bytes()), "{before:?}");
        }
    }
}
