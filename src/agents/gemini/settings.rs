//! Gemini CLI's settings, and whether it trusts the start folder.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::GEMINI_MD;
use crate::agents::shared::settings::{self, Reader};
use crate::plan::{Flaw, Plan};
use crate::scan::{View, paths};
use crate::syntax::json::{self, Dialect};

pub struct Settings {
    /// The user's `.gemini`.
    pub folder: Option<PathBuf>,
    /// `GEMINI.md` cannot be removed [file-name-adds].
    pub names: Vec<String>,
    markers: Vec<String>,
    /// The start folder, then `includeDirectories`.
    pub workspaces: Vec<PathBuf>,
    pub imports_flat: bool,
    pub respects_gitignore: bool,
    pub is_trusted: bool,
}

impl Settings {
    pub fn read(view: &View, plan: &mut Plan) -> Self {
        let place = view.place();
        let folder =
            place.folder_from("GEMINI_CLI_HOME").or_else(|| place.home.clone()).map(|home| home.join(".gemini"));
        let (names, markers, workspaces) = (Vec::new(), vec![".git".to_owned()], vec![place.start.clone()]);
        let mut this = Self {
            folder,
            names,
            markers,
            workspaces,
            imports_flat: false,
            respects_gitignore: true,
            is_trusted: true,
        };
        let user = this.folder.clone().and_then(|folder| this.apply(view, plan, &folder));
        let asks_for_trust = user.is_none_or(|user| user["security"]["folderTrust"]["enabled"] != false);
        this.is_trusted = match (place.variable("GEMINI_RESTRICTED_MODE"), place.variable("GEMINI_CLI_TRUST_WORKSPACE"))
        {
            (Some("true"), _) | (_, Some("false")) => false,
            (_, Some("true")) => true,
            _ => !asks_for_trust || this.is_listed_as_trusted(view, plan),
        };
        if this.is_trusted {
            this.apply(view, plan, &place.start.join(".gemini"));
        }
        let mut names = Vec::new();
        for name in this.names.iter().map(|name| name.trim()).chain([GEMINI_MD]).map(str::to_owned) {
            if !name.is_empty() && !names.contains(&name) {
                names.push(name);
            }
        }
        Self { names, ..this }
    }

    fn apply(&mut self, view: &View, plan: &mut Plan, folder: &Path) -> Option<Value> {
        let mut reader = settings::open(view, plan, &folder.join("settings.json"), true)?.json(Dialect::Comments);
        let context = &reader.value["context"];
        if let Some(names) = context["fileName"]
            .as_str()
            .map(|name| vec![name.to_owned()])
            .or_else(|| json::strings(&context["fileName"]))
        {
            self.names = names;
        }
        if let Some(markers) = json::strings(&context["memoryBoundaryMarkers"]) {
            self.markers = markers;
        }
        let included = json::strings(&context["includeDirectories"]).unwrap_or_default();
        self.workspaces
            .extend(included.iter().map(|folder| view.real(&view.place().locate(&view.place().start, folder))));
        self.imports_flat = context["importFormat"].as_str().map_or(self.imports_flat, |format| format == "flat");
        self.respects_gitignore =
            context["fileFiltering"]["respectGitIgnore"].as_bool().unwrap_or(self.respects_gitignore);
        note_dead_key(&mut reader);
        Some(reader.value)
    }

    /// A machine without the list, as in CI, counts as trusting. Of the rules that cover the folder, the longest key wins.
    fn is_listed_as_trusted(&self, view: &View, plan: &mut Plan) -> bool {
        let list = self
            .folder
            .as_ref()
            .and_then(|folder| settings::open(view, plan, &folder.join("trustedFolders.json"), true));
        let Some(list) = list.map(|reader| reader.json(Dialect::Comments).value) else { return true };
        let covers = |(key, level): &(&String, &Value)| {
            let folder = view.real(&paths::join(&view.place().start, key));
            paths::within(&view.place().start, if *level == "TRUST_PARENT" { paths::parent(&folder) } else { &folder })
        };
        let rule = list.as_object().into_iter().flatten().filter(covers).max_by_key(|(key, _)| key.len());
        rule.is_some_and(|(_, level)| level == "TRUST_FOLDER" || level == "TRUST_PARENT")
    }

    pub fn boundary<'a>(&self, view: &View, folder: &'a Path) -> &'a Path {
        view.nearest_with(folder, &self.markers).unwrap_or(folder)
    }

    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.names.iter().map(|name| paths::join(folder, name)).collect()
    }
}

/// The key of older versions does nothing [file-name-legacy-key].
fn note_dead_key(reader: &mut Reader) {
    const OLD_KEY: &str = "contextFileName";
    let names_more = reader.value.get(OLD_KEY).is_some_and(|name| name != GEMINI_MD);
    if names_more && reader.value["context"]["fileName"].is_null() {
        let span = json::locate(&reader.settings.file.text, OLD_KEY);
        let flaw = Flaw::new(span, "`contextFileName` is no longer read", "write `\"context\": {\"fileName\": …}`");
        reader.settings.fault.get_or_insert((flaw, false));
    }
}
