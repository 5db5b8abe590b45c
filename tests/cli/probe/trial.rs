//! A project, and a shell script that plays Claude Code in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::project::{Project, Run};

/// `send` adds its input to the conversation, and posts all of that.
const PRELUDE: &str = r#"#!/usr/bin/env bash
[[ $1 != --version ]] || { echo "${VERSION} (Claude Code)"; exit; }
send() {
  said+=$(sed 's/[\\"]/\\&/g; s/$/\\n/' | tr -d '\n')
  body="{\"tools\": [{\"name\": \"Read\"}], \"messages\": [\"$said\"]}"
  exec 3<>"/dev/tcp/127.0.0.1/${ANTHROPIC_BASE_URL##*:}"
  printf 'POST /v1/messages HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s' "$(printf %s "$body" | wc -c)" "$body" >&3
  answer=$(cat <&3)
}
"#;

pub(super) struct Trial {
    pub project: Project,
    /// Outside the project and the home folder: the fake agent, what it notes down, and `TMPDIR`.
    pub notes: PathBuf,
}

impl Trial {
    pub(super) fn new(files: &[(&str, &str)], script: &str) -> Self {
        Self::of_version("2.1.358", files, script)
    }

    pub(super) fn of_version(version: &str, files: &[(&str, &str)], script: &str) -> Self {
        let project = Project::new(files);
        let notes = project.scene.root.join("notes");
        fs::create_dir_all(notes.join("tmp")).unwrap();
        let text = format!(
            "{}NOTES='{}'\n{script}\n",
            PRELUDE.replace("${VERSION}", version),
            notes.display()
        );
        // A file that this process had open for writing could be busy, if another test forked meanwhile.
        fs::write(notes.join("script"), text).unwrap();
        let run = project.finish(
            project
                .command("install")
                .arg(notes.join("script"))
                .arg(notes.join("claude")),
        );
        assert_eq!(run.code, 0, "{}", run.stderr);
        Self { project, notes }
    }

    pub(super) fn bare(&self) -> Command {
        let mut command = self.project.rulelint();
        command.env("TMPDIR", self.notes.join("tmp")).arg("probe");
        command
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.bare();
        command
            .arg("--bin")
            .arg(self.notes.join("claude"))
            .args(arguments);
        command.args(if arguments.contains(&"--agent") {
            &[][..]
        } else {
            &["--agent", "claude-code"]
        });
        command
    }

    pub(super) fn run(&self, arguments: &[&str]) -> Run {
        let run = self.project.finish(&mut self.command(arguments));
        self.assert_nothing_remains();
        run
    }

    pub(super) fn note(&self, name: &str) -> String {
        fs::read_to_string(self.notes.join(name)).unwrap()
    }

    pub(super) fn assert_nothing_remains(&self) {
        assert_eq!(fs::read_dir(self.notes.join("tmp")).unwrap().count(), 0);
        for pid in fs::read_to_string(self.notes.join("pids"))
            .unwrap_or_default()
            .split_whitespace()
        {
            assert!(
                !Path::new("/proc").join(pid).exists(),
                "process {pid} is left"
            );
        }
    }

    /// The names of the files in the scratch copy, as the agent finds them from the folder above the project.
    pub(super) fn copied(
        files: &[(&str, &str)],
        links: &[(&str, &str)],
        arguments: &[&str],
    ) -> (Self, String) {
        let script = r#"cp -a .. "$NOTES/copy"; env >"$NOTES/env"
            find -L .. -type f | sort >"$NOTES/files"; find .. -type l -exec realpath -m {} + >"$NOTES/targets""#;
        let trial = Self::new(files, script);
        links
            .iter()
            .for_each(|(path, target)| trial.project.link(path, target));
        let run = trial.project.finish(
            trial
                .command(arguments)
                .env("ANTHROPIC_AUTH_TOKEN", "private"),
        );
        assert!(run.stderr.contains("sent nothing"), "{}", run.stderr);
        let names = trial
            .note("files")
            .replace("../", "")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        (trial, names)
    }
}

pub(super) fn assert_ends(run: &Run, code: i32, words: &[&str]) {
    let said = format!("{}{}", run.stdout, run.stderr);
    let squeezed = said.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        run.code == code && words.iter().all(|words| squeezed.contains(words)),
        "exit {}\n{said}",
        run.code
    );
}
