//! When text is sent, and the patterns that tie a rule to files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::defect::Defect;
use crate::scan::paths;
use crate::syntax::matcher::Matcher;
use crate::syntax::{Span, header};

#[derive(Clone, Debug)]
pub enum When {
    Launch,
    /// A file in this folder, or further down, is read.
    Below(PathBuf),
    Matching(Scope),
    /// The model sees a description and may ask for the rest.
    Described,
    /// The user names it.
    Manual,
}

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
    /// The frontmatter is invalid and the agent salvaged these patterns from it. The edits make it valid.
    pub salvaged: Option<Vec<(Span, String)>>,
    /// Another client of the agent, which may match a relative pattern at any depth.
    pub floats_in: Option<&'static str>,
    /// They are tried on the files that the user attaches to a message, and not on those that are read.
    pub needs_attachment: bool,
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

impl When {
    /// Its name in JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Launch => "launch",
            Self::Matching(scope) if scope.patterns.needs_attachment => "on-attach",
            Self::Below(_) | Self::Matching(_) => "on-read",
            Self::Described => "agent-decides",
            Self::Manual => "manual",
        }
    }

    pub fn is_on_read(&self) -> bool {
        match self {
            Self::Below(_) => true,
            Self::Matching(scope) => !scope.patterns.needs_attachment,
            Self::Launch | Self::Described | Self::Manual => false,
        }
    }

    /// Whether the text is meant for work on `path`, as opposed to being carried there.
    pub fn applies_to(&self, path: &Path) -> bool {
        match self {
            Self::Below(folder) => paths::within(path, folder),
            Self::Matching(scope) => scope.matches(path),
            Self::Launch | Self::Described | Self::Manual => true,
        }
    }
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
        let texts: Vec<&str> = list.iter().map(|pattern| &*pattern.text).collect();
        Self {
            matcher: compile(&texts),
            list,
            compile,
            salvaged: None,
            floats_in: None,
            needs_attachment: false,
        }
    }

    /// Whether the author meant fewer files than all.
    pub fn narrows(&self) -> bool {
        !self
            .list
            .iter()
            .any(|pattern| Pattern::covers_everything(&pattern.text))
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
        let mut patterns = Vec::new();
        let mut from = value.start;
        for text in parts {
            let mut pattern = Self {
                text: text.to_owned(),
                span: value.clone(),
                quoting: None,
                defect: defects.iter().copied().find(|defect| defect.is_in(text)),
            };
            let written = if is_double {
                text.replace('\\', "\\\\")
            } else {
                text.to_owned()
            };
            match source[from..value.end].find(&written) {
                Some(offset) => {
                    pattern.span = from + offset..from + offset + written.len();
                    pattern.quoting = Some(if pattern.span.start == value.start {
                        Quoting::Bare
                    } else if is_double {
                        Quoting::Double
                    } else {
                        Quoting::Literal
                    });
                    from = pattern.span.end;
                }
                // The later parts cannot be placed with certainty either.
                None => from = value.end,
            }
            patterns.push(pattern);
        }
        patterns
    }

    pub fn covers_everything(text: &str) -> bool {
        const ALL: &[&str] = &["*", "**", "**/*", "**/**", "**/*.*", "*.*", "/**"];
        ALL.contains(&text.trim_start_matches("./"))
    }

    pub fn is_negation(&self) -> bool {
        self.text.starts_with('!')
    }

    /// The edit that puts `text` in this pattern's place.
    pub fn replaced_by(&self, text: &str) -> Option<(Span, String)> {
        let needs_quotes = text.starts_with(['*', '{', '[', '!', '@', '#', '&', '%']);
        let written = match self.quoting? {
            Quoting::Double => text.replace('\\', "\\\\"),
            Quoting::Bare if needs_quotes => header::quoted(text),
            Quoting::Bare | Quoting::Literal => text.to_owned(),
        };
        Some((self.span.clone(), written))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_patterns_get_places_of_their_own() {
        let patterns = Pattern::locate("a, a", 0..4, ["a", "a"], &[]);
        assert_eq!(patterns[0].span, 0..1);
        assert_eq!(patterns[1].span, 3..4);
    }

    #[test]
    fn a_pattern_that_an_escape_hides_cannot_be_rewritten() {
        let source = r#""\u0061""#;
        let patterns = Pattern::locate(source, 0..source.len(), ["a"], &[]);
        assert_eq!(patterns[0].replaced_by("b"), None);
    }
}
