//! The lines of the listing, and their budget.

use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::card;
use super::settings::{ListingSettings, Override};
use crate::agents::conversation::{Cut, Limit, Line, Piece, Scope, Text};
use crate::agents::shared::library::Entry;

const HEADING: &str = "The following skills are available for use with the Skill tool:\n\n";
const SEPARATOR: &str = " - ";
/// Each with the width of its description. They are served before all others [skill-budget-at-limit]. The last two
/// come last for theirs, and so take only their names from anyone else.
const BUILT_IN: [(&str, usize); 13] = [
    (ALWAYS_BUILT_IN, 255),
    ("dataviz", 1436),
    ("update-config", 690),
    ("keybindings-help", 228),
    ("code-review", 1060),
    ("simplify", 176),
    ("fewer-permission-prompts", 163),
    ("loop", 336),
    ("claude-api", 1170),
    ("workflow-authoring", 230),
    ("run", 361),
    ("init", 0),
    ("security-review", 0),
];
/// No setting removes it [skill-budget-env].
const ALWAYS_BUILT_IN: &str = "plugin-authoring";

#[derive(Clone)]
pub(super) struct Skill {
    pub entry: Entry,
    alias: Option<Text>,
    pub scope: Option<Scope>,
    pub nesting: Option<Nesting>,
}

/// For a skill from below the start folder.
#[derive(Clone)]
pub(super) struct Nesting {
    pub way: String,
    /// Its name was taken, and now begins with `way`.
    pub is_qualified: bool,
}

/// A line, and what was cut from it.
struct Described {
    line: Line,
    cut: Option<Cut>,
}

/// A `name` follows in brackets unless it is taken, even by a hidden skill [skill-cut-and-escapes].
pub(super) fn with_aliases(entries: Vec<Entry>) -> Vec<Skill> {
    let mut taken: FxHashSet<String> = entries
        .iter()
        .map(|entry| entry.name.as_str().to_owned())
        .collect();
    let mut skills = Vec::new();
    for entry in entries {
        let mut alias = card::alias(&entry);
        if let Some(name) = alias.as_ref().map(Text::as_str)
            && (BUILT_IN.iter().any(|(built_in, _)| *built_in == name)
                || !taken.insert(name.to_owned()))
        {
            alias = None;
        }
        skills.push(Skill {
            entry,
            alias,
            scope: None,
            nesting: None,
        });
    }
    skills
}

/// What a read adds. Its budget is not recorded.
pub(super) fn in_full(settings: &ListingSettings, skills: &[Skill]) -> Vec<Piece> {
    framed(
        skills
            .iter()
            .map(|skill| skill.piece(skill.described(settings)))
            .collect(),
    )
}

/// It names the skills of each folder that a read has just come upon, the deepest first [skill-nested-notice].
pub(super) fn notice(ways: &[String], added: &[Skill]) -> String {
    let mut notice = String::new();
    for way in ways.iter().rev() {
        let own = added.iter().filter(|skill| {
            skill
                .nesting
                .as_ref()
                .is_some_and(|nesting| nesting.way == *way)
        });
        let names: String = own
            .flat_map(|skill| ["- ", skill.entry.name.as_str(), "\n"])
            .collect();
        if !names.is_empty() {
            notice += &format!(
                "New skills discovered in {way}/.claude/skills, now available via the Skill tool:\n{names}\n"
            );
        }
    }
    notice
}

/// Over the budget every skill keeps its name. Descriptions are then given back whole and in order, skipping any
/// that does not fit [skill-budget].
pub(super) fn within_budget(settings: &ListingSettings, skills: &[&Skill]) -> Vec<Piece> {
    let budget = settings.budget();
    let names: usize = skills.iter().map(|skill| skill.bare_width() + 1).sum();
    let room = budget.size.saturating_add(1);
    let mut left = room.saturating_sub(names + built_in_width(settings, skills));
    let mut pieces = Vec::new();
    for skill in skills {
        let mut described = skill.described(settings);
        match left.checked_sub(
            described
                .line
                .text()
                .width()
                .saturating_sub(skill.bare_width()),
        ) {
            Some(rest) => left = rest,
            None => {
                let cut = Some(Cut::new(
                    skill.entry.card.description.span.start,
                    Limit::Listing(budget),
                ));
                described = Described {
                    line: skill.bare(),
                    cut,
                };
            }
        }
        pieces.push(skill.piece(described));
    }
    framed(pieces)
}

/// With a line break for each.
fn built_in_width(settings: &ListingSettings, skills: &[&Skill]) -> usize {
    let mut width = 0;
    for (name, description) in BUILT_IN {
        let is_replaced = skills.iter().any(|skill| skill.entry.name.as_str() == name);
        if !is_replaced && (name == ALWAYS_BUILT_IN || !settings.lacks_built_in) {
            let described = if description > 0 {
                ": ".len() + description.min(settings.longest_description())
            } else {
                0
            };
            width += "- \n".len() + name.len() + described;
        }
    }
    width
}

fn framed(mut pieces: Vec<Piece>) -> Vec<Piece> {
    Piece::frame_all(&mut pieces, HEADING, "\n");
    pieces
}

impl Skill {
    fn bare(&self) -> Line {
        Line::default().with("- ", &self.entry.name)
    }

    fn bare_width(&self) -> usize {
        "- ".len() + self.entry.name.as_str().width()
    }

    fn described(&self, settings: &ListingSettings) -> Described {
        let (entry, mut line) = (&self.entry, self.bare());
        if settings.override_of(entry.name.as_str()) == Override::NameOnly {
            return Described { line, cut: None };
        }
        let mut lead = ": ";
        if let Some(alias) = &self.alias {
            (line, lead) = (line.with(" (", alias), "): ");
        }
        let mut texts = vec![entry.card.description.clone()];
        texts.extend(card::when_to_use(entry));
        let characters = settings.longest_description();
        let is_cut = cut_together(&mut texts, characters);
        for text in &texts {
            (line, lead) = (line.with_filtered(lead, text, escaped), SEPARATOR);
        }
        if let Some(nesting) = &self.nesting {
            line = line.with(" ", &Text::unwritten(&nesting.note(entry.name_by_path())));
        }
        let last = texts.last().filter(|_| is_cut);
        let cut = last.map(|last| {
            Cut::new(
                last.cut_offset(&entry.file.text),
                Limit::Description { characters },
            )
        });
        Described { line, cut }
    }

    fn piece(&self, Described { line, cut }: Described) -> Piece {
        Piece {
            scope: self.scope.clone(),
            cut: cut.map(Box::new),
            ..self.entry.listed_as(line.ending("\n"))
        }
    }
}

impl Nesting {
    fn note(&self, name: &str) -> String {
        let way = &self.way;
        if self.is_qualified {
            format!(
                "(scoped to {way}/ — use this instead of the unscoped \"{name}\" skill when the files being changed are under {way}/)"
            )
        } else {
            format!("(from {way}/.claude/skills — applies when working on files under {way}/)")
        }
    }
}

/// [skill-description]
fn escaped(text: &str) -> String {
    let lines: Vec<&str> = text
        .split(['\r', '\n'])
        .filter(|line| !line.is_empty())
        .collect();
    lines.join(" ").replace('<', "&lt;").replace('>', "&gt;")
}

/// Cuts `texts` where, joined and escaped, they pass `most` UTF-16 units [skill-cut-and-escapes]. Returns whether
/// they do.
fn cut_together(texts: &mut Vec<Text>, most: usize) -> bool {
    let mut units = 0;
    let mut end = None;
    for (index, text) in texts.iter().enumerate() {
        units += if index > 0 { SEPARATOR.len() } else { 0 };
        let mut after_break = false;
        for (at, character) in text.as_str().char_indices() {
            let is_break = matches!(character, '\r' | '\n');
            units += match character {
                '<' | '>' => "&lt;".len(),
                _ if is_break && after_break => 0,
                _ => character.len_utf16(),
            };
            after_break = is_break;
            // The last unit is kept for the mark.
            if units >= most {
                end.get_or_insert((index, at));
            }
        }
    }
    let Some((index, at)) = end.filter(|_| units > most) else {
        return false;
    };
    texts.truncate(index + 1);
    texts[index] = texts[index].cut(at, "…");
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(texts: &[&str], most: usize) -> Vec<String> {
        let mut texts: Vec<Text> = texts.iter().map(|text| Text::unwritten(text)).collect();
        cut_together(&mut texts, most);
        texts.iter().map(|text| text.as_str().to_owned()).collect()
    }

    #[test]
    fn text_that_just_fits_is_whole() {
        assert_eq!(kept(&["ab", "cd"], 7), ["ab", "cd"]);
        assert_eq!(kept(&["ab", "cde"], 7), ["ab", "c"]);
    }

    #[test]
    fn an_escape_counts_at_its_full_length() {
        assert_eq!(kept(&["<abc"], 6), ["<a"]);
    }

    #[test]
    fn the_built_in_skills_take_what_was_recorded() {
        assert_eq!(built_in_width(&ListingSettings::default(), &[]) - 1, 6314);
    }
}
