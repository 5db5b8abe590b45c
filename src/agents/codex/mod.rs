//! Codex: one file from each folder between the root and the start folder, within one byte budget.

mod chain;
mod config;
mod recipe;

use std::path::Path;

use self::chain::Link;
use self::config::{Config, User};
use super::shared::{self, AGENTS_MD, near_misses, settings};
use super::{Agent, AgentsMd, Request};
use crate::plan::{Candidate, Cut, Fate, Piece, Plan, Profile, Reason, Step};
use crate::scan::{View, paths};

const RECORDED: &str = "0.177.4";
const OVERRIDE_MD: &str = "AGENTS.override.md";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "codex",
        title: "Codex",
        recorded: &[RECORDED],
        steps: &[Step::StartFolder, Step::Place, Step::Body, Step::Size],
        places: "AGENTS.md, AGENTS.override.md",
        caveat: Some(
            "the prompt shows no file paths, so the model cannot tell which folder a rule came from",
        ),
    },
    stems: &["codex", "agent"],
    owns,
    agents_md: AgentsMd::Suggests,
    recorded_for: |_| Ok(RECORDED),
    load,
    recipe: Some(&recipe::RECIPE),
};

const NEAR_MISSES: &near_misses::Table = &[
    (AGENTS_MD, &[".codex/AGENTS.md"]),
    (OVERRIDE_MD, &["AGENTS.local.md"]),
];

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    let steers = |config: &Path| {
        view.read(config)
            .is_ok_and(|file| file.holds("project_doc_"))
    };
    name == OVERRIDE_MD
        || (name == ".codex"
            && (view.is_file(&folder.join(".codex/AGENTS.md"))
                || steers(&folder.join(".codex/config.toml"))))
}

fn load(request: &Request, plan: &mut Plan) {
    let (view, start) = (request.view, &request.view.place().start);
    let mut user = User::read(view, plan);
    let config = user.config_for(view, plan, start);
    let global = global_piece(view, &user, plan);
    let mut project = Vec::new();
    let chain = chain::follow(view, &config, start, &mut plan.candidates);
    for link in &chain.links {
        let off = why_off(view, &user, &config, &chain);
        let fate = off.map_or(Fate::Launch, Fate::Never);
        let candidate = link.candidate(fate, &config, None);
        if candidate.fate.loads() {
            project.push(link.piece());
        }
        plan.candidates.record(candidate);
    }
    plan.launch = frame(global, project, start);
    settings::stop_if_fatal(view, plan);

    // Any folder may be the start folder, so each chain is checked for cuts.
    for folder in request
        .landmarks
        .folders_holding(view, &config.names().collect::<Vec<_>>())
    {
        let config = user.config_for(view, plan, &folder);
        let chain = chain::follow(view, &config, &folder, &mut plan.candidates);
        let own = chain
            .links
            .last()
            .filter(|link| link.folder == folder && !paths::within(start, &folder));
        let fate = Fate::Never(Reason::OtherStart {
            folder: folder.clone(),
            rules: None,
        });
        own.into_iter().for_each(|link| {
            plan.candidates
                .record(link.candidate(fate.clone(), &config, Some(&folder)))
        });
    }
    for table in [NEAR_MISSES, near_misses::OF_AGENTS_MD] {
        near_misses::record_at_top(view, &mut plan.candidates, table);
    }
    near_misses::record_at_home(
        view,
        &mut plan.candidates,
        &[(".codex/instructions.md", ".codex/AGENTS.md")],
    );
}

fn why_off(view: &View, user: &User, config: &Config, chain: &chain::Chain) -> Option<Reason> {
    let (cause, remedy) = if user.distrusts(view, &view.place().start) {
        (
            "the user's config.toml marks the project as untrusted".to_owned(),
            "set its `trust_level` to `trusted`",
        )
    } else if config.budget == 0 {
        ("`project_doc_max_bytes` is 0".to_owned(), "raise it")
    } else {
        (
            format!(
                "an error at {} drops all of the project's files",
                view.show(chain.aborted_at.as_ref()?)
            ),
            "mend or delete that file",
        )
    };
    Some(Reason::SwitchedOff {
        cause,
        remedy: remedy.to_owned(),
    })
}

/// Unlike in a project, a blank override gives way here [global-override-blank].
fn global_piece(view: &View, user: &User, plan: &mut Plan) -> Option<Piece> {
    let mut piece: Option<Piece> = None;
    for path in [OVERRIDE_MD, AGENTS_MD]
        .iter()
        .filter_map(|name| Some(user.folder.as_ref()?.join(name)))
    {
        let Some(file) = plan.candidates.read(view, &path) else {
            continue;
        };
        let fate = piece.as_ref().map_or(Fate::Launch, |first| {
            Fate::Never(shared::shadowed(view, &first.path, chain::SHADOW_REMEDY))
        });
        let candidate = Candidate {
            sent: vec![file.trimmed()],
            ..shared::verbatim(&path, &file, fate)
        };
        if candidate.fate.loads() {
            piece = Some(Piece::new(&path, &file, [file.trimmed()]));
        }
        plan.candidates.record(candidate);
    }
    piece
}

fn frame(global: Option<Piece>, mut project: Vec<Piece>, start: &Path) -> Vec<Piece> {
    let place = if project.is_empty() {
        String::new()
    } else {
        format!(" for {}", start.display())
    };
    project
        .iter_mut()
        .skip(1)
        .for_each(|piece| piece.before.push_str("\n\n"));
    if global.is_some() {
        Piece::frame_all(&mut project, "\n\n--- project-doc ---\n\n", "");
    }
    let mut pieces: Vec<Piece> = global.into_iter().chain(project).collect();
    Piece::frame_all(
        &mut pieces,
        &format!("# AGENTS.md instructions{place}\n\n<INSTRUCTIONS>\n"),
        "\n</INSTRUCTIONS>\n",
    );
    pieces
}

impl Link {
    fn piece(&self) -> Piece {
        Piece::new(&self.path, &self.file, [0..self.end]).framed(
            "",
            if self.splits_character {
                "\u{fffd}"
            } else {
                ""
            },
        )
    }

    /// `other_start` is the start folder of this link's chain, if that is not the real one.
    fn candidate(&self, fate: Fate, config: &Config, other_start: Option<&Path>) -> Candidate {
        let is_off = matches!(fate, Fate::Never(Reason::SwitchedOff { .. }));
        let loses_text = !is_off && self.end < self.file.trimmed().end;
        let cut = loses_text.then(|| Cut {
            at: self.end,
            limit: format!(
                "the files from the root down to the start folder share {} bytes",
                crate::syntax::text::grouped(config.budget)
            ),
            remedy: "shorten the files of this chain, or have each user raise `project_doc_max_bytes`",
            start: other_start.map(Path::to_owned),
            crowded_by: self.crowded_by.clone(),
escape: config.budget_once_trusted.filter(|budget| self.needed <= *budget).map(|_| "the project's .codex/config.toml raises the budget enough, for users who have marked the project as trusted"),
        });
        let fate = match &self.starved_by {
            _ if self.file.trimmed().is_empty() => Fate::Never(Reason::Empty),
            Some(by) if fate.loads() => Fate::Never(Reason::Starved { by: by.clone() }),
            None if fate.loads() && self.is_blank => Fate::Never(Reason::Empty),
            _ => fate,
        };
        Candidate {
            cut: cut.map(Box::new),
            ..Candidate::sending(&self.path, &self.file, fate, [0..self.end])
        }
    }
}
