//! The language of the messages. It is chosen once, at start-up, for the whole process.
//!
//! Each sentence stands beside its translation in [`say!`] or [`pick`], so neither can be left out.

use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Language {
    #[default]
    English,
    Japanese,
}

static CHOSEN: OnceLock<Language> = OnceLock::new();

impl Language {
    pub(crate) fn current() -> Self {
        CHOSEN.get().copied().unwrap_or_default()
    }

    /// The first choice stands.
    pub(crate) fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }
}

/// A fixed text in the chosen language.
pub(crate) fn pick<T>(english: T, japanese: T) -> T {
    match Language::current() {
        Language::English => english,
        Language::Japanese => japanese,
    }
}

/// `format!` in the chosen language. Both texts take their values by name, from variables in scope.
macro_rules! say {
    ($english:literal, $japanese:literal $(,)?) => {
        match $crate::words::language::Language::current() {
            $crate::words::language::Language::English => format!($english),
            $crate::words::language::Language::Japanese => format!($japanese),
        }
    };
}
pub(crate) use say;
