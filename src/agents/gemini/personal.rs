//! What the user's `.gemini` adds to the global files: a project's private memory, and extensions.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::names::GEMINI_MD;
use super::settings::Settings;
use crate::agents::conversation::Start;
use crate::scan::{View, paths};
use crate::syntax::json;

/// The agent goes on without such a file if it is missing or broken.
fn read_json(view: &View, path: &Path) -> Value {
    let value = view
        .read(path)
        .ok()
        .and_then(|file| serde_json::from_str(&file.text).ok());
    value.unwrap_or_default()
}

/// `MEMORY.md`, else the usual names, in the folder that `projects.json` gives the start folder [private-memory].
pub(super) fn memory(start: Start, settings: &Settings, user: &Path) -> Vec<PathBuf> {
    let registry = read_json(start.view, &user.join("projects.json"));
    let key = start.folder.to_string_lossy();
    let key = if cfg!(windows) {
        key.to_lowercase()
    } else {
        key.into_owned()
    };
    let Some(id) = registry["projects"][key].as_str() else {
        return Vec::new();
    };
    let folder = paths::join(user, format!("tmp/{id}/memory"));
    let index = folder.join("MEMORY.md");
    if start.view.exists(&index) {
        vec![index]
    } else {
        settings.files_in(&folder)
    }
}

/// The context files of the extensions that are on in the start folder [extensions].
pub(super) fn extensions(start: Start, user: &Path) -> Vec<PathBuf> {
    let (view, all) = (start.view, user.join("extensions"));
    let Ok(listing) = view.list(&all) else {
        return Vec::new();
    };
    let switches = read_json(view, &all.join("extension-enablement.json"));
    let here = format!("/{}/", paths::with_slashes(start.folder).trim_matches('/'));
    let mut files = Vec::new();
    for (entry, _) in listing.iter() {
        let folder = source_folder(view, all.join(entry));
        let manifest = read_json(view, &folder.join("gemini-extension.json"));
        let Some(name) = manifest["name"]
            .as_str()
            .filter(|_| manifest["version"].is_string())
        else {
            continue;
        };
        if is_on(
            &json::strings(&switches[name]["overrides"]).unwrap_or_default(),
            &here,
        ) {
            let names = json::one_or_more_strings(&manifest["contextFileName"]);
            for name in names.unwrap_or_else(|| vec![GEMINI_MD.to_owned()]) {
                files.push(paths::join(&folder, name));
            }
        }
    }
    files
}

/// An extension that was installed as a link lies elsewhere.
fn source_folder(view: &View, installed: PathBuf) -> PathBuf {
    let install = read_json(view, &installed.join(".gemini-extension-install.json"));
    let source = install["source"]
        .as_str()
        .filter(|_| install["type"] == "link");
    source.map_or(installed, PathBuf::from)
}

/// The last rule that covers `here` decides. A final `*` takes in subfolders, and a leading `!` means off.
fn is_on(rules: &[String], here: &str) -> bool {
    for rule in rules.iter().rev() {
        let folder = rule.trim_start_matches('!');
        if folder
            .strip_suffix('*')
            .map_or(here == folder, |above| here.starts_with(above))
        {
            return !rule.starts_with('!');
        }
    }
    true
}
