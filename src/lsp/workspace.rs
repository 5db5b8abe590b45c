//! One start folder: its snapshot of the disk, the buffers laid over it, and the latest analysis.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::agents;
use crate::analysis::{self, Analysis, Options};
use crate::config::Mistake;
use crate::scan::{Edits, Fault, Place, View, paths};
use crate::syntax::text;

/// Reads the config and the baseline, and applies the command line's options.
pub type Configure<'a> = &'a dyn Fn(&View) -> Result<Options, Box<Mistake>>;

pub struct Buffer {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stale {
    Nothing,
    Analysis,
    Options,
    Snapshot,
}

pub struct Workspace<'a> {
    configure: Configure<'a>,
    /// The disk, with an empty file for each buffer that is not saved yet, so that no keystroke changes the tree.
    snapshot: View,
    pub view: View,
    pub options: Options,
    /// What is wrong with the config. The last good options stay in force meanwhile.
    pub mistake: Option<Box<Mistake>>,
    pub analysis: Option<Analysis>,
    stale: Stale,
}

impl<'a> Workspace<'a> {
    pub fn new(place: Place, configure: Configure<'a>) -> Self {
        let (snapshot, view) = (View::of_disk(place.clone()), View::of_disk(place));
        Self {
            configure,
            snapshot,
            view,
            options: Options::default(),
            mistake: None,
            analysis: None,
            stale: Stale::Snapshot,
        }
    }

    /// The innermost of `all` that holds `path`.
    pub fn nearest<'b>(all: &'b [Self], path: &Path) -> Option<&'b Self> {
        let holds = |workspace: &&Self| {
            paths::within(&workspace.view.real(path), &workspace.view.place().start)
        };
        all.iter()
            .filter(holds)
            .max_by_key(|workspace| &workspace.view.place().start)
    }

    fn mark(&mut self, stale: Stale) {
        if stale > self.stale {
            self.stale = stale;
        }
    }

    pub fn take_snapshot(&mut self) {
        self.mark(Stale::Snapshot);
    }

    fn is_own_file(path: &Path) -> bool {
        paths::name(path).starts_with(".rulelint")
    }

    /// Whether the last analysis read the file.
    fn reads(&self, path: &Path) -> bool {
        let real = self.view.real(path);
        self.analysis
            .iter()
            .flat_map(|analysis| &analysis.plans)
            .any(|plan| {
                let files = plan
                    .candidates
                    .iter()
                    .filter_map(|candidate| candidate.file.as_ref());
                files
                    .chain(plan.settings.iter().map(|settings| &settings.file))
                    .any(|file| file.real == real)
            })
    }

    /// Whether the file's text can matter, though it has not so far: an empty import, say, or settings without our keys.
    fn may_read(&self, path: &Path) -> bool {
        text::extension(paths::name(path))
            .is_none_or(|end| matches!(end, "md" | "json" | "jsonc" | "toml"))
            || self.reads(path)
    }

    pub fn typed_in(&mut self, path: &Path) {
        if Self::is_own_file(path) {
            self.mark(Stale::Options);
        } else if self.may_read(path) {
            self.mark(Stale::Analysis);
        }
    }

    /// Builds write many files that concern no rule.
    pub fn changed_on_disk(&mut self, path: &Path, is_edit: bool) {
        let is_unseen = |path: &Path| {
            let lies_in = |fits: fn(&str) -> bool| {
                path.ancestors()
                    .take_while(|folder| *folder != self.view.place().project)
                    .map(paths::name)
                    .any(fits)
            };
            lies_in(|name| name == ".git")
                || (self.view.is_ignored(paths::parent(path)) && !lies_in(agents::is_agent_folder))
        };
        if self.stale < Stale::Snapshot
            && (Self::is_own_file(path)
                || self.reads(path)
                || (!is_unseen(path) && (!is_edit || self.may_read(path))))
        {
            self.take_snapshot();
        }
    }

    /// Returns whether there is a new analysis.
    pub fn update(&mut self, buffers: &BTreeMap<String, Buffer>) -> bool {
        let stale = std::mem::replace(&mut self.stale, Stale::Nothing);
        if stale == Stale::Snapshot {
            let disk = View::of_disk(self.view.place().clone());
            let unsaved = buffers
                .values()
                .filter(|buffer| matches!(disk.find(&buffer.path), Err(Fault::Missing)));
            self.snapshot = disk.with_edits(
                &unsaved
                    .map(|buffer| (disk.real(&buffer.path), Some(Vec::new())))
                    .collect(),
            );
        }
        if stale == Stale::Nothing {
            return false;
        }
        self.view = self.snapshot.with_edits(
            &buffers
                .values()
                .filter_map(|buffer| self.edit(buffer))
                .collect::<Edits>(),
        );
        if stale >= Stale::Options {
            self.mistake = (self.configure)(&self.view)
                .map(|options| self.options = options)
                .err();
        }
        self.analysis = Some(analysis::analyse(&self.view, &self.options));
        true
    }

    /// The bytes that saving the buffer would write, if they differ from the disk's.
    fn edit(&self, buffer: &Buffer) -> Option<(PathBuf, Option<Vec<u8>>)> {
        // An editor decodes a file that is not UTF-8 and saves it as it was, so the disk tells the truth about it.
        let saved = self
            .snapshot
            .read(&buffer.path)
            .ok()
            .filter(|saved| saved.garbling().is_none())?;
        let text = saved.text[..text::after_bom(&saved.text)].to_owned()
            + buffer.text.trim_start_matches(text::BOM);
        (text != saved.text && paths::name(&buffer.path) != ".gitignore")
            .then(|| (saved.real.clone(), Some(text.into_bytes())))
    }
}
