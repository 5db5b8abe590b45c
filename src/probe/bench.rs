//! Runs of one agent in one scratch folder, each with a recorder and a time limit.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::error::{Ending, Error, Missing, Silence};
use super::installed::Installed;
use super::process::Running;
use super::recorder::Recorder;
use super::scratch::Scratch;
use super::tail::Tail;
use super::{copy, environment, files};
use crate::agents::recipe::Stage;
use crate::cases::{Case, Scene};

const POLL: Duration = Duration::from_millis(20);

/// What the command line decides about every run.
pub(crate) struct Control<'a> {
    pub timeout: Duration,
    /// Set by Ctrl-C.
    pub interrupted: &'a AtomicBool,
    /// Is told the agent's title before each run.
    pub progress: &'a dyn Fn(&str, Task),
}

/// What a run is for.
#[derive(Clone, Copy)]
pub(crate) enum Task<'a> {
    AskingVersion,
    Recording,
    /// With filler in every rule.
    RecordingOwnWords,
    Replaying(&'a Path),
}

/// Dropping it removes the scratch folder.
pub(crate) struct Bench<'a> {
    pub(super) installed: &'a Installed,
    control: &'a Control<'a>,
    scratch: Scratch,
}

struct Run {
    requests: Vec<String>,
    ending: Ending,
    output: String,
}

impl<'a> Bench<'a> {
    pub(crate) fn new(installed: &'a Installed, control: &'a Control) -> Result<Self, Error> {
        Ok(Self {
            installed,
            control,
            scratch: Scratch::new()?,
        })
    }

    pub(super) fn cleared_root(&self) -> io::Result<PathBuf> {
        self.scratch.cleared_root()
    }

    /// What the agent's `--version` says.
    pub(super) fn version(&self) -> Result<String, Error> {
        let scene = Case::default().lay_out(&self.cleared_root()?)?;
        let run = self.run(&scene, Task::AskingVersion)?;
        let succeeded = matches!(run.ending, Ending::Exited(status) if status.success());
        match version_in(&run.output) {
            Some(version) if succeeded => Ok(version.to_owned()),
            _ => Err(self.silence(Missing::Version, run)),
        }
    }

    /// The text of the request at launch, then of the one after each read.
    pub(super) fn converse(&self, scene: &Scene, task: Task) -> Result<Vec<String>, Error> {
        let run = self.run(scene, task)?;
        let of = scene.touch.len();
        match run.requests.len() {
            0 => Err(self.silence(Missing::Launch, run)),
            number if number <= of => Err(self.silence(Missing::Read { number, of }, run)),
            _ => Ok(run.requests),
        }
    }

    fn run(&self, scene: &Scene, task: Task) -> Result<Run, Error> {
        (self.control.progress)(self.installed.title, task);
        let recorder = Recorder::start(self.installed.recipe, &scene.touch)?;
        let (tail, output) = Tail::start()?;
        let mut command = self.command(scene, task, &recorder.url())?;
        command
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output);
        let mut agent = Running::start(command).map_err(|cause| Error::CannotStart {
            program: self.installed.program.clone(),
            cause,
        })?;
        let mut requests = Vec::new();
        let ending = self.listen(&mut agent, &recorder, scene.touch.len(), &mut requests)?;
        // The output ends only when every process that can add to it has.
        drop(agent);
        Ok(Run {
            requests,
            ending,
            output: copy::with_original_paths(&tail.finish(), &scene.root),
        })
    }

    /// Gathers `requests` until the one after the last read is there, or no more will come.
    fn listen(
        &self,
        agent: &mut Running,
        recorder: &Recorder,
        reads: usize,
        requests: &mut Vec<String>,
    ) -> Result<Ending, Error> {
        let started = Instant::now();
        while requests.len() <= reads {
            // Asked first, so that no request of an agent that has ended is missed.
            let status = agent.status()?;
            let request = recorder.next_request(POLL);
            if self.control.interrupted.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            }
            if let Some(request) = request {
                requests.push(request);
            } else if let Some(status) = status {
                return Ok(Ending::Exited(status));
            } else if started.elapsed() > self.control.timeout {
                break;
            }
        }
        Ok(Ending::Stopped(self.control.timeout))
    }

    fn command(&self, scene: &Scene, task: Task, url: &str) -> io::Result<Command> {
        let place = environment::place_of(scene)?;
        let temporary = self.scratch.temporary()?;
        let launch = (self.installed.recipe.launch)(&Stage {
            place: &place,
            url,
            cache: &temporary,
        });
        for (path, settings) in launch.files {
            files::add_settings(&path, settings)?;
        }
        // For a `.cmd` file, `Command` escapes the arguments as cmd.exe needs, and refuses those that it cannot.
        let mut command = Command::new(&self.installed.program);
        match task {
            Task::AskingVersion => command.arg("--version"),
            _ => command.args(launch.arguments),
        };
        environment::isolate(&mut command, scene, &self.installed.search_path, &temporary)?;
        command.envs(launch.variables).current_dir(&scene.cwd);
        Ok(command)
    }

    fn silence(&self, missing: Missing, run: Run) -> Error {
        Error::Silent(Box::new(Silence {
            title: self.installed.title,
            program: self.installed.program.clone(),
            missing,
            ending: run.ending,
            output: run.output,
        }))
    }
}

fn version_in(output: &str) -> Option<&str> {
    output
        .split_whitespace()
        .map(|word| word.trim_start_matches('v').trim_end_matches('.'))
        .find(|word| word.contains('.') && word.starts_with(|first: char| first.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_version_among_words() {
        for output in ["1.2.3 (Claude Code)", "codex-cli v1.2.3", "CLI 1.2.3.\nRun"] {
            assert_eq!(version_in(output), Some("1.2.3"), "{output}");
        }
    }

    #[test]
    fn a_number_that_ends_a_sentence_is_no_version() {
        assert_eq!(version_in("Needs Node 22."), None);
    }
}
