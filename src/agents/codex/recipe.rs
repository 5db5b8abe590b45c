//! Running Codex against a recorder.

use serde_json::json;

use super::names::{
    BUDGET, CONFIG, FALLBACKS, HAS_BUILT_IN_SKILLS, HOME_VARIABLE, LISTS_SKILLS,
    OMITS_DESCRIPTIONS, PLUGIN_MANIFEST, ROOT_MARKERS, SKILL_BUDGET,
};
use crate::agents::recipe::{
    Api, DUMMY_KEY, GREETING, Launch, MOCK, Recipe, SettingsFile, Stage, Syntax, Variable,
};
use crate::syntax::json::Dialect;

pub(super) static RECIPE: Recipe = Recipe {
    program: "codex",
    package: "@openai/codex",
    api: Api::OpenAiResponses,
    // It has no tool for reading, so the model uses the shell.
    read_tool: "exec_command",
    read_input: |path| json!({"cmd": format!("cat '{}'", path.replace('\'', r"'\''")), "login": false}),
    variables: &[Variable::Folder(HOME_VARIABLE)],
    user_folders: |place| Vec::from_iter(place.folder_from(HOME_VARIABLE)),
    settings: &[
        SettingsFile {
            names: &[CONFIG],
            syntax: Syntax::Toml,
            keys: &[
                BUDGET,
                FALLBACKS,
                ROOT_MARKERS,
                "/projects/*/trust_level",
                OMITS_DESCRIPTIONS,
                LISTS_SKILLS,
                HAS_BUILT_IN_SKILLS,
                SKILL_BUDGET,
            ],
            root_markers: Some(ROOT_MARKERS),
            ignore_lists: None,
        },
        SettingsFile {
            names: &[PLUGIN_MANIFEST],
            syntax: Syntax::Json(Dialect::Strict),
            keys: &["/name"],
            root_markers: None,
            ignore_lists: None,
        },
    ],
    unlisted_settings: |_| Vec::new(),
    ignore_files: &[],
    cut_slack: 0,
    launch,
};

fn launch(stage: &Stage) -> Launch {
    let url = stage.url;
    Launch::new(
        &[
            "exec",
            "--skip-git-repo-check",
            "--ephemeral",
            &format!(r#"--config=model_provider="{MOCK}""#),
            &format!(
                r#"--config=model_providers.{MOCK}={{name="{MOCK}",base_url="{url}/v1",env_key="MOCK_KEY"}}"#
            ),
            "--config=analytics.enabled=false",
            "--config=check_for_update_on_startup=false",
            "--config=features.plugins=false",
            GREETING,
        ],
        &[("MOCK_KEY", DUMMY_KEY)],
    )
}
