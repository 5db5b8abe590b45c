//! The list of lints.

use serde::{Deserialize, Serialize};

use crate::syntax::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Note,
    Warning,
    Error,
}

/// A lint's page in `docs/lints/`, which also feeds `explain` and SARIF.
pub struct Page {
    pub english: &'static str,
    pub japanese: &'static str,
}

const ERROR: Option<Level> = Some(Level::Error);
const WARNING: Option<Level> = Some(Level::Warning);
const NOTE: Option<Level> = Some(Level::Note);
const OFF: Option<Level> = None;

macro_rules! lints {
    ($($variant:ident $name:literal $level:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Lint {
            $($variant),*
        }

        impl Lint {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }

            /// `None` for a lint that is off unless the config turns it on.
            pub fn level(self) -> Option<Level> {
                match self {
                    $(Self::$variant => $level),*
                }
            }

            pub fn page(self) -> Page {
                match self {
                    $(Self::$variant => Page {
                        english: include_str!(concat!("../../docs/lints/", $name, ".md")),
                        japanese: include_str!(concat!("../../docs/lints/ja/", $name, ".md")),
                    }),*
                }
            }
        }
    };
}

lints! {
    InvalidFrontmatter "invalid-frontmatter" ERROR;
    MisplacedFrontmatter "misplaced-frontmatter" WARNING;
    EmptyRule "empty-rule" WARNING;
    IgnoredSubfolder "ignored-subfolder" WARNING;
    UnsupportedExtension "unsupported-extension" WARNING;
    IdCollision "id-collision" ERROR;
    IgnoredScope "ignored-scope" WARNING;
    DeadPaths "dead-paths" WARNING;
    TokenBudget "token-budget" NOTE;
    DisabledRule "disabled-rule" NOTE;
    NestedWorkspace "nested-workspace" NOTE;
    ForeignRules "foreign-rules" NOTE;
    MisplacedFile "misplaced-file" WARNING;
    ShadowedFile "shadowed-file" WARNING;
    BrokenImport "broken-import" ERROR;
    BrokenSymlink "broken-symlink" ERROR;
    BadEncoding "bad-encoding" ERROR;
    TruncatedRule "truncated-rule" ERROR;
    Secret "secret" ERROR;
    HiddenText "hidden-text" WARNING;
    DuplicateRule "duplicate-rule" NOTE;
    ConflictingRules "conflicting-rules" NOTE;
    DeadLink "dead-link" NOTE;
    StalePath "stale-path" NOTE;
    StaleCommand "stale-command" NOTE;
    DriftedCopy "drifted-copy" NOTE;
    NoRules "no-rules" NOTE;
    UnmodelledAgent "unmodelled-agent" NOTE;
    InvalidSettings "invalid-settings" ERROR;
    UnreadableFile "unreadable-file" ERROR;
    UnusedIgnore "unused-ignore" WARNING;
    VolatileContent "volatile-content" OFF;
    InjectionStyle "injection-style" OFF;
}

impl Lint {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|lint| lint.name() == name)
    }

    /// The lint that a name which is none most likely misspells.
    pub fn nearest(name: &str) -> Option<Self> {
        Self::named(text::closest(
            name,
            Self::ALL.iter().map(|lint| lint.name()),
        )?)
    }
}

impl Level {
    /// Its name in machine formats and in the config.
    pub fn code(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}
