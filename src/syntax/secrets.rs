//! Keys in the vendors' own formats, and private keys. The lint and the masking of all output share this.

use std::borrow::Cow;

use super::Span;

#[derive(Clone, Debug)]
pub struct Secret {
    pub kind: &'static str,
    pub span: Span,
    /// The part after the vendor's public prefix.
    hidden: Span,
}

#[derive(Clone, Copy)]
enum Alphabet {
    Upper,
    Alphanumeric,
    UrlSafe,
    Path,
}

impl Alphabet {
    fn holds(self, byte: u8) -> bool {
        match self {
            Self::Upper => byte.is_ascii_uppercase() || byte.is_ascii_digit(),
            Self::Alphanumeric => byte.is_ascii_alphanumeric(),
            Self::UrlSafe => byte.is_ascii_alphanumeric() || b"_-".contains(&byte),
            Self::Path => byte.is_ascii_alphanumeric() || byte == b'/',
        }
    }
}

/// What it is called, its prefixes, and the alphabet and the least and greatest length of the rest.
struct Format(
    &'static str,
    &'static [&'static str],
    Alphabet,
    usize,
    usize,
);

const FORMATS: &[Format] = &[
    Format(
        "a GitHub token",
        &["ghp_", "gho_", "ghu_", "ghs_", "ghr_"],
        Alphabet::Alphanumeric,
        36,
        255,
    ),
    Format(
        "a GitHub token",
        &["github_pat_"],
        Alphabet::UrlSafe,
        60,
        255,
    ),
    Format("a GitLab token", &["glpat-"], Alphabet::UrlSafe, 20, 255),
    Format(
        "an AWS access key ID",
        &["AKIA", "ASIA"],
        Alphabet::Upper,
        16,
        16,
    ),
    Format(
        "an Anthropic API key",
        &["sk-ant-"],
        Alphabet::UrlSafe,
        32,
        255,
    ),
    Format(
        "an OpenAI API key",
        &["sk-proj-", "sk-svcacct-", "sk-admin-"],
        Alphabet::UrlSafe,
        32,
        255,
    ),
    Format(
        "an OpenRouter API key",
        &["sk-or-v1-"],
        Alphabet::Alphanumeric,
        48,
        255,
    ),
    Format(
        "an OpenAI API key",
        &["sk-"],
        Alphabet::Alphanumeric,
        32,
        255,
    ),
    Format(
        "a Stripe key",
        &["sk_live_", "rk_live_"],
        Alphabet::Alphanumeric,
        24,
        255,
    ),
    Format(
        "a Slack token",
        &["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-"],
        Alphabet::UrlSafe,
        24,
        255,
    ),
    Format(
        "a Slack webhook",
        &["hooks.slack.com/services/"],
        Alphabet::Path,
        40,
        255,
    ),
    Format("a Google API key", &["AIza"], Alphabet::UrlSafe, 35, 35),
    Format(
        "a Google OAuth secret",
        &["GOCSPX-"],
        Alphabet::UrlSafe,
        28,
        28,
    ),
    Format("an npm token", &["npm_"], Alphabet::Alphanumeric, 36, 36),
    Format("a PyPI token", &["pypi-AgE"], Alphabet::UrlSafe, 50, 1024),
    Format(
        "a Hugging Face token",
        &["hf_"],
        Alphabet::Alphanumeric,
        34,
        40,
    ),
];

const PRIVATE_KEY: &str = "PRIVATE KEY";
/// No key is shorter than this after its prefix.
const SHORTEST: usize = 16;

pub fn find(text: &str) -> Vec<Secret> {
    let mut found = find_plain(text);
    if found.is_empty()
        && let Some((narrow, widen)) = without_nuls(text)
    {
        let in_text = |secret: Secret| Secret {
            span: widen(&secret.span),
            hidden: widen(&secret.hidden),
            ..secret
        };
        found.extend(find_plain(&narrow).into_iter().map(in_text));
    }
    found
}

/// UTF-16 read as UTF-8 has a NUL beside each letter, and is still legible. The function maps a span back.
fn without_nuls(text: &str) -> Option<(String, impl Fn(&Span) -> Span)> {
    text.contains('\0').then(|| {
        let offsets: Vec<usize> = text
            .bytes()
            .enumerate()
            .filter(|(_, byte)| *byte != 0)
            .map(|(at, _)| at)
            .collect();
        (text.replace('\0', ""), move |span: &Span| {
            offsets[span.start]..offsets[span.end - 1] + 1
        })
    })
}

fn find_plain(text: &str) -> Vec<Secret> {
    let mut found = vendor_keys(text);
    if text.len() > 64 {
        found.extend(
            memchr::memmem::find_iter(text.as_bytes(), PRIVATE_KEY)
                .filter_map(|at| private_key(text, at)),
        );
        found.sort_by_key(|secret| secret.span.start);
    }
    found
}

/// Every key lies in a long run of URL characters, so most of a text is stepped over without being read.
fn vendor_keys(text: &str) -> Vec<Secret> {
    let bytes = text.as_bytes();
    let in_run =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'/' | b'.');
    let (mut found, mut start) = (Vec::new(), 0);
    while let Some(window) = bytes.get(start..start + SHORTEST + 4) {
        if let Some(gap) = window.iter().rposition(|byte| !in_run(byte)) {
            start += gap + 1;
            continue;
        }
        let end = start
            + bytes[start..]
                .iter()
                .take_while(|byte| in_run(byte))
                .count();
        let mut at = start;
        while at + SHORTEST < end {
            let key = starts_word(bytes, at)
                .then(|| vendor_key(text, at))
                .flatten();
            at = key.as_ref().map_or(at + 1, |key| key.span.end);
            found.extend(key);
        }
        start = end;
    }
    found
}

/// The letter of an escape, as in `\n` or `%3D`, is no part of the word that follows.
fn starts_word(bytes: &[u8], at: usize) -> bool {
    match bytes[..at] {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] | [] => true,
        [.., before] => !before.is_ascii_alphanumeric(),
    }
}

fn vendor_key(text: &str, start: usize) -> Option<Secret> {
    FORMATS
        .iter()
        .find_map(|&Format(kind, prefixes, alphabet, least, most)| {
            let rest = start
                + prefixes
                    .iter()
                    .find(|prefix| text[start..].starts_with(**prefix))?
                    .len();
            let length = text[rest..]
                .bytes()
                .take(most + 1)
                .take_while(|&byte| alphabet.holds(byte))
                .count();
            let hidden = rest..rest + length;
            ((least..=most).contains(&length) && looks_random(&text[hidden.clone()])).then_some(
                Secret {
                    kind,
                    span: start..hidden.end,
                    hidden,
                },
            )
        })
}

fn looks_random(body: &str) -> bool {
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
    let lower = body.to_ascii_lowercase();
    let distinct = body
        .bytes()
        .fold(0u128, |seen, byte| seen | 1 << (byte & 127))
        .count_ones();
    let is_words = body
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte));
    distinct >= 8 && !is_words && !PLACEHOLDERS.iter().any(|word| lower.contains(word))
}

/// `at` is the place of `PRIVATE KEY`. A real key has a long run of base64 after its `BEGIN` line.
fn private_key(text: &str, at: usize) -> Option<Secret> {
    let near = text.ceil_char_boundary(at.saturating_sub(32));
    let start = near + text[near..at].rfind("-----BEGIN ")?;
    let tail = &text[at..text.floor_char_boundary(at + 16 * 1024)];
    let opened = tail.find("-----").filter(|&found| found < 24)? + 5;
    let body = &tail[opened..];
    let is_base64 =
        |character: char| character.is_ascii_alphanumeric() || "+/=".contains(character);
    let body = body.find("-----").map_or(body, |end| &body[..end]);
    let mut runs = body
        .split(|character| !is_base64(character))
        .filter(|run| run.len() >= 40 && looks_random(run))
        .peekable();
    let first = super::text::span_of(body, runs.peek()?).start;
    let last = super::text::span_of(body, runs.last()?).end;
    // The last line of a key is short.
    let rest = body[last..]
        .trim_start_matches(|character: char| character.is_whitespace() || character == '\\');
    let end = body.len() - rest.trim_start_matches(is_base64).len();
    (first < 256).then(|| Secret {
        kind: "a private key",
        span: start..at + opened,
        hidden: at + opened + first..at + opened + end,
    })
}

/// A key often comes with a second one that has no format, as AWS's ID does, so what looks random near it goes too.
fn hidden_spans(text: &str) -> Vec<Span> {
    const NEAR: usize = 300;
    let is_base64 = |character: char| character.is_ascii_alphanumeric() || "+/".contains(character);
    let is_mixed = |run: &str| {
        [u8::is_ascii_digit, u8::is_ascii_lowercase]
            .iter()
            .all(|class| run.as_bytes().iter().any(class))
    };
    let mut hidden = Vec::new();
    for secret in find_plain(text) {
        let near = &text[text.floor_char_boundary(secret.span.start.saturating_sub(NEAR))
            ..text.ceil_char_boundary(secret.span.end + NEAR)];
        let runs = near
            .split(|character| !is_base64(character))
            .filter(|run| run.len() >= 24 && is_mixed(run) && looks_random(run));
        let others = runs
            .map(|run| super::text::span_of(text, run))
            .filter(|run| run.end <= secret.span.start || secret.span.end <= run.start);
        hidden.extend(others.chain([secret.hidden]));
    }
    hidden
}

/// `text` with each secret's characters replaced by `*`. Every byte offset stays as it was.
pub fn mask(text: &str) -> Cow<'_, str> {
    let mut hidden = hidden_spans(text);
    if let Some((narrow, widen)) = without_nuls(text) {
        hidden.extend(hidden_spans(&narrow).iter().map(widen));
    }
    if hidden.is_empty() {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    for span in hidden {
        bytes[span]
            .iter_mut()
            .filter(|byte| byte.is_ascii_graphic())
            .for_each(|byte| *byte = b'*');
    }
    String::from_utf8_lossy(&bytes).into_owned().into()
}
