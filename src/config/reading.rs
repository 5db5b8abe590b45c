//! Finding and parsing a stored file, with each mistake at its line.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::mistake::{Mistake, MistakeKind, Stored};
use super::names;
use crate::lints::Site;
use crate::scan::{Fault, File, Garbling, View, paths};
use crate::syntax::{Span, header, text, yaml};

pub(super) struct Reading<'a> {
    stored: Stored,
    path: &'a Path,
    pub file: Arc<File>,
    is_private: bool,
}

/// The nearest file called `name`, from the start folder up to the project's root.
pub fn find(view: &View, name: &str) -> Option<PathBuf> {
    let folders = paths::chain(&view.place().project, &view.place().start)
        .into_iter()
        .rev();
    folders
        .map(|folder| folder.join(name))
        .find(|path| !matches!(view.find(path), Err(Fault::Missing)))
}

/// The folder from which a stored file's paths are read: its own, or the project's root if it is kept outside.
pub(super) fn folder_of<'a>(view: &'a View, path: &'a Path) -> &'a Path {
    if view.place().is_global(path) {
        &view.place().project
    } else {
        paths::parent(path)
    }
}

impl<'a> Reading<'a> {
    /// Reads a file that the user named or that was found, wherever it lies.
    pub(super) fn open(view: &View, stored: Stored, path: &'a Path) -> Result<Self, Box<Mistake>> {
        let file = view
            .read_named(path)
            .map_err(|fault| Mistake::new(stored, path, MistakeKind::Unreadable(fault)))?;
        match file.garbling() {
            Some(Garbling::Utf16(_)) => Err(Mistake::new(stored, path, MistakeKind::Utf16)),
            Some(Garbling::InvalidAt(_)) => Err(Mistake::new(stored, path, MistakeKind::NotUtf8)),
            None => Ok(Self {
                stored,
                path,
                is_private: file.real != path
                    && !view.place().is_global(path)
                    && !view.may_quote(&file),
                file,
            }),
        }
    }

    pub(super) fn mistake(&self, span: Option<Span>, kind: MistakeKind) -> Box<Mistake> {
        if self.is_private {
            return Mistake::new(self.stored, self.path, MistakeKind::Private);
        }
        let mut mistake = Mistake::new(self.stored, self.path, kind);
        if let Some(span) = span {
            mistake.site = Site::new(self.path, Some(&self.file)).at(span);
        }
        mistake
    }

    fn text_span(&self) -> Span {
        text::after_bom(&self.file.text)..self.file.text.len()
    }

    /// Our own parser has the limits on size, depth and aliases that serde_yaml lacks, and finds repeated keys.
    pub(super) fn check_yaml(&self) -> Result<(), Box<Mistake>> {
        let source = &self.file.text;
        let Err(error) = yaml::parse(source, self.text_span(), yaml::Dialect::default()) else {
            return Ok(());
        };
        let needs_quotes =
            !error.is_past_limit() && !header::repairs(source, self.text_span()).is_empty();
        let problem = error.problem;
        Err(self.mistake(
            Some(error.span),
            MistakeKind::Yaml {
                problem,
                needs_quotes,
            },
        ))
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Box<Mistake>> {
        let (source, start) = (&self.file.text, self.text_span().start);
        serde_yaml::from_str(&source[start..]).map_err(|error| {
            let span = error.location().map(|location| {
                let at = source.floor_char_boundary(start + location.index());
                at..source[at..]
                    .find([':', ',', ']', '}', '\r', '\n'])
                    .map_or(source.len(), |length| at + length)
            });
            self.mistake(span, kind_of(&error.to_string()))
        })
    }
}

/// serde has only text for an error: "unknown field `x`, expected one of `a`, `b`", after the keys that lead there.
fn kind_of(said: &str) -> MistakeKind {
    let said = said
        .rsplit_once(" at line ")
        .map_or(said, |(message, _)| message);
    if let Some(kind) = names::refused(said) {
        return kind;
    }
    let mut names = said.split('`').skip(1).step_by(2).map(str::to_owned);
    let written = names.next().unwrap_or_default();
    if said.contains("unknown field `") {
        MistakeKind::UnknownKey {
            written,
            known: names.collect(),
        }
    } else if said.contains("unknown variant `") {
        MistakeKind::UnknownValue {
            written,
            known: names.collect(),
        }
    } else {
        MistakeKind::Other(said.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_key_comes_with_the_known_ones() {
        let kind = kind_of(
            "overrides[0]: unknown field `path`, expected `paths` or `lints` at line 2 column 5",
        );
        let MistakeKind::UnknownKey { written, known } = kind else {
            panic!("{kind:?}")
        };
        assert_eq!(written, "path");
        assert_eq!(known, ["paths", "lints"]);
    }
}
