//! What the user's `.gemini` adds to the global files: a project's private memory, and extensions.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::GEMINI_MD;
use super::settings::Settings;
use crate::scan::{View, paths};
use crate::syntax::json;

fn read_json(view: &View, path: &Path) -> Value {
    view.read(path)
        .ok()
        .and_then(|file| serde_json::from_str(&file.text).ok())
        .unwrap_or_default()
}

/// `MEMORY.md`, else the usual names, in the folder that `projects.json` gives the start folder [private-memory].
pub fn memory(view: &View, settings: &Settings, user: &Path) -> Vec<PathBuf> {
    let registry = read_json(view, &user.join("projects.json"));
    let start = view.place().start.to_string_lossy();
    let key = if cfg!(windows) {
        start.to_lowercase()
    } else {
        start.into_owned()
    };
    let Some(id) = registry["projects"][key].as_str() else {
        return Vec::new();
    };
    let folder = paths::join(user, format!("tmp/{id}/memory"));
    let index = folder.join("MEMORY.md");
    if view.exists(&index) {
        vec![index]
    } else {
        settings.files_in(&folder)
    }
}

/// The context files of the extensions that are on in the start folder [extensions].
pub fn extensions(view: &View, user: &Path) -> Vec<PathBuf> {
    let all = user.join("extensions");
    let Ok(listing) = view.list(&all) else {
        return Vec::new();
    };
    let switches = read_json(view, &all.join("extension-enablement.json"));
    let start = format!(
        "/{}/",
        paths::with_slashes(&view.place().start).trim_matches('/')
    );
    let files_of = |folder: PathBuf| {
        let install = read_json(view, &folder.join(".gemini-extension-install.json"));
        let folder = install["source"]
            .as_str()
            .filter(|_| install["type"] == "link")
            .map_or(folder, PathBuf::from);
        let manifest = read_json(view, &folder.join("gemini-extension.json"));
        let name = manifest["name"]
            .as_str()
            .filter(|_| manifest["version"].is_string())?;
        let rules = json::strings(&switches[name]["overrides"]).unwrap_or_default();
        let names = json::one_or_more_strings(&manifest["contextFileName"])
            .unwrap_or_else(|| vec![GEMINI_MD.to_owned()]);
        is_on(&rules, &start).then(|| {
            names
                .iter()
                .map(|name| paths::join(&folder, name))
                .collect::<Vec<_>>()
        })
    };
    listing
        .iter()
        .filter_map(|(name, _)| files_of(all.join(name)))
        .flatten()
        .collect()
}

/// The last rule that covers `start` decides. A final `*` takes in subfolders, and a leading `!` means off.
fn is_on(rules: &[String], start: &str) -> bool {
    let covers = |rule: &&String| {
        let folder = rule.trim_start_matches('!');
        folder
            .strip_suffix('*')
            .map_or(start == folder, |above| start.starts_with(above))
    };
    rules
        .iter()
        .rfind(covers)
        .is_none_or(|rule| !rule.starts_with('!'))
}
