//! A server on the loopback address that plays the model: it asks for one read a turn, and keeps each request's text.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;

use tiny_http::{Header, Request, Response, Server};

use super::wire::{self, Call};
use crate::agents::recipe::Recipe;

pub struct Recorder {
    server: Arc<Server>,
    /// The text of the request at launch, then of the one after each read.
    pub requests: mpsc::Receiver<String>,
}

struct Script {
    recipe: &'static Recipe,
    calls: std::vec::IntoIter<Call>,
    heard: mpsc::Sender<String>,
}

impl Recorder {
    pub fn start(recipe: &'static Recipe, reads: &[PathBuf]) -> io::Result<Self> {
        let call = |(turn, path): (usize, &PathBuf)| Call {
            id: format!("call_{turn}"),
            tool: recipe.read_tool,
            input: (recipe.read_input)(&path.to_string_lossy()),
        };
        let calls: Vec<Call> = reads.iter().enumerate().map(call).collect();
        let (heard, requests) = mpsc::channel();
        let mut script = Script {
            recipe,
            calls: calls.into_iter(),
            heard,
        };
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(io::Error::other)?);
        let listener = server.clone();
        // On a thread of its own, so that an agent that stalls in mid-request cannot hold up the time-out.
        thread::spawn(move || {
            listener
                .incoming_requests()
                .for_each(|request| script.serve(request))
        });
        Ok(Self { server, requests })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Script {
    fn serve(&mut self, mut request: Request) {
        let response = match self
            .answer(&mut request)
            .zip("Content-Type: text/event-stream".parse::<Header>().ok())
        {
            Some((events, header)) => Response::from_data(events).with_header(header),
            None => Response::from_data([]).with_status_code(404),
        };
        // An agent that has hung up shows in the requests that are missing.
        let _ = request.respond(response);
    }

    fn answer(&mut self, request: &mut Request) -> Option<String> {
        if !wire::is_prompt(self.recipe.api, request.url()) {
            return None;
        }
        let body = serde_json::from_reader(io::BufReader::new(request.as_reader())).ok()?;
        let call = wire::conversation_text(self.recipe, &body).and_then(|text| {
            self.heard.send(text).ok()?;
            self.calls.next()
        });
        Some(wire::answer(self.recipe.api, call.as_ref()))
    }
}
