//! The agent is put into a job before it runs. All that it starts joins the job and cannot leave it, so a daemon is
//! ended even when its parent is gone.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

pub(crate) struct Running(Box<dyn ChildWrapper>);

impl Running {
    pub(crate) fn start(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub(crate) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It fails only for a job that has ended already.
        let _ = self.0.kill();
    }
}
