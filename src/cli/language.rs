//! Which language to speak. It is settled before clap runs, since help and usage errors are in it too.

use std::env;
use std::ffi::OsString;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::words::language::Language;

impl ValueEnum for Language {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::English, Self::Japanese]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::English => "en",
            Self::Japanese => "ja",
        }))
    }
}

pub(super) fn wanted() -> Language {
    typed(env::args_os().skip(1)).unwrap_or_else(of_the_user)
}

/// The last `--lang`. clap reports a value that is none.
fn typed(arguments: impl Iterator<Item = OsString>) -> Option<Language> {
    let mut arguments = arguments.take_while(|argument| argument != "--");
    let mut last = None;
    while let Some(argument) = arguments.next() {
        let value = match argument.to_str() {
            Some("--lang") => arguments.next().and_then(|next| next.into_string().ok()),
            Some(other) => other.strip_prefix("--lang=").map(str::to_owned),
            None => None,
        };
        if let Some(value) = value {
            last = Language::from_str(&value, false).ok();
        }
    }
    last
}

fn of_the_user() -> Language {
    for name in ["LC_ALL", "LC_MESSAGES", "LANG"] {
        if let Some(locale) = env::var_os(name).filter(|locale| !locale.is_empty()) {
            return Language::of_locale(&locale.to_string_lossy());
        }
    }
    // Elsewhere the variables are all that there is.
    if cfg!(any(windows, target_os = "macos")) {
        Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
    } else {
        Language::English
    }
}
