//! The scratch copy of a project and a home folder: rule files, their imports, stand-ins for the files to read, and
//! the settings that steer loading.
//!
//! Every file in it is written anew, so none is executable, and every link in it leads to a place within it.

mod links;
mod mirror;
mod policy;
mod settings;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub use mirror::Mirror;
pub use policy::{is_prose, steers_agents};
pub use write::RuleText;

use self::links::Links;
use self::policy::Policy;
use crate::agents::recipe::{Recipe, Variable};
use crate::plan::{Candidate, Imports, Plan, Reason};
use crate::scan::{View, paths};
use crate::syntax::json;

/// What the copy will hold. Paths are the user's real ones.
pub struct Copy<'a> {
    view: &'a View,
    pub mirror: &'a Mirror,
    recipe: &'a Recipe,
    policy: Policy<'a>,
    reads: &'a [PathBuf],
    links: Links,
    folders: BTreeSet<PathBuf>,
    /// Rule files and imports.
    pub rules: BTreeMap<PathBuf, Vec<u8>>,
    /// Files whose name and size matter, and whose text does not.
    stand_ins: BTreeSet<PathBuf>,
    /// Settings files, with only their steering keys.
    pub steering: BTreeMap<PathBuf, String>,
    ignore_lists: BTreeMap<PathBuf, String>,
    variables: BTreeMap<String, String>,
}

impl<'a> Copy<'a> {
    /// `own` is the probed agent's plan. The files in `others` are copied too, in case that it has learnt to load them.
    pub fn gather(
        view: &'a View,
        mirror: &'a Mirror,
        recipe: &'a Recipe,
        (own, others): (&Plan, &[Plan]),
        reads: &'a [PathBuf],
    ) -> Result<Self, String> {
        let policy = Policy {
            place: view.place(),
            user_folders: (recipe.user_folders)(view.place()),
        };
        let (links, folders, rules, stand_ins, steering, ignore_lists, variables) =
            Default::default();
        let mut copy = Self {
            view,
            mirror,
            recipe,
            policy,
            reads,
            links,
            folders,
            rules,
            stand_ins,
            steering,
            ignore_lists,
            variables,
        };
        copy.folders.insert(view.place().start.clone());
        copy.add_variables();
        copy.add_settings(own);
        own.candidates
            .iter()
            .for_each(|candidate| copy.add_candidate(candidate, true));
        others
            .iter()
            .flat_map(|plan| plan.candidates.iter())
            .for_each(|candidate| copy.add_candidate(candidate, false));
        // A read can bring in rules from where no candidates are looked for.
        own.reads
            .iter()
            .flatten()
            .for_each(|piece| drop(copy.add_rule(&piece.path, true)));
        reads.iter().for_each(|path| copy.add_stand_in(path));
        copy.add_ignore_lists();
        copy.drop_what_links_expose();
        if let Some(refused) = reads
            .iter()
            .find(|path| view.is_file(path) && !copy.holds(&view.real(path)))
        {
            let path = view.show(refused);
            return Err(format!(
                "an agent could run or obey {path}, so it is not copied; read another file"
            ));
        }
        Ok(copy)
    }

    fn holds(&self, real: &Path) -> bool {
        self.rules.contains_key(real)
            || self.stand_ins.contains(real)
            || self.steering.contains_key(real)
    }

    fn add_variables(&mut self) {
        let place = self.view.place();
        for variable in self.recipe.variables {
            let (Variable::Switch(name) | Variable::Folder(name) | Variable::Folders(name)) =
                variable;
            let Some(value) = place.variable(name) else {
                continue;
            };
            let mut mirrored = |written: &str| {
                let folder = paths::join(&place.start, written.trim());
                self.folders.insert(self.links.follow(self.view, &folder));
                self.mirror.inside(&folder).to_string_lossy().into_owned()
            };
            let value = match variable {
                Variable::Switch(_) => value.to_owned(),
                Variable::Folder(_) => mirrored(value),
                Variable::Folders(_) => {
                    value.split(',').map(mirrored).collect::<Vec<_>>().join(",")
                }
            };
            self.variables.insert((*name).to_owned(), value);
        }
    }

    fn add_settings(&mut self, plan: &Plan) {
        let (view, recipe) = (self.view, self.recipe);
        let listed = plan.settings.iter().map(|settings| settings.path.clone());
        for path in listed.chain((recipe.unlisted_settings)(view)) {
            let kind = recipe
                .settings
                .iter()
                .find(|kind| kind.names.contains(&paths::name(&path)));
            let Some((kind, file)) = kind.zip(view.read(&path).ok()) else {
                continue;
            };
            // Through a link it could pass for a file of another kind, such as a script.
            if file.real.file_name() != path.file_name() && self.policy.is_obeyed(&file.real) {
                continue;
            }
            let Some(kept) = settings::steering_keys(kind, &file.text, self.mirror) else {
                continue;
            };
            self.steering.insert(
                self.links.follow(view, &path),
                settings::render(kind, &kept),
            );
            for marker in kind
                .root_markers
                .and_then(|key| json::strings(kept.pointer(key)?))
                .unwrap_or_default()
            {
                view.place()
                    .start
                    .ancestors()
                    .for_each(|folder| self.add_stand_in(&paths::join(folder, &marker)));
            }
        }
    }

    fn add_candidate(&mut self, candidate: &Candidate, is_own: bool) {
        if matches!(candidate.fate.reason(), Some(Reason::NotARule { .. })) {
            return;
        }
        let imports = if let Imports::Followed { found, .. } = &candidate.imports {
            &found[..]
        } else {
            &[]
        };
        let Some(real) = self.add_rule(&candidate.path, is_own) else {
            return;
        };
        imports
            .iter()
            .for_each(|import| drop(self.add_rule(&import.target, false)));
        // An absolute import would lead the agent to the user's own file.
        let Some(file) = candidate
            .file
            .as_ref()
            .filter(|file| is_own && file.garbling().is_none())
        else {
            return;
        };
        let (mut text, root) = (file.text.clone(), self.mirror.root.to_string_lossy());
        for import in imports
            .iter()
            .rev()
            .filter(|import| file.text[import.span.clone()].starts_with("@/"))
        {
            text.insert_str(import.span.start + 1, &root);
        }
        if text.len() > file.text.len() {
            self.rules.insert(real, text.into_bytes());
        }
    }

    /// Returns the real path of a file that is copied. Outside the project, only Markdown is copied on suspicion.
    fn add_rule(&mut self, path: &Path, is_own: bool) -> Option<PathBuf> {
        let (view, real) = (self.view, self.view.real(path));
        let is_wanted =
            is_own || !view.place().is_global(&real) || paths::name(&real).ends_with(".md");
        if !is_wanted || self.policy.is_obeyed(path) || !self.policy.may_copy(&real) {
            return None;
        }
        self.links.follow(view, path);
        let file = view
            .read(path)
            .ok()
            .filter(|_| !self.steering.contains_key(&real))?;
        self.rules
            .entry(real.clone())
            .or_insert_with(|| file.bytes().to_vec());
        Some(real)
    }

    fn add_stand_in(&mut self, path: &Path) {
        if self.view.exists(path) && !self.policy.is_obeyed(path) {
            let real = self.links.follow(self.view, path);
            if self.view.is_folder(path) {
                self.folders.insert(real)
            } else {
                self.stand_ins.insert(real)
            };
        }
    }

    /// With `.claude` linked to `docs`, an imported `docs/settings.json` would be the agent's settings.
    fn drop_what_links_expose(&mut self) {
        let (links, policy) = (&self.links, &self.policy);
        let is_safe = |real: &Path| {
            links
                .names_of(real)
                .is_some_and(|names| !names.iter().any(|name| policy.is_obeyed(name)))
        };
        self.rules.retain(|real, _| is_safe(real));
        self.ignore_lists.retain(|real, _| is_safe(real));
        self.stand_ins.retain(|real| is_safe(real));
    }

    fn add_ignore_lists(&mut self) {
        let folders = self.all_folders();
        let lists = folders.iter().flat_map(|folder| {
            self.recipe
                .ignore_files
                .iter()
                .map(|name| folder.join(name))
        });
        for path in lists.filter(|path| !self.view.place().is_global(path)) {
            // As for git, a link is no list.
            if let Some(file) = self.view.read(&path).ok().filter(|file| file.real == path) {
                self.ignore_lists.insert(path, file.text.clone());
            }
        }
    }

    fn all_folders(&self) -> BTreeSet<PathBuf> {
        let entries = self
            .rules
            .keys()
            .chain(&self.stand_ins)
            .chain(self.steering.keys())
            .chain(self.links.0.keys());
        let innermost = entries
            .map(|path| paths::parent(path))
            .chain(self.folders.iter().map(PathBuf::as_path));
        innermost
            .flat_map(Path::ancestors)
            .map(Path::to_owned)
            .collect()
    }
}
