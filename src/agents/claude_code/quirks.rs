//! The release in which each of Claude Code's behaviours begins. The one before it was recorded without it.

use crate::agents::version::{Quirk, Version, Versions};

/// If a remote flag has switched it on [agents-md-by-flag].
pub(super) const READS_AGENTS_MD_BY_FLAG: Quirk = quirk("reads-agents-md-by-flag", 277);
/// [agents-md-alone]
pub(super) const READS_AGENTS_MD: Quirk = quirk("reads-agents-md", 281);
/// A read does not send them again [import-nested].
pub(super) const REMEMBERS_LAUNCH_FILES: Quirk = quirk("remembers-launch-files", 281);
/// Its rules are dropped if it links outside [rules-dot-claude-symlink-outside].
pub(super) const SEES_LINKED_DOT_CLAUDE: Quirk = quirk("sees-linked-dot-claude", 284);
/// Write and Edit count as a read.
pub(super) const WRITES_TRIGGER: Quirk = quirk("writes-trigger", 288);
/// So do `cat` and the like on one file.
pub(super) const SHELL_READS_TRIGGER: Quirk = quirk("shell-reads-trigger", 293);
/// In a `[…]` list whose `]` is not indented [yaml-features].
pub(super) const TAKES_COMMA_BEFORE_MARGIN: Quirk = quirk("takes-comma-before-margin", 302);
/// Before, it came first among what a read brings in [agents-md-nested].
pub(super) const NESTED_AGENTS_MD_LAST: Quirk = quirk("nested-agents-md-last", 307);
/// [size-lazy]
pub(super) const CUTS_LAZY_FILES: Quirk = quirk("cuts-lazy-files", 309);
/// Before, any `<!--` in a file turned its CRLF into LF.
pub(super) const KEEPS_CRLF: Quirk = quirk("keeps-crlf", 330);
/// [yaml-repair-crlf]
pub(super) const REPAIRS_CRLF_YAML: Quirk = quirk("repairs-crlf-yaml", 333);
/// [glob-braces-nested]
pub(super) const PAIRS_NESTED_BRACES: Quirk = quirk("pairs-nested-braces", 334);
/// After `.md` [import-trailing-characters].
pub(super) const DROPS_IMPORT_PUNCTUATION: Quirk = quirk("drops-import-punctuation", 339);
/// The repair of YAML leaves a valid value with a comment alone [yaml-repair-side-effects].
pub(super) const SPARES_COMMENTED_VALUES: Quirk = quirk("spares-commented-values", 339);
/// `~/.claude` is never a project's, even with the config elsewhere [config-dir-project-inside-home].
pub(super) const SKIPS_HOME_DOT_CLAUDE: Quirk = quirk("skips-home-dot-claude", 347);
/// Each line of the auto memory begins with `> `.
pub(super) const QUOTES_MEMORY: Quirk = quirk("quotes-memory", 348);
/// A nested file is sent once, by whichever link its folder is reached [touch-linked-folder-once].
pub(super) const KNOWS_REAL_FOLDER: Quirk = quirk("knows-real-folder", 354);

pub(super) const VERSIONS: Versions = Versions {
    recorded: &[
        release(241),
        release(277),
        release(281),
        release(284),
        release(288),
        release(293),
        release(302),
        release(307),
        release(309),
        release(330),
        release(333),
        release(334),
        release(339),
        release(347),
        release(348),
        release(354),
        release(358),
    ],
    quirks: &[
        READS_AGENTS_MD_BY_FLAG,
        READS_AGENTS_MD,
        REMEMBERS_LAUNCH_FILES,
        SEES_LINKED_DOT_CLAUDE,
        WRITES_TRIGGER,
        SHELL_READS_TRIGGER,
        TAKES_COMMA_BEFORE_MARGIN,
        NESTED_AGENTS_MD_LAST,
        CUTS_LAZY_FILES,
        KEEPS_CRLF,
        REPAIRS_CRLF_YAML,
        PAIRS_NESTED_BRACES,
        DROPS_IMPORT_PUNCTUATION,
        SPARES_COMMENTED_VALUES,
        SKIPS_HOME_DOT_CLAUDE,
        QUOTES_MEMORY,
        KNOWS_REAL_FOLDER,
    ],
    lines: &[],
};

const fn release(number: u64) -> Version {
    Version(2, 1, number)
}

const fn quirk(name: &'static str, since: u64) -> Quirk {
    Quirk {
        name,
        since: release(since),
    }
}
