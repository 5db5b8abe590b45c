//! Running Gemini CLI against a recorder.

use serde_json::json;

use super::names::{
    ASKS_FOR_TRUST, DISABLED_SKILLS, FILE_NAME, HAS_SKILLS, HOME_VARIABLE, IGNORE_FILES,
    IMPORT_FORMAT, INCLUDED_FOLDERS, MORE_IGNORE_FILES, RESPECTS_GEMINIIGNORE, RESPECTS_GITIGNORE,
    RESTRICTED_VARIABLE, RETIRED_FILE_NAME, ROOT_MARKERS, SETTINGS, TRUST_VARIABLE,
    TRUSTED_FOLDERS, user_folder,
};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

pub(super) static RECIPE: Recipe = Recipe {
    program: "gemini",
    package: "@google/gemini-cli",
    api: Api::Gemini,
    read_tool: "read_file",
    read_input: |path| json!({"file_path": path}),
    variables: &[
        Variable::Folder(HOME_VARIABLE),
        Variable::Switch(TRUST_VARIABLE),
        Variable::Switch(RESTRICTED_VARIABLE),
    ],
    user_folders: |_| Vec::new(),
    settings: &[
        SettingsFile {
            names: &[SETTINGS],
            syntax: Syntax::Json(Dialect::Comments),
            keys: &[
                RETIRED_FILE_NAME,
                FILE_NAME,
                IMPORT_FORMAT,
                INCLUDED_FOLDERS,
                RESPECTS_GITIGNORE,
                RESPECTS_GEMINIIGNORE,
                MORE_IGNORE_FILES,
                ROOT_MARKERS,
                ASKS_FOR_TRUST,
                HAS_SKILLS,
                DISABLED_SKILLS,
            ],
            root_markers: Some(ROOT_MARKERS),
            ignore_lists: Some(MORE_IGNORE_FILES),
        },
        SettingsFile {
            names: &[TRUSTED_FOLDERS],
            syntax: Syntax::Json(Dialect::Comments),
            keys: &["/*"],
            root_markers: None,
            ignore_lists: None,
        },
    ],
    unlisted_settings: |_| Vec::new(),
    ignore_files: &IGNORE_FILES,
    // The notice that ends a cut result varies in length.
    cut_slack: 400,
    launch,
};

fn launch(stage: &Stage) -> Launch {
    let mut launch = Launch::new(
        &["--model=pro", &format!("--prompt={GREETING}")],
        &[
            ("GEMINI_API_KEY", DUMMY_KEY),
            ("GOOGLE_GEMINI_BASE_URL", stage.url),
            ("GEMINI_CLI_NO_RELAUNCH", "true"),
        ],
    );
    let Some(folder) = user_folder(stage.place) else {
        return launch;
    };
    // As in the simulation, a machine without the list trusts the folder.
    if stage.place.variable(TRUST_VARIABLE).is_none() && !folder.join(TRUSTED_FOLDERS).exists() {
        launch.variables.push((TRUST_VARIABLE, "true".to_owned()));
    }
    let settings = json!({
        "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
        "privacy": {"usageStatisticsEnabled": false},
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "telemetry": {"enabled": false},
    });
    Launch {
        files: vec![(folder.join(SETTINGS), settings)],
        ..launch
    }
}
