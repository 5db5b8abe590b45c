//! The lints. Each reads plans and reports; none redoes a loader's step or knows an agent by name.

mod context;
mod finding;
mod merge;
mod policy;
mod suppression;

mod bad_encoding;
mod broken_import;
mod broken_symlink;
mod conflicting_rules;
mod dead_link;
mod dead_paths;
mod disabled_rule;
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
mod secret;
mod shadowed_file;
mod token_budget;
mod truncated_rule;
mod unreadable_file;
mod unsupported_extension;
mod unused_ignore;
mod volatile_content;

pub use context::Context;
pub use finding::{Edit, Finding, Fix, Level, Site};
pub use policy::{Budget, Hidden, Override, Policy, take_repeated};

pub struct Lint {
    pub name: &'static str,
    /// `None` for a lint that is off unless the config turns it on.
    pub level: Option<Level>,
    /// Its page in `docs/lints/`, which also feeds `explain` and SARIF.
    pub text: &'static str,
    check: fn(&Context) -> Vec<Finding>,
}

macro_rules! lints {
    ($($module:ident $name:literal $level:expr;)*) => {
        pub static ALL: &[Lint] = &[$(Lint {
            name: $name,
            level: $level,
            text: include_str!(concat!("../../docs/lints/", $name, ".md")),
            check: $module::check,
        }),*];
    };
}

const ERROR: Option<Level> = Some(Level::Error);
const WARNING: Option<Level> = Some(Level::Warning);
const NOTE: Option<Level> = Some(Level::Note);
const OFF: Option<Level> = None;

lints! {
    invalid_frontmatter "invalid-frontmatter" ERROR;
    misplaced_frontmatter "misplaced-frontmatter" WARNING;
    empty_rule "empty-rule" WARNING;
    ignored_subfolder "ignored-subfolder" WARNING;
    unsupported_extension "unsupported-extension" WARNING;
    id_collision "id-collision" ERROR;
    ignored_scope "ignored-scope" WARNING;
    dead_paths "dead-paths" WARNING;
    token_budget "token-budget" NOTE;
    disabled_rule "disabled-rule" NOTE;
    nested_workspace "nested-workspace" NOTE;
    foreign_rules "foreign-rules" NOTE;
    misplaced_file "misplaced-file" WARNING;
    shadowed_file "shadowed-file" WARNING;
    broken_import "broken-import" ERROR;
    broken_symlink "broken-symlink" ERROR;
    bad_encoding "bad-encoding" ERROR;
    truncated_rule "truncated-rule" ERROR;
    secret "secret" ERROR;
    hidden_text "hidden-text" WARNING;
    duplicate_rule "duplicate-rule" NOTE;
    conflicting_rules "conflicting-rules" NOTE;
    dead_link "dead-link" NOTE;
    invalid_settings "invalid-settings" ERROR;
    unreadable_file "unreadable-file" ERROR;
    unused_ignore "unused-ignore" WARNING;
    volatile_content "volatile-content" OFF;
    injection_style "injection-style" OFF;
}

impl Lint {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|lint| lint.name == name)
    }

    /// For a name that is no lint: the next step.
    pub fn advice(name: &str) -> String {
        match crate::syntax::text::closest(name, ALL.iter().map(|lint| lint.name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "`rulelint explain` lists the lints".to_owned(),
        }
    }

    /// The paragraph under the title of its text, in one line.
    pub fn summary(&self) -> String {
        self.text
            .lines()
            .skip(2)
            .take_while(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Runs every lint that is on, and settles levels and suppressions. The result is in the order of the report.
pub fn run(context: &Context) -> (Vec<Finding>, Hidden) {
    context.warm_up();
    let mut findings = Vec::new();
    for lint in ALL.iter().filter(|lint| context.policy.may_report(lint)) {
        findings.extend((lint.check)(context).into_iter().map(|finding| Finding {
            lint: lint.name,
            ..finding
        }));
    }
    policy::settle(context, merge::merge(findings))
}
