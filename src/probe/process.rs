//! An agent's process, which ends together with all that it started.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        // A daemon leaves its process group. This makes it our child once its parent is gone.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }

    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

/// Each step fails only for a process that has ended already.
impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
        #[cfg(target_os = "linux")]
        orphans::end_all();
    }
}

/// The agent is the only program that `probe` starts, so every child that is left descends from it.
#[cfg(target_os = "linux")]
mod orphans {
    use std::fs;

    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

    pub fn end_all() {
        let end = |child: &Pid| {
            kill_process(*child, Signal::KILL)
                .and_then(|()| waitpid(Some(*child), WaitOptions::empty()))
                .is_ok()
        };
        // Ending one generation hands us the next.
        while children().into_iter().filter(end).count() > 0 {}
    }

    fn children() -> Vec<Pid> {
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            // The state and the parent follow the program's name, which is in brackets and may hold anything.
            let parent: u32 = String::from_utf8_lossy(&stat)
                .rsplit(')')
                .next()?
                .split_whitespace()
                .nth(1)?
                .parse()
                .ok()?;
            (parent == std::process::id()).then_some(pid)
        };
        fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(child)
            .collect()
    }
}
