//! The `instructions` lists of OpenCode's config files, and the files that they name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::names::{CONFIG_VARIABLE, CONFIGS, GLOBAL_CONFIGS, INSTRUCTIONS};
use crate::agents::conversation::{Flaw, FlawKind, Settings, Turn};
use crate::agents::shared::settings::{self, OnFlaw, Reader};
use crate::scan::{Kind, Origin, View, paths};
use crate::syntax::braces::{self, Nesting};
use crate::syntax::glob::{Dialect, Glob, Segment};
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
    let mut found = Vec::new();
    for list in &configs.lists {
        let settings = &mut turn.settings[list.settings];
        let mut from = 0;
        for entry in list.entries.iter().filter(|entry| !entry.is_url()) {
            let matches = resolve(view, &entry.pattern, &bases);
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
            entries.push(Entry { written, pattern });
        }
        Some(Self { settings, entries })
    }
}

impl Entry {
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
            || view.origin(&example) == Origin::Absent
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

/// A relative entry is tried in every folder of the walk; the config's own folder plays no part [instructions-base-folder].
fn resolve(view: &View, entry: &str, bases: &[&Path]) -> Vec<PathBuf> {
    if entry.starts_with("~/") || Path::new(entry).is_absolute() {
        // Only the last name may hold wildcards [instructions-outside].
        let path = view.place().locate(&view.place().start, entry);
        return matches(view, paths::parent(&path), paths::name(&path));
    }
    bases
        .iter()
        .flat_map(|base| matches(view, base, entry))
        .collect()
}

fn matches(view: &View, base: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for pattern in
        braces::expand(pattern, Nesting::PairedVerbatim, MAX_EXPANSION).unwrap_or_default()
    {
        if let Some(glob) = Glob::new(&pattern, Dialect::Standard) {
            found.extend(follow(view, base, &glob.segments));
        }
    }
    found.sort();
    found
}

fn follow(view: &View, base: &Path, segments: &[Segment]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut tried = FxHashSet::default();
    // Each path with the number of segments that led to it.
    let mut pending = vec![(base.to_owned(), 0)];
    while let Some((path, at)) = pending.pop() {
        if !tried.insert((path.clone(), at)) {
            continue;
        }
        match segments.get(at) {
            None => found.extend(view.is_file(&path).then_some(path)),
            Some(Segment::Literal(name)) => pending.push((paths::join(&path, name), at + 1)),
            Some(segment) => {
                let goes_deeper = matches!(segment, Segment::AnyDepth);
                let takes_files = !goes_deeper && at + 1 == segments.len();
                for (name, kind) in view.list(&path).unwrap_or_default().iter() {
                    if (kind == Kind::Folder || takes_files)
                        && name != ".git"
                        && segment.matches(name)
                    {
                        pending.push((path.join(name), at + usize::from(!goes_deeper)));
                    }
                }
                pending.extend(goes_deeper.then_some((path, at + 1)));
            }
        }
    }
    found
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
