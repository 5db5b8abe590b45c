//! The opened folder's settings, over those of the profile [settings-layers].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::names::{USE_PARENTS, WORKSPACE_SETTINGS, profile};
use crate::agents::conversation::{Reason, Start, Switch, Turn};
use crate::agents::shared::settings::{self, OnFlaw};
use crate::scan::{File, paths};
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

pub(super) struct Layer {
    pub path: PathBuf,
    pub file: Arc<File>,
    value: Value,
}

/// The last layer wins.
pub(super) struct Settings(Vec<Layer>);

/// What a setting makes of the usual folders, and the paths that it adds, as they are written.
pub(super) struct Locations(Vec<(String, bool)>);

impl Settings {
    /// Most of such a file is about other things, and VS Code reads on past a mistake, so none is reported.
    pub(super) fn read(start: Start, turn: &mut Turn) -> Self {
        let of_user = profile(start.view.place()).map(|folder| folder.join("settings.json"));
        let mut layers = Vec::new();
        for path in of_user
            .into_iter()
            .chain([paths::join(start.folder, WORKSPACE_SETTINGS)])
        {
            let Some(file) = start
                .view
                .read(&path)
                .ok()
                .filter(|file| file.holds("chat."))
            else {
                continue;
            };
            let source = &file.text[text::after_bom(&file.text)..];
            if let Ok(value) = json::parse(source, Dialect::CommentsAndTrailingCommas) {
                settings::open(start.view, turn, &path, OnFlaw::Ignores);
                layers.push(Layer { path, file, value });
            }
        }
        Self(layers)
    }

    pub(super) fn get(&self, key: &str) -> Option<(&Layer, &Value)> {
        self.0
            .iter()
            .rev()
            .find_map(|layer| Some((layer, layer.value.get(key)?)))
    }

    pub(super) fn is_on(&self, key: &str) -> bool {
        self.get(key).is_some_and(|(_, value)| value == true)
    }

    /// For a setting that is on by default.
    pub(super) fn switch(&self, key: &'static str) -> Option<Reason> {
        let is_off = self.get(key).is_some_and(|(_, value)| value == false);
        is_off.then_some(Reason::SwitchedOff(Switch::Setting {
            key,
            value: "false",
        }))
    }

    pub(super) fn locations(&self, key: &str) -> Locations {
        let mut merged: Vec<(String, bool)> = Vec::new();
        for (written, value) in self
            .0
            .iter()
            .filter_map(|layer| layer.value.get(key)?.as_object())
            .flatten()
        {
            let is_on = value == true || value == "true";
            match merged.iter_mut().find(|(known, _)| known == written) {
                Some(known) => known.1 = is_on,
                None => merged.push((written.clone(), is_on)),
            }
        }
        Locations(merged)
    }

    /// The opened folder, and with a setting those above it up to a `.git` folder [parents-need-git-folder].
    pub(super) fn roots<'a>(&self, start: Start<'a>) -> Vec<&'a Path> {
        let mut above = start.folder.ancestors().filter(|_| self.is_on(USE_PARENTS));
        let top = above.position(|folder| start.view.is_folder(&folder.join(".git")));
        start
            .folder
            .ancestors()
            .take(top.unwrap_or(0) + 1)
            .collect()
    }
}

impl Locations {
    /// Those of `usual` that are not switched off, then the project's other paths.
    pub(super) fn of_project(&self, usual: &[&str]) -> Vec<String> {
        let usual = usual.iter().map(|&path| path.to_owned()).collect();
        self.added_to(usual, |written| !written.starts_with('~'))
    }

    /// The same in the home folder.
    pub(super) fn of_user(&self, usual: &[&str]) -> Vec<String> {
        let usual = usual.iter().map(|path| format!("~/{path}")).collect();
        self.added_to(usual, |written| written.starts_with('~'))
    }

    fn added_to(&self, usual: Vec<String>, belongs: fn(&str) -> bool) -> Vec<String> {
        let mut all = usual.clone();
        all.retain(|path| !self.0.contains(&(path.clone(), false)));
        for (written, is_on) in &self.0 {
            if *is_on && belongs(written) && !usual.contains(written) {
                all.push(written.clone());
            }
        }
        all
    }
}
