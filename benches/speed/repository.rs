//! A repository with a home folder of its own, and the commands that run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::clock::{median, time};
use crate::inputs::{self, Shape};
use crate::{Outcome, history, program};

const KEPT_IN: &str = env!("CARGO_TARGET_TMPDIR");

pub(crate) struct Repository {
    pub name: String,
    pub root: PathBuf,
    home: PathBuf,
    rulelint: String,
}

impl Repository {
    /// Generated once, and kept under `target/`. It has one commit and so many `more_commits`.
    pub(crate) fn generated(shape: Shape, more_commits: usize) -> Outcome<Self> {
        let name = shape
            .name
            .replace(|other: char| !other.is_ascii_alphanumeric(), "-");
        let folder = Path::new(KEPT_IN).join(name);
        let this = Self {
            name: shape.name.to_owned(),
            root: folder.join("project"),
            home: folder.join("home"),
            rulelint: program("RULELINT")?,
        };
        if this.home.exists() {
            return Ok(this);
        }
        inputs::generate(&this.root, shape)?;
        for arguments in [
            "init -q -b main",
            "add -A",
            "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm generated",
        ] {
            time(&mut this.with("git", arguments))?;
        }
        if more_commits > 0 {
            let stream = folder.join("commits");
            fs::write(
                &stream,
                history::commits(more_commits, shape, "refs/heads/main")?,
            )?;
            time(
                this.with("git", "fast-import")
                    .stdin(fs::File::open(stream)?),
            )?;
            time(&mut this.with("git", "reset -q --hard"))?;
        }
        // As after a clone.
        time(&mut this.with("git", "repack -adf"))?;
        fs::create_dir(&this.home)?;
        Ok(this)
    }

    pub(crate) fn checked_out(root: &Path) -> Outcome<Self> {
        let home = Path::new(KEPT_IN).join("empty-home");
        fs::create_dir_all(&home)?;
        Ok(Self {
            name: root.display().to_string(),
            root: root.to_owned(),
            home,
            rulelint: program("RULELINT")?,
        })
    }

    pub(crate) fn with(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.root)
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .env("HOME", &self.home)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    pub(crate) fn rulelint(&self, arguments: &str) -> Command {
        self.with(&self.rulelint, arguments)
    }

    /// `check` with every lint but `stale-path`, the only one that asks git about the history.
    pub(crate) fn check_without_history(&self) -> Outcome<Command> {
        let config = Path::new(KEPT_IN).join("without-history.yaml");
        fs::write(&config, "lints:\n  stale-path: off\n")?;
        let mut command = self.rulelint("--config");
        command.arg(config);
        Ok(command)
    }

    /// In megabytes, by GNU time.
    pub(crate) fn peak_memory(&self) -> Outcome<f64> {
        let mut command = self.with("time", "--format=%M");
        let output = command
            .arg(&self.rulelint)
            .stderr(Stdio::piped())
            .output()?;
        let stderr = String::from_utf8(output.stderr)?;
        let kilobytes: f64 = stderr.lines().last().unwrap_or_default().parse()?;
        Ok(kilobytes / 1000.0)
    }

    /// In milliseconds. Each run starts from the committed rules.
    pub(crate) fn median_fix(&self) -> Outcome<f64> {
        let mut times = Vec::new();
        for _ in 0..7 {
            let taken = time(&mut self.rulelint("check --fix"));
            time(&mut self.with("git", "checkout -q -- ."))?;
            time(&mut self.with("git", "clean -qfd"))?;
            times.push(taken?);
        }
        Ok(median(times))
    }
}
