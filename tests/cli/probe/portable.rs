//! What `probe` promises on every system, with a stand-in that is installed as npm would.

use std::io::{ErrorKind, Read};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use rulelint::scan::paths::with_slashes;

use super::stand_in::{CONNECTED, NOTES, SELECTION, Start, WATCHER};
use crate::project::Project;

const TEMPORARY: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

struct Machine {
    project: Project,
    /// The launcher, and what the stand-in notes down.
    tools: PathBuf,
    /// Where the scratch folder is expected.
    shared: PathBuf,
    watcher: TcpListener,
}

impl Machine {
    fn with_agent(program: &str, files: &[(&str, &str)]) -> Self {
        let project = Project::new(files);
        let tools = project.scene.root.join("my tools");
        let shared = project.scene.root.join("shared");
        fs::create_dir(&tools).unwrap();
        fs::create_dir(&shared).unwrap();
        let watcher = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = watcher.local_addr().unwrap();
        fs::write(tools.join(WATCHER), address.to_string()).unwrap();
        let machine = Self {
            project,
            tools,
            shared,
            watcher,
        };
        machine.install(program);
        machine
    }

    /// npm writes the shell script on Windows too, where it cannot be started.
    fn install(&self, program: &str) {
        let notes = self.tools.display();
        let this = env::current_exe().unwrap();
        let call = format!("\"{}\" {}", this.display(), SELECTION.join(" "));
        let launcher = self.tools.join(program);
        let script = format!("#!/bin/sh\n{NOTES}='{notes}' exec {call} \"$@\"\n");
        if cfg!(windows) {
            let batch = format!("@set \"{NOTES}={notes}\"\r\n@{call} %*\r\n");
            fs::write(launcher.with_extension("cmd"), batch).unwrap();
            fs::write(launcher, script).unwrap();
            return;
        }
        // A file that this process had open for writing could be busy, if another test forked meanwhile.
        let draft = self.tools.join("draft");
        fs::write(&draft, script).unwrap();
        let installed = Command::new("install").arg(draft).arg(launcher).status();
        assert!(installed.unwrap().success());
    }

    fn probe(&self, agent: &str) -> Command {
        let mut command = self.project.rulelint();
        command.args(["probe", "--agent", agent]);
        command.env("API_TOKEN", "private").env_remove("PATH");
        if cfg!(windows) {
            self.set_up_like_windows(&mut command);
        } else {
            command
                .env("PATH", &self.tools)
                .env(TEMPORARY, &self.shared);
        }
        command
    }

    fn set_up_like_windows(&self, command: &mut Command) {
        let home = &self.project.scene.home;
        let temporary = home.join(r"AppData\Local\Temp");
        fs::create_dir_all(&temporary).unwrap();
        for name in ["SystemRoot", "ComSpec"] {
            command.env(name, env::var_os(name).unwrap());
        }
        // A name that the command has had keeps its spelling, so all are set anew.
        let known: Vec<_> = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())))
            .collect();
        command
            .env_clear()
            .envs(known)
            .env("Path", &self.tools)
            .env("PATHEXT", ".COM;.EXE;.BAT;.CMD;.JS")
            .env("USERPROFILE", home)
            .env("APPDATA", home.join(r"AppData\Roaming"))
            .env("ProgramData", &self.shared)
            .env(TEMPORARY, temporary);
    }

    /// Also checks that neither the daemon nor the scratch folder is left.
    fn finish(&self, command: &mut Command, code: i32, words: &str) {
        let run = self.project.finish(command);
        let said = format!("{}{}", run.stdout, run.stderr);
        assert!(run.code == code && said.contains(words), "{said}");
        assert!(self.tools.join(CONNECTED).exists(), "{said}");
        assert!(self.daemon_has_ended(), "the daemon is left");
        assert_eq!(fs::read_dir(&self.shared).unwrap().count(), 0);
    }

    fn daemon_has_ended(&self) -> bool {
        let (mut connection, _) = self.watcher.accept().unwrap();
        let patience = Duration::from_secs(5);
        connection.set_read_timeout(Some(patience)).unwrap();
        match connection.read(&mut [0]) {
            Ok(bytes) => bytes == 0,
            Err(error) => !matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock),
        }
    }

    fn start(&self) -> Start {
        serde_json::from_slice(&fs::read(self.tools.join("start.json")).unwrap()).unwrap()
    }
}

#[test]
fn the_agent_gets_copies_and_none_of_the_users_own() {
    let files = [
        ("~/.claude/CLAUDE.md", "Be brief.\n"),
        ("docs/style.md", "Use tabs.\n"),
    ];
    let machine = Machine::with_agent("claude", &files);
    let import = with_slashes(&machine.project.path("docs/style.md"));
    machine.project.write("CLAUDE.md", format!("@{import}\n"));
    machine.finish(
        &mut machine.probe("claude-code"),
        0,
        "The agent and the simulation agree",
    );

    let start = machine.start();
    assert!(start.folder.starts_with(&machine.shared));
    assert!(!start.variables.contains_key("API_TOKEN"));
    let mut folders = vec!["USERPROFILE", "TMPDIR"];
    if cfg!(windows) {
        folders.extend(["TEMP", "TMP", "APPDATA", "LOCALAPPDATA", "CODEX_HOME"]);
        assert_eq!(start.variables["PATHEXT"], ".COM;.EXE;.BAT;.CMD");
        assert!(start.variables.contains_key("COMSPEC"));
        assert!(start.variables.contains_key("SYSTEMROOT"));
    }
    for name in folders {
        let folder = Path::new(&start.variables[name]);
        assert!(folder.starts_with(&machine.shared), "{name}: {folder:?}");
    }
}

#[test]
fn quotes_arrive_and_a_time_out_leaves_nothing() {
    let machine = Machine::with_agent("codex", &[("AGENTS.md", "Use tabs.\n")]);
    let mut command = machine.probe("codex@0.177.4");
    machine.finish(command.args(["--timeout", "15"]), 2, "within 15 seconds");
    let arguments = machine.start().arguments;
    for wanted in [r#"--config=model_provider="mock""#, "Say hello."] {
        assert!(arguments.iter().any(|one| one == wanted), "{arguments:?}");
    }
}

#[test]
fn the_advice_names_this_systems_variable() {
    let machine = Machine::with_agent("claude", &[("CLAUDE.md", "Use tabs.\n")]);
    let mut command = machine.probe("claude-code");
    command.env(TEMPORARY, &machine.project.scene.cwd);
    let run = machine.project.finish(&mut command);
    let advice = format!("set {TEMPORARY} to another folder");
    assert!(run.stderr.contains(&advice), "{}", run.stderr);
}
