//! Names that differ only in letter case or Unicode normal form.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use icu_collator::options::{CollatorOptions, Strength};
use icu_collator::{Collator, CollatorBorrowed};

use super::{View, paths};

/// Links can give a path twice as many spellings with each name.
const MAX_SPELLINGS: usize = 16;

/// Which differences between two names are overlooked.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Folding {
    pub(super) case: bool,
    pub(super) form: bool,
}

impl Folding {
    pub(super) const NONE: Self = Self {
        case: false,
        form: false,
    };
    pub(super) const ALL: Self = Self {
        case: true,
        form: true,
    };

    pub(super) fn equates(self, one: &str, other: &str) -> bool {
        if one.is_ascii() || other.is_ascii() {
            return one == other || (self.case && one.eq_ignore_ascii_case(other));
        }
        if self.case {
            self.equates_forms(&one.to_lowercase(), &other.to_lowercase())
        } else {
            self.equates_forms(one, other)
        }
    }

    fn equates_forms(self, one: &str, other: &str) -> bool {
        one == other || (self.form && are_canonically_equal(one, other))
    }
}

/// At its greatest strength, a collator tells apart all texts but those with the same normal form.
fn are_canonically_equal(one: &str, other: &str) -> bool {
    static COLLATOR: LazyLock<Option<CollatorBorrowed>> = LazyLock::new(|| {
        let mut options = CollatorOptions::default();
        options.strength = Some(Strength::Identical);
        // Its data is compiled in, so this does not fail.
        Collator::try_new(Default::default(), options).ok()
    });
    COLLATOR
        .as_ref()
        .is_some_and(|collator| collator.compare(one, other).is_eq())
}

/// Another spelling of `name`, unless it has no ASCII letter.
pub(super) fn in_other_case(name: &str) -> String {
    if name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        name.to_ascii_uppercase()
    } else {
        name.to_ascii_lowercase()
    }
}

impl View {
    /// The existing path that equals `path` but for letter case or Unicode form, unless `path` is spelt as on disk.
    /// The answer is the same on every system. Links are not resolved.
    pub fn spelling(&self, path: &Path) -> Option<PathBuf> {
        let known = paths::ancestors(path)
            .find(|folder| self.place().vouches_for(folder) || paths::split(folder).is_none())?;
        let mut spellings = vec![known.to_owned()];
        for name in paths::below(path, known)?.split_terminator('/') {
            spellings = self.spellings_in(&spellings, name);
        }
        if spellings
            .iter()
            .any(|spelling| spelling.as_os_str() == path.as_os_str())
        {
            return None;
        }
        spellings.into_iter().next()
    }

    /// The exact name comes first, so that the limit never drops it.
    fn spellings_in(&self, folders: &[PathBuf], name: &str) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for folder in folders {
            let Ok(listing) = self.list(folder) else {
                continue;
            };
            if listing.get(name).is_some() {
                found.push(paths::join(folder, name));
            }
            for other in listing.other_spellings(name) {
                found.push(paths::join(folder, other));
            }
        }
        found.truncate(MAX_SPELLINGS);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::Folding;

    #[test]
    fn case_and_form_are_overlooked() {
        assert!(Folding::ALL.equates("Claude.md", "CLAUDE.md"));
        assert!(Folding::ALL.equates("CAFÉ.md", "cafe\u{301}.md"));
        assert!(Folding::ALL.equates("ガイド.md", "カ\u{3099}イト\u{3099}.md"));
    }

    #[test]
    fn accents_width_and_unseen_characters_are_not() {
        assert!(!Folding::ALL.equates("é.md", "è.md"));
        assert!(!Folding::ALL.equates("ア.md", "ｱ.md"));
        assert!(!Folding::ALL.equates("ア.md", "あ.md"));
        assert!(!Folding::ALL.equates("é.md", "é\u{200b}.md"));
    }
}
