//! A conversation: what the launch sends, and what each touch adds.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::agents_md::AgentsMd;
use super::pass::{Origin, Pass, Taken};
use super::settings::Mode;
use super::{CLAUDE_MD, DOT_CLAUDE_MD, LOCAL_MD, Loader, RULES, managed, memory, survey};
use crate::plan::{Candidates, Cut, Fate, Piece, Plan, Reason};
use crate::scan::paths;
use crate::syntax::text;

/// For the default model; it is 40,000 with Sonnet 4.5.
const LAZY_CHARACTERS: usize = 150_000;

pub struct Session<'a> {
    pub loader: &'a Loader<'a>,
    pub agents_md: AgentsMd,
    /// The names that are not sent again: new counts those from the launch, old does not [import-nested].
    sent: FxHashSet<PathBuf>,
    read: FxHashSet<PathBuf>,
}

impl<'a> Session<'a> {
    pub fn launch(loader: &'a Loader<'a>, plan: &mut Plan) -> Self {
        let mut pass = Pass::new(loader, true, &mut plan.candidates);
        let mut files = pass.file(&managed::path(CLAUDE_MD), Origin::Managed);
        files.extend(managed::inline_text(loader.view));
        files.extend(pass.rules(&managed::path(RULES), Origin::Managed));
        if let Some(config) = &loader.settings.config {
            files.extend(pass.file(&config.join(CLAUDE_MD), Origin::User));
            files.extend(pass.rules(&config.join("rules"), Origin::User));
        }
        for folder in loader.ancestors() {
            if loader.gives_project_files(folder) {
                files.extend(pass.file(&folder.join(CLAUDE_MD), Origin::Project));
            }
            if loader.gives_dot_claude(folder) {
                files.extend(pass.file(&paths::join(folder, DOT_CLAUDE_MD), Origin::Project));
                files.extend(pass.rules(&paths::join(folder, RULES), Origin::Project));
            }
            files.extend(pass.file(&folder.join(LOCAL_MD), Origin::Local));
        }
        let (agents_md, mut files) = AgentsMd::launch(loader, files, &mut plan.candidates);
        if loader.settings.mode == Mode::ManagedOnly {
            let reason = Reason::SwitchedOff {
                cause: "the user setting `instructionFiles` is `managed-only`".to_owned(),
                remedy: "change that setting".to_owned(),
            };
            files
                .extract_if(.., |taken| taken.origin != Origin::Managed)
                .for_each(|taken| {
                    plan.candidates
                        .never(loader.view, &taken.path, reason.clone())
                });
        }
        for taken in &files {
            let heading = format!(
                "Contents of {} ({}):\n\n",
                taken.name.display(),
                taken.origin.label()
            );
            plan.launch.push(taken.piece().framed(heading, "\n\n"));
            plan.candidates
                .record(survey::candidate(taken, Fate::Launch));
        }
        if let Some((piece, candidate)) = memory::read(loader) {
            plan.launch.push(piece);
            plan.candidates.record(candidate);
        }
        let sent = files
            .into_iter()
            .filter(|_| loader.is_new)
            .map(|taken| taken.name)
            .collect();
        Self {
            loader,
            agents_md,
            sent,
            read: FxHashSet::default(),
        }
    }

    pub fn touch(&mut self, path: &Path) -> Vec<Piece> {
        let loader = self.loader;
        self.read.insert(path.to_owned());
        if !paths::within(path, loader.start) {
            return Vec::new();
        }
        let nested = paths::chain(loader.start, paths::parent(path));
        let nested = nested.get(1..).unwrap_or_default();
        let mut files = Vec::new();
        if paths::within(&loader.view.real(path), loader.start) {
            files = lazy_files(loader, path, nested);
        }
        files.retain(|taken| {
            // New also knows a nested file by its real folder [touch-linked-folder-once].
            let in_real_folder = loader
                .view
                .real(paths::parent(&taken.name))
                .join(paths::name(&taken.name));
            let is_new_name =
                !self.read.contains(&taken.name) && self.sent.insert(taken.name.clone());
            is_new_name
                && (!loader.is_new
                    || in_real_folder == taken.name
                    || self.sent.insert(in_real_folder))
        });
        let mut pieces: Vec<Piece> = files
            .iter()
            .map(|taken| lazy_piece(taken, loader.is_new).0)
            .collect();
        pieces.extend(self.agents_md.touch(loader, nested, &files, &self.read));
        pieces
    }
}

/// Steps 1 to 3 of a touch [nested-order].
fn lazy_files(loader: &Loader, path: &Path, nested: &[&Path]) -> Vec<Taken> {
    let mut unused = Candidates::default();
    let mut pass = Pass::new(loader, false, &mut unused);
    let matching = |pass: &mut Pass, rules: &Path, origin, base: &Path| {
        let way = paths::below(path, base).filter(|way| !way.is_empty());
        let fits = |taken: &Taken| {
            taken
                .document
                .patterns
                .as_ref()
                .zip(way.as_ref())
                .is_some_and(|(patterns, way)| patterns.matcher.matches(way))
        };
        pass.rules(rules, origin)
            .into_iter()
            .filter(fits)
            .collect::<Vec<_>>()
    };
    let mut files = matching(
        &mut pass,
        &managed::path(RULES),
        Origin::Managed,
        loader.start,
    );
    if let Some(config) = &loader.settings.config {
        files.extend(matching(
            &mut pass,
            &config.join("rules"),
            Origin::User,
            loader.start,
        ));
    }
    for folder in nested {
        files.extend(pass.nested_files(folder));
        let rules = paths::join(folder, RULES);
        if loader.view.exists(&rules) {
            // The rules are walked twice, and the first walk hides nothing from the second.
            let seen_before = pass.seen.clone();
            files.extend(
                pass.rules(&rules, Origin::Project)
                    .into_iter()
                    .filter(|taken| !taken.is_scoped()),
            );
            pass.seen = seen_before;
            files.extend(matching(&mut pass, &rules, Origin::Project, folder));
        }
    }
    for folder in loader
        .ancestors()
        .filter(|folder| loader.gives_dot_claude(folder))
    {
        files.extend(matching(
            &mut pass,
            &paths::join(folder, RULES),
            Origin::Project,
            folder,
        ));
    }
    files
}

/// New keeps the whole lines within its limit [size-lazy].
pub fn lazy_piece(taken: &Taken, is_new: bool) -> (Piece, Option<Cut>) {
    let name = taken.name.display();
    let mut piece = taken
        .piece()
        .framed(format!("Contents of {name}:\n\n"), "\n\n");
    let kept = (is_new && taken.file.text.len() > LAZY_CHARACTERS).then(|| {
        let sent = piece.text();
        text::utf16_overflow(&sent, LAZY_CHARACTERS)
            .map(|end| sent[..end].rfind('\n').map_or(end, |line_end| line_end + 1))
    });
    let Some(at) = kept.flatten().and_then(|kept| piece.truncate(kept)) else {
        return (piece, None);
    };
    let line = taken.file.position(at).line;
    piece.after = format!(
        "\n> Only the start of this file is shown. For the rest, call Read on {name} with offset={line} and a limit.\n\n"
    );
    let limit =
        "a file that loads on a read is cut at 150,000 characters, and sooner with some models";
    (
        piece,
        Some(Cut::new(at, limit, "split it into smaller files")),
    )
}
