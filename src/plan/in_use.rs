//! Which agents a project uses.

use std::path::Path;

use super::choice::Choice;
use super::landmarks::{Landmark, Landmarks, first_name};
use super::near_misses;
use super::samples::is_sample;
use crate::agents::{self, AGENTS_MD, AGENTS_SKILLS, Agent};
use crate::scan::{View, paths};

/// An agent is in use where the project holds a file that is specifically its own. Files among samples count only if
/// there are no others, and files above the project only if it has none at all.
pub fn in_use(view: &View, landmarks: &Landmarks) -> Vec<Choice> {
    let all: Vec<&Landmark> = landmarks.iter().collect();
    let mut outside_samples = all.clone();
    outside_samples.retain(|mark| !is_sample(view, &mark.folder));

    let mut used = used_by(view, &outside_samples);
    if used.is_empty() && outside_samples.len() < all.len() {
        used = used_by(view, &all);
    }
    if used.is_empty() {
        used.extend(
            agents::ALL
                .iter()
                .filter(|agent| has_rule_above(view, agent)),
        );
    }
    used.into_iter().map(Choice::newest).collect()
}

fn used_by(view: &View, marks: &[&Landmark]) -> Vec<&'static Agent> {
    let mut used = Vec::new();
    let mut has_agents_md = marks
        .iter()
        .any(|mark| mark.name == AGENTS_MD || has_shared_skills(view, mark));
    for &agent in agents::ALL {
        if marks.iter().any(|mark| shows(view, mark, agent)) {
            used.push(agent);
            continue;
        }
        let names = near_miss_names(view, agent);
        has_agents_md |= names.iter().any(|name| is_anyones(name));
        if !names.iter().all(|name| is_anyones(name)) {
            used.push(agent);
        }
    }
    if used.is_empty() && has_agents_md {
        used.extend(
            agents::ALL
                .iter()
                .filter(|agent| agent.stands_behind_agents_md),
        );
    }
    used
}

/// They say no more about the agent than `AGENTS.md` does.
fn has_shared_skills(view: &View, mark: &Landmark) -> bool {
    mark.name == first_name(AGENTS_SKILLS) && exists(view, &mark.folder, AGENTS_SKILLS)
}

fn shows(view: &View, mark: &Landmark, agent: &Agent) -> bool {
    let own_places = agent
        .places
        .iter()
        .filter(|place| place.is_own())
        .map(|place| place.path);
    let own_libraries = agent
        .libraries
        .iter()
        .filter(|library| library.is_own)
        .map(|library| library.path);
    for path in own_places
        .chain(own_libraries)
        .chain(agent.signs.iter().copied())
    {
        // A link that dangles is a sign too.
        if path == mark.name
            || (first_name(path).eq_ignore_ascii_case(&mark.name)
                && exists(view, &mark.folder, path))
        {
            return true;
        }
    }
    false
}

/// A `*` in `path` stands for any one name.
fn exists(view: &View, folder: &Path, path: &str) -> bool {
    let Some((outer, inner)) = path.split_once("/*/") else {
        let path = paths::join(folder, path);
        return view.exists(&path) || view.link_target(&path).is_some();
    };
    let outer = paths::join(folder, outer);
    let listing = view.list(&outer).unwrap_or_default();
    listing
        .iter()
        .any(|(name, _)| exists(view, &outer.join(name), inner))
}

fn near_miss_names(view: &View, agent: &Agent) -> Vec<String> {
    let mut names = Vec::new();
    for folder in near_misses::top_folders(view) {
        for slip in agent
            .near_misses
            .iter()
            .flat_map(|miss| near_misses::slips(view, folder, miss))
        {
            names.push(paths::name(&slip.wrong).to_ascii_uppercase());
        }
    }
    names
}

/// A near miss of `AGENTS.md` says no more about the agent than that file does.
fn is_anyones(name: &str) -> bool {
    name.starts_with("AGENT") && name.contains('.')
}

/// The home folder's own `.claude` and the like serve every project, and so say nothing about this one.
fn has_rule_above(view: &View, agent: &Agent) -> bool {
    if !agent.reads_above_project {
        return false;
    }
    let place = view.place();
    for folder in place.project.ancestors().skip(1) {
        for own in agent.places.iter().filter(|own| own.is_own()) {
            let is_users = place.home.as_deref() == Some(folder)
                && agent.folders.contains(&first_name(own.path));
            if !is_users && view.exists(&paths::join(folder, own.path)) {
                return true;
            }
        }
    }
    false
}
