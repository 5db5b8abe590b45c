//! When a file is sent, and the facts that go with that.

use std::path::Path;

use super::english::{counted, either, listed};
use super::{reasons, scan};
use crate::agents::conversation::{Aside, Kind, Scope, When};
use crate::agents::description::{Act, Caveat};
use crate::plan::{Fate, Item};
use crate::scan::{File, View};

const MOST_PATTERNS: usize = 3;

pub(crate) fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Rule => "rule",
        Kind::Skill => "skill",
        Kind::Command => "command",
        Kind::Subagent => "subagent",
        Kind::OutputStyle => "output style",
    }
}

pub(crate) fn fate(view: &View, item: &Item) -> String {
    match (&item.fate, item.when(), &item.file) {
        (Fate::Never(reason), ..) => format!("never: {}", reasons::cause(view, reason)),
        (_, Some(time), Some(file)) if item.is_listed() && !item.is_rule() => {
            format!("listed {}", when(view, time, file))
        }
        (_, Some(time), Some(file)) => when(view, time, file),
        _ => String::new(),
    }
}

/// Completes "it is sent …". The patterns are those of `file`.
pub(crate) fn when(view: &View, when: &When, file: &File) -> String {
    match when {
        When::Launch => "at launch".into(),
        When::Below(folder) => format!("on a read under {}", folder_name(view, folder)),
        When::Matching(scope) if scope.patterns.needs_attachment => {
            format!(
                "for an attached file that matches {}",
                patterns(view, scope, file)
            )
        }
        When::Matching(scope) if scope.base == view.place().start => {
            format!("on a read of {}", patterns(view, scope, file))
        }
        When::Matching(scope) => format!(
            "on a read of {} from {}",
            patterns(view, scope, file),
            folder_name(view, &scope.base)
        ),
        When::Described => "when the model asks for it, by its description".into(),
        When::Manual => "when the user names it".into(),
    }
}

pub(crate) fn folder_name(view: &View, folder: &Path) -> String {
    format!("{}/", view.show(folder).trim_end_matches('/'))
}

fn patterns(view: &View, scope: &Scope, file: &File) -> String {
    let quotes = scope
        .patterns
        .list
        .iter()
        .map(|pattern| scan::quoted(&view.quote(file, &pattern.text)));
    listed(quotes, MOST_PATTERNS)
}

pub(crate) fn acts(acts: &[Act]) -> String {
    either(acts.iter().map(|act| match act {
        Act::Read => "reads it with its read tool",
        Act::Edit => "edits it",
        Act::Write => "writes it",
        Act::ReadInShell => "shows it in the shell (`cat`, `head`, `tail`, `sed -n`, `grep`)",
        Act::ListFolder => "lists its folder",
        Act::HoldInContext => "has it in context",
    }))
}

pub(crate) fn aside(aside: Aside) -> String {
    match aside {
        Aside::ReadToolOnly => "only the Read tool brings in a nested AGENTS.md".into(),
        Aside::ImportNeedsStartAbove => "the import fails for whoever starts the agent in a subfolder".into(),
        Aside::HiddenBy(key) => format!("`{key}` keeps it out of the list that the model gets"),
        Aside::NotChosenIn(key) => format!("it is sent only if the setting `{key}` names it"),
        Aside::NameOnly => "this agent does not show descriptions, so the model chooses a skill by its name".into(),
        Aside::NameOnlyBy(key) => format!("`{key}` leaves its description out"),
        Aside::IgnoresKey(key) => format!("this agent ignores `{key}`, so the model is told of it all the same"),
        Aside::WinnerVaries => "which of the files with this name is listed can differ from one run or disk to the next".into(),
        Aside::OrderVaries => "the order of the skills can differ from one run to the next".into(),
        Aside::ReadsUtf16 => "it is UTF-16, which this agent can read and most others cannot".into(),
        Aside::ListingTokens(tokens) => format!("the lists of skills, commands and subagents take {}", counted(tokens, "token")),
    }
}

pub(crate) fn caveat(caveat: Caveat) -> &'static str {
    match caveat {
        Caveat::DiskOrder => {
            "rules in one folder come in the order in which the disk lists them, so their positions may differ"
        }
        Caveat::PanelSwitchesUnseen => {
            "the loader does not see the switches in the Rules panel: a rule that is off there is still sent; `enabled: false` in its frontmatter does switch it off"
        }
        Caveat::PathsNotShown => {
            "the prompt shows no file paths, so the model cannot tell which folder a rule came from"
        }
        Caveat::TrustAssumed => {
            "a project's files load only in a trusted folder; with no list of trusted folders, rulelint takes this one as trusted"
        }
        Caveat::OtherHost => {
            "this is Copilot CLI; Copilot in VS Code has another loader: see `--agent vscode`"
        }
        Caveat::OpenFileIsNoAttachment => {
            "the file that is open in the editor counts as attached only if text in it is selected, or in Ask mode"
        }
        Caveat::RulesNotOnDisk => {
            "User Rules and Team Rules are not on disk, so rulelint cannot see them; team rules outrank a project's"
        }
    }
}
