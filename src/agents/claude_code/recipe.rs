//! Running Claude Code against a recorder.

use serde_json::json;

use super::names::{
    AGENTS_MD_FLAG, CONFIG_VARIABLE, EXCLUDES, HAS_MEMORY, LOCAL_SETTINGS, MEMORY_FOLDER,
    MEMORY_SWITCH, SETTINGS, STATE, SWITCH, SWITCH_IN_SETTINGS, state_file,
};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

pub static RECIPE: Recipe = Recipe {
    program: "claude",
    package: "@anthropic-ai/claude-code",
    api: Api::AnthropicMessages,
    read_tool: "Read",
    read_input: |path| json!({"file_path": path}),
    variables: &[
        Variable::Folder(CONFIG_VARIABLE),
        Variable::Switch(SWITCH),
        Variable::Switch(MEMORY_SWITCH),
    ],
    user_folders: |place| Vec::from_iter(place.folder_from(CONFIG_VARIABLE)),
    settings: &[
        SettingsFile {
            names: &[SETTINGS, LOCAL_SETTINGS],
            syntax: Syntax::Json(Dialect::Strict),
            keys: &[
                EXCLUDES,
                HAS_MEMORY,
                MEMORY_FOLDER,
                SWITCH_IN_SETTINGS,
                "/pluginConfigs/*/options/instructionFiles",
            ],
            root_markers: None,
        },
        SettingsFile {
            names: &[STATE],
            syntax: Syntax::Json(Dialect::Strict),
            keys: &[
                "/projects/*/hasClaudeMdExternalIncludesApproved",
                AGENTS_MD_FLAG,
            ],
            root_markers: None,
        },
    ],
    unlisted_settings: |view| Vec::from_iter(state_file(view.place())),
    ignore_files: &[],
    // The preview of a large AGENTS.md shares its room with the file's path [agents-md-size].
    cut_slack: 400,
    launch,
};

fn launch(stage: &Stage) -> Launch {
    Launch::new(
        // Without the permission, a read outside the start folder is refused.
        &[
            "-p",
            GREETING,
            "--strict-mcp-config",
            "--allowedTools",
            "Read",
        ],
        &[
            ("ANTHROPIC_BASE_URL", stage.url),
            ("ANTHROPIC_API_KEY", DUMMY_KEY),
            ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
            ("DISABLE_AUTOUPDATER", "1"),
            ("DISABLE_TELEMETRY", "1"),
        ],
    )
}
