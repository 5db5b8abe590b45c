//! The end of what an agent prints. The rest is thrown away as it comes, so an agent that prints without end fills
//! neither memory nor the disk.

use std::collections::VecDeque;
use std::io::{self, PipeWriter, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

const KEPT_BYTES: usize = 256 << 10;
/// A process that could not be ended may hold the pipe open for good.
const PATIENCE: Duration = Duration::from_secs(2);

pub(super) struct Tail {
    kept: SharedKept,
    ended: mpsc::Receiver<io::Result<u64>>,
}

#[derive(Clone, Default)]
struct SharedKept(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    bytes: VecDeque<u8>,
    lacks_start: bool,
}

impl Tail {
    /// With it comes the pipe that it listens to.
    pub(super) fn start() -> io::Result<(Self, PipeWriter)> {
        let (mut reader, writer) = io::pipe()?;
        let (sender, ended) = mpsc::channel();
        let kept = SharedKept::default();
        let mut sink = kept.clone();
        thread::Builder::new().spawn(move || sender.send(io::copy(&mut reader, &mut sink)))?;
        Ok((Self { kept, ended }, writer))
    }

    /// Waits for the pipe to close, and gives the text without colour.
    pub(super) fn finish(self) -> String {
        // However the reading ended, what has come is all that there is to show.
        let _ = self.ended.recv_timeout(PATIENCE);
        let mut kept = self.kept.0.lock().unwrap_or_else(PoisonError::into_inner);
        anstream::adapter::strip_str(&kept.whole_lines()).to_string()
    }
}

impl Write for SharedKept {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Kept {
    fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        let surplus = self.bytes.len().saturating_sub(KEPT_BYTES);
        self.bytes.drain(..surplus);
        self.lacks_start |= surplus > 0;
    }

    /// The rest of a line is left out: a secret or a private rule could not be recognised in it.
    fn whole_lines(&mut self) -> String {
        let text = String::from_utf8_lossy(self.bytes.make_contiguous());
        if !self.lacks_start {
            return text.into_owned();
        }
        let (_, rest) = text.split_once('\n').unwrap_or_default();
        rest.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_output_is_kept_whole() {
        let (tail, mut pipe) = Tail::start().unwrap();
        pipe.write_all(b"\x1b[31mone\x1b[0m\ntwo").unwrap();
        drop(pipe);
        assert_eq!(tail.finish(), "one\ntwo");
    }

    #[test]
    fn long_output_loses_its_start_and_the_broken_line() {
        let mut kept = Kept::default();
        kept.push(&vec![b'x'; 2 * KEPT_BYTES]);
        kept.push(b"secret\nlast\n");
        assert_eq!(kept.bytes.len(), KEPT_BYTES);
        assert_eq!(kept.whole_lines(), "last\n");
    }
}
