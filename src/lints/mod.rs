//! The lints. Each reads plans and reports; none redoes a loader's step, knows an agent by name or words a sentence.

pub mod citations;
mod context;
pub mod copies;
mod finding;
pub mod house_rules;
mod lint;
mod listings;
pub mod mentions;
mod merge;
pub mod namesakes;
pub mod policy;
pub mod reach;
pub mod sharing;

mod stake;
mod suppression;

mod bad_encoding;
mod broken_import;
mod broken_symlink;
mod conflicting_rules;
mod dead_link;
mod dead_paths;
mod disabled_rule;
mod drifted_copy;
mod duplicate_rule;
mod empty_rule;
mod foreign_rules;
mod hidden_text;
mod id_collision;
mod ignored_scope;
mod ignored_subfolder;
mod injection_style;
mod invalid_frontmatter;
mod invalid_settings;
mod misplaced_file;
mod misplaced_frontmatter;
mod nested_workspace;
mod no_rules;
mod secret;
mod shadowed_file;
mod stale_command;
mod stale_path;
mod token_budget;
mod truncated_rule;
mod unmodelled_agent;
mod unreadable_file;
mod unsupported_extension;
mod unused_ignore;
mod volatile_content;

pub use self::context::Context;
pub use self::finding::*;
pub use self::lint::{Level, Lint};

/// With less text than this, a second thread saves less than it costs.
const MUCH_TEXT: usize = 96 * 1024;

/// Runs every lint that is on, and joins what agents share. [`policy`] then settles levels and what is hidden.
pub fn run(context: &Context) -> Vec<Finding> {
    // `stale-path` waits for git, so it runs beside the others.
    let (stale, mut findings) = crate::parallel::both(
        || check_if_on(Lint::StalePath, context),
        || {
            warm_up(context);
            let others = Lint::ALL.iter().filter(|&&lint| lint != Lint::StalePath);
            others
                .flat_map(|&lint| check_if_on(lint, context))
                .collect::<Vec<_>>()
        },
    );
    findings.extend(stale);
    merge::merge(findings)
}

fn check_if_on(lint: Lint, context: &Context) -> Vec<Finding> {
    if context.house_rules.may_report(lint) {
        check(lint, context)
    } else {
        Vec::new()
    }
}

fn check(lint: Lint, context: &Context) -> Vec<Finding> {
    match lint {
        Lint::InvalidFrontmatter => invalid_frontmatter::check(context),
        Lint::MisplacedFrontmatter => misplaced_frontmatter::check(context),
        Lint::EmptyRule => empty_rule::check(context),
        Lint::IgnoredSubfolder => ignored_subfolder::check(context),
        Lint::UnsupportedExtension => unsupported_extension::check(context),
        Lint::IdCollision => id_collision::check(context),
        Lint::IgnoredScope => ignored_scope::check(context),
        Lint::DeadPaths => dead_paths::check(context),
        Lint::TokenBudget => token_budget::check(context),
        Lint::DisabledRule => disabled_rule::check(context),
        Lint::NestedWorkspace => nested_workspace::check(context),
        Lint::ForeignRules => foreign_rules::check(context),
        Lint::MisplacedFile => misplaced_file::check(context),
        Lint::ShadowedFile => shadowed_file::check(context),
        Lint::BrokenImport => broken_import::check(context),
        Lint::BrokenSymlink => broken_symlink::check(context),
        Lint::BadEncoding => bad_encoding::check(context),
        Lint::TruncatedRule => truncated_rule::check(context),
        Lint::Secret => secret::check(context),
        Lint::HiddenText => hidden_text::check(context),
        Lint::DuplicateRule => duplicate_rule::check(context),
        Lint::ConflictingRules => conflicting_rules::check(context),
        Lint::DeadLink => dead_link::check(context),
        Lint::StalePath => stale_path::check(context),
        Lint::StaleCommand => stale_command::check(context),
        Lint::DriftedCopy => drifted_copy::check(context),
        Lint::NoRules => no_rules::check(context),
        Lint::UnmodelledAgent => unmodelled_agent::check(context),
        Lint::InvalidSettings => invalid_settings::check(context),
        Lint::UnreadableFile => unreadable_file::check(context),
        Lint::VolatileContent => volatile_content::check(context),
        Lint::InjectionStyle => injection_style::check(context),
        // It is known only once the suppressions have been applied.
        Lint::UnusedIgnore => Vec::new(),
    }
}

/// Does the work that grows with the text on all cores. Each file keeps its results for the lints.
fn warm_up(context: &Context) {
    let cold = context.files().iter().filter(|rule| !rule.file.is_warm());
    let bytes: usize = cold.map(|rule| rule.file.text.len()).sum();
    crate::parallel::map(context.files(), bytes > MUCH_TEXT, |rule| {
        rule.file.masked();
        hidden_text::runs(rule.file);
        for seen in rule.seen.iter().filter(|seen| seen.item.loads()) {
            seen.item.tokens(context.tokenizer);
            if seen.item.is_rule() {
                conflicting_rules::sentences_of(seen.item);
                copies::passages_of(rule.file);
            }
        }
    });
}
