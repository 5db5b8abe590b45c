//! A server on the loopback address that plays the model: it asks for one read a turn, and keeps each request's text.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use tiny_http::{Header, Request, Response, Server};

use super::wire::{self, Call};
use crate::agents::recipe::{Api, Recipe};

/// Far more than any model takes. A larger request is refused.
const MOST_REQUEST_BYTES: u64 = 256 << 20;

pub(super) struct Recorder {
    server: Arc<Server>,
    requests: mpsc::Receiver<String>,
}

/// The model's part in the conversation.
struct Script {
    api: Api,
    read_tool: &'static str,
    calls: VecDeque<Call>,
    heard: mpsc::Sender<String>,
}

impl Recorder {
    pub(super) fn start(recipe: &Recipe, reads: &[PathBuf]) -> io::Result<Self> {
        let (heard, requests) = mpsc::channel();
        let script = Script::new(recipe, reads, heard);
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(io::Error::other)?);
        let listener = server.clone();
        // On a thread of its own, so that an agent that stalls in mid-request cannot hold up the time-out.
        thread::Builder::new().spawn(move || script.play(&listener))?;
        Ok(Self { server, requests })
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    /// The text of the request at launch, and on later calls that of the one after each read.
    pub(super) fn next_request(&self, patience: Duration) -> Option<String> {
        self.requests.recv_timeout(patience).ok()
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Script {
    fn new(recipe: &Recipe, reads: &[PathBuf], heard: mpsc::Sender<String>) -> Self {
        let calls = reads.iter().enumerate().map(|(turn, path)| Call {
            id: format!("call_{turn}"),
            tool: recipe.read_tool,
            input: (recipe.read_input)(&path.to_string_lossy()),
        });
        Self {
            api: recipe.api,
            read_tool: recipe.read_tool,
            calls: calls.collect(),
            heard,
        }
    }

    fn play(mut self, server: &Server) {
        for mut request in server.incoming_requests() {
            let events = self.answer(&mut request);
            let header = Header::from_bytes("Content-Type", "text/event-stream");
            let response = match (events, header) {
                (Some(events), Ok(header)) => Response::from_data(events).with_header(header),
                _ => Response::from_data([]).with_status_code(404),
            };
            // An agent that has hung up shows in the requests that are missing.
            let _ = request.respond(response);
        }
    }

    fn answer(&mut self, request: &mut Request) -> Option<String> {
        if !wire::is_prompt(self.api, request.url()) {
            return None;
        }
        let reader = BufReader::new(request.as_reader().take(MOST_REQUEST_BYTES));
        let body = serde_json::from_reader(reader).ok()?;
        let Some(text) = wire::conversation_text(self.api, self.read_tool, &body) else {
            return Some(wire::answer(self.api, None));
        };
        self.heard.send(text).ok()?;
        Some(wire::answer(self.api, self.calls.pop_front().as_ref()))
    }
}
