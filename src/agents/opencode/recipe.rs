//! Running OpenCode against a recorder.

use serde_json::json;

use super::names::{
    CLAUDE_SKILLS_SWITCHES, CLAUDE_SWITCHES, CONFIG_VARIABLE, EXTERNAL_SKILLS_SWITCH,
    GLOBAL_CONFIGS, INSTRUCTIONS, PROJECT_SWITCH, SKILL_PATHS, XDG_VARIABLE, global_folder,
};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, MOCK, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

pub(super) static RECIPE: Recipe = Recipe {
    program: "opencode",
    package: "opencode-ai",
    api: Api::OpenAiChat,
    read_tool: "read",
    read_input: |path| json!({"filePath": path}),
    variables: &[
        Variable::Folder(CONFIG_VARIABLE),
        Variable::Folder(XDG_VARIABLE),
        Variable::Switch(CLAUDE_SWITCHES[0]),
        Variable::Switch(CLAUDE_SWITCHES[1]),
        Variable::Switch(PROJECT_SWITCH),
        Variable::Switch(CLAUDE_SKILLS_SWITCHES[0]),
        Variable::Switch(EXTERNAL_SKILLS_SWITCH),
    ],
    user_folders: |place| {
        global_folder(place)
            .into_iter()
            .chain(place.folder_from(CONFIG_VARIABLE))
            .collect()
    },
    settings: &[SettingsFile {
        names: &GLOBAL_CONFIGS,
        syntax: Syntax::Json(Dialect::CommentsAndTrailingCommas),
        keys: &[INSTRUCTIONS, SKILL_PATHS, "/permission/skill/*"],
        root_markers: None,
        ignore_lists: None,
    }],
    unlisted_settings: |_| Vec::new(),
    ignore_files: &[],
    cut_slack: 0,
    launch,
};

fn launch(stage: &Stage) -> Launch {
    let provider = json!({
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": format!("{}/v1", stage.url), "apiKey": DUMMY_KEY},
        "models": {MOCK: {}},
    });
    let config = json!({
        "provider": {MOCK: provider},
        "enabled_providers": [MOCK],
        "permission": {"external_directory": "allow"},
        "share": "disabled",
        "snapshot": false,
        // A read starts a language server, and some of those run a project's build scripts.
        "lsp": false,
        "formatter": false,
    });
    Launch::new(
        &[
            "run",
            "--model",
            &format!("{MOCK}/{MOCK}"),
            "--title",
            "probe",
            GREETING,
        ],
        &[
            ("OPENCODE_CONFIG_CONTENT", &config.to_string()),
            ("OPENCODE_DISABLE_AUTOUPDATE", "1"),
            ("OPENCODE_DISABLE_MODELS_FETCH", "1"),
            ("OPENCODE_DISABLE_DEFAULT_PLUGINS", "1"),
            ("OPENCODE_DISABLE_LSP_DOWNLOAD", "1"),
            // It installs a package into each of its config folders.
            ("npm_config_offline", "true"),
        ],
    )
}
