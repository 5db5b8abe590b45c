//! Running OpenCode against a recorder.

use serde_json::json;

use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, MOCK, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

const CONFIG_DIR: &str = "OPENCODE_CONFIG_DIR";
const XDG: &str = "XDG_CONFIG_HOME";

pub static RECIPE: Recipe = Recipe {
    program: "opencode",
    package: "opencode-ai",
    api: Api::OpenAiChat,
    read_tool: "read",
    read_input: |path| json!({"filePath": path}),
    variables: &[
        Variable::Folder(CONFIG_DIR),
        Variable::Folder(XDG),
        Variable::Switch("OPENCODE_DISABLE_CLAUDE_CODE"),
        Variable::Switch("OPENCODE_DISABLE_CLAUDE_CODE_PROMPT"),
        Variable::Switch("OPENCODE_DISABLE_PROJECT_CONFIG"),
    ],
    user_folders: |place| {
        let global = place
            .folder_from(XDG)
            .or_else(|| place.in_home(".config"))
            .map(|config| config.join("opencode"));
        global
            .into_iter()
            .chain(place.folder_from(CONFIG_DIR))
            .collect()
    },
    settings: &[SettingsFile {
        names: &["opencode.json", "opencode.jsonc", "config.json"],
        syntax: Syntax::Json(Dialect::CommentsAndTrailingCommas),
        keys: &["/instructions"],
        root_markers: None,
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
