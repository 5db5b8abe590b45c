//! Gemini CLI's skills.

use std::path::PathBuf;

use super::names::{DISABLED_SKILLS_SETTING, LIBRARIES, SKILLS_SETTING};
use super::settings::Settings;
use super::trust::UNTRUSTED;
use crate::agents::conversation::{
    Aside, Effect, Flaw, FlawKind, Reason, Remark, Start, Text, Turn,
};
use crate::agents::shared::frontmatter::Fences;
use crate::agents::shared::library::keys::{self, DESCRIPTION, NAME};
use crate::agents::shared::library::walk::{self, Reach};
use crate::agents::shared::library::{self, Card, Entry, Winner};
use crate::agents::version::Version;
use crate::scan::{File, Garbling, paths};
use crate::syntax::{Span, text, yaml};

/// [skill-depth]
const REACH: Reach = Reach {
    depth: 1,
    enters_hidden: false,
    ..walk::WIDEST
};
/// They come first, and so does a skill that takes one of their names [skill-collisions].
const BUILT_IN: [&str; 2] = ["skill-creator", "antigravity-support"];

pub(super) fn list(start: Start, settings: &Settings, turn: &mut Turn) {
    let mut entries = Vec::new();
    if let Some(user) = &settings.folder {
        for library in [
            user.join("skills"),
            paths::join(paths::parent(user), library::AGENTS_SKILLS),
        ] {
            entries.extend(skills_in(start, library, turn));
        }
    }
    for library in LIBRARIES {
        for entry in skills_in(start, paths::join(start.folder, library.path), turn) {
            if settings.is_trusted {
                entries.push(entry);
            } else {
                entry.refuse(UNTRUSTED, turn);
            }
        }
    }
    let mut listed = Vec::new();
    for entry in library::one_for_each(
        start.view,
        entries,
        library::exact_name,
        Winner::LastLibrary,
        turn,
    ) {
        let name = entry.name.as_str().to_lowercase();
        if !settings.has_skills {
            entry.switch_off(SKILLS_SETTING, turn);
        } else if settings
            .disabled_skills
            .iter()
            .any(|disabled| disabled.to_lowercase() == name)
        {
            entry.switch_off(DISABLED_SKILLS_SETTING, turn);
        } else {
            listed.push(entry);
        }
    }
    listed.sort_by_key(|entry| {
        BUILT_IN
            .iter()
            .position(|name| *name == entry.name.as_str())
            .unwrap_or(BUILT_IN.len())
    });
    library::list_with_locations(&listed, turn);
}

/// In reverse byte order, from which a real run departs now and then.
fn skills_in(start: Start, library: PathBuf, turn: &mut Turn) -> Vec<Entry> {
    let mut entries = library::skills_in(start, &library, REACH, read, turn);
    entries.retain(|entry| entry.name_by_path() != "node_modules");
    entries.reverse();
    entries.sort_by_key(|entry| paths::parent(&entry.path) != library);
    entries
}

/// Both fences are lines of their own, which may end in blanks [skill-header].
fn fences(source: &str) -> Option<Fences> {
    fn is_fence(line: &str) -> bool {
        line.trim_end_matches([' ', '\t']) == "---"
    }
    let mut lines = text::lines(source, text::after_bom(source)..source.len());
    lines.next().filter(|(_, line)| is_fence(line))?;
    let (start, _) = lines.next()?;
    let (end, closing) = lines.find(|(_, line)| is_fence(line))?;
    let yaml = source[start..end - 1]
        .strip_suffix('\r')
        .unwrap_or(&source[start..end - 1]);
    Some(Fences {
        yaml: start..start + yaml.len(),
        body_start: end + closing.len(),
    })
}

fn read(file: &File, version: Version) -> Result<Card, Reason> {
    if let Some(Garbling::Utf16(encoding)) = file.garbling() {
        return read_wide(file, encoding, version);
    }
    let source = &file.text;
    let Fences { yaml, body_start } =
        fences(source).ok_or_else(|| library::lacking_frontmatter(file))?;
    let parsed = yaml::parse(source, yaml.clone(), keys::JS_YAML);
    let root = parsed.as_ref().ok();
    let mut card = Card {
        body: text::trimmed(source, body_start..source.len()),
        aside: root
            .and_then(keys::ignored_switch)
            .or(Some(Aside::OrderVaries)),
        ..Card::default()
    };
    let name;
    if let [Some(given), Some(description)] =
        [NAME, DESCRIPTION].map(|key| keys::string(root?.get(key)?))
    {
        card.remark = library::comment_cut(source, &description);
        (name, card.description) = (given, description);
    } else {
        let salvage = Salvage::of(source, yaml.clone());
        card.remark = salvage
            .inner_key
            .and_then(|key| inner_key_remark(source, yaml.clone(), key, parsed.as_ref().err()?));
        name = salvage
            .name
            .ok_or_else(|| library::missing_key(file, &yaml, NAME))?;
        card.description = salvage
            .description
            .ok_or_else(|| library::missing_key(file, &yaml, DESCRIPTION))?;
    }
    let safe = name
        .as_str()
        .replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-");
    card.name = Some(Text::new(safe, name.span));
    Ok(card)
}

/// Offsets in the decoded text mean nothing in the file, so none are kept.
fn read_wide(
    file: &File,
    encoding: &'static encoding_rs::Encoding,
    version: Version,
) -> Result<Card, Reason> {
    let (decoded, _) = encoding.decode_with_bom_removal(file.bytes());
    let narrow = File::new(&file.real, decoded.replace('\0', "").into_bytes())
        .map_err(Reason::Unreadable)?;
    let card = read(&narrow, version).map_err(|_| library::lacking_frontmatter(file))?;
    Ok(Card {
        name: card.name.map(|name| Text::unwritten(name.as_str())),
        description: Text::unwritten(card.description.as_str()),
        body: file.whole(),
        aside: Some(Aside::ReadsUtf16),
        ..Card::default()
    })
}

fn inner_key_remark(source: &str, yaml: Span, key: Span, error: &yaml::Error) -> Option<Remark> {
    let edits = library::invalid_yaml(source, yaml, error).edits;
    let flaw = Flaw::new(key, FlawKind::InnerKeyWins).mended_by(edits);
    (!error.is_past_limit()).then(|| flaw.with_effect(Effect::Misread))
}

/// What is read line by line when the YAML gives no two strings [skill-fallback-parser].
#[derive(Default)]
struct Salvage {
    name: Option<Text>,
    description: Option<Text>,
    /// An indented key that has replaced the real one.
    inner_key: Option<Span>,
}

impl Salvage {
    fn of(source: &str, yaml: Span) -> Self {
        let mut salvage = Self::default();
        let mut lines = text::lines(source, yaml).map(|(_, line)| line).peekable();
        while let Some(line) = lines.next() {
            let had_value;
            if let Some(value) = value_of(line, NAME) {
                had_value = salvage
                    .name
                    .replace(Text::new(
                        text::unquoted(value),
                        text::span_of(source, value),
                    ))
                    .is_some();
            } else if let Some(value) = value_of(line, DESCRIPTION) {
                let mut span = text::span_of(source, value);
                let opens_block = matches!(value, "|" | "|-" | "|+" | ">" | ">-" | ">+");
                let mut parts =
                    Vec::from_iter(Some(value).filter(|_| !opens_block && !value.is_empty()));
                while let Some(next) = lines.next_if(|next| goes_on(next, indent(line))) {
                    parts.push(text::trim(next));
                    span.end = text::span_of(source, next).end;
                }
                had_value = salvage
                    .description
                    .replace(Text::new(text::unquoted(&parts.join(" ")), span))
                    .is_some();
            } else {
                continue;
            }
            if had_value && indent(line) > 0 {
                salvage.inner_key = Some(text::span_of(source, line.trim()));
            }
        }
        salvage
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (written, value) = line.split_once(':')?;
    written
        .trim_matches([' ', '\t'])
        .eq_ignore_ascii_case(key)
        .then(|| text::trim(value))
}

fn goes_on(line: &str, margin: usize) -> bool {
    let content = &line[indent(line)..];
    let key = content
        .split_once(':')
        .map_or("", |(key, _)| key.trim_end_matches([' ', '\t']));
    let is_key = !key.is_empty()
        && key
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let is_known = [NAME, DESCRIPTION]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(key));
    !(content.is_empty()
        || content.starts_with('#')
        || is_known
        || (is_key && indent(line) <= margin))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_salvaged_description_goes_on_up_to_the_next_key() {
        let source = "description: a: b\n  when: c\nd\nmodel: e";
        let description = Salvage::of(source, 0..source.len()).description.unwrap();
        assert_eq!(description.as_str(), "a: b when: c d");
    }
}
