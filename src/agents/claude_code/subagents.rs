//! Subagents: which are listed, and what each starts with.

use super::frontmatter;
use super::loader::Loader;
use super::skills::Skills;
use super::skills::settings::DENY_KEY;
use super::{document, memory};
use crate::agents::conversation::{Flaw, FlawKind, Line, NameRule, Piece, Reason, Text, Turn};
use crate::agents::shared::library::keys::{self, DESCRIPTION, NAME, names_in};
use crate::agents::shared::library::{self, Card, Entry, Winner};
use crate::agents::shared::order;
use crate::agents::version::Version;
use crate::scan::{File, paths};
use crate::syntax::yaml::Node;
use crate::syntax::{Span, text};

/// What a subagent starts with.
#[derive(Clone, Copy)]
pub(super) struct Outfit {
    pub has_rules: bool,
    pub has_skills: bool,
}

const FULL: Outfit = Outfit {
    has_rules: true,
    has_skills: true,
};
const NO_RULES: Outfit = Outfit {
    has_rules: false,
    ..FULL
};
const NO_SKILLS: Outfit = Outfit {
    has_skills: false,
    ..FULL
};

/// [subagent-explore, subagent-plan, subagent-general-purpose, subagent-skill-listing]
const BUILT_IN: [(&str, Outfit); 5] = [
    ("general-purpose", FULL),
    ("claude", FULL),
    ("Explore", NO_RULES),
    ("Plan", NO_RULES),
    ("statusline-setup", NO_SKILLS),
];

/// The subagents that files define.
pub(super) struct Subagents(Vec<Entry>);

/// One that can be started.
pub(super) struct Subagent<'a> {
    pub outfit: Outfit,
    custom: Option<&'a Entry>,
}

impl Subagents {
    /// The nearest folder wins, then the outer ones, then the user's [subagent-same-name].
    pub(super) fn launch(loader: &Loader, turn: &mut Turn) -> Self {
        let mut entries = Vec::new();
        for library in loader.libraries_by_rank("agents") {
            entries.extend(library::subagents_in(
                loader.as_start(),
                &library,
                read,
                turn,
            ));
        }
        let mut listed = Vec::new();
        for entry in library::one_for_each(
            loader.view,
            entries,
            library::exact_name,
            Winner::LastLibrary,
            turn,
        ) {
            if is_denied(loader, entry.name.as_str()) {
                entry.switch_off(DENY_KEY, turn);
            } else {
                entry.offer(turn);
                listed.push(entry);
            }
        }
        order::sort(loader.view.place(), &mut listed, |entry| {
            entry.name.as_str()
        });
        Self(listed)
    }

    pub(super) fn listing(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for entry in &self.0 {
            let tools = entry
                .card
                .get("tools")
                .map(names_in)
                .filter(|tools| !tools.is_empty());
            let tools =
                Text::unwritten(&tools.map_or("All tools".to_owned(), |tools| tools.join(", ")));
            let line = Line::default().with("- ", &entry.name).with_filtered(
                ": ",
                &entry.card.description,
                with_line_breaks,
            );
            pieces.push(entry.listed_as(line.with(" (Tools: ", &tools).ending(")\n")));
        }
        Piece::frame_all(
            &mut pieces,
            "Available agent types for the Agent tool:\n",
            "\n",
        );
        pieces
    }

    pub(super) fn names(&self, loader: &Loader) -> Vec<String> {
        let custom: Vec<&str> = self.0.iter().map(|entry| entry.name.as_str()).collect();
        let built_in = BUILT_IN
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| !custom.contains(name) && !is_denied(loader, name));
        built_in
            .chain(custom.iter().copied())
            .map(str::to_owned)
            .collect()
    }

    /// A file replaces a built-in subagent [subagent-replaces-explore].
    pub(super) fn named(&self, name: &str) -> Option<Subagent<'_>> {
        if let Some(entry) = self.0.iter().find(|entry| entry.name.as_str() == name) {
            return Some(Subagent {
                outfit: outfit_of(entry),
                custom: Some(entry),
            });
        }
        let (_, outfit) = BUILT_IN.into_iter().find(|(known, _)| *known == name)?;
        Some(Subagent {
            outfit,
            custom: None,
        })
    }
}

impl Subagent<'_> {
    /// Its body as it is written [subagent-custom], and its own memory [subagent-memory].
    pub(super) fn system_prompt(&self, loader: &Loader) -> Vec<Piece> {
        let Some(entry) = self.custom else {
            return Vec::new();
        };
        let folder = match entry.card.get("memory").and_then(Node::as_str) {
            Some("project") => Some(paths::join(loader.start, ".claude/agent-memory")),
            Some("local") => Some(paths::join(loader.start, ".claude/agent-memory-local")),
            Some("user") => loader
                .settings
                .config
                .as_ref()
                .map(|config| config.join("agent-memory")),
            _ => None,
        };
        let mut pieces = vec![entry.body().framed("", "\n\n")];
        // A stranger chooses the name, and with it the folder.
        let name = entry.name.as_str().replace(['/', '\\', '.'], "-");
        pieces.extend(folder.and_then(|folder| memory::of_subagent(loader, &folder.join(name))));
        pieces
    }

    /// [subagent-skills-preload]
    pub(super) fn preloaded(&self, skills: &Skills) -> Vec<Piece> {
        let names = self
            .custom
            .and_then(|entry| entry.card.get("skills"))
            .map(names_in);
        names
            .into_iter()
            .flatten()
            .filter_map(|name| skills.body_of(name))
            .collect()
    }
}

fn is_denied(loader: &Loader, name: &str) -> bool {
    loader.settings.listing.denies(&format!("Agent({name})"))
}

/// [subagent-omit-claude-md, subagent-tools]
fn outfit_of(entry: &Entry) -> Outfit {
    let card = &entry.card;
    let omits = card
        .get("omitClaudeMd")
        .and_then(|node| keys::scalar(&entry.file.text, node));
    let is_allowed = card.get("tools").map(names_in).is_none_or(|tools| {
        tools
            .iter()
            .any(|tool| matches!(tool.split('(').next(), Some("*" | "Skill")))
    });
    let is_disallowed = card
        .get("disallowedTools")
        .is_some_and(|tools| names_in(tools).contains(&"Skill"));
    Outfit {
        has_rules: omits.is_none_or(|omits| omits.as_str() != "true"),
        has_skills: is_allowed && !is_disallowed,
    }
}

fn with_line_breaks(description: &str) -> String {
    description.replace("\\n", "\n")
}

/// [subagent-header-keys, subagent-header-yaml]
fn read(file: &File, version: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let fences = frontmatter::fences(source).ok_or_else(|| library::lacking_frontmatter(file))?;
    let yaml = fences.yaml;
    let ends_early = document::ends_early(source, &yaml);
    let root = match frontmatter::parse(source, yaml.clone(), version) {
        Ok(parsed) => parsed.as_written(),
        Err(error) => {
            return Err(ends_early.map_or_else(
                || library::rejection(source, yaml, &error),
                |remark| Reason::BadFrontmatter(remark.flaw),
            ));
        }
    };
    let name = filled(file, &yaml, &root, NAME)?;
    if name.as_str().contains(':') || name.as_str().starts_with('-') {
        return Err(Reason::BadFrontmatter(Flaw::new(
            name.span,
            FlawKind::BadName(NameRule::NoColonOrDash),
        )));
    }
    let description = filled(file, &yaml, &root, DESCRIPTION)?;
    Ok(Card {
        name: Some(name),
        remark: ends_early.or_else(|| library::comment_cut(source, &description)),
        description,
        body: text::trimmed(source, fences.body_start..source.len()),
        keys: Some(root),
        ..Card::default()
    })
}

fn filled(file: &File, yaml: &Span, root: &Node, key: &'static str) -> Result<Text, Reason> {
    let value = keys::required_string(file, yaml, root, key)?;
    if value.as_str().is_empty() {
        Err(library::missing_key(file, yaml, key))
    } else {
        Ok(value)
    }
}
