//! The cause and the usual remedy of each reason for which a file is not sent.

use super::english::{Subject, because, code, counted, either, grouped};
use super::{flaws, scan};
use crate::agents::conversation::{
    Budget, Hider, HoldsFor, Limit, LinkFault, OtherKind, Reason, Switch, Unhide, Unit,
};
use crate::lints::Loss;
use crate::scan::{Fault, View, paths};

pub(crate) fn cause(view: &View, reason: &Reason) -> String {
    match reason {
        Reason::SwitchedOff(switch) => switch_cause(view, switch),
        Reason::OtherStart { folder, .. } => format!(
            "it loads only when the agent starts in {}/",
            view.show(folder)
        ),
        Reason::Misplaced { wrong, right, .. } => format!(
            "the agent reads {}, not {}",
            view.show(right),
            view.show(wrong)
        ),
        Reason::Subfolder { folder, .. } => {
            format!("the agent does not look into {}/", view.show(folder))
        }
        Reason::Foreign { .. } => "the agent does not read this file, whatever its docs say".into(),
        Reason::NotNamedIn(key) => format!("`{key}` does not name it"),
        Reason::NotARule(kind) => format!("it is {}", other_kind(*kind)),
        Reason::Extension { accepted, .. } => format!(
            "only names that end in {} are read",
            either(accepted.iter().map(code))
        ),
        Reason::Link(fault) => link_cause(*fault),
        Reason::Unreadable(fault) => scan::fault(fault),
        Reason::PastLimit(flaw) | Reason::BadFrontmatter(flaw) | Reason::NoFrontmatter(flaw) => {
            flaws::cause(&flaw.kind)
        }
        Reason::Empty => "it has no text to send".into(),
        Reason::Disabled(_) => "its frontmatter switches it off".into(),
        Reason::Excluded { settings } => format!("{} excludes it", view.show(settings)),
        Reason::Collision(collision) => format!("{} has the same ID", view.show(&collision.winner)),
        Reason::Shadowed {
            by,
            hider: Hider::Empty,
            ..
        } => format!("{} is read in its place, though it is empty", view.show(by)),
        Reason::Shadowed { by, .. } => format!("{} is read in its place", view.show(by)),
        Reason::OtherLibrary { library, .. } => format!("the agent does not read {library}/"),
        Reason::TooDeep { library, depth, .. } => format!(
            "the agent looks only {} deep in {}/",
            counted(*depth, "folder"),
            view.show(library)
        ),
        Reason::BelowSkill { by } => format!("the search for skills stops at {}", view.show(by)),
        Reason::NameTaken(collision) => {
            format!("{} has the same name", view.show(&collision.winner))
        }
        Reason::ReservedName(name) => format!("the agent keeps the name `{name}` for itself"),
        Reason::Oversized {
            bytes,
            is_frontmatter: true,
        } => format!("its frontmatter is larger than {} bytes", grouped(*bytes)),
        Reason::Oversized { bytes, .. } => format!("it is larger than {} bytes", grouped(*bytes)),
        Reason::NoRoom(budget) => room(*budget),
        Reason::Repeat { of } => format!("the agent has it already, as {}", view.show(of)),
        Reason::TooLarge { mebibytes } => format!("it is larger than {mebibytes} MiB"),
        Reason::Starved { by, .. } => {
            format!("the size limit is reached before it, in {}", view.show(by))
        }
    }
}

pub(crate) fn remedy(view: &View, reason: &Reason) -> Option<String> {
    Some(match reason {
        Reason::NotARule(_) | Reason::Repeat { .. } => return None,
        Reason::SwitchedOff(switch) => switch_remedy(view, switch),
        Reason::OtherStart { folder, .. } => format!(
            "start the agent in {}/, or move the text to the rules of the folder where you do start it",
            view.show(folder)
        ),
        Reason::Misplaced { wrong, right, .. }
            if view.exists(right) && view.real(right) != view.real(wrong) =>
        {
            format!(
                "move the contents of {} into {}",
                view.show(wrong),
                view.show(right)
            )
        }
        Reason::Misplaced { wrong, right, .. } => {
            format!("rename {} to {}", view.show(wrong), view.show(right))
        }
        Reason::Subfolder { rules, .. } => format!("move it up into {}/", view.show(rules)),
        Reason::Foreign { instead } => format!("move the text to {instead}"),
        Reason::NotNamedIn(key) => format!("add its name to `{key}` in the agent's settings"),
        Reason::Extension { right, .. } => format!("rename it to `{right}`"),
        Reason::TooDeep { library, .. } => format!(
            "move each skill's folder directly into {}/, or link it there",
            view.show(library)
        ),
        Reason::OtherLibrary {
            instead: Some(own), ..
        } if own.ends_with("skills") => format!("put its folder, or a link to that, in {own}/"),
        Reason::OtherLibrary { instead, .. } => {
            format!("put it, or a link to it, in {}/", (*instead)?)
        }
        Reason::BelowSkill { by } => format!("move {} into a folder of its own", view.show(by)),
        Reason::NameTaken(collision) if collision.id_span.is_some() => {
            "give one of the two another `name`, or delete one".into()
        }
        Reason::NameTaken(_) => "rename one of the two, or delete one".into(),
        Reason::ReservedName(_) => "give it another name, both in its path and under `name`".into(),
        Reason::Oversized { .. } => "move the details into other files in its folder".into(),
        Reason::NoRoom(budget) => format!("keep fewer skills, or raise `{}`", budget.key),
        Reason::Link(LinkFault::LinkedSkillFile) => {
            "link the skill's whole folder, or put a copy of the file in place of the link".into()
        }
        Reason::Link(LinkFault::Flattened) => {
            "check the project out with `core.symlinks=true`, or put a copy of the folder here"
                .into()
        }
        Reason::Link(LinkFault::Dangling | LinkFault::Loop) => {
            "point the link at a file that exists, or delete it".into()
        }
        Reason::Link(_) => "put a copy of the file in place of the link".into(),
        Reason::Unreadable(Fault::TooLarge) | Reason::TooLarge { .. } => {
            "split it into smaller files".into()
        }
        Reason::Unreadable(Fault::Special) => "put an ordinary file in its place".into(),
        Reason::Unreadable(Fault::NameNotUtf8) => "give it a name in UTF-8".into(),
        Reason::Unreadable(_) => "check its permissions".into(),
        Reason::PastLimit(flaw) | Reason::BadFrontmatter(flaw) | Reason::NoFrontmatter(flaw) => {
            flaws::remedy(&flaw.kind)
        }
        Reason::Empty => {
            "write its text outside any frontmatter or comment, or delete the file".into()
        }
        Reason::Disabled(_) => "delete that line to switch it on".into(),
        Reason::Excluded { settings } => format!("take the pattern out of {}", view.show(settings)),
        Reason::Collision(collision) if collision.id_span.is_some() => {
            "give one of the two another `name`".into()
        }
        Reason::Collision(collision) => {
            format!(
                "rename this file or {}; if that has a `name`, change it",
                view.show(&collision.winner)
            )
        }
        Reason::Shadowed {
            by,
            hider: Hider::Empty,
            ..
        } => format!("delete {}", view.show(by)),
        Reason::Shadowed { by, unhide, .. } => match unhide {
            Unhide::ImportFrom(name) => format!("import it from a {name} beside it"),
            Unhide::ListIn { key, settings } => {
                format!("list it under `{key}` in {settings}, or merge the two")
            }
            Unhide::Merge => format!(
                "the agent takes one file from each folder; merge this one and {}",
                paths::name(by)
            ),
        },
        Reason::Starved { by, .. } => format!("shorten {} and the files above it", view.show(by)),
    })
}

/// Completes "it is …".
pub(crate) fn other_kind(kind: OtherKind) -> &'static str {
    match kind {
        OtherKind::Workflow => {
            "a workflow, which is sent only when the user types its name after a slash"
        }
        OtherKind::Hook => "a hook, a program that runs at an event; its text is never sent",
        OtherKind::Command => "a command, which is sent only when it is called",
        OtherKind::MemoryBank => {
            "a memory bank page, which the model reads only if a rule tells it to"
        }
        OtherKind::IgnoreList => {
            "a list of paths to keep from the agent's tools; it has no effect on which rules load"
        }
    }
}

pub(crate) fn limit(limit: Limit) -> String {
    match limit {
        Limit::Description { characters } => {
            format!("a description is cut at {} characters", grouped(characters))
        }
        Limit::Listing(budget) => room(budget),
        Limit::Chain { bytes, .. } => format!(
            "the files from the root down to the start folder share {} bytes",
            grouped(bytes)
        ),
        Limit::OnRead { characters } => {
            format!(
                "a file that loads on a read is cut at {} characters, and sooner with some models",
                grouped(characters)
            )
        }
        Limit::Preview { characters, bytes } => format!(
            "a nested file of more than about {} characters shrinks to a preview of {} bytes",
            grouped(characters),
            grouped(bytes)
        ),
        Limit::Memory { lines, characters } => format!(
            "auto memory is cut at {lines} lines or {} characters",
            grouped(characters)
        ),
        Limit::ToolResult { kibibytes } => {
            format!(
                "it shares {kibibytes} KiB with the file that is read, and what is cut never returns"
            )
        }
    }
}

pub(crate) fn limit_remedy(limit: Limit) -> String {
    match limit {
        Limit::Description { .. } => {
            "shorten the description, and move the details into the text".into()
        }
        Limit::Listing(budget) => format!(
            "shorten the descriptions, keep fewer skills, or raise `{}`",
            budget.key
        ),
        Limit::Chain { key, .. } => format!("shorten these files, or have each user raise `{key}`"),
        Limit::OnRead { .. } | Limit::Preview { .. } => "split it into smaller files".into(),
        Limit::Memory { .. } => "move details into other files in its folder".into(),
        Limit::ToolResult { kibibytes } => format!("shorten it to well below {kibibytes} KiB"),
    }
}

fn room(budget: Budget) -> String {
    let size = match budget.unit {
        Unit::Characters | Unit::Columns => format!("{} characters", grouped(budget.size)),
        Unit::Tokens => format!("{} tokens", grouped(budget.size)),
    };
    let setting = match budget.holds_for {
        HoldsFor::DefaultModel => "with the default model".to_owned(),
        HoldsFor::Model(model) => format!("with {model}"),
        HoldsFor::Setting => format!("by `{}`", budget.key),
        HoldsFor::Offline => "with a model from your own provider".to_owned(),
    };
    format!("{setting}, the list of skills has room for {size}, built-in skills included")
}

fn link_cause(fault: LinkFault) -> String {
    match fault {
        LinkFault::Dangling => scan::fault(&Fault::Dangling),
        LinkFault::Loop => scan::fault(&Fault::Loop),
        LinkFault::LinkedSkillFile => {
            "its SKILL.md is a link, and only links to folders are followed".into()
        }
        LinkFault::Flattened => {
            "it looks like a link to a folder that was checked out as a plain file".into()
        }
        LinkFault::Outside => "it links out of the folder that the agent keeps to".into(),
        LinkFault::NotFollowed => "it is a link, which is not followed here".into(),
        LinkFault::TargetExtension => "it links to a file whose extension is not read".into(),
    }
}

fn switch_cause(view: &View, switch: &Switch) -> String {
    match switch {
        Switch::Variable(name) => format!("`{name}` is set"),
        Switch::Key(key) => format!("`{key}` turns it off"),
        Switch::Setting { key, value } => format!("the setting `{key}` is `{value}`"),
        Switch::Untrusted { .. } => "the folder is not trusted".into(),
        Switch::Distrusted { .. } => "the user's settings mark the project as untrusted".into(),
        Switch::Aborted(path) => {
            format!("an error at {} ends the search for rules", view.show(path))
        }
        Switch::InvalidSettings(path) => format!(
            "{} is invalid, so the agent does not start",
            view.show(path)
        ),
        Switch::IgnoredFolder => "its folder is ignored, so no file there can be read".into(),
        Switch::AgentsMdTooNew { since } => {
            format!("AGENTS.md is read for every user only from version {since} on")
        }
    }
}

fn switch_remedy(view: &View, switch: &Switch) -> String {
    match switch {
        Switch::Variable(name) => format!("unset `{name}`"),
        Switch::Setting { key, .. } | Switch::Key(key) => format!("change `{key}`"),
        Switch::Untrusted { command } => format!("trust the folder with `{command}` in the agent"),
        Switch::Distrusted { key } => format!("set its `{key}` to `trusted`"),
        Switch::Aborted(path) => format!("make {} a readable file, or delete it", view.show(path)),
        Switch::InvalidSettings(path) => format!("correct {}", view.show(path)),
        Switch::IgnoredFolder => "take the folder out of the ignore file".into(),
        Switch::AgentsMdTooNew { .. } => {
            "import it from a CLAUDE.md with a line `@AGENTS.md`".into()
        }
    }
}

pub(crate) fn unsent(
    view: &View,
    who: &Subject,
    noun: &str,
    reason: &Reason,
    files: usize,
) -> String {
    let what = if files > 1 {
        format!("these {} {noun}s", grouped(files))
    } else {
        format!("this {noun}")
    };
    match reason {
        Reason::OtherStart { .. } if files > 1 => because(
            who.does("leave", &format!("{what} out here")),
            "each loads only when the agent starts in its folder",
        ),
        Reason::OtherStart { .. } => because(
            who.does("leave", &format!("{what} out here")),
            cause(view, reason),
        ),
        Reason::Shadowed { by, .. } if files > 1 => because(
            who.does("never send", &what),
            format!("{} is read in their place", view.show(by)),
        ),
        Reason::NameTaken(collision) if files > 1 => because(
            who.does("never send", &what),
            format!(
                "others have the same names, such as {}",
                view.show(&collision.winner)
            ),
        ),
        Reason::NoFrontmatter(_) => because(who.does("skip", &what), cause(view, reason)),
        _ => because(who.does("never send", &what), cause(view, reason)),
    }
}

pub(crate) fn lost(who: &Subject, noun: &str, limit: Limit, loss: Loss) -> String {
    let this = &format!("this {noun}");
    match (limit, loss) {
        (Limit::Description { .. }, _) => {
            who.does("lose", &format!("the end of {this}'s description"))
        }
        (
            Limit::Listing(Budget {
                unit: Unit::Tokens, ..
            }),
            Loss::LaterFiles,
        ) => who.does("shorten", "the descriptions of these skills"),
        (
            Limit::Listing(Budget {
                unit: Unit::Tokens, ..
            }),
            _,
        ) => who.does("shorten", &format!("{this}'s description")),
        (Limit::Listing(_), Loss::LaterFiles) => {
            who.does("list", "these skills without their descriptions")
        }
        (Limit::Listing(_), _) => who.does("list", &format!("{this} without its description")),
        (_, Loss::Whole) => who.does("never send", this),
        (_, Loss::Tail) => who.does("cut", &format!("{this} short")),
        (_, Loss::LaterFiles) => who.does("cut", "the files that come after this one"),
    }
}
