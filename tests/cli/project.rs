//! A scratch project, and the binary run in it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rulelint::cases::{Case, Scene};
use tempfile::TempDir;

/// Empty files come first in it, under the names of the agents that this machine may have.
static PATH_WITHOUT_AGENTS: LazyLock<OsString> = LazyLock::new(|| {
    let screen = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-agents");
    fs::create_dir_all(&screen).unwrap();
    for recipe in rulelint::agents::ALL
        .iter()
        .filter_map(|agent| agent.recipe)
    {
        let name = format!("{}{}", recipe.program, std::env::consts::EXE_SUFFIX);
        fs::write(screen.join(name), "").unwrap();
    }
    let own = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([screen].into_iter().chain(std::env::split_paths(&own))).unwrap()
});

pub(crate) struct Project {
    _scratch: TempDir,
    pub scene: Scene,
}

pub(crate) struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub(crate) fn of_case(case: &Case) -> Self {
        let scratch = TempDir::new().unwrap();
        let scene = case
            .lay_out(&dunce::canonicalize(scratch.path()).unwrap())
            .unwrap();
        Self {
            _scratch: scratch,
            scene,
        }
    }

    /// A git repository with these files. A path that begins with `~/` lies in the home folder.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let project = Self::of_case(&Case::default());
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").map_or_else(
            || self.scene.cwd.join(path),
            |rest| self.scene.home.join(rest),
        )
    }

    fn place(&self, path: &str) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub(crate) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.place(path), bytes).unwrap();
    }

    pub(crate) fn link(&self, path: &str, target: &str) {
        rulelint::cases::link(Path::new(target), &self.place(path)).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// `program` in the start folder, with nothing of this machine's environment but what a program needs to start.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.scene.cwd).env_clear().envs(
            ["PATH", "SystemRoot"]
                .into_iter()
                .filter_map(|name| Some((name, std::env::var_os(name)?))),
        );
        command
            .env("HOME", &self.scene.home)
            .env("USERPROFILE", &self.scene.home)
            // Where Windows has the profile that the cases keep in `~/.config`.
            .env("APPDATA", self.scene.home.join(".config"))
            .env("LANG", "C.UTF-8")
            .envs(&self.scene.env);
        command
    }

    pub(crate) fn rulelint(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_rulelint"))
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.run_with(&[], arguments)
    }

    /// The same, with these variables set.
    pub(crate) fn run_with(&self, variables: &[(&str, &str)], arguments: &[&str]) -> Run {
        let mut command = self.rulelint();
        // It goes by the version of an agent that it finds on `PATH`.
        if arguments.contains(&"why") {
            command.env("PATH", &*PATH_WITHOUT_AGENTS);
        }
        self.finish(command.envs(variables.iter().copied()).args(arguments))
    }

    pub(crate) fn finish(&self, command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| {
            String::from_utf8_lossy(bytes).replace(self.scene.root.to_str().unwrap(), "$ROOT")
        };
        let run = Run {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
        run
    }

    pub(crate) fn json(&self, arguments: &[&str]) -> serde_json::Value {
        let run = self.run(&[arguments, &["--format", "json"]].concat());
        serde_json::from_str(&run.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", run.stdout, run.stderr))
    }

    /// Each finding of `check` as `level lint path`.
    pub(crate) fn findings(&self, arguments: &[&str]) -> Vec<String> {
        let report = self.json(&[&["check"], arguments].concat());
        let line = |found: &serde_json::Value| {
            ["level", "lint", "path"]
                .map(|key| found[key].as_str().unwrap_or("-"))
                .join(" ")
        };
        report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    /// What a user sees who types each of `commands`, for a snapshot.
    pub(crate) fn session(&self, commands: &[&str]) -> String {
        self.session_with(&[], commands)
    }

    pub(crate) fn session_with(&self, variables: &[(&str, &str)], commands: &[&str]) -> String {
        let show = |command: &&str| {
            let Run {
                code,
                stdout,
                stderr,
            } = self.run_with(variables, &command.split_whitespace().collect::<Vec<_>>());
            let stderr = if stderr.is_empty() {
                stderr
            } else {
                format!("----- stderr\n{stderr}")
            };
            format!("$ rulelint {command}\n{stdout}{stderr}----- exit {code}\n")
        };
        commands.iter().map(show).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn git(&self, arguments: &[&str]) {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
        let run = self.finish(self.command("git").args(identity).args(arguments));
        assert_eq!(run.code, 0, "{}", run.stderr);
    }

    pub(crate) fn commit(&self) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", "state"]);
    }

    /// Every file and link under the scratch root, with its bytes or its target.
    pub(crate) fn contents(&self) -> BTreeMap<PathBuf, Result<Vec<u8>, PathBuf>> {
        let entries = walkdir::WalkDir::new(&self.scene.root)
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| !entry.file_type().is_dir());
        let content =
            |path: &Path| fs::read_link(path).map_or_else(|_| Ok(fs::read(path).unwrap()), Err);
        entries
            .map(|entry| (entry.path().to_owned(), content(entry.path())))
            .collect()
    }
}

pub(crate) fn in_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(path)
}

/// Every folder of cases under `tests/`.
pub(crate) fn case_folders() -> Vec<String> {
    let recorded = rulelint::agents::ALL
        .iter()
        .filter(|agent| !agent.rests_on_documents());
    recorded
        .map(|agent| format!("cases/{}", agent.id))
        .chain(["findings".to_owned()])
        .collect()
}

/// The cases, as `folder/name`, that this system cannot lay out. See `docs/platforms.md`.
fn skipped_cases() -> Vec<String> {
    let list = std::env::var_os("SKIPPED_CASES").map(|path| fs::read_to_string(path).unwrap());
    let list = list.unwrap_or_default();
    list.lines()
        .filter_map(|line| line.split_whitespace().next())
        .map(str::to_owned)
        .collect()
}

/// The cases in a folder under `tests/`, by name.
pub(crate) fn cases_in(folder: &str) -> Vec<(String, Case)> {
    let skipped = skipped_cases();
    let mut cases = Vec::new();
    for entry in fs::read_dir(in_tests(folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        if !skipped.contains(&format!("{}/{name}", folder.trim_start_matches("cases/"))) {
            cases.push((name, Case::read(&path).unwrap()));
        }
    }
    assert!(!cases.is_empty());
    cases.sort_by(|one, other| one.0.cmp(&other.0));
    cases
}

/// Compares with the file of that name in `snapshots/`.
pub(crate) fn snapshot(name: &str, text: &str) {
    // It would lack the skipped cases.
    if name == "findings" && !skipped_cases().is_empty() {
        return;
    }
    insta::with_settings!({snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

/// A made-up GitHub token, in parts so that scanners leave this file alone.
pub(crate) const TOKEN: [&str; 3] = ["ghp_", "k3Jd9Qm2Xv7Lp0Zt", "8Rb4Yw6Nc1Hs5Fg2Ua9E"];
