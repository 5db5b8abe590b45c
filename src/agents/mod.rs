//! One module for each agent, which turns a view into a plan. All that is known of an agent lives in its module.
//!
//! A name in square brackets in a comment is the recorded case in `tests/cases/` that shows the quirk.

mod claude_code;
mod cline;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod opencode;
pub mod recipe;
mod selection;
mod shared;

use std::path::{Path, PathBuf};

pub use selection::{Choice, in_use};
pub use shared::landmarks::{Landmarks, is_agent_folder, is_sample};

use crate::plan::{Plan, Profile};
use crate::scan::View;

/// In the order of every report.
pub static ALL: [&Agent; 7] = [
    &cline::AGENT,
    &claude_code::AGENT,
    &codex::AGENT,
    &gemini::AGENT,
    &copilot::AGENT,
    &opencode::AGENT,
    &cursor::AGENT,
];

pub struct Agent {
    pub profile: Profile,
    /// How the names of its files and folders begin, in lower case and without a dot.
    stems: &'static [&'static str],
    /// Whether the entry `name` of `folder` is a rule file of its own, or a near miss of one.
    owns: fn(&View, folder: &Path, name: &str) -> bool,
    /// The part that it has in a project's `AGENTS.md` when it has no file of its own there.
    agents_md: AgentsMd,
    /// The recorded version that behaves like this one.
    recorded_for: fn(&[u64]) -> Result<&'static str, &'static str>,
    load: fn(&Request, &mut Plan),
    /// How `probe` runs it, if it can be pointed at a recorder.
    pub recipe: Option<&'static recipe::Recipe>,
}

#[derive(PartialEq)]
enum AgentsMd {
    /// It is the file that this agent is known by.
    Suggests,
    /// The agent is checked if the project has no other rule file.
    Fallback,
    NoSign,
}

/// What a loader is asked.
struct Request<'a> {
    view: &'a View,
    landmarks: &'a Landmarks,
    version: &'static str,
    reads: &'a [PathBuf],
}

pub fn plan(view: &View, landmarks: &Landmarks, choice: Choice, reads: &[PathBuf]) -> Plan {
    let mut plan = Plan::new(&choice.agent.profile, choice.version);
    plan.only_suggested = choice.only_suggested;
    (choice.agent.load)(
        &Request {
            view,
            landmarks,
            version: choice.version,
            reads,
        },
        &mut plan,
    );
    plan.reads.resize(reads.len(), Vec::new());
    plan
}
