//! Gemini CLI's settings, and whether it trusts the start folder.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::GEMINI_MD;
use crate::agents::shared::settings::{self, Reader};
use crate::plan::{Flaw, Plan};
use crate::scan::{View, paths};
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

const SYSTEM_SETTINGS: &str = if cfg!(target_os = "macos") {
    "/Library/Application Support/GeminiCli/settings.json"
} else if cfg!(windows) {
    r"C:\ProgramData\gemini-cli\settings.json"
} else {
    "/etc/gemini-cli/settings.json"
};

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
    pub respects_geminiignore: bool,
    pub more_ignore_files: Vec<String>,
    pub is_trusted: bool,
}

impl Settings {
    pub fn read(view: &View, plan: &mut Plan) -> Self {
        let place = view.place();
        let folder = place
            .folder_from("GEMINI_CLI_HOME")
            .or_else(|| place.home.clone())
            .map(|home| home.join(".gemini"));
        let (names, markers, workspaces) = (
            Vec::new(),
            vec![".git".to_owned()],
            vec![place.start.clone()],
        );
        let mut this = Self {
            folder,
            names,
            markers,
            workspaces,
            imports_flat: false,
            respects_gitignore: true,
            respects_geminiignore: true,
            more_ignore_files: Vec::new(),
            is_trusted: true,
        };
        let system = place
            .folder_from("GEMINI_CLI_SYSTEM_SETTINGS_PATH")
            .unwrap_or_else(|| SYSTEM_SETTINGS.into());
        let defaults = place.folder_from("GEMINI_CLI_SYSTEM_DEFAULTS_PATH");
        let defaults = defaults.unwrap_or_else(|| system.with_file_name("system-defaults.json"));
        let user = this
            .folder
            .as_ref()
            .map(|folder| folder.join("settings.json"));
        // Later layers win. The agent skips system files that others than root can write, which is not checked here.
        let mut layers = [Some(defaults), user, None, Some(system)]
            .map(|path| path.map_or(Value::Null, |path| layer(view, plan, &path)));
        let asks_for_trust = layers
            .iter()
            .rev()
            .find_map(|layer| layer["security"]["folderTrust"]["enabled"].as_bool())
            != Some(false);
        this.is_trusted = match (
            place.variable("GEMINI_RESTRICTED_MODE"),
            place.variable("GEMINI_CLI_TRUST_WORKSPACE"),
        ) {
            (Some("true"), _) | (_, Some("false")) => false,
            (_, Some("true")) => true,
            _ => !asks_for_trust || this.is_listed_as_trusted(view, plan),
        };
        if this.is_trusted {
            layers[2] = layer(
                view,
                plan,
                &paths::join(&place.start, ".gemini/settings.json"),
            );
        }
        layers
            .iter()
            .for_each(|layer| this.apply(view, &layer["context"]));
        let mut names = Vec::new();
        for name in this
            .names
            .iter()
            .map(|name| name.trim())
            .chain([GEMINI_MD])
            .map(str::to_owned)
        {
            if !name.is_empty() && !names.contains(&name) {
                names.push(name);
            }
        }
        Self { names, ..this }
    }

    fn apply(&mut self, view: &View, context: &Value) {
        if let Some(names) = json::one_or_more_strings(&context["fileName"]) {
            self.names = names;
        }
        if let Some(markers) = json::strings(&context["memoryBoundaryMarkers"]) {
            self.markers = markers;
        }
        let included = json::strings(&context["includeDirectories"]).unwrap_or_default();
        self.workspaces.extend(
            included
                .iter()
                .map(|folder| view.real(&view.place().locate(&view.place().start, folder))),
        );
        self.imports_flat = context["importFormat"]
            .as_str()
            .map_or(self.imports_flat, |format| format == "flat");
        self.respects_gitignore = context["fileFiltering"]["respectGitIgnore"]
            .as_bool()
            .unwrap_or(self.respects_gitignore);
        self.respects_geminiignore = context["fileFiltering"]["respectGeminiIgnore"]
            .as_bool()
            .unwrap_or(self.respects_geminiignore);
        if let Some(names) = json::strings(&context["fileFiltering"]["customIgnoreFilePaths"]) {
            self.more_ignore_files.extend(names);
        }
    }

    /// A machine without the list, as in CI, counts as trusting. Of the rules that cover the folder, the longest key wins.
    fn is_listed_as_trusted(&self, view: &View, plan: &mut Plan) -> bool {
        let list = self.folder.as_ref().and_then(|folder| {
            settings::open(view, plan, &folder.join("trustedFolders.json"), true)
        });
        let Some(list) = list.map(|reader| reader.json(Dialect::Comments).value) else {
            return true;
        };
        let covers = |(key, level): &(&String, &Value)| {
            let folder = view.real(&paths::join(&view.place().start, key));
            paths::within(
                &view.place().start,
                if *level == "TRUST_PARENT" {
                    paths::parent(&folder)
                } else {
                    &folder
                },
            )
        };
        let rule = list
            .as_object()
            .into_iter()
            .flatten()
            .filter(covers)
            .max_by_key(|(key, _)| key.len());
        rule.is_some_and(|(_, level)| level == "TRUST_FOLDER" || level == "TRUST_PARENT")
    }

    pub fn boundary<'a>(&self, view: &View, folder: &'a Path) -> &'a Path {
        view.nearest_with(folder, &self.markers).unwrap_or(folder)
    }

    pub fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.names
            .iter()
            .map(|name| paths::join(folder, name))
            .collect()
    }
}

/// One settings file, with the variables in its names and folders expanded.
fn layer(view: &View, plan: &mut Plan, path: &Path) -> Value {
    let Some(reader) = settings::open(view, plan, path, true) else {
        return Value::Null;
    };
    let mut reader = reader.json(Dialect::Comments);
    if reader.settings.file.text.starts_with(text::BOM) {
        let span = 0..text::BOM.len_utf8();
        let flaw = Flaw::new(
            span.clone(),
            "it begins with a byte-order mark",
            "save it as UTF-8 without one",
        );
        reader.fail(flaw.mended_by([(span, String::new())]));
    }
    // Other wrong types only draw a warning, as does a name that JavaScript takes for false.
    let name = &reader.value["context"]["fileName"];
    if !name.is_null() && *name != false && *name != 0 {
        reader.get(
            "/context/fileName",
            "a string or a list of strings",
            json::one_or_more_strings,
        );
    }
    note_dead_key(&mut reader);
    let mut value = reader.value.take();
    for key in ["fileName", "includeDirectories", "memoryBoundaryMarkers"] {
        if let Some(written) = value.pointer_mut(&format!("/context/{key}"))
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

/// `$NAME`, `${NAME}` and `${NAME:-default}`. One without a value stays as it is [settings-variables].
fn expanded<'v>(written: &str, variable: impl Fn(&str) -> Option<&'v str>) -> String {
    let mut parts = written.split('$');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let bare = || {
            part.split_at(
                part.find(|end: char| !end.is_ascii_alphanumeric() && end != '_')
                    .unwrap_or(part.len()),
            )
        };
        let (inner, rest) = part
            .strip_prefix('{')
            .and_then(|braced| braced.split_once('}'))
            .unwrap_or_else(bare);
        let (name, default) = inner
            .split_once(":-")
            .map_or((inner, None), |(name, default)| (name, Some(default)));
        match variable(name).or(default) {
            Some(value) => done + value + rest,
            None => done + "$" + part,
        }
    })
}

/// The key of older versions does nothing [file-name-legacy-key].
fn note_dead_key(reader: &mut Reader) {
    const OLD_KEY: &str = "contextFileName";
    let names_more = reader
        .value
        .get(OLD_KEY)
        .is_some_and(|name| name != GEMINI_MD);
    if names_more && reader.value["context"]["fileName"].is_null() {
        let span = json::locate(&reader.settings.file.text, OLD_KEY);
        let flaw = Flaw::new(
            span,
            "`contextFileName` is no longer read",
            "write `\"context\": {\"fileName\": …}`",
        );
        reader.settings.fault.get_or_insert((flaw, false));
    }
}
