//! Choosing what goes into the copy.

use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::entries;
use super::mirror::Mirror;
use super::policy::Policy;
use super::settings::{Rewriter, Steering};
use crate::agents::recipe::{Recipe, SettingsFile, Variable};
use crate::agents::repository;
use crate::probe::error::Error;
use crate::probe::prediction::{Import, Prediction, Sort, Source};
use crate::scan::{File, Garbling, View, paths};
use crate::syntax::text;

struct Gatherer<'a> {
    view: &'a View,
    mirror: &'a Mirror,
    policy: Policy<'a>,
    contents: Contents,
}

/// Why a file is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// The probed agent is known to look at it.
    Known,
    /// It is another agent's, or an import. Outside the project, only Markdown is copied on such grounds.
    Possible,
}

/// `others` are the files of all agents. They are copied in case that the probed one has learnt to load them.
pub(in crate::probe) fn gather(
    view: &View,
    mirror: &Mirror,
    recipe: &Recipe,
    own: &Prediction,
    others: &[Source],
    reads: &[PathBuf],
) -> Result<Contents, Error> {
    let mut gatherer = Gatherer {
        view,
        mirror,
        policy: Policy::new(view.place(), (recipe.user_folders)(view.place())),
        contents: Contents::default(),
    };
    gatherer.contents.folders.insert(view.place().start.clone());
    for variable in recipe.variables {
        gatherer.add_variable(variable);
    }
    let listed = own.settings.iter().map(|file| file.path.clone());
    for path in listed.chain((recipe.unlisted_settings)(view)) {
        gatherer.add_settings(&path, recipe.settings);
    }
    gatherer.add_rules(own, others);
    for path in reads {
        gatherer.add_stand_in(path);
    }
    gatherer.add_ignore_lists(recipe.ignore_files);
    gatherer.drop_what_links_expose();
    gatherer.finish(reads)
}

impl Gatherer<'_> {
    fn finish(mut self, reads: &[PathBuf]) -> Result<Contents, Error> {
        for path in reads {
            if self.view.is_file(path) && !self.contents.holds(&self.view.real(path)) {
                let path = self.view.show(path);
                return Err(Error::UnsafeRead { path });
            }
        }
        self.contents.reads = reads.to_vec();
        Ok(self.contents)
    }

    fn add_variable(&mut self, variable: &Variable) {
        let (Variable::Switch(name) | Variable::Folder(name) | Variable::Folders(name)) = variable;
        let Some(value) = self.view.place().variable(name) else {
            return;
        };
        let value = match variable {
            Variable::Switch(_) => value.to_owned(),
            Variable::Folder(_) => self.add_folder(value),
            Variable::Folders(_) => {
                let mut folders = Vec::new();
                for written in value.split(',') {
                    folders.push(self.add_folder(written));
                }
                folders.join(",")
            }
        };
        self.contents.variables.insert((*name).to_owned(), value);
    }

    /// Returns its path in the copy.
    fn add_folder(&mut self, written: &str) -> String {
        let folder = paths::join(&self.view.place().start, written.trim());
        let real = self.contents.links.follow(self.view, &folder);
        self.contents.folders.insert(real);
        self.mirror.inside(&folder).to_string_lossy().into_owned()
    }

    fn add_settings(&mut self, path: &Path, kinds: &[SettingsFile]) {
        let Some(steering) = self.read_settings(path, kinds) else {
            return;
        };
        let real = self.contents.links.follow(self.view, path);
        self.contents.settings.insert(real, steering.text);
        let start = &self.view.place().start;
        for marker in &steering.root_markers {
            for folder in start.ancestors() {
                self.add_stand_in(&paths::join(folder, marker));
            }
        }
        for name in &steering.ignore_lists {
            let list = paths::join(start, name);
            // A stranger may have written the setting, to have some other file copied as a list.
            if self.policy.is_open(paths::parent(&list)) {
                self.add_ignore_list(list);
            }
        }
    }

    fn read_settings(&self, path: &Path, kinds: &[SettingsFile]) -> Option<Steering> {
        let name = paths::name(path);
        if name.ends_with(".yaml") {
            let file = self
                .view
                .read(path)
                .ok()
                .filter(|file| file.real.file_name() == path.file_name())?;
            return Some(Steering {
                text: entries::switches(&file.text)?,
                root_markers: Vec::new(),
                ignore_lists: Vec::new(),
            });
        }
        let kind = kinds.iter().find(|kind| kind.names.contains(&name))?;
        let file = self.view.read(path).ok()?;
        // Through a link it could pass for a file of another kind, such as a script.
        if file.real.file_name() != path.file_name() && self.policy.is_obeyed(&file.real) {
            return None;
        }
        let rewriter = Rewriter {
            mirror: self.mirror,
            home: self.view.place().home.as_deref(),
        };
        rewriter.steering(kind, &file.text)
    }

    fn add_rules(&mut self, own: &Prediction, others: &[Source]) {
        for source in &own.sources {
            self.add_source(source, Claim::Known);
        }
        for source in others {
            self.add_source(source, Claim::Possible);
        }
        // A read can bring in rules from where no sources are looked for.
        for part in own.steps.iter().skip(1).flat_map(|step| &step.parts) {
            self.add_rule(&part.path, Claim::Known);
        }
    }

    fn add_source(&mut self, source: &Source, claim: Claim) {
        match source.sort {
            Sort::Rule => {}
            Sort::Entry => return self.add_entry(&source.path, claim),
            Sort::Other => return,
        }
        let Some(real) = self.add_rule(&source.path, claim) else {
            return;
        };
        for import in &source.imports {
            self.add_rule(&import.target, Claim::Possible);
        }
        if claim == Claim::Known
            && let Some(file) = &source.file
            && let Some(text) = with_imports_inside(file, &source.imports, self.mirror)
        {
            self.contents.rules.insert(real, text.into_bytes());
        }
    }

    /// Its folder may hold scripts, which stay behind.
    fn add_entry(&mut self, path: &Path, claim: Claim) {
        let Ok(file) = self.view.read(path) else {
            return;
        };
        let is_wanted = claim == Claim::Known || !self.view.place().is_global(&file.real);
        if is_wanted && is_page(&file.real) && !matches!(file.garbling(), Some(Garbling::Utf16(_)))
        {
            let real = self.contents.links.follow(self.view, path);
            self.contents
                .entries
                .entry(real)
                .or_insert_with(|| entries::defused(&file.text));
        }
    }

    /// Returns the real path of a file that is copied.
    fn add_rule(&mut self, path: &Path, claim: Claim) -> Option<PathBuf> {
        let real = self.view.real(path);
        let is_wanted = claim == Claim::Known
            || !self.view.place().is_global(&real)
            || paths::name(&real).ends_with(".md");
        if !is_wanted || self.policy.is_obeyed(path) || !self.policy.may_copy(&real) {
            return None;
        }
        self.contents.links.follow(self.view, path);
        if self.contents.settings.contains_key(&real) {
            return None;
        }
        let file = self.view.read(path).ok()?;
        let entry = self.contents.rules.entry(real.clone());
        entry.or_insert_with(|| file.bytes().to_vec());
        Some(real)
    }

    fn add_stand_in(&mut self, path: &Path) {
        if !self.view.exists(path) || self.policy.is_obeyed(path) {
            return;
        }
        let real = self.contents.links.follow(self.view, path);
        if self.view.is_folder(path) {
            self.contents.folders.insert(real);
        } else {
            self.contents.stand_ins.insert(real);
        }
    }

    fn add_ignore_lists(&mut self, names: &[&str]) {
        let mut lists = Vec::new();
        for folder in self.contents.all_folders() {
            lists.extend(names.iter().map(|name| folder.join(name)));
        }
        for list in lists {
            self.add_ignore_list(list);
        }
        if names.contains(&".gitignore") {
            let path = paths::join(&repository(self.view), ".git/info/exclude");
            self.contents.git_excludes = self.list_at(&path);
        }
    }

    fn add_ignore_list(&mut self, path: PathBuf) {
        if !self.view.place().is_global(&path)
            && let Some(list) = self.list_at(&path)
        {
            self.contents.ignore_lists.insert(path, list);
        }
    }

    fn list_at(&self, path: &Path) -> Option<String> {
        let file = self.view.read(path).ok()?;
        // As for git, a link is no list.
        (file.real == path).then(|| file.text.clone())
    }

    /// With `.claude` linked to `docs`, an imported `docs/settings.json` would be the agent's settings.
    fn drop_what_links_expose(&mut self) {
        let policy = &self.policy;
        let Contents {
            links,
            rules,
            entries,
            ignore_lists,
            stand_ins,
            ..
        } = &mut self.contents;
        rules.retain(|real, _| policy.is_safe_by_all_names(real, links));
        entries.retain(|real, _| {
            links
                .names_of(real)
                .is_some_and(|names| names.iter().all(|name| is_page(name)))
        });
        ignore_lists.retain(|real, _| policy.is_safe_by_all_names(real, links));
        stand_ins.retain(|real| policy.is_safe_by_all_names(real, links));
    }
}

/// By such a name no agent takes a file for a script or for settings.
fn is_page(path: &Path) -> bool {
    text::ends_with_any_case(paths::name(path), ".md")
}

/// An absolute import would lead the agent to the user's own file. `None` if the file can stay as it is.
fn with_imports_inside(file: &File, imports: &[Import], mirror: &Mirror) -> Option<String> {
    if file.garbling().is_some() {
        return None;
    }
    let mut text = file.text.clone();
    for import in imports.iter().rev() {
        if let Some(written) = file.text[import.span.clone()].strip_prefix('@')
            && Path::new(written).has_root()
        {
            let moved = mirror.written_inside(written, &import.target);
            text.replace_range(import.span.start + 1..import.span.end, &moved);
        }
    }
    (text != file.text).then_some(text)
}
