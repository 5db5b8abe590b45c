//! The editor server, driven over its stdio.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::project::Project;

struct Client<'a> {
    project: &'a Project,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The latest diagnostics, by URI.
    shown: serde_json::Map<String, Value>,
}

impl<'a> Client<'a> {
    fn start(project: &'a Project) -> Self {
        Self::with_folders(project, &[])
    }

    fn with_folders(project: &'a Project, folders: &[&str]) -> Self {
        let mut server = project
            .rulelint()
            .arg("server")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self {
            project,
            server,
            output,
            shown: serde_json::Map::new(),
        };
        let capabilities =
            json!({"workspace": {"workspaceEdit": {"resourceOperations": ["rename"]}}});
        let folders: Vec<Value> = folders
            .iter()
            .map(|folder| json!({"uri": client.uri(folder)}))
            .collect();
        client.ask(
            "initialize",
            json!({"rootUri": client.uri(""), "workspaceFolders": folders, "capabilities": capabilities}),
        );
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, path: &str) -> String {
        format!("file://{}", self.project.path(path).display())
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.to_owned(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.to_owned(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Response(response) => {
                    return serde_json::to_value(response).unwrap()["result"].take();
                }
                Message::Notification(Notification { params, .. }) => drop(self.shown.insert(
                    params["uri"].as_str().unwrap().to_owned(),
                    params["diagnostics"].clone(),
                )),
                Message::Request(_) => {}
            }
        }
    }

    fn open(&mut self, path: &str, text: &str) {
        self.tell(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": self.uri(path), "text": text}}),
        );
    }

    fn type_in(&mut self, path: &str, text: &str) {
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": {"uri": self.uri(path)}, "contentChanges": [{"text": text}]}),
        );
    }

    fn at(&mut self, method: &str, path: &str, line: usize) -> Value {
        let position = json!({"line": line, "character": 0});
        self.ask(method, json!({"textDocument": {"uri": self.uri(path)}, "position": position, "range": {"start": position, "end": position}, "context": {}}))
    }

    /// The server publishes before it answers, so a request waits for the diagnostics.
    fn diagnostics(&mut self, path: &str) -> Vec<Value> {
        self.at("textDocument/hover", path, 0);
        self.shown
            .get(&self.uri(path))
            .and_then(Value::as_array)
            .cloned()
            .unwrap_or_default()
    }

    fn codes(&mut self, path: &str) -> Vec<Value> {
        self.diagnostics(path)
            .iter()
            .map(|diagnostic| diagnostic["code"].clone())
            .collect()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.ask("shutdown", Value::Null);
        self.tell("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn unsaved_text_gets_diagnostics_and_fixes_in_utf16_columns() {
    let project = Project::new(&[("CLAUDE.md", "\u{feff}Text.\n"), ("docs/a.md", "Text a.\n")]);
    let mut client = Client::start(&project);
    client.open("CLAUDE.md", "Text.\n");
    assert!(client.diagnostics("CLAUDE.md").is_empty());
    client.type_in("CLAUDE.md", "🚀詳細は@docs/a.md\nEnd.\n");
    assert_eq!(
        client.diagnostics("CLAUDE.md")[0]["range"],
        json!({"start": {"line": 0, "character": 5}, "end": {"line": 0, "character": 15}})
    );
    let edit = json!({"range": {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}}, "newText": "🚀詳細は @docs/a.md\n"});
    assert_eq!(
        client.at("textDocument/codeAction", "CLAUDE.md", 0)[0]["edit"]["changes"]
            [client.uri("CLAUDE.md")],
        json!([edit])
    );
    assert_eq!(
        client.at("textDocument/codeAction", "CLAUDE.md", 1),
        json!([])
    );
    client.tell(
        "textDocument/didClose",
        json!({"textDocument": {"uri": client.uri("CLAUDE.md")}}),
    );
    assert!(client.diagnostics("CLAUDE.md").is_empty());
    assert_eq!(project.read("CLAUDE.md"), "\u{feff}Text.\n");
}

#[test]
fn an_edit_affects_other_files_and_the_hover() {
    let project = Project::new(&[(".clinerules/a.md", "Be brief.\n")]);
    let mut client = Client::start(&project);
    let hover = |client: &mut Client| {
        client.at("textDocument/hover", ".clinerules/a.md", 0)["contents"]["value"].take()
    };
    client.open(".clinerules/new.md", "---\nname: a\n---\nBe plain.\n");
    assert_eq!(client.codes(".clinerules/a.md"), ["id-collision"]);
    assert_eq!(
        hover(&mut client),
        "- **Cline**: never: .clinerules/new.md has the same ID\n"
    );
    client.type_in(".clinerules/new.md", "Be plain.\n");
    assert!(client.codes(".clinerules/a.md").is_empty());
    assert_eq!(hover(&mut client), "- **Cline**: at launch, 3 tokens\n");
}

#[test]
fn a_keystroke_does_not_walk_the_tree_and_a_reported_change_does() {
    let rule = "---\npaths: \"*.go\"\n---\nWrap errors.\n";
    let project = Project::new(&[(".claude/rules/go.md", rule)]);
    let mut client = Client::start(&project);
    client.open(".claude/rules/go.md", rule);
    assert_eq!(client.codes(".claude/rules/go.md"), ["dead-paths"]);
    project.write("main.go", "");
    client.type_in(".claude/rules/go.md", &format!("{rule}More.\n"));
    assert_eq!(client.codes(".claude/rules/go.md"), ["dead-paths"]);
    client.tell(
        "workspace/didChangeWatchedFiles",
        json!({"changes": [{"uri": client.uri("main.go"), "type": 1}]}),
    );
    assert!(client.codes(".claude/rules/go.md").is_empty());
}

#[test]
fn the_config_counts_as_it_is_typed_and_moves_are_offered() {
    let project = Project::new(&[(".claude/rules/a.mdc", "Text.\n"), (".rulelint.yaml", "")]);
    let mut client = Client::start(&project);
    let rename = client.at("textDocument/codeAction", ".claude/rules/a.mdc", 0)[0]["edit"]["documentChanges"][0].take();
    assert_eq!(rename["newUri"], client.uri(".claude/rules/a.md"));
    client.open(".rulelint.yaml", "lints: {unsupported-extension: of}\n");
    assert!(
        client.diagnostics(".rulelint.yaml")[0]["message"]
            .as_str()
            .unwrap()
            .contains("did you mean `off`")
    );
    client.type_in(".rulelint.yaml", "lints: {unsupported-extension: off}\n");
    assert!(
        client.codes(".claude/rules/a.mdc").is_empty() && client.codes(".rulelint.yaml").is_empty()
    );
}

#[test]
fn a_new_rule_in_an_ignored_agent_folder_is_noticed_under_any_form_of_uri() {
    for host in ["", "//", "//localhost"] {
        let project = Project::new(&[(".gitignore", ".claude/\n"), ("CLAUDE.md", "Text.\n")]);
        let mut client = Client::start(&project);
        assert!(client.codes(".claude/rules/a.mdc").is_empty());
        project.write(".claude/rules/a.mdc", "More.\n");
        let uri = format!(
            "file:{host}{}",
            project.path(".claude/rules/a.mdc").display()
        );
        client.tell(
            "workspace/didChangeWatchedFiles",
            json!({"changes": [{"uri": uri, "type": 1}]}),
        );
        assert_eq!(
            client.codes(".claude/rules/a.mdc"),
            ["unsupported-extension"]
        );
    }
}

#[test]
fn several_folders_show_a_shared_finding_once_and_do_not_report_each_other() {
    let open = ["CLAUDE.md", "api/CLAUDE.md", "apps/web/CLAUDE.md"];
    let project = Project::new(&[("tools/.claude/rules/a.md", "Be brief.\n")]);
    for path in open {
        project.write(path, "@docs/gone.md\n");
    }
    let mut client = Client::with_folders(&project, &["api", "apps/web"]);
    for path in open {
        assert_eq!(client.codes(path), ["broken-import"], "{path}");
    }
    assert_eq!(
        client.codes("tools/.claude/rules/a.md"),
        ["nested-workspace"]
    );
}
