//! Running Claude Code against a recorder.

use serde_json::json;

use super::names::{
    AGENTS_MD_FLAG, BUDGET_FRACTION, BUDGET_VARIABLE, BUILT_IN_SKILLS_SWITCH, CONFIG_VARIABLE,
    DENIED, EXCLUDES, HAS_MEMORY, LOCAL_SETTINGS, LONGEST_DESCRIPTION, MEMORY_FOLDER,
    MEMORY_SWITCH, MODEL, MODEL_VARIABLE, NO_BUILT_IN_SKILLS, OUTPUT_STYLE, SETTINGS, STATE,
    SWITCH, SWITCH_IN_SETTINGS, state_file,
};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

pub(super) static RECIPE: Recipe = Recipe {
    program: "claude",
    package: "@anthropic-ai/claude-code",
    api: Api::AnthropicMessages,
    read_tool: "Read",
    read_input: |path| json!({"file_path": path}),
    variables: &[
        Variable::Folder(CONFIG_VARIABLE),
        Variable::Switch(SWITCH),
        Variable::Switch(MEMORY_SWITCH),
        Variable::Switch(BUILT_IN_SKILLS_SWITCH),
        Variable::Switch(BUDGET_VARIABLE),
        Variable::Switch(MODEL_VARIABLE),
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
                "/skillOverrides/*",
                DENIED,
                BUDGET_FRACTION,
                LONGEST_DESCRIPTION,
                NO_BUILT_IN_SKILLS,
                MODEL,
                OUTPUT_STYLE,
            ],
            root_markers: None,
            ignore_lists: None,
        },
        SettingsFile {
            names: &[STATE],
            syntax: Syntax::Json(Dialect::Strict),
            keys: &[
                "/projects/*/hasClaudeMdExternalIncludesApproved",
                AGENTS_MD_FLAG,
            ],
            root_markers: None,
            ignore_lists: None,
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
