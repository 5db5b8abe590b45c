//! Running Cline's CLI against a recorder.

use std::path::PathBuf;

use serde_json::json;

use super::names::{CONFIG_VARIABLE, MANIFEST, ONE_DRIVE_VARIABLES, config_folder};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, MOCK, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::scan::View;
use crate::syntax::json::Dialect;

const PROVIDER: &str = "openai-compatible";

pub(super) static RECIPE: Recipe = Recipe {
    program: "cline",
    package: "cline",
    api: Api::OpenAiChat,
    read_tool: "read_files",
    read_input: |path| json!({"files": [{"path": path}]}),
    variables: &[
        Variable::Folder(CONFIG_VARIABLE),
        Variable::Folder(ONE_DRIVE_VARIABLES[0]),
        Variable::Folder(ONE_DRIVE_VARIABLES[1]),
        Variable::Folder(ONE_DRIVE_VARIABLES[2]),
    ],
    user_folders: |place| {
        [
            config_folder(place),
            place.in_home("Documents/Cline"),
            place.in_home("Cline"),
        ]
        .into_iter()
        .flatten()
        .collect()
    },
    // A plugin's manifest only has to be there.
    settings: &[SettingsFile {
        names: &[MANIFEST],
        syntax: Syntax::Json(Dialect::Strict),
        keys: &[],
        root_markers: None,
        ignore_lists: None,
    }],
    unlisted_settings: manifests,
    ignore_files: &[],
    cut_slack: 0,
    launch,
};

fn manifests(view: &View) -> Vec<PathBuf> {
    let folder = view.place().start.join(".cline");
    let listing = view.list(&folder).unwrap_or_default();
    listing
        .iter()
        .map(|(name, _)| folder.join(name).join(MANIFEST))
        .collect()
}

fn launch(stage: &Stage) -> Launch {
    let provider = json!({"provider": PROVIDER, "apiKey": DUMMY_KEY, "model": MOCK, "baseUrl": format!("{}/v1", stage.url)});
    let providers = json!({
        "version": 1,
        "lastUsedProvider": PROVIDER,
        "providers": {PROVIDER: {"settings": provider, "updatedAt": "2027-01-01T00:00:00.000Z", "tokenSource": "manual"}},
    });
    let data = stage
        .place
        .folder_from("CLINE_DATA_DIR")
        .or_else(|| Some(config_folder(stage.place)?.join("data")));
    let variables = [
        ("CLINE_NO_AUTO_UPDATE", "1"),
        ("CLINE_TELEMETRY_DISABLED", "1"),
        // Otherwise the conversation goes to a hub daemon, which may be the user's own.
        ("CLINE_SESSION_BACKEND_MODE", "local"),
    ];
    Launch {
        files: Vec::from_iter(data.map(|data| (data.join("settings/providers.json"), providers))),
        ..Launch::new(&[GREETING], &variables)
    }
}
