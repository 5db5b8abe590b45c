//! Copilot's subagents. They are listed in the description of its `task` tool [subagent-files].

use super::card;
use super::names::{GITHUB_AGENTS, user_folder};
use crate::agents::conversation::{Kind, Line, Piece, Start, Turn};
use crate::agents::shared::library::{self, CLAUDE_AGENTS, Entry, Winner, keys, walk};
use crate::scan::paths;

/// Of the built-in subagents, only this one gets the rules and the skills [subagent-built-in].
const GENERAL: &str = "general-purpose";
const BUILT_IN: [&str; 6] = [
    GENERAL,
    "explore",
    "task",
    "code-review",
    "research",
    "security-review",
];

pub(super) struct Subagents(Vec<Entry>);

impl Subagents {
    /// The first file of a name wins, whatever its `name`. The user's come first.
    pub(super) fn launch(start: Start, turn: &mut Turn) -> Self {
        let mut libraries =
            Vec::from_iter(user_folder(start.view.place()).map(|user| user.join("agents")));
        for path in [GITHUB_AGENTS, CLAUDE_AGENTS] {
            libraries.extend(
                library::upward(start)
                    .into_iter()
                    .map(|folder| paths::join(folder, path)),
            );
        }
        let mut entries = Vec::new();
        for library in libraries {
            entries.extend(library::subagents_in(
                start,
                &library,
                card::of_subagent,
                turn,
            ));
        }
        entries.retain(|entry| !walk::is_hidden_in(&entry.library, &entry.path));
        let mut entries =
            library::one_for_each(start.view, entries, file_name, Winner::First, turn);
        for entry in &entries {
            entry.offer(turn);
        }
        entries.retain(|entry| !entry.is_hidden());
        entries.sort_by(|one, other| one.name.as_str().cmp(other.name.as_str()));
        Self(entries)
    }

    pub(super) fn listing(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for entry in &self.0 {
            let line = Line::default()
                .with("- **", &entry.name)
                .with("**: ", &entry.card.description);
            pieces.push(entry.listed_as(line.ending("\n\n")));
        }
        Piece::frame_all(&mut pieces, "User-provided custom agents:\n", "");
        pieces
    }

    pub(super) fn names(&self) -> Vec<String> {
        let custom = self
            .0
            .iter()
            .map(|entry| entry.name.as_str())
            .filter(|name| !BUILT_IN.contains(name));
        BUILT_IN
            .into_iter()
            .chain(custom)
            .map(str::to_owned)
            .collect()
    }

    /// The first request of a subagent [subagent-custom, subagent-skill-listing].
    pub(super) fn opening(&self, name: &str, launch: &[Piece]) -> Vec<Piece> {
        let Some(entry) = self.0.iter().find(|entry| entry.name.as_str() == name) else {
            return if name == GENERAL {
                launch.to_vec()
            } else {
                Vec::new()
            };
        };
        let mut pieces = Vec::new();
        if has_tool(entry, "task") {
            pieces.extend(Piece::of_kinds(launch, &[Kind::Subagent]));
        }
        pieces.push(entry.body().framed("", "\n\n"));
        if has_tool(entry, "skill") {
            pieces.extend(Piece::of_kinds(launch, &[Kind::Skill, Kind::Command]));
        }
        if entry
            .card
            .keys
            .as_ref()
            .is_some_and(|root| keys::is_bool(root, "include-custom-instructions", true))
        {
            pieces.extend(Piece::of_kinds(launch, &[Kind::Rule]));
        }
        pieces
    }
}

fn file_name(entry: &Entry) -> String {
    entry.name_by_path().to_owned()
}

fn has_tool(entry: &Entry, tool: &str) -> bool {
    entry.card.get("tools").is_none_or(|tools| {
        keys::names_in(tools)
            .iter()
            .any(|name| *name == tool || *name == "*")
    })
}
