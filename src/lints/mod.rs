//! The lints. Each reads plans and reports; none redoes a loader's step, knows an agent by name or words a sentence.

mod cap;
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

use std::cmp::Reverse;

pub use self::context::Context;
use self::context::RuleFile;
pub use self::finding::*;
pub use self::lint::{Level, Lint};
use crate::parallel;

/// With less new text than this, or fewer files, a thread saves less than it costs.
const BYTES_FOR_A_SECOND_THREAD: usize = 4 << 10;
const BYTES_FOR_A_THREAD: usize = 128 << 10;
const FILES_FOR_A_THREAD: usize = 64;
/// One waits for git, and the other searches the whole tree. Neither needs what the other tasks work out.
const SLOW_LINTS: [Lint; 2] = [Lint::StalePath, Lint::DeadPaths];

/// Lints differ too much in cost to share out alone. So the work that grows with the text is queued file by file before
/// them, and each file keeps the results. A lint that finds one missing works it out itself.
enum Task<'a> {
    CountTokens(&'a RuleFile<'a>),
    ReadText(&'a RuleFile<'a>),
    Check(Lint),
}

/// Runs every lint that is on, and joins what agents share. [`policy`] then settles levels and what is hidden.
pub fn run(context: &Context) -> Vec<Finding> {
    let mut new: Vec<&RuleFile> = context
        .files()
        .iter()
        .filter(|rule| !rule.file.is_warm())
        .collect();
    new.sort_by_key(|rule| Reverse(rule.file.text.len()));
    let bytes: usize = new.iter().map(|rule| rule.file.text.len()).sum();

    let mut tasks = Vec::from(SLOW_LINTS.map(Task::Check));
    for rule in new {
        if context.house_rules.may_report(Lint::TokenBudget) {
            tasks.push(Task::CountTokens(rule));
        }
        tasks.push(Task::ReadText(rule));
    }
    let others = Lint::ALL.iter().filter(|lint| !SLOW_LINTS.contains(lint));
    tasks.extend(others.copied().map(Task::Check));

    let for_text = usize::from(bytes > BYTES_FOR_A_SECOND_THREAD) + bytes / BYTES_FOR_A_THREAD;
    let threads = 1 + for_text.max(context.files().len() / FILES_FOR_A_THREAD);
    let found = parallel::map(&tasks, threads, |task| task.run(context));
    let mut findings: Vec<Finding> = found.into_iter().flatten().collect();
    findings.sort_by_key(|finding| finding.lint);
    merge::merge(findings)
}

impl Task<'_> {
    fn run(&self, context: &Context) -> Vec<Finding> {
        match *self {
            Self::CountTokens(rule) => count_tokens(context, rule),
            Self::ReadText(rule) => read_text(context, rule),
            Self::Check(lint) => return check_if_on(lint, context),
        }
        Vec::new()
    }
}

fn count_tokens(context: &Context, rule: &RuleFile) {
    for seen in &rule.seen {
        seen.item.tokens(context.tokenizer);
    }
}

fn read_text(context: &Context, rule: &RuleFile) {
    rule.file.masked();
    hidden_text::runs(rule.file);
    for seen in rule
        .seen
        .iter()
        .filter(|seen| seen.item.loads() && seen.item.is_rule())
    {
        if context.house_rules.may_report(Lint::ConflictingRules) {
            conflicting_rules::sentences_of(seen.item);
        }
        if context.house_rules.may_report(Lint::DuplicateRule) {
            copies::passages_of(rule.file);
        }
    }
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
