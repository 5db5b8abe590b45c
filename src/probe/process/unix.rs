//! The agent leads a process group of its own.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process_group};

pub(crate) struct Running(Child);

impl Running {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        super::orphans::adopt()?;
        command.process_group(0).spawn().map(Self)
    }

    pub(crate) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

/// Each step fails only for a process that has ended already.
impl Drop for Running {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.kill();
        let _ = self.0.wait();
        #[cfg(target_os = "linux")]
        super::orphans::end_all();
    }
}
