//! Why an agent does not come upon a file that may be meant as a rule.

use std::path::{Path, PathBuf};

use super::places;
use crate::agents::conversation::{ImportOutcome, Imports};
use crate::agents::description::Role;
use crate::lints::mentions::Finder;
use crate::plan::{self, Landmarks, Plan};
use crate::scan::{Edits, View, paths};

pub enum Unread<'a> {
    /// It lies above the start folder, and would load if its folder were a git root.
    NoGitRoot(&'a Path),
    /// It has a rule's name and place, for another start folder.
    OutOfReach(&'a Path),
    /// With the settings file that holds the key, or should.
    NotNamedIn {
        key: &'static str,
        name: &'a str,
        settings: PathBuf,
    },
    /// The agent reads this folder, and not its like under a Documents folder that is translated or moved.
    OtherDocuments(PathBuf),
    ImportFails(FailedImport<'a>),
    /// What was meant as an import of it is none.
    Miswritten {
        by: &'a Path,
        line: usize,
    },
    /// A rule that loads links to it or names it. With the import that would work there.
    OnlyMentioned {
        by: &'a Path,
        line: usize,
        import: Option<String>,
    },
    NotLookedAt,
}

pub struct FailedImport<'a> {
    pub by: &'a Path,
    pub line: usize,
    pub outcome: ImportOutcome,
}

pub(super) fn failed_import<'a>(plan: &'a Plan, path: &Path) -> Option<FailedImport<'a>> {
    for item in plan.loaded() {
        for import in item.imports() {
            if import.outcome != ImportOutcome::Taken && import.target == path {
                return Some(FailedImport {
                    by: &item.path,
                    line: item.file.as_ref()?.line(import.span.start).0,
                    outcome: import.outcome,
                });
            }
        }
    }
    None
}

pub(super) fn explain<'a>(view: &View, plan: &'a Plan, path: &'a Path) -> Unread<'a> {
    let (place, folder) = (view.place(), paths::parent(path));
    if let Some(failed) = failed_import(plan, path) {
        return Unread::ImportFails(failed);
    }
    if let Some(right) = places::in_other_documents(place, plan.agent, path) {
        return Unread::OtherDocuments(right);
    }
    if let Some(known) = plan.agent.place_of(path) {
        let at = path.ancestors().find(|at| at.ends_with(known.path));
        let depth = known.path.split('/').count();
        let owner = at
            .and_then(|at| at.ancestors().nth(depth))
            .unwrap_or(folder);
        let is_above = paths::within(&place.start, owner);
        if is_above && !place.in_git && loads_with_git_at(view, plan, owner, path) {
            return Unread::NoGitRoot(owner);
        }
        if is_above && owner != place.start && place.home.as_deref() != Some(owner) {
            return Unread::OutOfReach(owner);
        }
    }
    let is_in_user_folder =
        plan.agent.is_own_folder(folder) && place.home.as_deref() == folder.parent();
    for known in plan.agent.places.iter().filter(|_| is_in_user_folder) {
        if let Role::IfNamedIn(key) = known.role {
            let settings = settings_with(plan, key).unwrap_or_else(|| folder.join("settings.json"));
            let name = paths::name(path);
            return Unread::NotNamedIn {
                key,
                name,
                settings,
            };
        }
    }
    mention(view, plan, path).unwrap_or(Unread::NotLookedAt)
}

/// The project's settings come last, and their list replaces the user's.
fn settings_with(plan: &Plan, key: &str) -> Option<PathBuf> {
    let name = format!("\"{}\"", key.rsplit('.').next()?);
    let last = plan
        .settings
        .iter()
        .rfind(|settings| settings.file.holds(&name))?;
    Some(last.path.clone())
}

fn loads_with_git_at(view: &View, plan: &Plan, root: &Path, path: &Path) -> bool {
    let mut place = view.place().clone();
    (place.project, place.in_git, place.walks_all) = (root.to_owned(), true, false);
    let marker = Edits::from([(paths::join(root, ".git/HEAD"), Some(Vec::new()))]);
    let view = View::of_disk(place).with_edits(&marker);
    let plan = plan::derive(&view, &Landmarks::find(&view), plan.choice(), &[]);
    plan.items.sender_of(&view.real(path)).is_some()
}

fn mention<'a>(view: &View, plan: &'a Plan, path: &Path) -> Option<Unread<'a>> {
    let finder = Finder::new(view, [path]);
    for item in plan.loaded().filter(|item| item.is_rule()) {
        let file = item.file.as_ref()?;
        if let Some(first) = finder.mentions(file).first() {
            let import = match &item.details.imports {
                Imports::Followed { base, .. } if !view.is_personal(path) => import_of(path, base),
                _ => None,
            };
            let import = import.filter(|import| {
                let text = format!("{import}\n\n{}", file.text);
                let edits = Edits::from([(file.real.clone(), Some(text.into_bytes()))]);
                places::loads_after(view, plan, &edits, path)
            });
            return Some(Unread::OnlyMentioned {
                by: &item.path,
                line: file.line(first.span.start).0,
                import,
            });
        }
    }
    None
}

/// In a spelling that every agent with imports takes.
fn import_of(path: &Path, base: &Path) -> Option<String> {
    let way = paths::relative(path, base);
    let lead =
        if way.starts_with(|first: char| first.is_ascii_alphanumeric()) || way.starts_with("../") {
            ""
        } else {
            "./"
        };
    (way.ends_with(".md") && !way.contains(' ')).then(|| format!("@{lead}{way}"))
}
