//! The report goes to stdout, and everything else to stderr.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use owo_colors::OwoColorize;

use super::outcome::{Failure, Outcome, Verdict};
use crate::report::{safe, wrap};
use crate::words::{
    self,
    findings::{ERROR, NOTE},
};

pub(super) struct Output {
    color: ColorChoice,
}

/// A closed pipe is no failure: the reader has what it wanted.
fn finish(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(words::cli::cannot_print(&error).into())
        }
        _ => Ok(()),
    }
}

impl Output {
    pub(super) fn new(color: clap::ColorChoice) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => ColorChoice::Auto,
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self { color }
    }

    /// Colour is stripped beforehand, so that the text goes out in one write and not in one for each line.
    fn write<S: anstream::stream::RawStream + anstream::stream::AsLockedWrite>(
        &self,
        mut stream: S,
        text: &str,
    ) -> io::Result<()> {
        let color = if self.color == ColorChoice::Auto {
            AutoStream::choice(&stream)
        } else {
            self.color
        };
        if color == ColorChoice::Never {
            stream
                .write_all(anstream::adapter::strip_str(text).to_string().as_bytes())
                .and_then(|()| stream.flush())
        } else {
            let mut stream = AutoStream::new(stream, color);
            stream
                .write_all(text.as_bytes())
                .and_then(|()| stream.flush())
        }
    }

    pub(super) fn print(&self, report: &str) -> Result<(), Failure> {
        finish(self.write(io::stdout().lock(), report))
    }

    /// Prints bytes as they are.
    pub(super) fn print_raw(&self, bytes: &[u8]) -> Result<(), Failure> {
        let mut stdout = io::stdout().lock();
        finish(stdout.write_all(bytes).and_then(|()| stdout.flush()))
    }

    /// Prints text that is safe already to stderr. If that fails, there is nowhere left to say so.
    pub(super) fn aside(&self, text: &str) {
        let _ = self.write(io::stderr().lock(), text);
    }

    pub(super) fn notice(&self, message: &str) {
        let lead = format!("{} ", NOTE.bold());
        self.aside(&wrap::hanging(&lead, &safe::line(message)));
    }

    pub(super) fn conclude(&self, outcome: Outcome) -> Verdict {
        outcome.unwrap_or_else(|failure| {
            self.fail(&failure);
            Verdict::Incomplete
        })
    }

    pub(super) fn fail(&self, failure: &Failure) {
        match failure {
            Failure::Message(message) => {
                let lead = format!("{} ", ERROR.red().bold());
                self.aside(&wrap::hanging(&lead, &safe::line(message)));
            }
            Failure::Rendered(diagnostic) => self.aside(diagnostic),
        }
    }
}
