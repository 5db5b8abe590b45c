//! The scratch folder in which an agent runs, and one run of it: a clean environment, a recorder and a time limit.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use super::copy::steers_agents;
use super::process::Running;
use super::recorder::Recorder;
use super::{Installed, Trouble};
use crate::agents::recipe::{Launch, Stage};
use crate::cases::Scene;
use crate::scan::{Environment, Place};
use crate::syntax::json::{self, Dialect};
use crate::syntax::text;

const POLL: Duration = Duration::from_millis(20);

/// What the command line decides about every run.
pub struct Control<'a> {
    pub timeout: Duration,
    /// Set by Ctrl-C.
    pub interrupted: &'a AtomicBool,
    pub progress: &'a dyn Fn(&str),
}

/// Dropping it removes the scratch folder.
pub struct Bench<'a> {
    pub installed: &'a Installed,
    control: &'a Control<'a>,
    root: PathBuf,
    _scratch: TempDir,
}

enum Ending {
    /// It has sent all that was wanted.
    Stopped,
    Exited(ExitStatus),
    TimedOut,
}

impl<'a> Bench<'a> {
    pub fn new(installed: &'a Installed, control: &'a Control) -> Result<Self, Trouble> {
        let temporary = dunce::canonicalize(std::env::temp_dir())?;
        // Agents look for settings and plugins in the folders above their own.
        let above = temporary
            .ancestors()
            .filter(|folder| folder.parent().is_some());
        let mut entries = above.flat_map(fs::read_dir).flatten().flatten();
        if let Some(entry) =
            entries.find(|entry| steers_agents(&entry.file_name().to_string_lossy()))
        {
            let path = entry.path();
            Err(format!(
                "the agent would find {} above its scratch folder; set TMPDIR to another folder",
                path.display()
            ))?;
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch = builder.prefix("rulelint-").tempdir_in(temporary)?;
        Ok(Self {
            installed,
            control,
            root: scratch.path().to_owned(),
            _scratch: scratch,
        })
    }

    /// The folder for a scene, emptied. It is the same each time, so that paths in the prompt are too.
    pub fn cleared_root(&self) -> io::Result<PathBuf> {
        let root = self.root.join("root");
        if root.exists() {
            fs::remove_dir_all(&root)?;
        }
        fs::create_dir(&root).map(|()| root)
    }

    /// What the agent's `--version` says.
    pub fn version(&self) -> Result<String, Trouble> {
        self.announce("asking for its version");
        let scene = crate::cases::Case::default().lay_out(&self.cleared_root()?)?;
        let (_, ending) = self.run(&scene, Some("--version"))?;
        let output = self.output();
        let is_version = |word: &&str| {
            word.contains('.') && word.starts_with(|first: char| first.is_ascii_digit())
        };
        let mut words = output
            .split_whitespace()
            .map(|word| word.trim_start_matches('v').trim_end_matches('.'));
        match words.find(is_version) {
            Some(version) if matches!(ending, Ending::Exited(status) if status.success()) => {
                Ok(version.to_owned())
            }
            _ => Err(self.trouble("gave no version", &ending)),
        }
    }

    /// The text of the request at launch, then of the one after each read.
    pub fn converse(&self, scene: &Scene, purpose: &str) -> Result<Vec<String>, Trouble> {
        self.announce(purpose);
        let (requests, ending) = self.run(scene, None)?;
        match requests.len() {
            0 => Err(self.trouble("sent nothing", &ending)),
            heard if heard <= scene.touch.len() => Err(self.trouble(
                &format!("sent nothing after read {heard} of {}", scene.touch.len()),
                &ending,
            )),
            _ => Ok(requests),
        }
    }

    fn announce(&self, purpose: &str) {
        (self.control.progress)(&format!(
            "{}: {purpose}",
            self.installed.agent.profile.title
        ));
    }

    fn run(
        &self,
        scene: &Scene,
        only_argument: Option<&str>,
    ) -> Result<(Vec<String>, Ending), Trouble> {
        let recorder = Recorder::start(self.installed.recipe, &scene.touch)?;
        let mut command = self.command(scene, &recorder.url(), only_argument)?;
        let mut agent = Running::start(&mut command).map_err(|error| {
            format!(
                "cannot run {}: {}; name another program with `--bin`",
                self.installed.program.display(),
                error.kind()
            )
        })?;
        let (started, mut requests) = (Instant::now(), Vec::new());
        loop {
            // Asked first, so that no request of an agent that has ended is missed.
            let status = agent.status()?;
            match recorder.requests.recv_timeout(POLL) {
                _ if self.control.interrupted.load(Ordering::Relaxed) => {
                    Err("interrupted".to_owned())?
                }
                Ok(request) => requests.push(request),
                Err(_) => match status {
                    Some(status) => return Ok((requests, Ending::Exited(status))),
                    None if started.elapsed() > self.control.timeout => {
                        return Ok((requests, Ending::TimedOut));
                    }
                    None => {}
                },
            }
            if requests.len() > scene.touch.len() {
                return Ok((requests, Ending::Stopped));
            }
        }
    }

    fn command(
        &self,
        scene: &Scene,
        url: &str,
        only_argument: Option<&str>,
    ) -> io::Result<Command> {
        let (place, temporary) = (place_of(scene)?, self.root.join("tmp"));
        fs::create_dir_all(&temporary)?;
        let Launch {
            arguments,
            variables,
            files,
        } = (self.installed.recipe.launch)(&Stage {
            place: &place,
            url,
            cache: &temporary,
        });
        for (path, settings) in files {
            add_settings(&path, settings)?;
        }
        let log = fs::File::create(self.root.join("output"))?;
        let mut command = Command::new(&self.installed.program);
        command
            .args(only_argument.map_or(arguments, |argument| vec![argument.to_owned()]))
            .current_dir(&scene.cwd);
        command.env_clear().envs([
            ("LANG", "C.UTF-8"),
            ("NO_COLOR", "1"),
            ("DO_NOT_TRACK", "1"),
        ]);
        command.env(
            "PATH",
            std::env::join_paths(&self.installed.search_path).map_err(io::Error::other)?,
        );
        command
            .env("TMPDIR", temporary)
            .envs(place.environment)
            .envs(variables);
        command
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log);
        Ok(command)
    }

    /// What the last run printed, with the paths of the scratch copy turned back into the user's.
    fn output(&self) -> String {
        let bytes = fs::read(self.root.join("output")).unwrap_or_default();
        let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
        plain.replace(&*self.root.join("root").to_string_lossy(), "")
    }

    fn trouble(&self, what: &str, ending: &Ending) -> Trouble {
        let Installed { agent, program, .. } = self.installed;
        let how = match ending {
            Ending::Exited(status) => format!(
                " and ended ({status}); check that {} runs with an empty home folder, or name another with `--bin`",
                program.display()
            ),
            Ending::TimedOut | Ending::Stopped => {
                let seconds = self
                    .control
                    .timeout
                    .as_secs()
                    .try_into()
                    .unwrap_or(usize::MAX);
                format!(
                    " within {}; allow it more with `--timeout`",
                    text::counted(seconds, "second")
                )
            }
        };
        Trouble {
            message: format!("{} {what}{how}", agent.profile.title),
            output: self.output(),
        }
    }
}

/// A scene as the agent sees it.
pub fn place_of(scene: &Scene) -> io::Result<Place> {
    let mut environment: Environment = scene
        .env
        .iter()
        .map(|(name, value)| (name.into(), value.into()))
        .collect();
    environment
        .extend(["HOME", "USERPROFILE"].map(|name| (name.into(), scene.home.clone().into())));
    Place::new(&scene.cwd, environment, true)
}

fn add_settings(path: &Path, settings: Value) -> io::Result<()> {
    let known = fs::read_to_string(path)
        .ok()
        .and_then(|text| json::parse(&text, Dialect::Comments).ok());
    let mut all = known.unwrap_or_default();
    merge(&mut all, settings);
    super::write(path, all.to_string().as_bytes())
}

fn merge(known: &mut Value, new: Value) {
    match (known, new) {
        (Value::Object(known), Value::Object(new)) => {
            new.into_iter()
                .for_each(|(key, value)| merge(known.entry(key).or_insert(Value::Null), value));
        }
        (known, new) => *known = new,
    }
}
