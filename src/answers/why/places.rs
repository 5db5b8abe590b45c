//! The nearest place in which an agent would load a file's text. Each is tried on an overlay before it is advised.

use std::path::{Path, PathBuf};

use super::products;
use crate::agents::conversation::When;
use crate::agents::description::Role;
use crate::agents::{self, Agent};
use crate::plan::{self, Item, Landmarks, Plan};
use crate::scan::{Edits, Place, View, paths};
use crate::syntax::text;

pub enum RightPlace {
    MoveTo(PathBuf),
    /// It is where another agent looks.
    CopyTo(PathBuf),
    /// A rule that loads already.
    AddTo(PathBuf),
}

pub(super) fn nearest(view: &View, plan: &Plan, path: &Path) -> Option<RightPlace> {
    let bytes = view.read(path).ok()?.bytes().to_vec();
    let is_anothers = agents::ALL
        .iter()
        .any(|agent| agent.place_of(path).is_some());
    for place in candidates(view.place(), plan.agent, path) {
        if view.real(&place) == view.real(path) {
            continue;
        }
        if view.exists(&place) {
            let is_whole = |item: &Item| item.is_at_launch() && item.cut.is_none();
            // A file in a rules folder only happens to have the same name.
            let is_namesake = paths::name(&place).starts_with(text::stem(paths::name(path)))
                && plan
                    .agent
                    .place_of(&place)
                    .is_none_or(|known| known.is_folder());
            if !is_namesake && plan.item_for(view, &place).is_some_and(is_whole) {
                return Some(RightPlace::AddTo(place));
            }
        } else if loads_after(
            view,
            plan,
            &Edits::from([(place.clone(), Some(bytes.clone()))]),
            &place,
        ) {
            return Some(if is_anothers {
                RightPlace::CopyTo(place)
            } else {
                RightPlace::MoveTo(place)
            });
        }
    }
    None
}

/// Whether the agent would send `path` by itself, and all that it sends now.
pub(super) fn loads_after(view: &View, plan: &Plan, edits: &Edits, path: &Path) -> bool {
    let edited = view.with_edits(edits);
    let after = plan::derive(&edited, &Landmarks::find(&edited), plan.choice(), &[]);
    let when = after.item_for(&edited, path).and_then(Item::when);
    when.is_some_and(|when| !matches!(when, When::Described | When::Manual))
        && plan.loaded().all(|item| {
            after
                .items
                .get(&item.path)
                .is_some_and(|same| after.sends(same))
        })
}

/// Best first. A file from outside the project stays outside it.
fn candidates(place: &Place, agent: &Agent, path: &Path) -> Vec<PathBuf> {
    let name = paths::name(path);
    let stem = text::stem(name).trim_start_matches('.');
    let mut all = Vec::new();
    if place.is_global(path) {
        let product = products::of(agent);
        let mut folders = Vec::from_iter(place.in_home(product.user_folder));
        folders.extend(
            agent
                .recipe
                .iter()
                .flat_map(|recipe| (recipe.user_folders)(place)),
        );
        for folder in folders {
            let rules = product.global_rules.iter();
            all.extend(rules.map(|rule| paths::join(&folder, rule.replace('*', stem))));
        }
        return all;
    }
    let mut known: Vec<_> = agent.places.iter().collect();
    known.retain(|known| matches!(known.role, Role::Own | Role::Shared | Role::Fallback));
    known.sort_by_key(|known| !(known.is_folder() && known.is_own()));
    for known in known {
        let at = paths::join(&place.start, known.path);
        all.push(match known.suffixes.first() {
            None => at,
            Some(_) if known.accepts(name) => at.join(name),
            Some(suffix) => at.join(format!("{stem}{suffix}")),
        });
    }
    all
}

/// The folder that the agent reads, if `path` lies in its like under another Documents folder.
pub(super) fn in_other_documents(place: &Place, agent: &Agent, path: &Path) -> Option<PathBuf> {
    let rules = products::of(agent).in_documents?;
    let right = place.in_home(&format!("Documents/{rules}"))?;
    let folder = paths::parent(path);
    (place.is_global(path) && folder.ends_with(rules) && folder != right).then_some(right)
}

/// The likes of such folders that exist, as in `~/ドキュメント` or `~/OneDrive/Dokumente`.
pub(super) fn other_documents(view: &View) -> Vec<PathBuf> {
    // macOS translates only what it shows, and asks the user before a program may look into these folders.
    let home = view
        .place()
        .home
        .as_ref()
        .filter(|_| view.place().globals && !cfg!(target_os = "macos"));
    let mut parents = home.map(|home| entries(view, home)).unwrap_or_default();
    for parent in parents.clone() {
        if paths::name(&parent).starts_with("OneDrive") {
            parents.extend(entries(view, &parent));
        }
    }
    let mut found = Vec::new();
    for rules in agents::ALL
        .iter()
        .filter_map(|agent| products::of(agent).in_documents)
    {
        found.extend(parents.iter().map(|parent| paths::join(parent, rules)));
    }
    found.retain(|folder| view.is_folder(folder));
    found
}

fn entries(view: &View, folder: &Path) -> Vec<PathBuf> {
    let listing = view.list(folder).unwrap_or_default();
    listing.iter().map(|(name, _)| folder.join(name)).collect()
}

/// Whether the name or the place of a file shows that it is meant for `agent`.
pub(crate) fn is_meant_for(place: &Place, agent: &Agent, path: &Path) -> bool {
    let user_folder = place.in_home(products::of(agent).user_folder);
    agent.place_of(path).is_some_and(|known| {
        known.is_own() || (known.role == Role::Shared && agent.stands_behind_agents_md)
    }) || (place.is_global(path) && user_folder.is_some_and(|folder| paths::within(path, &folder)))
        || in_other_documents(place, agent, path).is_some()
}
