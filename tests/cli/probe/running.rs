//! Finding, starting and ending an agent.

use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::trial::{Trial, assert_ends};

/// Leaves a daemon, and notes the IDs of both processes.
const LINGER: &str =
    r#"setsid sleep 600 & echo $! $$ >"$NOTES/new"; mv "$NOTES/new" "$NOTES/pids""#;

#[test]
fn silence_shows_the_last_output_safely() {
    let key = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let files = [
        ("CLAUDE.md", "Use tabs.\n"),
        ("~/.claude/CLAUDE.md", "My private habits.\n"),
    ];
    let run = Trial::new(
        &files,
        &format!("cat ~/.claude/CLAUDE.md; echo '##[error] no login: {key}'; exit 3"),
    )
    .run(&[]);
    assert_ends(
        &run,
        2,
        &["sent nothing", "exit status: 3", "`--bin`", "no login"],
    );
    assert!(
        !["private habits", &key, "##["]
            .iter()
            .any(|text| run.stderr.contains(text)),
        "{}",
        run.stderr
    );
}

#[test]
fn finds_agents_on_the_path_but_not_in_the_project() {
    let trial = Trial::new(
        &[("CLAUDE.md", "Use tabs.\n"), ("GEMINI.md", "Use tabs.\n")],
        "",
    );
    trial.project.write("bin/claude", "");
    let with_path = |path: &Path| trial.project.finish(trial.bare().env("PATH", path));
    for inside in [&trial.project.path("bin"), Path::new("bin")] {
        assert_ends(
            &with_path(inside),
            2,
            &[
                "Claude Code is not installed",
                "npm install --global @google/gemini-cli",
            ],
        );
    }
    // The script is found and started, though it finds no shell on this PATH.
    assert_ends(
        &with_path(&trial.notes),
        2,
        &[
            "note: Gemini CLI is not installed",
            "Claude Code gave no version",
        ],
    );
}

#[test]
fn refuses_what_it_cannot_do() {
    let trial = Trial::new(
        &[
            ("CLAUDE.md", "Use tabs.\n"),
            (".mcp.json", "{}"),
            ("opencode.json", "{"),
        ],
        "",
    );
    assert_ends(
        &trial.run(&["--agent", "cursor"]),
        2,
        &["Cursor cannot be probed"],
    );
    assert_ends(
        &trial.run(&["--agent", "codex,gemini"]),
        2,
        &["a single `--agent`"],
    );
    assert_ends(
        &trial.run(&["--agent", "opencode@1"]),
        2,
        &["opencode.json is invalid"],
    );
    assert_ends(
        &trial.run(&["--read", ".mcp.json"]),
        2,
        &["could run or obey .mcp.json"],
    );
    let in_project = trial
        .project
        .finish(trial.command(&[]).env("TMPDIR", &trial.project.scene.cwd));
    assert_ends(&in_project, 2, &["above its scratch folder"]);
}

#[test]
fn success_and_time_out_leave_nothing() {
    let files = [("CLAUDE.md", "Use tabs.\n")];
    for (rest, code, words) in [
        ("send <CLAUDE.md; sleep 600", 0, "agree"),
        ("sleep 600", 2, "within 2 seconds"),
    ] {
        let trial = Trial::new(&files, &format!("{LINGER}; {rest}"));
        assert_ends(&trial.run(&["--timeout", "2"]), code, &[words]);
        assert_eq!(trial.note("pids").split_whitespace().count(), 2);
    }
}

#[test]
fn ctrl_c_leaves_nothing() {
    let trial = Trial::new(
        &[("CLAUDE.md", "Use tabs.\n")],
        &format!("{LINGER}; sleep 600"),
    );
    let (probe, started) = (
        trial.command(&[]).stderr(Stdio::piped()).spawn().unwrap(),
        Instant::now(),
    );
    while !trial.notes.join("pids").exists() && started.elapsed() < Duration::from_secs(30) {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&probe), Signal::INT).unwrap();
    let output = probe.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(2), &b"error: interrupted\n"[..])
    );
    assert_eq!(trial.note("pids").split_whitespace().count(), 2);
    trial.assert_nothing_remains();
}

#[test]
fn endless_output_is_not_stored() {
    let script = r#"yes 'A line of noise.' | head -c 30M; echo 'Its last words.'
        du -sk "$NOTES/tmp" | cut -f 1 >"$NOTES/kilobytes""#;
    let trial = Trial::new(&[("CLAUDE.md", "Use tabs.\n")], script);
    assert_ends(&trial.run(&[]), 2, &["sent nothing", "Its last words."]);
    let kilobytes: usize = trial.note("kilobytes").trim().parse().unwrap();
    assert!(kilobytes < 1000, "{kilobytes}");
}
