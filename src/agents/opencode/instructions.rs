//! The `instructions` lists of OpenCode's config files, and the files that they name.

mod globbing;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use self::globbing::Globber;
use super::names::{CONFIG_VARIABLE, CONFIGS, GLOBAL_CONFIGS, INSTRUCTIONS};
use crate::agents::conversation::{Flaw, FlawKind, Settings, Turn};
use crate::agents::shared::settings::{self, OnFlaw, Reader};
use crate::scan::{View, paths};
use crate::syntax::braces::{self, Nesting};
use crate::syntax::glob::{Dialect, Glob};
use crate::syntax::matcher::MAX_EXPANSION;
use crate::syntax::{json, text};

/// These are replaced in the text before it is parsed [config-references].
const VARIABLE: &str = "{env:";
const REFERENCES: [&str; 2] = [VARIABLE, "{file:"];

/// What the config files say.
pub(super) struct Configs {
    /// In the order in which they are merged.
    pub values: Vec<Arc<Value>>,
    lists: Vec<List>,
}

struct List {
    /// The place of its config among the turn's settings.
    settings: usize,
    entries: Vec<Entry>,
}

struct Entry {
    written: String,
    /// With its variables replaced.
    pattern: String,
    /// The folder of an entry that is not relative.
    folder: Option<PathBuf>,
    /// One for each choice in braces.
    globs: Vec<Glob>,
}

pub(super) fn files(
    view: &View,
    configs: &Configs,
    global: Option<&Path>,
    walk: &[&Path],
    turn: &mut Turn,
) -> Vec<PathBuf> {
    let bases = if walk.is_empty() {
        Vec::from_iter(global)
    } else {
        walk.to_vec()
    };
    let entries = configs.lists.iter().flat_map(|list| &list.entries);
    let mut globber = Globber::new(view, entries.flat_map(|entry| &entry.globs));
    let mut found = Vec::new();
    for list in &configs.lists {
        let settings = &mut turn.settings[list.settings];
        let mut from = 0;
        for entry in list.entries.iter().filter(|entry| !entry.is_url()) {
            let matches = entry.files(&mut globber, &bases);
            if matches.is_empty() && !entry.may_be_absent(view, settings) {
                let span = json::locate_from(&settings.file.text, from, &entry.written);
                from = from.max(span.start);
                settings
                    .dead_entries
                    .push(Flaw::new(span, FlawKind::NoFileMatches));
            }
            found.extend(matches);
        }
    }
    found
}

/// `walk` runs from the start folder upward; it is empty if the project's config is switched off.
pub(super) fn configs(
    view: &View,
    global: Option<&Path>,
    walk: &[&Path],
    turn: &mut Turn,
) -> Configs {
    let mut values = Vec::new();
    // Of the global files, the last list replaces the others [global-configs-replace].
    let mut of_user = None;
    for path in global
        .iter()
        .flat_map(|global| GLOBAL_CONFIGS.map(|name| global.join(name)))
    {
        of_user = List::read(view, &path, &mut values, turn).or(of_user);
    }
    let mut folders: Vec<PathBuf> = walk
        .iter()
        .rev()
        .map(|folder| folder.to_path_buf())
        .collect();
    folders.extend(walk.iter().map(|folder| folder.join(".opencode")));
    folders.extend(view.place().in_home(".opencode"));
    folders.extend(view.place().folder_from(CONFIG_VARIABLE));

    let mut lists = Vec::from_iter(of_user);
    for folder in folders {
        for name in CONFIGS {
            lists.extend(List::read(view, &folder.join(name), &mut values, turn));
        }
    }
    Configs { values, lists }
}

impl List {
    /// `values` gains the whole file.
    fn read(
        view: &View,
        path: &Path,
        values: &mut Vec<Arc<Value>>,
        turn: &mut Turn,
    ) -> Option<Self> {
        let settings = turn.settings.len();
        let reader = settings::open(view, turn, path, OnFlaw::Stops)?;
        // An empty file is fine, and a blank one is not [config-empty].
        if reader.settings.file.text.is_empty() {
            return None;
        }
        let source = without_bare_references(&reader.settings.file.text);
        let mut reader = reader.json_of(&source, json::Dialect::CommentsAndTrailingCommas);
        values.push(reader.value.clone());
        let mut entries = Vec::new();
        for written in reader.strings(INSTRUCTIONS)? {
            let pattern = expanded(view, &reader, &written);
            entries.push(Entry::new(view, written, pattern));
        }
        Some(Self { settings, entries })
    }
}

impl Entry {
    fn new(view: &View, written: String, pattern: String) -> Self {
        let (folder, globs) = if pattern.starts_with("~/") || Path::new(&pattern).is_absolute() {
            // Only the last name may hold wildcards [instructions-outside].
            let path = view.place().locate(&view.place().start, &pattern);
            (
                Some(paths::parent(&path).to_owned()),
                globs(paths::name(&path)),
            )
        } else {
            (None, globs(&pattern))
        };
        Self {
            written,
            pattern,
            folder,
            globs,
        }
    }

    /// A relative entry is tried in every folder of the walk; the config's own folder plays no part [instructions-base-folder].
    fn files(&self, globber: &mut Globber, walk: &[&Path]) -> Vec<PathBuf> {
        let bases = match &self.folder {
            Some(folder) => &[folder.as_path()],
            None => walk,
        };
        let mut all = Vec::new();
        for base in bases {
            let mut found = Vec::new();
            for glob in &self.globs {
                found.extend(globber.files(base, glob));
            }
            found.sort();
            all.extend(found);
        }
        all
    }

    fn is_url(&self) -> bool {
        self.pattern.starts_with("http://") || self.pattern.starts_with("https://")
    }

    /// A personal file may well be absent, and a global list serves other projects too.
    fn may_be_absent(&self, view: &View, settings: &Settings) -> bool {
        let place = view.place();
        let example = place.locate(&place.start, &self.pattern.replace('*', "x"));
        place.is_global(&settings.path)
            || REFERENCES
                .iter()
                .any(|opening| self.written.contains(opening))
            || view.is_personal(&example)
            || view.is_absent(&example)
            || (self.pattern.contains('*') && view.lacks_files_in(&place.start))
    }
}

/// A reference may stand for a whole value, without quotes. Each such becomes a number of the same length.
fn without_bare_references(source: &str) -> String {
    let mut masked = source.to_owned();
    for (before, part) in source.split('{').zip(source.split('{').skip(1)) {
        let is_reference = REFERENCES
            .iter()
            .any(|opening| part.starts_with(&opening[1..]));
        if is_reference
            && before.trim_end().ends_with("\":")
            && let Some(length) = part.find('}')
        {
            let start = text::span_of(source, part).start - 1;
            masked.replace_range(
                start..start + length + 2,
                &format!("0{}", " ".repeat(length + 1)),
            );
        }
    }
    masked
}

fn expanded(view: &View, reader: &Reader, entry: &str) -> String {
    let mut parts = entry.split(VARIABLE);
    let mut done = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((name, rest)) = part.split_once('}')
            && let Some(value) = reader.variable(view, name)
        {
            done.extend([value, rest]);
        } else {
            done.extend([VARIABLE, part]);
        }
    }
    done
}

fn globs(pattern: &str) -> Vec<Glob> {
    let choices =
        braces::expand(pattern, Nesting::PairedVerbatim, MAX_EXPANSION).unwrap_or_default();
    choices
        .iter()
        .filter_map(|choice| Glob::new(choice, Dialect::Standard))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_reference_without_quotes_is_masked() {
        let masked = without_bare_references(r#"{"a": {env:X}, "b": "{env:Y}"}"#);
        assert_eq!(masked, r#"{"a": 0      , "b": "{env:Y}"}"#);
    }
}
