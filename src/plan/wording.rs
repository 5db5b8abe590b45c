//! Each fate in words. Lints, `list`, `why`, `diff` and the editor all use these, so they say the same.

use super::{Candidate, Fate, Hider, LinkFault, Reason, Step, Trigger};
use crate::scan::{Fault, View, paths};
use crate::syntax::text;

const MOST_PATTERNS_SHOWN: usize = 4;

impl Step {
    pub fn name(self) -> &'static str {
        match self {
            Self::StartFolder => "start folder",
            Self::Place => "place",
            Self::Extension => "extension",
            Self::Header => "header",
            Self::Body => "body",
            Self::Switch => "switch",
            Self::Id => "ID",
            Self::Scope => "scope",
            Self::Size => "size",
        }
    }
}

impl Fate {
    /// Its name in JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Launch => "launch",
            Self::Triggered(Trigger::Below(_) | Trigger::Matching(_)) => "on-read",
            Self::Triggered(Trigger::Described) => "agent-decides",
            Self::Triggered(Trigger::Manual) => "manual",
            Self::Never(_) => "never",
        }
    }
}

impl Candidate {
    /// Its name in the prompt. That may be from its header, so it is not shown for a file outside the project.
    pub fn shown_name(&self, view: &View) -> Option<String> {
        self.name.clone().filter(|name| {
            self.file.as_ref().is_some_and(|file| view.may_quote(file))
                || paths::name(&self.path).starts_with(name)
        })
    }

    /// When it is sent, or why it is not.
    pub fn when(&self, view: &View) -> String {
        match &self.fate {
            Fate::Launch => "at launch".to_owned(),
            Fate::Triggered(Trigger::Below(folder)) => {
                format!("on a read under {}/", view.show(folder))
            }
            Fate::Triggered(Trigger::Matching(scope)) => {
                let quoted = scope.patterns.list.iter().filter_map(|pattern| {
                    Some(crate::words::scan::quoted(
                        &view.quote(self.file.as_ref()?, &pattern.text),
                    ))
                });
                let base = if scope.base == view.place().start {
                    String::new()
                } else {
                    format!(" from {}/", view.show(&scope.base))
                };
                format!(
                    "on a read of {}{base}",
                    text::listed(quoted, MOST_PATTERNS_SHOWN)
                )
            }
            Fate::Triggered(Trigger::Described) => {
                "when the model asks for it, by its description".to_owned()
            }
            Fate::Triggered(Trigger::Manual) => "when the user names it with @".to_owned(),
            Fate::Never(reason) => format!("never: {}", reason.cause(view)),
        }
    }
}

impl Reason {
    /// Its name in JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::SwitchedOff { .. } => "switched-off",
            Self::OtherStart { .. } => "other-start-folder",
            Self::Misplaced { .. } => "misplaced",
            Self::Subfolder { .. } => "subfolder",
            Self::Foreign { .. } => "foreign",
            Self::NotARule { .. } => "not-a-rule",
            Self::Extension { .. } => "extension",
            Self::Link(_) => "link",
            Self::Unreadable(_) => "unreadable",
            Self::PastLimit(_) => "past-limit",
            Self::BadHeader(_) => "invalid-header",
            Self::NoHeader(_) => "no-header",
            Self::Empty => "empty",
            Self::Disabled(_) => "disabled",
            Self::Excluded { .. } => "excluded",
            Self::Collision { .. } => "id-collision",
            Self::Shadowed { .. } => "shadowed",
            Self::Repeat { .. } => "repeat",
            Self::TooLarge { .. } => "too-large",
            Self::Starved { .. } => "budget-used-up",
        }
    }

    pub fn cause(&self, view: &View) -> String {
        match self {
            Self::SwitchedOff { cause, .. } => cause.clone(),
            Self::OtherStart { folder, .. } => format!(
                "it loads only when the agent starts in {}/",
                view.show(folder)
            ),
            Self::Misplaced { wrong, right, .. } => {
                format!(
                    "the agent reads {}, not {}",
                    view.show(right),
                    view.show(wrong)
                )
            }
            Self::Subfolder { folder, .. } => {
                format!("the agent does not look into {}/", view.show(folder))
            }
            Self::Foreign { .. } => {
                "the agent does not read this file, whatever its docs say".to_owned()
            }
            Self::NotARule { what } => format!("it is {what}"),
            Self::Extension { accepted, .. } => {
                format!("only names that end in {accepted} are read")
            }
            Self::Link(LinkFault::Dangling) => crate::words::scan::fault(&Fault::Dangling),
            Self::Link(LinkFault::Loop) => crate::words::scan::fault(&Fault::Loop),
            Self::Link(LinkFault::Outside) => {
                "it links out of the folder that the agent keeps to".to_owned()
            }
            Self::Link(LinkFault::NotFollowed) => {
                "it is a link, which is not followed here".to_owned()
            }
            Self::Link(LinkFault::TargetExtension) => {
                "it links to a file whose extension is not read".to_owned()
            }
            Self::Unreadable(fault) => crate::words::scan::fault(fault),
            Self::PastLimit(flaw) | Self::BadHeader(flaw) | Self::NoHeader(flaw) => {
                flaw.cause.to_string()
            }
            Self::Empty => "it has no text to send".to_owned(),
            Self::Disabled(_) => "its header switches it off".to_owned(),
            Self::Excluded { settings } => format!("{} excludes it", view.show(settings)),
            Self::Collision { winner, .. } => format!("{} has the same ID", view.show(winner)),
            Self::Shadowed {
                by,
                hider: Hider::Empty,
                ..
            } => format!("{} is empty and still hides it", view.show(by)),
            Self::Shadowed { by, .. } => format!("{} hides it", view.show(by)),
            Self::Repeat { of } => format!("the agent has it already, as {}", view.show(of)),
            Self::TooLarge { limit } => format!("it is larger than {limit}"),
            Self::Starved { by } => {
                format!("the size budget runs out before it, in {}", view.show(by))
            }
        }
    }

    pub fn remedy(&self, view: &View) -> Option<String> {
        Some(match self {
            Self::SwitchedOff { remedy, .. } => remedy.clone(),
            Self::OtherStart { folder, .. } => {
                format!(
                    "start the agent in {}/, or move the text to the rules of the folder where you do start it",
                    view.show(folder)
                )
            }
            Self::Misplaced { right, .. } if view.exists(right) => {
                format!("move its contents into {}", view.show(right))
            }
            Self::Misplaced { right, .. } => format!("rename it to {}", view.show(right)),
            Self::Subfolder { rules, .. } => format!("move it up into {}/", view.show(rules)),
            Self::Foreign { instead } => format!("move the text to {instead}"),
            Self::NotARule { .. } | Self::Repeat { .. } => return None,
            Self::Extension { right, .. } => format!("rename it to `{right}`"),
            Self::Link(LinkFault::Dangling | LinkFault::Loop) => {
                "point the link at a file that exists, or delete it".to_owned()
            }
            Self::Link(_) => "put a copy of the file in place of the link".to_owned(),
            Self::Unreadable(Fault::TooLarge) => "split it, or move it out of the agent's way".to_owned(),
            Self::Unreadable(Fault::Special) => "put an ordinary file in its place".to_owned(),
            Self::Unreadable(Fault::NameNotUtf8) => "rename it".to_owned(),
            Self::Unreadable(_) => "check its permissions".to_owned(),
            Self::PastLimit(flaw) | Self::BadHeader(flaw) | Self::NoHeader(flaw) => flaw.remedy.to_string(),
            Self::Empty => {
                "write the rule as the file's body, outside any header or comment, or delete the file".to_owned()
            }
            Self::Disabled(_) => "delete that line to switch it on".to_owned(),
            Self::Excluded { settings } => format!("take the pattern out of {}", view.show(settings)),
            Self::Collision { winner, .. } if view.place().is_global(winner) => {
                format!("rename that file to `global-{}`, and change its `name` if it has one", paths::name(winner))
            }
            Self::Collision { id_span: Some(_), .. } => "give one of the two another `name`".to_owned(),
            Self::Collision { .. } => "rename one of the two files".to_owned(),
            Self::Shadowed { by, hider: Hider::Empty, .. } => format!("delete {}", view.show(by)),
            Self::Shadowed { remedy, .. } => (*remedy).to_owned(),
            Self::TooLarge { .. } => "split it into smaller files".to_owned(),
            Self::Starved { by } => format!("shorten {} and the files above it", view.show(by)),
        })
    }
}
