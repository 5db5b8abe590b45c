//! Output styles. The one that `outputStyle` names is sent after the rules [subagent-output-style].

use super::frontmatter;
use super::loader::Loader;
use super::names::OUTPUT_STYLE;
use crate::agents::conversation::{Aside, Flaw, FlawKind, Kind, Piece, Reason, Turn};
use crate::agents::shared::library::keys::{self, NAME};
use crate::agents::shared::library::{self, Card, Entry, Winner, walk};
use crate::agents::version::Version;
use crate::scan::File;
use crate::syntax::{json, text};

const BUILT_IN: [&str; 3] = ["default", "Explanatory", "Learning"];

pub(super) fn launch(loader: &Loader, turn: &mut Turn) -> Option<Piece> {
    let mut entries = Vec::new();
    for library in loader.libraries_by_rank("output-styles") {
        let files = walk::pages(loader.view, &library, Kind::OutputStyle, turn);
        entries.extend(Entry::read_all(
            loader.as_start(),
            &library,
            files,
            Kind::OutputStyle,
            read,
            turn,
        ));
    }
    let mut entries = library::one_for_each(
        loader.view,
        entries,
        library::exact_name,
        Winner::LastLibrary,
        turn,
    );
    let wanted = loader.settings.style.as_ref();
    let chosen = entries
        .iter()
        .position(|entry| wanted.is_some_and(|style| style.name == entry.name.as_str()));
    let chosen = chosen.map(|position| entries.remove(position));
    if chosen.is_none() {
        note_near_miss(loader, &entries, turn);
    }
    for mut entry in entries {
        entry.note(Aside::NotChosenIn(&OUTPUT_STYLE[1..]));
        entry.offer(turn);
    }
    let chosen = chosen?;
    Some(chosen.body().framed(
        format!("# Output Style: {}\n", chosen.name.as_str()),
        "\n\n",
    ))
}

/// The setting gives a style's file name in place of its `name`, or another letter case.
fn note_near_miss(loader: &Loader, entries: &[Entry], turn: &mut Turn) -> Option<()> {
    let style = loader.settings.style.as_ref().filter(|style| {
        !BUILT_IN
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&style.name))
    })?;
    entries.iter().find(|entry| {
        [entry.name.as_str(), entry.name_by_path()]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(&style.name))
    })?;
    let settings = turn
        .settings
        .iter_mut()
        .find(|settings| settings.path == style.settings)?;
    let span = json::string_at(&settings.file.text, &OUTPUT_STYLE[1..])?;
    settings
        .flaw
        .get_or_insert(Flaw::new(span, FlawKind::NoSuchStyle));
    Some(())
}

fn read(file: &File, version: Version) -> Result<Card, Reason> {
    let source = &file.text;
    let Some(fences) = frontmatter::fences(source) else {
        return Ok(Card {
            body: file.trimmed(),
            ..Card::default()
        });
    };
    let root = frontmatter::parse(source, fences.yaml, version)
        .ok()
        .map(|parsed| parsed.as_written());
    Ok(Card {
        name: root.and_then(|root| keys::unless_blank(keys::scalar(source, root.get(NAME)?)?)),
        body: text::trimmed(source, fences.body_start..source.len()),
        ..Card::default()
    })
}
