//! `AGENTS.md`, which new versions read in passes of their own where no `CLAUDE.md` loads.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pass::{Origin, Pass, Taken};
use super::settings::Mode;
use super::{CLAUDE_MD, LOCAL_MD, Loader};
use crate::agents::shared::{self, AGENTS_MD};
use crate::plan::{Candidates, Cut, Hider, Piece, Reason};
use crate::scan::paths;
use crate::syntax::text;

const NAMES: [&str; 2] = [AGENTS_MD, ".claude/AGENTS.md"];
/// Above this, a nested one shrinks to a preview [agents-md-size].
const HOOK_CHARACTERS: usize = 100_000;
const PREVIEW_BYTES: usize = 2000;

pub struct AgentsMd {
    /// Why none is read.
    off: Option<Reason>,
    /// The names that this pass does not send again.
    sent: FxHashSet<PathBuf>,
    /// The project's files from the launch, by their text. A copy of one is dropped [agents-md-same-text].
    texts: FxHashMap<String, PathBuf>,
}

fn hidden_by(loader: &Loader, hider: &Taken) -> Reason {
    let remedy = "import it there with a line `@AGENTS.md`";
    match shared::shadowed(loader.view, &hider.path, remedy) {
        Reason::Shadowed { by, .. } if paths::name(&by) == LOCAL_MD => Reason::Shadowed {
            by,
            hider: Hider::Personal,
            remedy: "commit a CLAUDE.md that holds the line `@AGENTS.md`",
        },
        other => other,
    }
}

/// Where a file lies for the order: `x/.claude/…` counts as `x`.
fn home_folder(name: &Path) -> &Path {
    name.ancestors()
        .find(|folder| paths::name(folder) == ".claude")
        .map_or(paths::parent(name), paths::parent)
}

impl AgentsMd {
    /// Takes all that the launch pass took up, and returns what is sent, with each folder's pair in its place.
    pub fn launch(
        loader: &Loader,
        taken: Vec<Taken>,
        candidates: &mut Candidates,
    ) -> (Self, Vec<Taken>) {
        let off = Self::why_off(loader, &taken);
        let mut this = Self {
            off,
            sent: FxHashSet::default(),
            texts: FxHashMap::default(),
        };
        let folders = || {
            loader
                .ancestors()
                .filter(|folder| loader.gives_project_files(folder))
        };
        if this.off.is_some() {
            folders().for_each(|folder| this.record_off(loader, folder, candidates));
            return (
                this,
                taken
                    .into_iter()
                    .filter(|taken| !taken.is_scoped())
                    .collect(),
            );
        }

        // An import lies where its importer does, unless that one is not sent [agents-md-position-import].
        let mut places: FxHashMap<PathBuf, PathBuf> = FxHashMap::default();
        let mut files: Vec<(Option<PathBuf>, Taken)> = Vec::new();
        for taken in taken {
            let importer = taken.importer.as_ref().filter(|_| !taken.is_scoped());
            let place = importer.and_then(|importer| places.get(importer)).cloned();
            let place = place.unwrap_or_else(|| home_folder(&taken.name).to_owned());
            places.insert(taken.path.clone(), place.clone());
            if !taken.is_scoped() {
                files.push((taken.origin.is_of_project().then_some(place), taken));
            }
        }
        this.remember(files.iter().map(|(_, taken)| taken));
        let mut pass = Pass::new(loader, true, candidates);
        let mut added = Vec::new();
        for folder in folders() {
            let pair = this.pair(&mut pass, folder, &[]);
            let is_deeper = |place: &PathBuf| place != folder && paths::within(place, folder);
            let at = files
                .iter()
                .position(|(place, _)| place.as_ref().is_some_and(is_deeper))
                .unwrap_or(files.len());
            added.extend(pair.iter().cloned());
            files.splice(at..at, pair.into_iter().map(|taken| (None, taken)));
        }
        this.remember(added.iter());
        (this, files.into_iter().map(|(_, taken)| taken).collect())
    }

    fn why_off(loader: &Loader, taken: &[Taken]) -> Option<Reason> {
        let switched_off = |cause: &str| Reason::SwitchedOff {
            cause: cause.to_owned(),
            remedy: "import it from a CLAUDE.md with a line `@AGENTS.md`".to_owned(),
        };
        match loader.settings.mode {
            Mode::Both => None,
            _ if !loader.is_new => Some(switched_off("AGENTS.md is read from version 2.1.277 on")),
            Mode::ClaudeMdOnly | Mode::ManagedOnly => Some(switched_off(
                "the user setting `instructionFiles` leaves AGENTS.md out",
            )),
            Mode::Fallback => {
                // A folder's own file counts even if it was imported first [agents-md-shadowed-by-import],
                // and no other import does [agents-md-imported-claude-md].
                let counts = |taken: &&Taken| {
                    let (folder, parent) = (home_folder(&taken.name), paths::parent(&taken.name));
                    let is_own = || parent == folder || parent == folder.join(".claude");
                    let is_in_project =
                        || taken.importer.is_some() && !loader.view.place().is_global(&taken.name);
                    matches!(paths::name(&taken.name), CLAUDE_MD | LOCAL_MD)
                        && !taken.is_scoped()
                        && paths::within(loader.start, folder)
                        && (taken.importer.is_none() || is_own())
                        && (taken.origin.is_of_project() || is_in_project())
                };
                let hiders = taken
                    .iter()
                    .filter(counts)
                    .map(|taken| hidden_by(loader, taken));
                hiders.min_by_key(|reason| {
                    !matches!(
                        reason,
                        Reason::Shadowed {
                            hider: Hider::Shared,
                            ..
                        }
                    )
                })
            }
        }
    }

    fn remember<'t>(&mut self, files: impl Iterator<Item = &'t Taken>) {
        for taken in files {
            self.sent.insert(taken.name.clone());
            if taken.origin.is_of_project() {
                self.texts
                    .entry(taken.text())
                    .or_insert_with(|| taken.path.clone());
            }
        }
    }

    fn record_off(&self, loader: &Loader, folder: &Path, candidates: &mut Candidates) {
        self.off
            .iter()
            .for_each(|reason| record_pair(loader, folder, reason, candidates));
    }

    /// A folder's two files and their imports, less those that are loaded or equal one of `beside`.
    fn pair(&self, pass: &mut Pass, folder: &Path, beside: &[Taken]) -> Vec<Taken> {
        let mut pair: Vec<Taken> = NAMES
            .iter()
            .flat_map(|name| pass.file(&paths::join(folder, name), Origin::Project))
            .collect();
        pair.retain(|taken| {
            let text = taken.text();
            let twin = self.texts.get(&text).or_else(|| {
                beside
                    .iter()
                    .find(|other| other.text() == text)
                    .map(|other| &other.path)
            });
            if let Some(of) = twin.filter(|twin| **twin != taken.path) {
                pass.pass_over(&taken.path, Reason::Repeat { of: of.clone() });
            }
            // The user's file is not compared by text, but a link to it is known [agents-md-links-to-user-file].
            twin.is_none()
                && !self.sent.contains(&taken.name)
                && !self.sent.contains(&taken.file.real)
        });
        pair
    }

    /// What a subfolder gives. `on_the_way` gains its `CLAUDE.md` files, with which those further down are compared.
    pub fn nested(
        &self,
        loader: &Loader,
        pass: &mut Pass,
        folder: &Path,
        on_the_way: &mut Vec<Taken>,
    ) -> Vec<Taken> {
        if self.off.is_some() {
            self.record_off(loader, folder, pass.candidates);
            return Vec::new();
        }
        let own = Pass::new(loader, false, &mut Candidates::default()).nested_files(folder);
        // One that a folder above has imported hides nothing [agents-md-imported-claude-md].
        let above: FxHashSet<&Path> = on_the_way.iter().map(|taken| &*taken.path).collect();
        let hider = own
            .iter()
            .find(|taken| taken.importer.is_none() && !above.contains(&*taken.path));
        let hidden = hider
            .filter(|_| loader.settings.mode == Mode::Fallback)
            .map(|hider| hidden_by(loader, hider));
        on_the_way.extend(own);
        match hidden {
            Some(reason) => {
                record_pair(loader, folder, &reason, pass.candidates);
                Vec::new()
            }
            None => self.pair(pass, folder, on_the_way),
        }
    }

    /// Step 4 of a touch. It knows what the other steps send `now`, and not what they sent before [agents-md-nested-repeats].
    pub fn touch(
        &mut self,
        loader: &Loader,
        nested: &[&Path],
        now: &[Taken],
        read: &FxHashSet<PathBuf>,
    ) -> Vec<Piece> {
        let (mut unused, mut on_the_way) = (Candidates::default(), Vec::new());
        let mut pass = Pass::new(loader, false, &mut unused);
        let mut files: Vec<Taken> = nested
            .iter()
            .flat_map(|folder| self.nested(loader, &mut pass, folder, &mut on_the_way))
            .collect();
        files.retain(|taken| {
            !read.contains(&taken.name)
                && now.iter().all(|other| other.name != taken.name)
                && self.sent.insert(taken.name.clone())
        });
        files.iter().map(|taken| hook_piece(taken).0).collect()
    }
}

fn record_pair(loader: &Loader, folder: &Path, reason: &Reason, candidates: &mut Candidates) {
    for path in NAMES
        .map(|name| paths::join(folder, name))
        .iter()
        .filter(|path| loader.view.is_file(path))
    {
        candidates.never(loader.view, path, reason.clone());
    }
}

pub fn hook_piece(taken: &Taken) -> (Piece, Option<Cut>) {
    let mut piece = taken
        .piece()
        .framed(format!("Contents of {}:\n\n", taken.name.display()), "\n\n");
    let is_too_long = text::utf16_overflow(&piece.text(), HOOK_CHARACTERS).is_some();
    // The preview holds the heading too, and ends with a whole line.
    let room = PREVIEW_BYTES.saturating_sub(piece.before.len());
    let kept = is_too_long
        .then(|| memchr::memrchr(b'\n', &piece.text().as_bytes()[..room]).unwrap_or(room));
    let Some(at) = kept.and_then(|kept| piece.truncate(kept)) else {
        return (piece, None);
    };
    piece.after.insert_str(0, "\n...");
    let limit =
        "a nested AGENTS.md of more than about 100,000 characters shrinks to a 2 KB preview";
    (piece, Some(Cut::new(at, limit, "shorten it")))
}
