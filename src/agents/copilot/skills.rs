//! Copilot's skills, and the commands of Claude Code that it lists with them.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::card;
use super::files::escaped;
use super::names::{
    BUDGET_VARIABLE, DISABLED_SKILLS, GITHUB_SKILLS, HOME_VARIABLE, IGNORED_SKILL_FOLDERS,
    SETTINGS, SKILL_FOLDERS, SKILL_FOLDERS_VARIABLE, user_folder,
};
use crate::agents::conversation::{
    Budget, Cut, Flaw, FlawKind, HoldsFor, Kind, Limit, Line, Piece, Reason, Start, Text, Turn,
    Unit,
};
use crate::agents::shared::library::walk::{self, Reach};
use crate::agents::shared::library::{
    self, AGENTS_SKILLS, CLAUDE_COMMANDS, CLAUDE_SKILLS, Entry, Winner,
};
use crate::agents::shared::settings::{self, OnFlaw};
use crate::scan::paths;
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

/// [skill-depth, skill-top-level]
const REACH: Reach = Reach {
    enters_hidden: false,
    enters_skills: false,
    ..walk::WIDEST
};
const USUAL_BUDGET: usize = 15_000;

/// Neighbours in the listing that have the same source are sorted together [skill-parents, skill-runs].
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Project { is_start: bool, kind: Kind },
    CopilotHome,
    AgentsHome,
    Custom,
}

#[derive(Default)]
struct Settings {
    disabled: Vec<String>,
    folders: Vec<PathBuf>,
    ignored: Vec<PathBuf>,
}

impl Source {
    fn label(self) -> &'static str {
        match self {
            Self::Project { .. } => "project",
            Self::CopilotHome | Self::AgentsHome => "user",
            Self::Custom => "custom",
        }
    }
}

impl Settings {
    /// Only the user's file counts [skill-settings].
    fn read(start: Start, turn: &mut Turn) -> Option<Self> {
        let (view, place) = (start.view, start.view.place());
        let path = user_folder(place)?.join(SETTINGS);
        view.read(&path)
            .ok()
            .filter(|file| file.holds("Skills") || file.holds(&SKILL_FOLDERS[1..]))?;
        let value = settings::open(view, turn, &path, OnFlaw::Ignores)?
            .json(Dialect::CommentsAndTrailingCommas)
            .value;
        let [disabled, folders, ignored] = [DISABLED_SKILLS, SKILL_FOLDERS, IGNORED_SKILL_FOLDERS]
            .map(|key| {
                value
                    .pointer(key)
                    .and_then(json::strings)
                    .unwrap_or_default()
            });
        let [folders, ignored] = [folders, ignored].map(|list| {
            list.iter()
                .map(|written| place.locate(start.folder, written))
                .collect()
        });
        Some(Self {
            disabled,
            folders,
            ignored,
        })
    }
}

pub(super) fn list(start: Start, turn: &mut Turn) -> Vec<Piece> {
    let settings = Settings::read(start, turn).unwrap_or_default();
    let mut sources = FxHashMap::default();
    let mut entries = Vec::new();
    for (library, source) in libraries(start, &settings) {
        for entry in entries_in(start, &library, source, turn) {
            if settings.ignored.contains(&library) {
                entry.switch_off(&IGNORED_SKILL_FOLDERS[1..], turn);
            } else {
                entries.extend(with_usable_name(entry, turn));
            }
        }
        sources.entry(library).or_insert(source);
    }
    // A hidden skill takes the name too, and a broken one does not [skill-collisions].
    let mut entries = library::one_for_each(
        start.view,
        entries,
        library::exact_name,
        Winner::First,
        turn,
    );
    for run in entries.chunk_by_mut(|one, next| sources[&*one.library] == sources[&*next.library]) {
        run.sort_by(|one, other| one.name.as_str().cmp(other.name.as_str()));
    }
    let mut listing = Listing::new(start);
    for entry in &entries {
        if settings
            .disabled
            .iter()
            .any(|name| name == entry.name.as_str())
        {
            entry.switch_off(&DISABLED_SKILLS[1..], turn);
            continue;
        }
        entry.offer(turn);
        if !entry.is_hidden() {
            listing.add(entry, sources[&*entry.library]);
        }
    }
    listing.finish()
}

/// In the order of precedence [skill-places].
fn libraries(start: Start, settings: &Settings) -> Vec<(PathBuf, Source)> {
    let place = start.view.place();
    let mut all = Vec::new();
    for path in [GITHUB_SKILLS, AGENTS_SKILLS, CLAUDE_SKILLS] {
        all.extend(of_project(start, path, Kind::Skill));
    }
    all.extend(user_folder(place).map(|user| (user.join("skills"), Source::CopilotHome)));
    let shared = place
        .in_home(AGENTS_SKILLS)
        .filter(|_| place.variable(HOME_VARIABLE).is_none());
    all.extend(shared.map(|library| (library, Source::AgentsHome)));
    let named = place
        .variable(SKILL_FOLDERS_VARIABLE)
        .into_iter()
        .flat_map(|list| list.split(','));
    let named = named.map(|written| paths::join(start.folder, written.trim()));
    all.extend(
        settings
            .folders
            .iter()
            .cloned()
            .chain(named)
            .map(|library| (library, Source::Custom)),
    );
    all.extend(of_project(start, CLAUDE_COMMANDS, Kind::Command));
    all
}

fn of_project(start: Start, path: &str, kind: Kind) -> Vec<(PathBuf, Source)> {
    let folders = library::upward(start).into_iter();
    folders
        .map(|folder| {
            (
                paths::join(folder, path),
                Source::Project {
                    is_start: folder == start.folder,
                    kind,
                },
            )
        })
        .collect()
}

/// Commands in subfolders are not read [skill-commands].
fn entries_in(start: Start, library: &Path, source: Source, turn: &mut Turn) -> Vec<Entry> {
    if !matches!(
        source,
        Source::Project {
            kind: Kind::Command,
            ..
        }
    ) {
        return library::skills_in(start, library, REACH, card::of_skill, turn);
    }
    let listing = start.view.list(library).unwrap_or_default();
    let names = listing
        .iter()
        .map(|(name, _)| name)
        .filter(|name| !name.starts_with('.') && text::ends_with_any_case(name, ".md"));
    let files = names.map(|name| library.join(name)).collect();
    Entry::read_all(start, library, files, Kind::Command, card::of_command, turn)
}

fn with_usable_name(mut entry: Entry, turn: &mut Turn) -> Option<Entry> {
    let name = entry.name.as_str();
    if let Some(rule) = card::broken_rule(name) {
        let flaw = match &entry.card.name {
            Some(written) => Flaw::new(written.span.clone(), FlawKind::BadName(rule)),
            None => Flaw::new(
                text::first_line(&entry.file.text),
                FlawKind::BadPathAsName(rule),
            ),
        };
        entry.refuse(Reason::BadFrontmatter(flaw), turn);
        return None;
    }
    if name.contains(' ') {
        entry.rename(&name.replace(' ', "-"));
    }
    Some(entry)
}

/// From the first entry that does not fit, all the rest are only named [skill-budget].
struct Listing {
    budget: Budget,
    left: usize,
    described: Vec<Piece>,
    named: Vec<Piece>,
}

impl Listing {
    fn new(start: Start) -> Self {
        let chosen = start
            .view
            .place()
            .variable(BUDGET_VARIABLE)
            .and_then(|size| size.parse().ok());
        let budget = Budget {
            size: chosen.unwrap_or(USUAL_BUDGET),
            unit: Unit::Characters,
            holds_for: if chosen.is_some() {
                HoldsFor::Setting
            } else {
                HoldsFor::Offline
            },
            key: BUDGET_VARIABLE,
        };
        Self {
            budget,
            left: budget.size,
            described: Vec::new(),
            named: Vec::new(),
        }
    }

    fn add(&mut self, entry: &Entry, source: Source) {
        let description = &entry.card.description;
        let line = Line::default()
            .with("<skill>\n  <name>", &entry.name)
            .with_filtered("</name>\n  <description>", description, escaped)
            .with(
                "</description>\n  <location>",
                &Text::unwritten(source.label()),
            )
            .ending("</location>\n</skill>\n");
        if self.named.is_empty()
            && let Some(rest) = self.left.checked_sub(line.text().encode_utf16().count())
        {
            self.left = rest;
            return self.described.push(entry.listed_as(line));
        }
        let lead = if self.named.is_empty() { "" } else { ", " };
        let mut piece = entry
            .listed_as(Line::default().with("", &entry.name))
            .framed(lead, "");
        piece.cut = Some(Box::new(Cut::new(
            description.span.start,
            Limit::Listing(self.budget),
        )));
        self.named.push(piece);
    }

    fn finish(mut self) -> Vec<Piece> {
        Piece::frame_all(
            &mut self.described,
            "<available_skills>\n",
            "</available_skills>\n\n",
        );
        Piece::frame_all(
            &mut self.named,
            "Additional skills available (invoke by name): ",
            "\n\n",
        );
        self.described.extend(self.named);
        self.described
    }
}
