//! The editor server, driven over its stdio.

mod client;
mod folders;
mod protocol;

use serde_json::{Value, json};

use self::client::{Client, normalised};
use crate::project::Project;

fn range([line, character]: [usize; 2], [end_line, end_character]: [usize; 2]) -> Value {
    json!({
        "start": {"line": line, "character": character},
        "end": {"line": end_line, "character": end_character},
    })
}

#[test]
fn unsaved_text_gets_diagnostics_and_fixes_in_utf16_columns() {
    let project = Project::new(&[("CLAUDE.md", "\u{feff}Text.\n"), ("docs/a.md", "Text a.\n")]);
    let mut client = Client::start(&project);
    client.open("CLAUDE.md", "Text.\n");
    assert!(client.is_called_clean("CLAUDE.md"));

    client.type_in("CLAUDE.md", "🚀詳細は@docs/a.md\nEnd.\n");
    let diagnostics = client.diagnostics("CLAUDE.md");
    assert_eq!(diagnostics[0]["range"], range([0, 5], [0, 15]));
    assert_eq!(
        client.actions("CLAUDE.md", 0)[0]["edit"]["changes"][client.uri("CLAUDE.md")],
        json!([{"range": range([0, 0], [1, 0]), "newText": "🚀詳細は @docs/a.md\n"}])
    );
    assert_eq!(client.actions("CLAUDE.md", 1), json!([]));

    client.close("CLAUDE.md");
    assert!(client.is_called_clean("CLAUDE.md"));
    assert_eq!(project.read("CLAUDE.md"), "\u{feff}Text.\n");
}

#[test]
fn diagnostics_stay_when_a_file_is_opened_under_another_spelling_of_its_uri() {
    let project = Project::new(&[("CLAUDE.md", "@docs/gone.md\n")]);
    let mut client = Client::start(&project);
    assert_eq!(client.codes("CLAUDE.md"), ["broken-import"]);
    client.open_saved("CLAUDE.md");
    assert_eq!(client.codes("CLAUDE.md"), ["broken-import"]);
    client.close("CLAUDE.md");
    assert_eq!(client.codes("CLAUDE.md"), ["broken-import"]);
}

#[test]
fn a_lone_cr_ends_a_line() {
    let project = Project::new(&[("CLAUDE.md", "first\rkeep me\n(@x.md)\n"), ("x.md", "x")]);
    let mut client = Client::start(&project);
    client.open_saved("CLAUDE.md");
    let diagnostics = client.diagnostics("CLAUDE.md");
    assert_eq!(diagnostics[0]["range"]["start"]["line"], 2);
    let edits = &client.actions("CLAUDE.md", 2)[0]["edit"]["changes"][client.uri("CLAUDE.md")];
    assert_eq!(edits[0]["range"], range([2, 0], [3, 0]));
}

#[test]
fn all_safe_fixes_come_as_one_edit_for_the_version_that_was_examined() {
    let project = Project::new(&[("CLAUDE.md", ""), ("a.md", "One.\n"), ("b.md", "Two.\n")]);
    let can = json!({"workspaceEdit": {"documentChanges": true}});
    let mut client = Client::new(&project, &[], &[""], can);
    client.open_saved("CLAUDE.md");
    client.type_in("CLAUDE.md", "See:@a.md\nSee:@b.md\n");
    let actions = client.actions_with("CLAUDE.md", 0, json!({"only": ["source.fixAll"]}));
    let change = &actions[0]["edit"]["documentChanges"][0];
    assert_eq!(change["textDocument"]["version"], 2);
    assert_eq!(change["edits"][0]["newText"], "See: @a.md\nSee: @b.md\n");
}

#[test]
fn an_edit_affects_other_files_and_the_hover() {
    let project = Project::new(&[(".clinerules/a.md", "Be brief.\n")]);
    let mut client = Client::start(&project);
    client.open(".clinerules/new.md", "---\nname: a\n---\nBe plain.\n");
    assert_eq!(client.codes(".clinerules/a.md"), ["id-collision"]);
    let hover = client.hover(".clinerules/a.md");
    assert!(hover.starts_with("- **Cline**: never"), "{hover}");

    client.type_in(".clinerules/new.md", "Be plain.\n");
    assert!(client.is_called_clean(".clinerules/a.md"));
    let hover = client.hover(".clinerules/a.md");
    assert_eq!(hover, "- **Cline**: at launch, 3 tokens\n");
}

#[test]
fn a_keystroke_does_not_walk_the_tree_and_a_reported_change_does() {
    let (path, rule) = (".claude/rules/go.md", "---\npaths: \"*.go\"\n---\nWrap.\n");
    let project = Project::new(&[(path, rule)]);
    let mut client = Client::start(&project);
    client.open_saved(path);
    assert_eq!(client.codes(path), ["dead-paths"]);

    project.write("main.go", "");
    client.type_in(path, &format!("{rule}More.\n"));
    assert_eq!(client.codes(path), ["dead-paths"]);
    client.report_created(&client.uri("main.go"));
    assert!(client.is_called_clean(path));
}

#[test]
fn opening_a_known_file_walks_the_tree_only_if_the_client_does_not_watch_it() {
    for is_watching in [true, false] {
        let (path, rule) = (".claude/rules/go.md", "---\npaths: \"*.go\"\n---\nWrap.\n");
        let project = Project::new(&[(path, rule), ("CLAUDE.md", "Text.\n")]);
        let can = json!({"didChangeWatchedFiles": {"dynamicRegistration": is_watching}});
        let mut client = Client::new(&project, &[], &[""], can);
        assert_eq!(client.codes(path), ["dead-paths"]);

        project.write("main.go", "");
        client.open_saved("CLAUDE.md");
        assert!(client.is_called_clean("CLAUDE.md"));
        assert_eq!(client.is_called_clean(path), !is_watching);
    }
}

#[test]
fn a_rename_is_named_by_its_title_and_offered_only_to_a_client_that_can_do_it() {
    let path = ".claude/rules/a.mdc";
    let project = Project::new(&[(path, "Text.\n")]);
    let mut client = Client::start(&project);
    let action = &client.actions(path, 0)[0];
    let new_uri = action["edit"]["documentChanges"][0]["newUri"].as_str();
    assert_eq!(
        normalised(new_uri.unwrap()),
        normalised(&client.uri(".claude/rules/a.md"))
    );
    let title = action["title"].as_str().unwrap();
    assert!(title.ends_with("a.mdc to .claude/rules/a.md"), "{title}");

    let mut plain = Client::new(&project, &[], &[""], json!({}));
    assert_eq!(plain.actions(path, 0), json!([]));
}

#[test]
fn the_config_counts_as_it_is_typed() {
    for (config, flags) in [(".rulelint.yaml", &[][..]), ("x.yml", &["--config=x.yml"])] {
        let project = Project::new(&[(".claude/rules/a.mdc", "Text.\n"), (config, "")]);
        let mut client = Client::new(&project, flags, &[""], json!({}));
        client.open(config, "lints: {unsupported-extension: of}\n");
        let message = client.diagnostics(config)[0]["message"].to_string();
        assert!(message.contains("did you mean `off`"), "{message}");

        client.type_in(config, "lints: {unsupported-extension: off}\n");
        assert!(client.is_called_clean(".claude/rules/a.mdc"));
        assert!(client.is_called_clean(config));
    }
}

#[test]
#[cfg_attr(windows, ignore = "making a link takes a privilege")]
fn a_file_outside_the_project_that_a_stored_file_links_to_is_not_quoted() {
    for name in [".rulelint.yaml", ".rulelint-baseline.yaml"] {
        let project = Project::new(&[("CLAUDE.md", "x"), ("~/x.txt", "PIN=hunter2\n")]);
        project.link(name, project.path("~/x.txt").to_str().unwrap());
        let mut client = Client::start(&project);
        let diagnostics = client.diagnostics(name);
        assert_eq!(diagnostics.len(), 1, "{name}");
        assert!(!diagnostics[0].to_string().contains("hunter2"), "{name}");
        assert_eq!(client.published("~/x.txt"), None);
    }
}

#[test]
fn a_new_rule_in_an_ignored_agent_folder_is_noticed_under_any_form_of_uri() {
    for start in ["file:", "file://", "file://localhost"] {
        let path = ".claude/rules/a.mdc";
        let project = Project::new(&[(".gitignore", ".claude/\n"), ("CLAUDE.md", "Text.\n")]);
        let mut client = Client::start(&project);
        assert_eq!(client.published(path), None);

        project.write(path, "More.\n");
        client.report_created(&client.uri(path).replace("file://", start));
        assert_eq!(client.codes(path), ["unsupported-extension"], "{start}");
    }
}
