//! This test program in the part of an agent. A launcher like npm's starts it with only `play` selected.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};
use serde_json::json;

/// The folder for what the stand-in notes down.
pub(super) const NOTES: &str = "STAND_IN_NOTES";
const ROLE: &str = "STAND_IN_ROLE";
/// The arguments of this program that come before the agent's.
pub(super) const SELECTION: [&str; 4] = ["probe::stand_in::play", "--exact", "--ignored", "--"];
/// The note with the address of the test, to which the daemon stays connected for as long as it lives.
pub(super) const WATCHER: &str = "watcher";
/// The note that the daemon leaves once it is connected.
pub(super) const CONNECTED: &str = "connected";

/// How the stand-in was started.
#[derive(Serialize, Deserialize)]
pub(super) struct Start {
    pub arguments: Vec<String>,
    /// With the names in upper case.
    pub variables: BTreeMap<String, String>,
    pub folder: PathBuf,
}

#[test]
#[ignore = "`probe` starts it"]
fn play() {
    let Some(notes) = env::var_os(NOTES).map(PathBuf::from) else {
        return;
    };
    match env::var(ROLE).as_deref() {
        Ok("starter") => start_daemon(&notes),
        Ok("daemon") => be_daemon(&notes),
        _ => be_agent(&notes),
    }
}

fn be_agent(notes: &Path) {
    let start = Start {
        arguments: env::args().skip(1 + SELECTION.len()).collect(),
        variables: env::vars()
            .map(|(name, value)| (name.to_uppercase(), value))
            .collect(),
        folder: env::current_dir().unwrap(),
    };
    if start.arguments == ["--version"] {
        // The test harness would keep what `println!` prints.
        std::io::stdout().write_all(b"\n2.1.358\n").unwrap();
        return;
    }
    fs::write(notes.join("start.json"), json!(start).to_string()).unwrap();
    assert!(in_role("starter").status().unwrap().success());
    if let Ok(url) = env::var("ANTHROPIC_BASE_URL") {
        send(&url, &rules(&start));
    }
    linger();
}

/// Like Claude Code, it reads the user's rule and those of every folder above it, and follows absolute imports.
fn rules(start: &Start) -> String {
    let home = Path::new(&start.variables["USERPROFILE"]);
    let mut text = String::new();
    for folder in start.folder.ancestors().chain([home]) {
        for name in ["CLAUDE.md", ".claude/CLAUDE.md"] {
            text += &fs::read_to_string(folder.join(name)).unwrap_or_default();
        }
    }
    let imported: String = text
        .lines()
        .filter_map(|line| line.strip_prefix('@'))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    text + &imported
}

fn send(url: &str, text: &str) {
    let body = json!({"tools": [{"name": "Read"}], "messages": [text]}).to_string();
    let head = format!(
        "POST /v1/messages HTTP/1.0\r\nContent-Length: {}",
        body.len()
    );
    let mut stream = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    write!(stream, "{head}\r\n\r\n{body}").unwrap();
    stream.read_to_end(&mut Vec::new()).unwrap();
}

/// The starter ends at once, so no chain of living parents leads from the agent to the daemon.
#[expect(clippy::zombie_processes, reason = "`probe` must end it")]
fn start_daemon(notes: &Path) {
    in_role("daemon").spawn().unwrap();
    while !notes.join(CONNECTED).exists() {
        thread::sleep(Duration::from_millis(20));
    }
}

fn be_daemon(notes: &Path) {
    let watcher = fs::read_to_string(notes.join(WATCHER)).unwrap();
    let _connection = TcpStream::connect(watcher).unwrap();
    fs::write(notes.join(CONNECTED), "").unwrap();
    linger();
}

fn in_role(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(SELECTION).env(ROLE, role);
    command
}

fn linger() {
    thread::sleep(Duration::from_secs(300));
}
