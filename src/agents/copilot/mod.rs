//! GitHub Copilot CLI: plain files that are sent whole, and modular files that may be scoped.

mod files;
mod header;
mod imports;
mod recipe;
mod survey;

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use self::files::{AT_TOP, Modular, PLAIN, REPOSITORY_MD};
use super::shared::near_misses;
use super::{Agent, AgentsMd, Request};
use crate::plan::{Candidates, Fate, Piece, Plan, Profile, Reason, Step, Trigger};
use crate::scan::{View, paths};

const RECORDED: &str = "1.0.102";

pub static AGENT: Agent = Agent {
    profile: Profile {
        id: "copilot",
        title: "Copilot",
        recorded: &[RECORDED],
        steps: &[
            Step::StartFolder,
            Step::Place,
            Step::Extension,
            Step::Header,
            Step::Body,
            Step::Switch,
            Step::Scope,
        ],
        places: ".github/copilot-instructions.md, .github/instructions/",
        caveat: Some(
            "this is Copilot CLI; VS Code's Copilot has another loader, which was not recorded",
        ),
    },
    stems: &["copilot", "github", "agent", "claude", "gemini"],
    owns,
    agents_md: AgentsMd::NoSign,
    recorded_for: |_| Ok(RECORDED),
    load,
    recipe: Some(&recipe::RECIPE),
};

fn owns(view: &View, folder: &Path, name: &str) -> bool {
    let has_own = || {
        files::find(view, folder, REPOSITORY_MD).is_some()
            || view.is_folder(&folder.join(".github/instructions"))
    };
    (name == ".github" && has_own()) || near_misses::is_in(view, folder, name, survey::NEAR_MISSES)
}

struct Session<'a> {
    view: &'a View,
    root: &'a Path,
    /// Scoped files that are known and not yet attached, in the order found.
    waiting: Vec<Modular>,
    /// The path by which each real file was first met.
    met: FxHashMap<PathBuf, PathBuf>,
    visited: FxHashSet<PathBuf>,
}

fn load(request: &Request, plan: &mut Plan) {
    let (view, place) = (request.view, request.view.place());
    plan.triggers = "the `view` tool; by the changelog, edits too";
    let chain = paths::chain(&place.project, &place.start);
    let visited = chain.iter().map(|folder| folder.to_path_buf()).collect();
    let mut session = Session {
        view,
        root: &place.project,
        waiting: Vec::new(),
        met: FxHashMap::default(),
        visited,
    };
    let user = place
        .folder_from("COPILOT_HOME")
        .or_else(|| place.in_home(".copilot"));
    let mut ends = vec![&*place.project, &*place.start];
    ends.dedup();
    session.launch_plain(user.as_deref(), &ends, &chain, plan);
    let plain = std::mem::take(&mut session.met);
    session.launch_modular(user.as_deref(), &ends, plan);
    // A scoped file that was sent as a plain one is not attached. Beyond that, reads do not know
    // what the launch sent [symlinks-launch-and-read].
    session
        .waiting
        .retain(|modular| !plain.contains_key(&modular.file.real));
    session.met = session
        .waiting
        .iter()
        .map(|modular| (modular.file.real.clone(), modular.path.clone()))
        .collect();
    survey::record(request, &session, &mut plan.candidates);
    plan.reads = request
        .reads
        .iter()
        .map(|read| session.touch(read))
        .collect();
}

impl Session<'_> {
    fn launch_plain(
        &mut self,
        user: Option<&Path>,
        ends: &[&Path],
        chain: &[&Path],
        plan: &mut Plan,
    ) {
        let mut wanted: Vec<(&Path, &str, &Path)> =
            Vec::from_iter(user.map(|user| (user, "copilot-instructions.md", user)));
        wanted.extend(
            ends.iter()
                .map(|&folder| (folder, REPOSITORY_MD, self.root)),
        );
        wanted.extend(
            ends.iter()
                .flat_map(|&folder| AT_TOP.map(|name| (folder, name, self.root))),
        );
        let between = chain.iter().rev().filter(|folder| !ends.contains(folder));
        wanted.extend(between.flat_map(|&folder| PLAIN.map(|name| (folder, name, self.root))));
        let mut texts: FxHashMap<String, PathBuf> = FxHashMap::default();
        for (folder, name, limit) in wanted {
            let Some(path) = files::find(self.view, folder, name) else {
                continue;
            };
            // GEMINI.md has no imports, so as a link it differs in text; it is dropped all the same [symlinks-plain].
            if !self.meet(&path, &self.view.real(&path), &mut plan.candidates) {
                continue;
            }
            let Some(expansion) =
                imports::expand(self.view, &path, limit, &Fate::Launch, &mut plan.candidates)
            else {
                continue;
            };
            // Texts are compared after imports and untrimmed [duplicates-after-imports].
            let first = texts
                .entry(Piece::render(&expansion.pieces))
                .or_insert_with(|| path.clone());
            if *first != path {
                plan.candidates
                    .never(self.view, &path, Reason::Repeat { of: first.clone() });
                continue;
            }
            let mut pieces = expansion.record(&mut plan.candidates);
            Piece::frame_all(
                &mut pieces,
                "<custom_instruction>\n",
                "\n</custom_instruction>\n\n",
            );
            plan.launch.extend(pieces);
        }
    }

    fn launch_modular(&mut self, user: Option<&Path>, ends: &[&Path], plan: &mut Plan) {
        let (view, place, candidates) = (self.view, self.view.place(), &mut plan.candidates);
        let mut paths = user
            .map(|user| files::instructions_in(view, &user.join("instructions"), candidates))
            .unwrap_or_default();
        paths.extend(
            ends.iter()
                .flat_map(|folder| files::modular_in(view, folder, candidates)),
        );
        for extra in place
            .variable("COPILOT_CUSTOM_INSTRUCTIONS_DIRS")
            .into_iter()
            .flat_map(|list| list.split(','))
        {
            let extra = paths::join(&place.start, extra.trim());
            paths.extend(files::modular_in(view, &extra, candidates));
            paths.extend(files::instructions_in(
                view,
                &extra,
                &mut Candidates::default(),
            ));
        }
        for path in paths {
            let Some(modular) = self.meet_modular(&path, candidates) else {
                continue;
            };
            candidates.record(modular.candidate(Fate::Launch));
            match modular.scope {
                Some(_) => self.waiting.push(modular),
                None => plan.launch.push(modular.piece().framed("", "\n\n")),
            }
        }
        let mut rows: Vec<Piece> = self
            .waiting
            .iter()
            .map(|modular| modular.table_row(self.root))
            .collect();
        Piece::frame_all(
            &mut rows,
            "| Pattern | File Path | Description |\n| ------- | --------- | ----------- |\n",
            "\n",
        );
        plan.launch.extend(rows);
    }

    /// Whether this is the first path to the file.
    fn meet(&mut self, path: &Path, real: &Path, candidates: &mut Candidates) -> bool {
        let Some(first) = self.met.get(real) else {
            return self.met.insert(real.to_owned(), path.to_owned()).is_none();
        };
        if first != path {
            candidates.never(self.view, path, Reason::Repeat { of: first.clone() });
        }
        false
    }

    fn meet_modular(&mut self, path: &Path, candidates: &mut Candidates) -> Option<Modular> {
        Modular::read(self.view, path, self.root, candidates)
            .filter(|modular| self.meet(path, &modular.file.real, candidates))
    }

    /// What a folder gives on the first read in it: its plain files with their imports, then its modular files.
    fn visit(
        &mut self,
        folder: &Path,
        candidates: &mut Candidates,
    ) -> (Vec<Vec<Piece>>, Vec<Modular>) {
        let (view, fate) = (
            self.view,
            Fate::Triggered(Trigger::Below(folder.to_owned())),
        );
        let mut plain = Vec::new();
        for path in PLAIN
            .iter()
            .filter_map(|name| files::find(view, folder, name))
        {
            let real = view.real(&path);
            if !paths::within(&real, self.root) {
                candidates.never(view, &path, Reason::Link(crate::plan::LinkFault::Outside));
            } else if self.meet(&path, &real, candidates) {
                let expansion = imports::expand(view, &path, self.root, &fate, candidates);
                plain.extend(expansion.map(|expansion| expansion.record(candidates)));
            }
        }
        let modular: Vec<Modular> = files::modular_in(view, folder, candidates)
            .iter()
            .filter_map(|path| self.meet_modular(path, candidates))
            .collect();
        modular
            .iter()
            .for_each(|modular| candidates.record(modular.candidate(fate.clone())));
        (plain, modular)
    }

    fn touch(&mut self, path: &Path) -> Vec<Piece> {
        let applies = |modular: &Modular| {
            modular
                .scope
                .as_ref()
                .is_none_or(|scope| scope.matches(path))
        };
        let whole = |modular: Modular| vec![modular.piece()];
        let mut attached: Vec<Vec<Piece>> = self
            .waiting
            .extract_if(.., |modular| applies(modular))
            .map(whole)
            .collect();
        for folder in paths::chain(self.root, paths::parent(path))
            .into_iter()
            .rev()
        {
            if self.visited.insert(folder.to_owned()) {
                let (plain, modular) = self.visit(folder, &mut Candidates::default());
                let (now, later): (Vec<_>, Vec<_>) = modular.into_iter().partition(applies);
                attached.extend(plain.into_iter().chain(now.into_iter().map(whole)));
                self.waiting.extend(later);
            }
        }
        for pieces in &mut attached {
            let name = pieces
                .first()
                .map(|first| paths::relative(&first.path, self.root))
                .unwrap_or_default();
            let heading = format!(
                "<system_reminder>\nCustom instructions from {name}. Apply these to any code you write here:\n\n"
            );
            for piece in pieces.iter_mut() {
                (piece.before, piece.after) = (escaped(&piece.before), escaped(&piece.after));
                piece.filter = Some(escaped);
            }
            Piece::frame_all(pieces, &heading, "\n</system_reminder>\n");
        }
        attached.concat()
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&apos;")
}
