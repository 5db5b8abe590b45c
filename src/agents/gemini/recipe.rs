//! Running Gemini CLI against a recorder.

use serde_json::json;

use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

const HOME: &str = "GEMINI_CLI_HOME";
const TRUST: &str = "GEMINI_CLI_TRUST_WORKSPACE";
const SETTINGS: &str = "settings.json";
const TRUSTED_FOLDERS: &str = "trustedFolders.json";
const ROOT_MARKERS: &str = "/context/memoryBoundaryMarkers";

pub static RECIPE: Recipe = Recipe {
    program: "gemini",
    package: "@google/gemini-cli",
    api: Api::Gemini,
    read_tool: "read_file",
    read_input: |path| json!({"file_path": path}),
    variables: &[
        Variable::Folder(HOME),
        Variable::Switch(TRUST),
        Variable::Switch("GEMINI_RESTRICTED_MODE"),
    ],
    user_folders: |_| Vec::new(),
    settings: &[
        SettingsFile {
            names: &[SETTINGS],
            syntax: Syntax::Json(Dialect::Comments),
            keys: &[
                "/contextFileName",
                "/context/fileName",
                "/context/importFormat",
                "/context/includeDirectories",
                "/context/fileFiltering/respectGitIgnore",
                ROOT_MARKERS,
                "/security/folderTrust/enabled",
            ],
            root_markers: Some(ROOT_MARKERS),
        },
        SettingsFile {
            names: &[TRUSTED_FOLDERS],
            syntax: Syntax::Json(Dialect::Comments),
            keys: &["/*"],
            root_markers: None,
        },
    ],
    unlisted_settings: |_| Vec::new(),
    ignore_files: &[".gitignore", ".geminiignore"],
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
    let Some(home) = stage
        .place
        .folder_from(HOME)
        .or_else(|| stage.place.home.clone())
    else {
        return launch;
    };
    let folder = home.join(".gemini");
    // As in the model, a machine without the list trusts the folder.
    if stage.place.variable(TRUST).is_none() && !folder.join(TRUSTED_FOLDERS).exists() {
        launch.variables.push((TRUST, "true".to_owned()));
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
