//! The nearest place in which an agent would load a file's text. Each is tried on an overlay before it is advised.

use std::path::{Path, PathBuf};

use crate::agents::conversation::When;
use crate::agents::description::Role;
use crate::agents::{self, Agent};
use crate::plan::{self, Item, Landmarks, Plan};
use crate::scan::{Edits, Place, View, paths};
use crate::syntax::text;

pub enum RightPlace {
    MoveTo(PathBuf),
    /// It is where another agent looks.
    CopyTo {
        path: PathBuf,
        has_frontmatter: bool,
    },
    /// A rule that loads already.
    AddTo(PathBuf),
}

/// A path at which an agent may take a rule.
struct Candidate {
    path: PathBuf,
    /// It lies in a folder of rules, so a file that is there already only happens to have the same name.
    is_named_after_it: bool,
}

pub(super) fn nearest(view: &View, plan: &Plan, path: &Path) -> Option<RightPlace> {
    let file = view.read(path).ok()?;
    let is_anothers = agents::ALL
        .iter()
        .any(|agent| agent.place_of(path).is_some());
    for Candidate {
        path: place,
        is_named_after_it,
    } in candidates(view.place(), plan.agent, path)
    {
        if view.exists(&place) {
            let item = plan.item_for(view, &place).filter(|_| !is_named_after_it);
            if item.is_some_and(|item| item.is_at_launch() && item.cut.is_none()) {
                return Some(RightPlace::AddTo(place));
            }
            continue;
        }
        let edits = Edits::from([(place.clone(), Some(file.bytes().to_vec()))]);
        if loads_after(view, plan, &edits, &place) {
            return Some(if is_anothers {
                RightPlace::CopyTo {
                    path: place,
                    has_frontmatter: file.text.starts_with("---"),
                }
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
fn candidates(place: &Place, agent: &Agent, path: &Path) -> Vec<Candidate> {
    let name = paths::name(path);
    if place.is_global(path) {
        global_candidates(place, agent, name)
    } else {
        project_candidates(place, agent, name)
    }
}

fn stem(name: &str) -> &str {
    text::stem(name.trim_start_matches('.'))
}

/// A variable may have moved the agent's folder.
fn global_candidates(place: &Place, agent: &Agent, name: &str) -> Vec<Candidate> {
    let product = &agent.product;
    let mut folders = Vec::from_iter(place.in_home(product.user_folder));
    folders.extend(
        agent
            .recipe
            .iter()
            .flat_map(|recipe| (recipe.user_folders)(place)),
    );
    let mut all = Vec::new();
    for folder in folders {
        for rule in product.global_rules {
            all.push(Candidate {
                path: paths::join(&folder, rule.replace('*', stem(name))),
                is_named_after_it: rule.contains('*'),
            });
        }
    }
    all
}

fn project_candidates(place: &Place, agent: &Agent, name: &str) -> Vec<Candidate> {
    let mut known: Vec<_> = agent.places.iter().collect();
    known.retain(|known| matches!(known.role, Role::Own | Role::Shared | Role::Fallback));
    known.sort_by_key(|known| !(known.is_folder() && known.is_own()));
    let mut all = Vec::new();
    for known in known {
        let at = paths::join(&place.start, known.path);
        let path = match known.suffixes.first() {
            None => at,
            Some(_) if known.accepts(name) => at.join(name),
            Some(suffix) => at.join(format!("{}{suffix}", stem(name))),
        };
        all.push(Candidate {
            path,
            is_named_after_it: known.is_folder(),
        });
    }
    all
}

/// The folder that the agent reads, if `path` lies in its like under another Documents folder.
pub(super) fn in_other_documents(place: &Place, agent: &Agent, path: &Path) -> Option<PathBuf> {
    let rules = agent.product.in_documents?;
    let right = place.in_home(&format!("Documents/{rules}"))?;
    let folder = paths::parent(path);
    (place.is_global(path) && folder.ends_with(rules) && folder != right).then_some(right)
}

/// Files outside the project that someone may take for rules, whether or not an agent reads them.
pub(super) fn pages_outside(view: &View) -> Vec<PathBuf> {
    let place = view.place();
    if !place.globals {
        return Vec::new();
    }
    let mut folders = other_documents(view);
    let mut pages = Vec::new();
    for agent in agents::ALL {
        folders.extend(place.in_home(agent.product.user_folder));
        for above in place.project.ancestors().skip(1) {
            let files = agent.places.iter().filter(|known| !known.is_folder());
            pages.extend(files.map(|known| paths::join(above, known.path)));
        }
    }
    for folder in folders {
        pages.extend(
            entries(view, &folder)
                .into_iter()
                .filter(|path| is_page(path)),
        );
    }
    pages.sort();
    pages.dedup();
    pages.retain(|path| place.is_global(path));
    pages
}

pub(super) fn is_page(path: &Path) -> bool {
    matches!(
        text::extension(paths::name(path)),
        Some("md" | "mdc" | "txt")
    )
}

/// An agent's folders under other Documents folders, as in `~/ドキュメント` or `~/OneDrive/Dokumente`.
fn other_documents(view: &View) -> Vec<PathBuf> {
    // macOS translates only what it shows, and asks the user before a program may look into these folders.
    let home = view
        .place()
        .home
        .as_ref()
        .filter(|_| !cfg!(target_os = "macos"));
    let mut parents = home.map(|home| entries(view, home)).unwrap_or_default();
    for parent in parents.clone() {
        if paths::name(&parent).starts_with("OneDrive") {
            parents.extend(entries(view, &parent));
        }
    }
    let mut found = Vec::new();
    for rules in agents::ALL
        .iter()
        .filter_map(|agent| agent.product.in_documents)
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
    let user_folder = place.in_home(agent.product.user_folder);
    agent.place_of(path).is_some_and(|known| {
        known.is_own() || (known.role == Role::Shared && agent.stands_behind_agents_md)
    }) || (place.is_global(path) && user_folder.is_some_and(|folder| paths::within(path, &folder)))
        || in_other_documents(place, agent, path).is_some()
}
