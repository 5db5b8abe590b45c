//! Cline's skills. Only their names are sent, in the description of a tool [skill-names-only].

use std::path::PathBuf;

use super::names::{LIBRARIES, config_folder};
use super::rule;
use crate::agents::conversation::{Aside, Line, Piece, Reason, Start, Text, Turn};
use crate::agents::shared::frontmatter;
use crate::agents::shared::library::walk::{self, Reach};
use crate::agents::shared::library::{self, Card, Entry, Winner, keys};
use crate::agents::version::Version;
use crate::scan::{File, paths};
use crate::syntax::text;
use crate::syntax::yaml::{self, Node, Value};

/// [skill-depth]
const REACH: Reach = Reach {
    depth: 1,
    ..walk::WIDEST
};

pub(super) fn list(start: Start, turn: &mut Turn) {
    let mut entries = Vec::new();
    for library in libraries(start) {
        entries.extend(library::skills_in(start, &library, REACH, read, turn));
    }
    let mut pieces = Vec::new();
    // The last one takes the name even if it is off [skill-collision-disabled].
    for entry in library::one_for_each(start.view, entries, id, Winner::Last, turn) {
        if let Some(key) = off_key(&entry) {
            entry.switch_off(key, turn);
            continue;
        }
        let lead = if pieces.is_empty() { "" } else { ", " };
        pieces.push(
            entry
                .listed_as(Line::default().with_filtered("", &entry.name, shown_name))
                .framed(lead, ""),
        );
        entry.offer(turn);
    }
    Piece::frame_all(&mut pieces, "Available skills: ", ".\n\n");
    turn.pieces.extend(pieces);
}

/// [skill-places]
fn libraries(start: Start) -> Vec<PathBuf> {
    let place = start.view.place();
    let mut all: Vec<PathBuf> = LIBRARIES
        .iter()
        .map(|library| paths::join(start.folder, library.path))
        .collect();
    all.extend(config_folder(place).map(|config| config.join("skills")));
    all.extend(place.in_home(library::AGENTS_SKILLS));
    all
}

fn id(entry: &Entry) -> String {
    entry.name.as_str().to_lowercase()
}

/// [skill-names]
fn shown_name(name: &str) -> String {
    if name.contains(':') {
        name.to_lowercase()
    } else {
        name.to_owned()
    }
}

fn off_key(entry: &Entry) -> Option<&'static str> {
    let switch = rule::switch(&entry.file.text, entry.card.keys.as_ref()?).ok()??;
    Some(if entry.file.text[switch].contains("disabled") {
        "disabled: true"
    } else {
        "enabled: false"
    })
}

fn read(file: &File, _: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let fences = rule::fences(source);
    let body = text::trimmed(
        source,
        fences.as_ref().map_or(0, |fences| fences.body_start)..source.len(),
    );
    let mut card = Card {
        body,
        aside: Some(Aside::NameOnly),
        ..Card::default()
    };
    if let Some(fences) = fences {
        let root = yaml::parse(source, fences.yaml.clone(), yaml::Dialect::default())
            .map_err(|error| library::rejection(source, fences.yaml, &error))?;
        rule::switch(source, &root)?;
        string_or_nothing(source, &root, keys::DESCRIPTION)?;
        card.name = string_or_nothing(source, &root, keys::NAME)?;
        card.aside = keys::ignored_switch(&root).or(card.aside);
        card.keys = Some(root);
    } else {
        card.remark = frontmatter::sent_as_text(source);
    }
    if card.body.is_empty() {
        Err(Reason::Empty)
    } else {
        Ok(card)
    }
}

/// [skill-description]
fn string_or_nothing(source: &str, root: &Node, key: &'static str) -> Result<Option<Text>, Reason> {
    if root
        .get(key)
        .is_some_and(|node| matches!(node.value, Value::Null))
    {
        return Ok(None);
    }
    Ok(keys::optional_string(source, root, key)?.and_then(keys::unless_blank))
}
