//! The patterns that tie a rule to files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::scan::paths;
use crate::syntax::matcher::Matcher;
use crate::syntax::{Span, header};

#[derive(Clone, Debug)]
pub struct Scope {
    /// The folder from which the patterns are read.
    pub base: PathBuf,
    /// A second folder from which they may be read, where that is not documented.
    pub other_base: Option<PathBuf>,
    pub patterns: Arc<Patterns>,
}

#[derive(Debug)]
pub struct Patterns {
    pub list: Vec<Pattern>,
    pub matcher: Matcher,
    /// Reads other patterns in the same dialect, to try out a suggestion.
    pub compile: fn(&[&str]) -> Matcher,
    /// The header is invalid and the agent salvaged these patterns from it. The edits make it valid.
    pub salvaged: Option<Vec<(Span, String)>>,
    /// Another client of the agent, which may match a relative pattern at any depth.
    pub floats_in: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    /// As the agent has it, before braces are expanded.
    pub text: String,
    pub span: Span,
    /// `None` if the span is not exactly this pattern, so that it cannot be rewritten.
    pub quoting: Option<Quoting>,
    pub defect: Option<Defect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    /// The pattern begins an unquoted YAML value.
    Bare,
    Double,
    /// Any text can stand there.
    Literal,
}

/// Something that keeps a pattern from ever matching, in the dialects that list it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Defect {
    Leftovers,
    DotSlash,
    Outside,
    OddSlashes,
    Backslash,
    Comment,
    Extglob,
    UnclosedBracket,
    LeadingSlash,
    TrailingSlash,
    BlankInBraces,
}

impl Scope {
    pub fn new(base: &Path, patterns: &Arc<Patterns>) -> Self {
        Self {
            base: base.to_owned(),
            other_base: None,
            patterns: patterns.clone(),
        }
    }

    pub fn bases(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&*self.base).chain(self.other_base.as_deref())
    }

    pub fn matches(&self, path: &Path) -> bool {
        self.bases()
            .filter_map(|base| paths::below(path, base))
            .any(|way| !way.is_empty() && self.patterns.matcher.matches(&way))
    }
}

impl Patterns {
    pub fn new(list: Vec<Pattern>, compile: fn(&[&str]) -> Matcher) -> Self {
        let matcher = compile(
            &list
                .iter()
                .map(|pattern| &*pattern.text)
                .collect::<Vec<_>>(),
        );
        Self {
            list,
            matcher,
            compile,
            salvaged: None,
            floats_in: None,
        }
    }
}

impl Pattern {
    /// The patterns `parts`, which in this order make up the value at `value` in `source`.
    pub fn locate<'a>(
        source: &str,
        value: Span,
        parts: impl IntoIterator<Item = &'a str>,
        defects: &[Defect],
    ) -> Vec<Self> {
        let is_double = source[value.clone()].starts_with('"');
        let mut from = Some(value.start);
        let locate = |text: &str| {
            let written = if is_double {
                text.replace('\\', "\\\\")
            } else {
                text.to_owned()
            };
            let start = from.and_then(|from| Some(from + source[from..value.end].find(&written)?));
            from = start.map(|start| start + written.len());
            let quoting = start.map(|start| match start == value.start {
                true => Quoting::Bare,
                false if is_double => Quoting::Double,
                false => Quoting::Literal,
            });
            let span = start.map_or(value.clone(), |start| start..start + written.len());
            let defect = defects.iter().copied().find(|defect| defect.is_in(text));
            Self {
                text: text.to_owned(),
                span,
                quoting,
                defect,
            }
        };
        parts.into_iter().map(locate).collect()
    }

    /// The edit that puts `text` in this pattern's place.
    pub fn replaced_by(&self, text: &str) -> Option<(Span, String)> {
        let written = match self.quoting? {
            Quoting::Double => text.replace('\\', "\\\\"),
            Quoting::Bare if text.starts_with(['*', '{', '[', '!', '@', '#', '&', '%']) => {
                header::quoted(text)
            }
            Quoting::Bare | Quoting::Literal => text.to_owned(),
        };
        Some((self.span.clone(), written))
    }
}

/// Backslashes that part folders, as opposed to those that escape a special character.
fn has_separating_backslash(pattern: &str) -> bool {
    let separates = |(at, _): (usize, &str)| {
        let (before, after) = (&pattern[..at], &pattern[at + 1..]);
        let is_name = after.starts_with(|next: char| next.is_alphanumeric())
            && after.chars().nth(1).is_some_and(char::is_alphanumeric);
        !before.is_empty()
            && (after.is_empty() || is_name || after.starts_with("**") || after.starts_with("*."))
    };
    pattern.match_indices('\\').any(separates) || pattern.contains(['\n', '\t', '\r', '\u{8}'])
}

/// Parentheses without a `|`, as in `app/(auth)/`, are part of a name.
fn choices_in_braces(pattern: &str) -> String {
    let mend = |part: &str| match part
        .strip_suffix(')')
        .and_then(|part| part.rsplit_once('('))
    {
        Some((before, choices)) if choices.contains('|') => {
            format!(
                "{}{{{}}}",
                before.strip_suffix(['@', '+']).unwrap_or(before),
                choices.replace('|', ",")
            )
        }
        _ => part.to_owned(),
    };
    pattern.split_inclusive(')').map(mend).collect()
}

impl Defect {
    fn is_in(self, pattern: &str) -> bool {
        let pattern = pattern.strip_prefix('!').unwrap_or(pattern);
        match self {
            Self::Leftovers => {
                let is_list = pattern.starts_with('[')
                    && !pattern.starts_with("[[")
                    && pattern
                        .split(']')
                        .next()
                        .is_some_and(|class| class.contains(['/', '*']));
                let is_list_end = pattern.ends_with(']') && !pattern.contains('[');
                is_list
                    || is_list_end
                    || pattern.contains(['"', '“', '”'])
                    || pattern.starts_with(['\'', '‘'])
                    || pattern.ends_with('\'')
            }
            Self::DotSlash => pattern.starts_with("./") || pattern == ".",
            Self::Outside => pattern.starts_with("../") || pattern.starts_with("~/"),
            Self::OddSlashes => pattern.contains("//") || pattern.contains("/./") || pattern == "/",
            Self::Backslash => has_separating_backslash(pattern),
            Self::Comment => pattern.starts_with('#'),
            Self::Extglob => {
                pattern.contains('|') && pattern.contains('(') && pattern.contains(')')
            }
            Self::UnclosedBracket => pattern
                .rfind('[')
                .is_some_and(|at| !pattern[at..].contains(']') && !pattern[..at].ends_with('\\')),
            Self::LeadingSlash => pattern.starts_with('/'),
            Self::TrailingSlash => pattern.ends_with('/'),
            Self::BlankInBraces => pattern.split('{').skip(1).any(|group| {
                group
                    .split('}')
                    .next()
                    .is_some_and(|group| group.contains(", "))
            }),
        }
    }

    pub fn cause(self) -> &'static str {
        match self {
            Self::Leftovers => "quote marks or list brackets have become part of the pattern",
            Self::DotSlash => "no path that is compared begins with `./`",
            Self::Outside => "patterns cannot reach outside their base folder",
            Self::OddSlashes => "no path that is compared holds `//` or `/./`",
            Self::Backslash => "a backslash or a line break parts neither folders nor patterns",
            Self::Comment => "a leading `#` makes it a comment",
            Self::Extglob => "`(a|b)` is no choice in this dialect",
            Self::UnclosedBracket => "its `[` is never closed",
            Self::LeadingSlash => "no path that is compared begins with `/`",
            Self::TrailingSlash => "only files are compared, and none ends in `/`",
            Self::BlankInBraces => "a space after a comma in braces counts as part of the name",
        }
    }

    /// The pattern that was meant, where that is plain.
    pub fn mended(self, pattern: &str) -> Option<String> {
        let (sign, pattern) = pattern
            .strip_prefix('!')
            .map_or(("", pattern), |rest| ("!", rest));
        let mended = match self {
            Self::Leftovers => pattern
                .trim_matches(['"', '\'', '“', '”', '‘', '’', '[', ']'])
                .to_owned(),
            // Without a slash it would match at any depth.
            Self::DotSlash if pattern.matches('/').count() == 1 && pattern != "./**" => {
                pattern[1..].to_owned()
            }
            Self::DotSlash => pattern.get(2..)?.to_owned(),
            Self::OddSlashes => pattern.replace("/./", "/").replace("//", "/"),
            Self::Backslash if !pattern.contains(char::is_control) => {
                pattern.trim_start_matches(".\\").replace('\\', "/")
            }
            Self::Comment => format!("\\{pattern}"),
            Self::Extglob if !pattern.contains("!(") => choices_in_braces(pattern),
            Self::LeadingSlash => pattern[1..].to_owned(),
            Self::TrailingSlash => format!("{pattern}**"),
            Self::BlankInBraces => pattern.replace(", ", ","),
            Self::Outside | Self::UnclosedBracket | Self::Backslash | Self::Extglob => return None,
        };
        (mended != pattern && !mended.is_empty()).then(|| format!("{sign}{mended}"))
    }
}
