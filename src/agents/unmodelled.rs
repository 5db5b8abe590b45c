//! Programs that rulelint knows only by their files: agents without a simulation, and generators of rule files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files_in;
use crate::scan::{File, View, paths};
use crate::syntax::text;

pub struct Program {
    pub title: &'static str,
    /// Files and folders. A last `*` stands for the rest of a name.
    places: &'static [&'static str],
}

const fn program(title: &'static str, places: &'static [&'static str]) -> Program {
    Program { title, places }
}

pub const AGENTS: &[Program] = &[
    program("Roo Code", &[".roo/rules*", ".roorules*"]),
    program("Windsurf", &[".windsurf/rules", ".windsurfrules"]),
    program("Kiro", &[".kiro/steering"]),
    program(
        "Kilo Code",
        &[".kilocode/rules*", ".kilo/rules", ".kilocoderules"],
    ),
    program("Junie", &[".junie/guidelines.md", ".junie/AGENTS.md"]),
    program("Trae", &[".trae/rules"]),
    program("Qwen Code", &["QWEN.md"]),
    program("Amazon Q", &[".amazonq/rules"]),
    program("Antigravity", &[".agent/rules"]),
    program("Augment", &[".augment/rules", ".augment-guidelines"]),
    program("Continue", &[".continue/rules", ".continuerules"]),
    program("Crush", &["CRUSH.md"]),
    program("Firebase Studio", &[".idx/airules.md"]),
    program("Goose", &[".goosehints"]),
    program("JetBrains AI Assistant", &[".aiassistant/rules"]),
    program("OpenHands", &[".openhands/microagents"]),
    program("Warp", &["WARP.md"]),
];

/// They write each agent's files from one source.
const GENERATORS: &[Program] = &[
    program("rulesync", &[".rulesync"]),
    program("Ruler", &[".ruler"]),
];

/// A rule for an agent that is not simulated.
pub struct Rule {
    pub agent: &'static str,
    pub path: PathBuf,
    pub file: Arc<File>,
}

/// The rules in the start folder and above it in the project. One that links to a private file is left out.
pub fn rules(view: &View) -> Vec<Rule> {
    let mut rules = Vec::new();
    for agent in AGENTS {
        for path in agent
            .found(view)
            .into_iter()
            .flat_map(|place| pages_at(view, place))
        {
            if let Ok(file) = view.read(&path)
                && !file.trimmed().is_empty()
                && (file.real == path || view.may_quote(&file))
            {
                let agent = agent.title;
                rules.push(Rule { agent, path, file });
            }
        }
    }
    rules
}

/// The title of the generator that the project uses.
pub fn generator(view: &View) -> Option<&'static str> {
    let used = GENERATORS
        .iter()
        .find(|generator| !generator.found(view).is_empty());
    Some(used?.title)
}

/// Whether `path` lies in a folder of one of these programs, so that it is not meant for the simulated agents.
pub fn owns(view: &View, path: &Path) -> bool {
    let way = paths::below(paths::parent(path), &view.place().project).unwrap_or_default();
    let mut places = AGENTS
        .iter()
        .chain(GENERATORS)
        .flat_map(|program| program.places);
    way.contains('.')
        && places.any(|place| {
            way.split('/')
                .any(|name| place.split('/').next() == Some(name))
        })
}

fn pages_at(view: &View, place: PathBuf) -> Vec<PathBuf> {
    if !view.is_folder(&place) {
        return vec![place];
    }
    let mut pages = files_in(view, &place);
    pages.retain(|path| {
        matches!(
            text::extension(paths::name(path)),
            Some("md" | "mdc" | "txt")
        )
    });
    pages
}

impl Program {
    fn found(&self, view: &View) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for folder in paths::chain(&view.place().project, &view.place().start) {
            for place in self.places {
                add_entries(view, folder, place, &mut found);
            }
        }
        found
    }
}

/// Goes by listings, which the walk has read already.
fn add_entries(view: &View, folder: &Path, way: &str, found: &mut Vec<PathBuf>) {
    let Ok(listing) = view.list(folder) else {
        return;
    };
    if let Some((name, rest)) = way.split_once('/') {
        if listing.get(name).is_some() {
            add_entries(view, &folder.join(name), rest, found);
        }
    } else if let Some(start) = way.strip_suffix('*') {
        let fitting = listing.iter().filter(|(name, _)| name.starts_with(start));
        found.extend(fitting.map(|(name, _)| folder.join(name)));
    } else if listing.get(way).is_some() {
        found.push(folder.join(way));
    }
}
