//! Running Claude Code against a recorder.

use serde_json::json;

use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

const CONFIG_DIR: &str = "CLAUDE_CONFIG_DIR";

pub static RECIPE: Recipe = Recipe {
    program: "claude",
    package: "@anthropic-ai/claude-code",
    api: Api::AnthropicMessages,
    read_tool: "Read",
    read_input: |path| json!({"file_path": path}),
    variables: &[
        Variable::Folder(CONFIG_DIR),
        Variable::Switch("CLAUDE_CODE_DISABLE_CLAUDE_MDS"),
    ],
    user_folders: |place| Vec::from_iter(place.folder_from(CONFIG_DIR)),
    settings: &[
        SettingsFile {
            names: &["settings.json", "settings.local.json"],
            syntax: Syntax::Json(Dialect::Strict),
            keys: &[
                "/claudeMdExcludes",
                "/pluginConfigs/*/options/instructionFiles",
            ],
            root_markers: None,
        },
        SettingsFile {
            names: &[".claude.json"],
            syntax: Syntax::Json(Dialect::Strict),
            keys: &["/projects/*/hasClaudeMdExternalIncludesApproved"],
            root_markers: None,
        },
    ],
    unlisted_settings: |view| Vec::from_iter(super::settings::state_file(view)),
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
