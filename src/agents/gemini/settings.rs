//! Gemini CLI's layers of settings.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::names::{
    ASKS_FOR_TRUST, DISABLED_SKILLS, FILE_NAME, FILE_NAME_SETTING, GEMINI_MD, HAS_SKILLS,
    IMPORT_FORMAT, INCLUDED_FOLDERS, MORE_IGNORE_FILES, RESPECTS_GEMINIIGNORE, RESPECTS_GITIGNORE,
    RETIRED_FILE_NAME, ROOT_MARKERS, SETTINGS, SYSTEM_SETTINGS, user_folder,
};
use super::trust;
use crate::agents::conversation::{Flaw, FlawKind, Start, Turn, Wanted};
use crate::agents::shared::settings::{self, OnFlaw, Reader};
use crate::scan::{View, paths};
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

pub(super) struct Settings {
    /// The user's `.gemini`.
    pub folder: Option<PathBuf>,
    /// `GEMINI.md` cannot be removed [file-name-adds].
    pub names: Vec<String>,
    markers: Vec<String>,
    /// The start folder, then `includeDirectories`.
    pub workspaces: Vec<PathBuf>,
    pub imports_flat: bool,
    pub respects_gitignore: bool,
    pub respects_geminiignore: bool,
    pub more_ignore_files: Vec<String>,
    pub is_trusted: bool,
    pub has_skills: bool,
    pub disabled_skills: Vec<String>,
}

/// Later layers win.
struct Layers(Vec<Value>);

impl Layers {
    fn last<T>(&self, pointer: &str, convert: fn(&Value) -> Option<T>) -> Option<T> {
        self.0
            .iter()
            .rev()
            .find_map(|layer| convert(layer.pointer(pointer)?))
    }

    fn joined(&self, pointer: &str) -> Vec<String> {
        let lists = self
            .0
            .iter()
            .filter_map(|layer| json::strings(layer.pointer(pointer)?));
        lists.flatten().collect()
    }
}

impl Settings {
    pub(super) fn read(start: Start, turn: &mut Turn) -> Self {
        let (view, place) = (start.view, start.view.place());
        let folder = user_folder(place);
        // The agent skips system files that others than root can write, which is not checked here.
        let system = place
            .folder_from("GEMINI_CLI_SYSTEM_SETTINGS_PATH")
            .unwrap_or_else(|| SYSTEM_SETTINGS.into());
        let defaults = place.folder_from("GEMINI_CLI_SYSTEM_DEFAULTS_PATH");
        let defaults = defaults.unwrap_or_else(|| system.with_file_name("system-defaults.json"));
        let mut layers = Layers(vec![layer(view, &defaults, turn)]);
        layers.0.extend(
            folder
                .as_ref()
                .map(|folder| layer(view, &folder.join(SETTINGS), turn)),
        );
        layers.0.push(layer(view, &system, turn));

        let asks_for_trust = layers.last(ASKS_FOR_TRUST, Value::as_bool).unwrap_or(true);
        let is_trusted = trust::is_trusted(start, asks_for_trust, turn);
        if is_trusted {
            let of_project = layer(view, &start.folder.join(".gemini").join(SETTINGS), turn);
            layers.0.insert(layers.0.len() - 1, of_project);
        }

        let mut workspaces = vec![start.folder.to_owned()];
        for included in layers.joined(INCLUDED_FOLDERS) {
            workspaces.push(view.real(&place.locate(start.folder, &included)));
        }
        Self {
            folder,
            names: usable_names(&layers.last(FILE_NAME, json::strings).unwrap_or_default()),
            markers: layers
                .last(ROOT_MARKERS, json::strings)
                .unwrap_or_else(|| vec![".git".to_owned()]),
            workspaces,
            imports_flat: layers
                .last(IMPORT_FORMAT, |format| Some(format.as_str()? == "flat"))
                .unwrap_or(false),
            respects_gitignore: layers
                .last(RESPECTS_GITIGNORE, Value::as_bool)
                .unwrap_or(true),
            respects_geminiignore: layers
                .last(RESPECTS_GEMINIIGNORE, Value::as_bool)
                .unwrap_or(true),
            more_ignore_files: layers.joined(MORE_IGNORE_FILES),
            is_trusted,
            has_skills: layers.last(HAS_SKILLS, Value::as_bool).unwrap_or(true),
            disabled_skills: layers.joined(DISABLED_SKILLS),
        }
    }

    pub(super) fn boundary<'a>(&self, view: &View, folder: &'a Path) -> &'a Path {
        view.nearest_with(folder, &self.markers).unwrap_or(folder)
    }

    pub(super) fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.names
            .iter()
            .map(|name| paths::join(folder, name))
            .collect()
    }
}

/// An absolute path is joined to each folder like any name, and so finds nothing.
fn usable_names(written: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for name in written.iter().map(|name| name.trim()).chain([GEMINI_MD]) {
        // It is appended to each folder, so a drive makes it name nothing.
        let is_on_drive = cfg!(windows) && std::path::Path::new(name).is_absolute();
        let name = if is_on_drive {
            String::new()
        } else {
            name.trim_start_matches('/').to_owned()
        };
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// One settings file, with the variables in its names and folders expanded.
fn layer(view: &View, path: &Path, turn: &mut Turn) -> Value {
    let Some(reader) = settings::open(view, turn, path, OnFlaw::Stops) else {
        return Value::Null;
    };
    let mut reader = reader.json(Dialect::Comments);
    if reader.settings.file.text.starts_with(text::BOM) {
        let span = 0..text::BOM.len_utf8();
        reader.fail(
            Flaw::new(span.clone(), FlawKind::ByteOrderMark).mended_by([(span, String::new())]),
        );
    }
    // Other wrong types only draw a warning, as does a name that JavaScript takes for false.
    let name = reader.value.pointer(FILE_NAME);
    if name.is_some_and(|name| !name.is_null() && *name != false && *name != 0) {
        let names = reader.get(
            FILE_NAME,
            Wanted::OneOrMoreStrings,
            json::one_or_more_strings,
        );
        note_absolute_names(view, &mut reader, &names.unwrap_or_default());
    } else if let Some(flaw) = dead_key(&reader) {
        reader.note_ignored(flaw);
    }

    let mut value = Value::clone(&reader.value);
    for pointer in [FILE_NAME, INCLUDED_FOLDERS, ROOT_MARKERS] {
        if let Some(written) = value.pointer_mut(pointer)
            && let Some(strings) = json::one_or_more_strings(written)
        {
            *written = strings
                .iter()
                .map(|string| expanded(string, |name| reader.variable(view, name)))
                .collect();
        }
    }
    value
}

fn note_absolute_names(view: &View, reader: &mut Reader, names: &[String]) {
    let workspace = paths::parent(paths::parent(&reader.settings.path)).to_owned();
    for name in names.iter().filter(|name| Path::new(name).has_root()) {
        let path = paths::join(&workspace, name);
        // `/docs/a.md` does find that file of the project.
        if view.exists(&paths::join(
            &view.place().start,
            name.trim_start_matches('/'),
        )) {
            continue;
        }
        let span = json::locate(&reader.settings.file.text, name);
        let relative =
            paths::below(&path, &workspace).map(|way| (span.clone(), Value::from(way).to_string()));
        let flaw = Flaw::new(
            span,
            FlawKind::AbsoluteName {
                key: FILE_NAME_SETTING,
            },
        );
        reader.settings.dead_entries.push(flaw.mended_by(relative));
    }
}

/// Where `context.fileName` is absent: a key that was meant for it.
fn dead_key(reader: &Reader) -> Option<Flaw> {
    const RIGHT: &str = "fileName";
    let source = &reader.settings.file.text;
    // The key of older versions does nothing [file-name-legacy-key].
    if reader
        .value
        .pointer(RETIRED_FILE_NAME)
        .is_some_and(|name| name != GEMINI_MD)
    {
        let (key, instead) = (&RETIRED_FILE_NAME[1..], FILE_NAME_SETTING);
        return Some(Flaw::new(
            json::locate(source, key),
            FlawKind::RetiredSetting { key, instead },
        ));
    }
    let (written, _) = reader.value["context"]
        .as_object()?
        .iter()
        .find(|(key, names)| {
            let letters = key.replace(['_', '-'], "");
            *key != RIGHT
                && *names != GEMINI_MD
                && letters.trim_end_matches('s').eq_ignore_ascii_case(RIGHT)
        })?;
    let span = json::locate(source, written);
    let flaw = Flaw::new(span.clone(), FlawKind::MisspeltSetting { right: RIGHT });
    Some(flaw.mended_by([(span, format!("\"{RIGHT}\""))]))
}

/// `$NAME`, `${NAME}` and `${NAME:-default}`. One without a value stays as it is [settings-variables].
fn expanded<'v>(written: &str, variable: impl Fn(&str) -> Option<&'v str>) -> String {
    let mut parts = written.split('$');
    let mut done = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name_end = part
            .find(|end: char| !end.is_ascii_alphanumeric() && end != '_')
            .unwrap_or(part.len());
        let braced = part
            .strip_prefix('{')
            .and_then(|braced| braced.split_once('}'));
        let (inner, rest) = braced.unwrap_or(part.split_at(name_end));
        let value = match inner.split_once(":-") {
            Some((name, default)) => variable(name).or(Some(default)),
            None => variable(inner),
        };
        match value {
            Some(value) => done.extend([value, rest]),
            None => done.extend(["$", part]),
        }
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_are_replaced_in_each_spelling() {
        let done = expanded("$A/${A}x/${B:-b}/$B", |name| (name == "A").then_some("a"));
        assert_eq!(done, "a/ax/b/$B");
    }
}
