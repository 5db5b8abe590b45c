//! Which text a report may show. Reports land in public logs.

use super::{File, View, paths};
use crate::syntax::secrets;

const MAX_QUOTE_CHARACTERS: usize = 80;

/// Text from a file, with its secrets masked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quote {
    Text(String),
    /// The beginning of a longer text.
    Clipped(String),
    /// The file may not be quoted.
    Withheld,
}

impl Quote {
    /// Masks before it clips, since a clipped key no longer has a key's shape.
    fn of(text: &str) -> Self {
        let text = secrets::mask(text);
        match text.char_indices().nth(MAX_QUOTE_CHARACTERS) {
            Some((end, _)) => Self::Clipped(text[..end].to_owned()),
            None => Self::Text(text.into_owned()),
        }
    }
}

impl View {
    /// False for a global file, git's own files and a git-ignored file, unless the user asked to see that file.
    pub fn may_quote(&self, file: &File) -> bool {
        let path = &file.real;
        if self.place().revealed.contains(path) {
            return true;
        }
        let Some(way) = paths::below(path, &self.place().project) else {
            return false;
        };
        let repository = self.checkout.repository.as_ref();
        let is_gits = way.split('/').any(|name| name.eq_ignore_ascii_case(".git"))
            || repository.is_some_and(|repository| repository.owns(path));
        // No edit and no revision uncovers what the checkout ignores. After a failure, that is not known.
        !is_gits
            && !self.checkout.rules.ignore(path, false)
            && !self.rules.ignore(path, false)
            && self.checkout.trouble.get().is_none()
    }

    /// `text`, which is from `file`.
    pub fn quote(&self, file: &File, text: &str) -> Quote {
        if self.may_quote(file) {
            Quote::of(text)
        } else {
            Quote::Withheld
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Quote;

    #[test]
    fn a_key_at_the_cut_is_masked() {
        let key = ["ghp_", "k3Jd9Qm2Xv7Lp0Zt", "8Rb4Yw6Nc1Hs5Fg2Ua9E"].concat();
        let quote = Quote::of(&format!("{} {key}", "é".repeat(59)));
        assert!(matches!(quote, Quote::Clipped(text) if !text.contains("Qm2Xv7")));
    }
}
