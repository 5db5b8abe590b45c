//! The paths and commands that a text sets in code.
//!
//! A *snippet* is a code span, or a line of a block of shell commands. Lines are read one by one, which is many
//! times faster than a Markdown parser and finds all but a span that is wrapped.

mod absence;
mod calls;

pub use self::absence::speaks_of_absence;
pub use self::calls::{Call, calls};
use super::{Span, text};

const SHELLS: &[&str] = &[
    "",
    "sh",
    "bash",
    "zsh",
    "fish",
    "shell",
    "console",
    "powershell",
];
const LONGEST_PATH: usize = 240;

pub struct Snippet<'a> {
    pub text: &'a str,
    /// Which block it lies in, counted from 1.
    pub block: Option<usize>,
}

/// Follows the fences of code blocks, line by line.
#[derive(Default)]
pub(super) struct Fences(Option<Fence>);

struct Fence {
    mark: u8,
    length: usize,
}

impl Fences {
    pub(super) fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Whether this trimmed line opens or closes a block.
    pub(super) fn read(&mut self, line: &str) -> bool {
        let Some(mark @ (b'`' | b'~')) = line.bytes().next() else {
            return false;
        };
        let length = line.bytes().take_while(|&byte| byte == mark).count();
        let is_fence = match &self.0 {
            Some(open) => open.mark == mark && open.length <= length && length == line.len(),
            None => length >= 3 && !line[length..].contains('`'),
        };
        if is_fence {
            self.0 = self.0.is_none().then_some(Fence { mark, length });
        }
        is_fence
    }
}

pub fn read<'a>(source: &'a str, spans: &[Span]) -> Vec<Snippet<'a>> {
    let mut found = Vec::new();
    let mut fences = Fences::default();
    let mut blocks = 0;
    let mut is_shell = false;
    for (_, line) in spans
        .iter()
        .flat_map(|span| text::lines(source, span.clone()))
    {
        let line = line.trim_ascii();
        if fences.read(line) {
            is_shell = SHELLS.contains(&line.trim_start_matches(['`', '~', ' ']));
            blocks += usize::from(fences.is_open());
        } else if !fences.is_open() {
            add_code_spans(line, &mut found);
        } else if is_shell && !line.starts_with('#') {
            let text = line.split_once('#').map_or(line, |(command, _)| command);
            found.push(Snippet {
                text,
                block: Some(blocks),
            });
        }
    }
    found
}

fn add_code_spans<'a>(line: &'a str, found: &mut Vec<Snippet<'a>>) {
    let bytes = line.as_bytes();
    let mut open: Option<Span> = None;
    let mut end = 0;
    for start in memchr::memchr_iter(b'`', bytes) {
        if start < end {
            continue;
        }
        end = start
            + bytes[start..]
                .iter()
                .take_while(|&&byte| byte == b'`')
                .count();
        match &open {
            None => open = Some(start..end),
            Some(marks) if marks.len() == end - start => {
                found.push(Snippet {
                    text: &line[marks.end..start],
                    block: None,
                });
                open = None;
            }
            Some(_) => {}
        }
    }
}

impl<'a> Snippet<'a> {
    /// The words that have the shape of a relative path, without a line number or an anchor.
    pub fn paths(&self) -> impl Iterator<Item = &'a str> {
        // In a command or a drawing of folders, a bare name may lie anywhere.
        let is_drawing = self.block.is_some() && self.text.starts_with(['│', '├', '└', '|']);
        let text = if is_drawing { "" } else { self.text };
        let is_span = self.block.is_none();
        text.split_ascii_whitespace().filter_map(move |word| {
            let is_alone = is_span && word.len() == text.len();
            path_in(word).filter(|path| is_alone || path.trim_end_matches('/').contains('/'))
        })
    }
}

fn path_in(word: &str) -> Option<&str> {
    let path = &word[..word
        .bytes()
        .position(|byte| matches!(byte, b':' | b'#'))
        .unwrap_or(word.len())];
    let last_mark = path.bytes().rposition(|byte| matches!(byte, b'.' | b'/'))?;
    if !path.bytes().all(is_in_path) || path.len() > LONGEST_PATH {
        return None;
    }
    let end = &path.as_bytes()[last_mark + 1..];
    let has_extension = end.first().is_some_and(u8::is_ascii_alphabetic)
        && end.iter().all(u8::is_ascii_alphanumeric);
    let is_path = (has_extension || path.contains('/')) && path.contains(char::is_alphabetic);
    let is_address = word[path.len()..].starts_with(":/");
    let has_gap = path
        .as_bytes()
        .array_windows()
        .any(|three| matches!(three, b"..." | [b'/', b'/', _]));
    (is_path && !is_address && !has_gap && !path.starts_with('-')).then_some(path)
}

fn is_in_path(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
        || matches!(
            byte,
            b'/' | b'.' | b'_' | b'-' | b'[' | b']' | b'(' | b')' | b'+' | 0x80..
        )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn paths(source: &str) -> Vec<&str> {
        read(source, &[0..source.len()])
            .iter()
            .flat_map(Snippet::paths)
            .collect()
    }

    #[test]
    fn paths_are_found_in_spans_and_in_shell_blocks() {
        let source = "`a.md:3`, ``b/`` and `cat c/d e.md`\n```sh\n./f/g.sh # h/i\n```\n```js\nj/k `l.js`\n```";
        assert_eq!(paths(source), ["a.md", "b/", "c/d", "./f/g.sh"]);
    }

    #[test]
    fn patterns_addresses_and_numbers_are_no_paths() {
        assert_eq!(
            paths("`src/*.ts` `a/<b>` `https://a.b/c` `1.2` `~/a` `@a/b` `a.b()` `a/.../b`"),
            [""; 0]
        );
    }

    #[test]
    fn a_shorter_fence_closes_no_block() {
        assert_eq!(paths("````md\n```\n`a.md`\n````\n`b.md`"), ["b.md"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn all_that_is_found_lies_in_the_text(source in "(```|npm run |make |cd |&&|[`~a/.:#あ \n])*") {
            let snippets = read(&source, &[0..source.len()]);
            let names = calls(&snippets).into_iter().map(|call| call.name);
            for found in names.chain(paths(&source)) {
                let span = text::span_of(&source, found);
                prop_assert_eq!(&source[span.clone()], found);
                speaks_of_absence(&source, &span);
            }
        }
    }
}
