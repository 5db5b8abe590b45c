//! The contents of committed files, from one running `git cat-file --batch`.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::Mutex;

use super::command::Git;
use crate::scan::{Error, Fault, MAX_FILE_BYTES, lock};

/// git is started for the first file that is asked for.
#[derive(Default)]
pub(super) struct Objects(Mutex<Option<Batch>>);

struct Batch(Child);

enum Answer {
    Contents(Vec<u8>),
    TooLarge,
}

impl Objects {
    /// `way` names the file in an error.
    pub(super) fn read(&self, git: Git, id: &str, way: &str) -> Result<Vec<u8>, Fault> {
        let mut running = lock(&self.0);
        let mut batch = match running.take() {
            Some(batch) => batch,
            None => Batch::start(git)?,
        };
        let Ok(answer) = batch.ask(id) else {
            // A batch says no more than "missing". Asked for this object alone, git gives the reason.
            return read_alone(git, id, way);
        };
        *running = Some(batch);
        match answer {
            Answer::Contents(bytes) => Ok(bytes),
            Answer::TooLarge => Err(Fault::TooLarge),
        }
    }
}

fn read_alone(git: Git, id: &str, way: &str) -> Result<Vec<u8>, Fault> {
    match git.output("cat-file", &["blob", id]) {
        Err(Error::GitFailed { said, .. }) => {
            let way = way.to_owned();
            Err(Error::MissingFile { way, said }.into())
        }
        other => Ok(other?),
    }
}

impl Batch {
    fn start(git: Git) -> Result<Self, Error> {
        git.command("cat-file", &["--batch"])?
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
            .map_err(|error| Error::CannotRunGit(error.kind()))
    }

    fn ask(&mut self, id: &str) -> io::Result<Answer> {
        let (Some(input), Some(output)) = (&mut self.0.stdin, &mut self.0.stdout) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        input.write_all(format!("{id}\n").as_bytes())?;
        // git sends nothing more until it is asked again, so this buffer ends empty.
        let mut output = BufReader::new(output);
        let mut header = String::new();
        output.read_line(&mut header)?;
        let size = header.trim_end().rsplit(' ').next().unwrap_or_default();
        let size: u64 = size.parse().map_err(io::Error::other)?;
        if size > MAX_FILE_BYTES as u64 {
            io::copy(&mut output.take(size + 1), &mut io::sink())?;
            return Ok(Answer::TooLarge);
        }
        // A line end follows the contents.
        let mut bytes = vec![0; size as usize + 1];
        output.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(Answer::Contents(bytes))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // git ends when its pipes are closed, and waiting closes the other one.
        drop(self.0.stdout.take());
        let _ = self.0.wait();
    }
}
