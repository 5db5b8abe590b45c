//! Files that someone could take for Cline's rules, and that it never looks at.

use std::path::{Path, PathBuf};

use super::locations::{WORKSPACE_RULES, has_rule_extension};
use crate::agents::Request;
use crate::agents::shared::{AGENTS_MD, folders, near_misses};
use crate::plan::{Candidates, Reason};
use crate::scan::{View, paths};

pub const NEAR_MISSES: &near_misses::Table = &[
    (
        ".clinerules",
        &[
            ".clinerule",
            "clinerules",
            ".cline-rules",
            ".cline_rules",
            ".clinerules.md",
        ],
    ),
    (".cline/rules", &[".cline/rule"]),
    (".cline/rules/rules.md", &[".cline/rules.md"]),
];

const NEAR_MISSES_AT_HOME: &[(&str, &str)] = &[
    (".clinerules", ".cline/rules"),
    (".cline/AGENTS.md", ".agents/AGENTS.md"),
];

/// What a folder of this name holds, if Cline has a use for it.
pub fn other_kind(name: &str) -> Option<&'static str> {
    match name {
        "workflows" => {
            Some("a workflow, which is sent only when the user types its name after a slash")
        }
        "hooks" => Some("a hook, a program that Cline runs at an event; its text is never sent"),
        "skills" => Some(
            "a skill; Cline sends its name and description, and the rest when the model asks for it",
        ),
        "memory-bank" => Some(
            "a memory bank page; Cline loads none by itself, and the model reads it only if a rule tells it to",
        ),
        _ => None,
    }
}

pub fn record_subfolder(view: &View, candidates: &mut Candidates, folder: &Path) {
    if let Some(what) = other_kind(paths::name(folder)) {
        return folders::record_no_rules(view, candidates, folder, what);
    }
    for file in folders::files_in(view, folder).iter().filter(|file| {
        has_rule_extension(paths::name(file)) || file.extension().is_some_and(|end| end == "mdc")
    }) {
        candidates.never(
            view,
            file,
            Reason::Subfolder {
                folder: folder.to_owned(),
                rules: paths::parent(folder).to_owned(),
            },
        );
    }
}

pub fn record(request: &Request, candidates: &mut Candidates) {
    let (view, start) = (request.view, &request.view.place().start);
    for table in [NEAR_MISSES, near_misses::OF_AGENTS_MD] {
        near_misses::record_at_top(view, candidates, table);
    }
    near_misses::record_at_home(view, candidates, NEAR_MISSES_AT_HOME);
    for name in [".cursorrules", ".windsurfrules"]
        .map(|name| start.join(name))
        .iter()
        .filter(|path| view.is_file(path))
    {
        candidates.never(
            view,
            name,
            Reason::Foreign {
                instead: "a `.md` file in .clinerules/",
            },
        );
    }
    for path in [
        ".cline/workflows",
        ".cline/hooks",
        ".cline/skills",
        "memory-bank",
    ]
    .map(|path| paths::join(start, path))
    {
        folders::record_no_rules(
            view,
            candidates,
            &path,
            other_kind(paths::name(&path)).unwrap_or_default(),
        );
    }
    let what = "a list of paths to keep from Cline's tools; it is not sent, and has no effect on which rules load";
    folders::record_no_rules(view, candidates, &start.join(".clineignore"), what);

    let workspaces = request
        .landmarks
        .folders_with(|name| matches!(name, ".clinerules" | ".cline" | AGENTS_MD));
    for folder in workspaces.into_iter().filter(|folder| folder != start) {
        folders::record_other_start(view, candidates, folder, &[folder.join(AGENTS_MD)], None);
        for rules in WORKSPACE_RULES.map(|rules| paths::join(folder, rules)) {
            let files: Vec<PathBuf> = match view.list(&rules) {
                Ok(listing) => listing
                    .iter()
                    .filter(|(name, _)| has_rule_extension(name))
                    .map(|(name, _)| rules.join(name))
                    .collect(),
                Err(_) => vec![rules.clone()],
            };
            folders::record_other_start(view, candidates, folder, &files, Some(&rules));
        }
    }
}
