//! Running Copilot CLI against a recorder.

use serde_json::json;

use super::names::{
    BUDGET_VARIABLE, DISABLED_SKILLS, FOLDERS_VARIABLE, HOME_VARIABLE, IGNORED_SKILL_FOLDERS,
    SETTINGS, SKILL_FOLDERS, SKILL_FOLDERS_VARIABLE,
};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, MOCK, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

pub(super) static RECIPE: Recipe = Recipe {
    program: "copilot",
    package: "@github/copilot",
    api: Api::OpenAiChat,
    read_tool: "view",
    read_input: |path| json!({"path": path}),
    variables: &[
        Variable::Folder(HOME_VARIABLE),
        Variable::Folders(FOLDERS_VARIABLE),
        Variable::Folders(SKILL_FOLDERS_VARIABLE),
        Variable::Switch(BUDGET_VARIABLE),
    ],
    user_folders: |place| Vec::from_iter(place.folder_from(HOME_VARIABLE)),
    settings: &[SettingsFile {
        names: &[SETTINGS],
        syntax: Syntax::Json(Dialect::CommentsAndTrailingCommas),
        keys: &[DISABLED_SKILLS, SKILL_FOLDERS, IGNORED_SKILL_FOLDERS],
        root_markers: None,
        ignore_lists: None,
    }],
    unlisted_settings: |_| Vec::new(),
    ignore_files: &[],
    cut_slack: 0,
    launch,
};

fn launch(stage: &Stage) -> Launch {
    Launch::new(
        &[
            "--allow-all-tools",
            "--allow-all-paths",
            "--disable-client-telemetry",
            "--stream",
            "on",
            "-p",
            GREETING,
        ],
        &[
            ("COPILOT_OFFLINE", "true"),
            ("COPILOT_AUTO_UPDATE", "false"),
            ("COPILOT_PROVIDER_BASE_URL", &format!("{}/v1", stage.url)),
            ("COPILOT_PROVIDER_API_KEY", DUMMY_KEY),
            ("COPILOT_MODEL", MOCK),
            // It unpacks 200 MB there.
            ("COPILOT_PKG_CACHE_HOME", &stage.cache.to_string_lossy()),
        ],
    )
}
