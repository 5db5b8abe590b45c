//! VS Code's list of skills.

use super::keys::Keys;
use super::names::{GITHUB_AGENTS, GITHUB_SKILLS, SKILL_LOCATIONS, USE_SKILLS, USER_SKILLS};
use super::settings::Settings;
use crate::agents::conversation::{
    Aside, Cut, Details, Imports, Kind, Limit, Line, Offer, Piece, Reason, Start, Text, Turn, When,
};
use crate::agents::shared::frontmatter::behind_bom;
use crate::agents::shared::library::keys::{DESCRIPTION, NO_MODEL};
use crate::agents::shared::library::walk::{self, Reach};
use crate::agents::shared::library::{
    self, AGENTS_SKILLS, CLAUDE_AGENTS, CLAUDE_SKILLS, Card, Winner,
};
use crate::agents::version::Version;
use crate::scan::{File, paths};
use crate::syntax::{header, text, yaml};

/// [skill-places]
const REACH: Reach = Reach {
    takes_top: false,
    depth: 1,
    ..walk::WIDEST
};
const LONGEST_DESCRIPTION: usize = 1024;

pub(super) fn list(start: Start, settings: &Settings, turn: &mut Turn) -> Vec<Piece> {
    let (place, locations) = (start.view.place(), settings.locations(SKILL_LOCATIONS));
    let mut libraries = Vec::new();
    for written in locations.of_project(&[AGENTS_SKILLS, GITHUB_SKILLS, CLAUDE_SKILLS]) {
        libraries.extend(
            settings
                .roots(start)
                .iter()
                .map(|root| place.locate(root, &written)),
        );
    }
    for written in locations.of_user(&[AGENTS_SKILLS, USER_SKILLS, CLAUDE_SKILLS]) {
        libraries.push(place.locate(start.folder, &written));
    }
    let mut entries = Vec::new();
    for library in &libraries {
        entries.extend(library::skills_in(start, library, REACH, card, turn));
    }
    let mut pieces = Vec::new();
    for entry in library::one_for_each(
        start.view,
        entries,
        library::exact_name,
        Winner::First,
        turn,
    ) {
        if let Some(reason) = settings.switch(USE_SKILLS) {
            entry.refuse(reason, turn);
            continue;
        }
        entry.offer(turn);
        if !entry.is_hidden() {
            pieces.push(listed(&entry));
        }
    }
    Piece::frame_all(&mut pieces, "<skills>\n", "</skills>\n\n");
    pieces
}

/// By its docs, the user picks a custom agent in the chat view. That was not recorded, so no file is turned down.
pub(super) fn offer_custom_agents(start: Start, turn: &mut Turn) {
    for folder in [GITHUB_AGENTS, CLAUDE_AGENTS] {
        for path in walk::entries_in(
            start.view,
            &paths::join(start.folder, folder),
            Kind::Subagent,
        ) {
            if let Ok(file) = start.view.read(&path) {
                let details = Details {
                    imports: Imports::Pointers,
                    ..Details::of_kind(Kind::Subagent)
                };
                let piece = Piece::new(&path, &file, [file.trimmed()]).described(details);
                turn.offers.push(Offer {
                    when: When::Manual,
                    piece,
                });
            }
        }
    }
}

fn listed(entry: &library::Entry) -> Piece {
    let description = &entry.card.description;
    let overflow = text::utf16_overflow(description.as_str(), LONGEST_DESCRIPTION);
    let kept = description.cut(overflow.unwrap_or(usize::MAX), "");
    let line = Line::default()
        .with("<skill>\n<name>", &entry.name)
        .with("</name>\n<description>", &kept)
        .ending("</description>\n");
    let mut piece = entry.listed_as(line).framed(
        "",
        format!("<file>{}</file>\n</skill>\n", entry.path.display()),
    );
    if overflow.is_some() {
        let limit = Limit::Description {
            characters: LONGEST_DESCRIPTION,
        };
        piece.cut = Some(Box::new(Cut::new(kept.cut_offset(&entry.file.text), limit)));
    }
    piece
}

/// The folder names it, whatever `name` says [skill-header].
fn card(file: &File, _: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let Some(keys) = Keys::read(source) else {
        let top = text::after_bom(source);
        if top == 0 || Keys::read(&source[top..]).is_none() {
            return Err(library::lacking_frontmatter(file));
        }
        return Err(Reason::BadFrontmatter(behind_bom(source)));
    };
    let is_hidden = keys
        .text(NO_MODEL)
        .is_some_and(|value| value.text == "true");
    let written = keys
        .text(DESCRIPTION)
        .filter(|scalar| !scalar.text.is_empty());
    if written.is_none() && !is_hidden {
        return Err(lacking_description(file, &keys));
    }
    let description = written
        .map(|scalar| Text::new(without_tags(&scalar.text), scalar.span.clone()))
        .unwrap_or_default();
    Ok(Card {
        remark: library::comment_cut(source, &description),
        description,
        body: keys.body,
        aside: is_hidden.then_some(Aside::HiddenBy(NO_MODEL)),
        ..Card::default()
    })
}

fn lacking_description(file: &File, keys: &Keys) -> Reason {
    let (source, span) = (&file.text, keys.yaml.clone());
    let is_written = header::fields(source, span.clone())
        .iter()
        .any(|field| field.name == DESCRIPTION);
    match yaml::parse(source, span.clone(), yaml::Dialect::default()) {
        Err(error) if is_written => library::rejection(source, span, &error),
        _ => library::missing_key(file, &span, DESCRIPTION),
    }
}

fn without_tags(description: &str) -> String {
    let (mut kept, mut rest) = (String::new(), description);
    while let Some((before, tag)) = rest.split_once('<')
        && let Some((_, after)) = tag.split_once('>')
    {
        kept.push_str(before);
        rest = after;
    }
    kept + rest
}
