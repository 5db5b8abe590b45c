//! The client's messages, read ahead by a thread. What arrives during an analysis is then known
//! at once, so that queued keystrokes share one analysis and cancelled requests get none.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde::Deserialize;

use super::messages::CancelParams;
use super::transport::{self, Frame, Id};

pub(super) struct Inbox {
    receiver: Receiver<io::Result<Frame>>,
    queue: VecDeque<io::Result<Frame>>,
    /// The ids in the queue's cancellations, in their order.
    cancelled: VecDeque<Id>,
}

impl Inbox {
    /// The thread is never joined: a client may keep its end open after `exit`.
    pub(super) fn listen(mut input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            while let Some(frame) = transport::read(&mut input).transpose() {
                let is_last = frame.is_err();
                if sender.send(frame).is_err() || is_last {
                    break;
                }
            }
        })?;
        Ok(Self::new(receiver))
    }

    fn new(receiver: Receiver<io::Result<Frame>>) -> Self {
        Self {
            receiver,
            queue: VecDeque::new(),
            cancelled: VecDeque::new(),
        }
    }

    /// Waits for the next frame. `None` once the client has closed its end.
    pub(super) fn next(&mut self) -> io::Result<Option<Frame>> {
        let Some(frame) = self.queue.pop_front() else {
            return self.receiver.recv().ok().transpose();
        };
        if cancelled_by(&frame).is_some() {
            self.cancelled.pop_front();
        }
        frame.map(Some)
    }

    pub(super) fn is_empty(&mut self) -> bool {
        self.collect();
        self.queue.is_empty()
    }

    pub(super) fn is_cancelled(&mut self, request: &Id) -> bool {
        self.collect();
        self.cancelled.contains(request)
    }

    fn collect(&mut self) {
        for frame in self.receiver.try_iter() {
            self.cancelled.extend(cancelled_by(&frame));
            self.queue.push_back(frame);
        }
    }
}

fn cancelled_by(frame: &io::Result<Frame>) -> Option<Id> {
    match frame {
        Ok(Frame::Message(message)) if message.method.as_deref() == Some("$/cancelRequest") => {
            Some(CancelParams::deserialize(&message.params).ok()?.id)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_is_cancelled_while_its_cancellation_waits() {
        let (sender, receiver) = mpsc::channel();
        let mut inbox = Inbox::new(receiver);
        let cancel = r#"{"method": "$/cancelRequest", "params": {"id": 7}}"#;
        let cancel = Frame::Message(serde_json::from_str(cancel).unwrap());
        sender.send(Ok(cancel)).unwrap();

        assert!(inbox.is_cancelled(&Id::Number(7)));
        assert!(!inbox.is_cancelled(&Id::Number(8)));
        assert!(inbox.next().unwrap().is_some());
        assert!(!inbox.is_cancelled(&Id::Number(7)));
        assert!(inbox.is_empty());
    }
}
