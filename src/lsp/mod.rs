//! The editor server: LSP over stdio, on an overlay of the unsaved documents.
//!
//! A keystroke runs the same analysis as `check`, on a snapshot that keeps the tree and all that
//! is known of the unchanged files. A save, or a change that the client reports, takes a new
//! snapshot.
//!
//! `transport` and `messages` speak the protocol, `session` answers it, `workspaces` holds the
//! state, and `results` alone reads findings, plans and fixes.

mod actions;
mod diagnostics;
mod documents;
mod edit;
mod inbox;
mod messages;
mod positions;
mod results;
mod session;
mod transport;
mod uri;
mod workspace;
mod workspaces;

use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use self::inbox::Inbox;
use self::session::Session;
use crate::analysis::Options;
use crate::config::Mistake;
use crate::scan::{Place, View};

/// What the command line decides, so that the server and `check` agree.
pub(crate) trait Setup {
    /// Where the server was started.
    fn place(&self) -> &Place;

    /// The client has named the language of its user.
    fn follow_locale(&self, locale: &str);

    /// The start folder from which `check`, run in `here`, would examine `file`.
    fn start_for(&self, here: &Place, file: &Path) -> PathBuf;

    /// The files that `options` reads.
    fn option_files(&self, view: &View) -> Vec<PathBuf>;

    /// The config and the baseline, with the command line's options over them.
    fn options(&self, view: &View) -> Result<Options, Box<Mistake>>;
}

/// How the client left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Orderly,
    /// It sent `exit` with no `shutdown` before it.
    Abrupt,
}

/// Serves until the client leaves.
pub(crate) fn serve(setup: &dyn Setup) -> io::Result<Ending> {
    let mut inbox = Inbox::listen(BufReader::new(io::stdin()))?;
    match Session::new(setup, io::stdout().lock()).run(&mut inbox) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Ending::Orderly),
        ending => ending,
    }
}
