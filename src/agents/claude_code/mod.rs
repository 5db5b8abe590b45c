//! Claude Code: `CLAUDE.md` files and rules from the top of the disk down, their imports, and more as files are read.

mod agents_md;
mod document;
mod header;
mod imports;
mod managed;
mod memory;
mod pass;
mod patterns;
mod recipe;
mod session;
mod settings;
mod survey;

use std::path::{Path, PathBuf};

use self::session::Session;
use self::settings::{SWITCH, Settings};
use super::shared::near_misses;
use super::{Agent, AgentsMd, Request};
use crate::plan::{Plan, Profile, Reason, Step};
use crate::scan::{View, paths};

const OLD: &str = "2.1.241";
const NEW: &str = "2.1.358";

const CLAUDE_MD: &str = "CLAUDE.md";
const DOT_CLAUDE_MD: &str = ".claude/CLAUDE.md";
const LOCAL_MD: &str = "CLAUDE.local.md";
const RULES: &str = ".claude/rules";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "claude-code",
        title: "Claude Code",
        recorded: &[OLD, NEW],
        steps: &[
            Step::StartFolder,
            Step::Place,
            Step::Extension,
            Step::Header,
            Step::Body,
            Step::Scope,
            Step::Size,
        ],
        places: "CLAUDE.md, CLAUDE.local.md, .claude/CLAUDE.md, .claude/rules/",
        caveat: Some(
            "rules in one folder come in the order in which the disk lists them, so their positions may differ",
        ),
    },
    stems: &["claude", "agent"],
    owns,
    agents_md: AgentsMd::Fallback,
    recorded_for: |version| Ok(if version < &[2, 1, 277][..] { OLD } else { NEW }),
    load,
    recipe: Some(&recipe::RECIPE),
};

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    matches!(name, CLAUDE_MD | LOCAL_MD)
        || (name == ".claude"
            && [RULES, DOT_CLAUDE_MD]
                .iter()
                .any(|path| view.exists(&paths::join(folder, path))))
        || near_misses::is_in(view, folder, name, survey::NEAR_MISSES)
}

/// What stays the same for a whole conversation.
struct Loader<'a> {
    view: &'a View,
    is_new: bool,
    start: &'a Path,
    settings: Settings,
    /// The checkout around a worktree, which gives only `CLAUDE.local.md` [worktree-inside-repository].
    outer_checkout: Option<PathBuf>,
}

impl Loader<'_> {
    /// The start folder and all above it, from the top down.
    fn ancestors(&self) -> impl Iterator<Item = &Path> {
        self.start.ancestors().collect::<Vec<_>>().into_iter().rev()
    }

    fn gives_project_files(&self, folder: &Path) -> bool {
        paths::within(folder, &self.view.place().project)
            || !self
                .outer_checkout
                .as_ref()
                .is_some_and(|outer| paths::within(folder, outer))
    }

    /// `~/.claude` is never a project's, even with the config elsewhere [config-dir-project-inside-home].
    fn gives_dot_claude(&self, folder: &Path) -> bool {
        self.gives_project_files(folder)
            && !(self.is_new && self.view.place().home.as_deref() == Some(folder))
    }
}

fn load(request: &Request, plan: &mut Plan) {
    let (view, place) = (request.view, request.view.place());
    let is_new = request.version == NEW;
    let outer_checkout = view
        .main_checkout()
        .filter(|main| paths::within(&place.project, main));
    let loader = Loader {
        view,
        is_new,
        start: &place.start,
        settings: Settings::read(view, plan, is_new),
        outer_checkout,
    };
    plan.triggers = match is_new {
        true => {
            "Read, Write and Edit, and Bash `cat`, `head`, `tail`, `sed -n` or `grep` on one file; not the Grep and Glob tools"
        }
        false => "the Read tool alone; not Write, Edit, Bash, Grep or Glob",
    };
    let mut session = Session::launch(&loader, plan);
    survey::record(request, &session, &mut plan.candidates);
    plan.reads = request
        .reads
        .iter()
        .map(|read| session.touch(read))
        .collect();

    if loader.settings.is_switched_off {
        let reason = Reason::SwitchedOff {
            cause: format!("`{SWITCH}` is set"),
            remedy: "unset that variable".to_owned(),
        };
        super::shared::settings::switch_off(plan, &reason);
    }
}
