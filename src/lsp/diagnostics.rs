//! Which problems the editor shows, in which files, and what it has been told so far.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::messages::{
    Diagnostic, Location, PublishDiagnosticsParams, RelatedInformation, Severity,
};
use super::results::{Problem, Spot};
use super::transport::Outbox;
use super::workspace::Workspace;
use super::workspaces::Workspaces;

/// A problem at one of its spots.
pub(super) struct Shown<'a> {
    pub(super) workspace: &'a Workspace,
    pub(super) problem: &'a Problem,
    pub(super) spot: &'a Spot,
}

/// What tells that two workspaces have found the same. Their messages differ, since each gives
/// paths from its own start folder.
#[derive(PartialEq, Eq, Hash)]
struct Identity<'a> {
    lint: Option<&'static str>,
    spot: &'a Spot,
}

struct Reporter<'a> {
    workspace: &'a Workspace,
    severity: Severity,
}

impl<'a> Shown<'a> {
    fn identity(&self) -> Identity<'a> {
        Identity {
            lint: self.problem.lint,
            spot: self.spot,
        }
    }

    pub(super) fn diagnostic(&self, workspaces: &Workspaces) -> Diagnostic {
        let mut related_information = Vec::new();
        for related in &self.problem.related {
            related_information.push(RelatedInformation {
                location: Location {
                    uri: workspaces.identify(&related.spot.real).uri,
                    range: related.spot.range,
                },
                message: related.label.clone(),
            });
        }
        Diagnostic {
            range: self.spot.range,
            severity: self.problem.severity,
            source: env!("CARGO_PKG_NAME"),
            code: self.problem.lint,
            message: self.problem.message.clone(),
            related_information,
        }
    }
}

pub(super) fn shown<'a>(workspaces: &'a Workspaces) -> Vec<Shown<'a>> {
    let mut all = Vec::new();
    for workspace in workspaces.iter() {
        let found = workspace.results.iter().flat_map(|found| &found.problems);
        for problem in found.chain(&workspace.mistake) {
            for spot in spots_to_mark(workspaces, workspace, problem) {
                all.push(Shown {
                    workspace,
                    problem,
                    spot,
                });
            }
        }
    }
    if workspaces.iter().count() > 1 {
        keep_worst(&mut all);
    }
    all
}

/// A group is marked once, and in each of its open files, which would otherwise look clean. As
/// `check FILE` does, a guest tells only of the files that it is there for.
fn spots_to_mark<'a>(
    workspaces: &Workspaces,
    workspace: &Workspace,
    problem: &'a Problem,
) -> Vec<&'a Spot> {
    let start = &workspace.place().start;
    let is_mistake = problem.lint.is_none();
    let mut needs_mark = !workspace.is_guest || is_mistake;
    let mut marked = Vec::new();
    for spot in &problem.spots {
        // That a rule loads only from its own folder is no news when that folder is open too.
        let folder = workspaces.folder_of(&spot.real);
        if problem.is_about_start && folder.is_some_and(|folder| folder != start) {
            continue;
        }
        let document = workspaces.documents().current(&spot.real);
        let is_open =
            document.is_some_and(|open| !workspace.is_guest || open.address.start == *start);
        if needs_mark || is_open {
            marked.push(spot);
            needs_mark = false;
        }
    }
    marked
}

/// Folders of one repository share its upper files. What several find is shown as the first of
/// those that rank it highest has it.
fn keep_worst(all: &mut Vec<Shown>) {
    let mut reporters: FxHashMap<Identity, Reporter> = FxHashMap::default();
    for shown in all.iter() {
        let (workspace, severity) = (shown.workspace, shown.problem.severity);
        let known = reporters.get(&shown.identity());
        if known.is_none_or(|known| severity.is_worse_than(known.severity)) {
            let reporter = Reporter {
                workspace,
                severity,
            };
            reporters.insert(shown.identity(), reporter);
        }
    }
    all.retain(|shown| std::ptr::eq(reporters[&shown.identity()].workspace, shown.workspace));
}

#[derive(Default)]
pub(super) struct Publisher {
    /// What the client shows now, by URI. No list is empty.
    published: BTreeMap<String, Vec<Diagnostic>>,
    /// Documents that have been opened and not told of since.
    opened: BTreeSet<String>,
}

impl Publisher {
    pub(super) fn opened(&mut self, uri: &str) {
        self.opened.insert(uri.to_owned());
    }

    /// Sends what has changed. An empty list clears a file, or says that an opened one is clean.
    pub(super) fn publish(
        &mut self,
        workspaces: &Workspaces,
        outbox: &mut Outbox<impl Write>,
    ) -> io::Result<()> {
        let now = by_uri(workspaces);
        let mut due = BTreeSet::new();
        for uri in now.keys().chain(self.published.keys()) {
            if now.get(uri) != self.published.get(uri) {
                due.insert(uri);
            }
        }
        for uri in &self.opened {
            if now.contains_key(uri) || is_examined(workspaces, uri) {
                due.insert(uri);
            }
        }
        // Opening or closing a file can change how its URI is spelled. To the client both
        // spellings are one file, so the old is cleared before the new is filled.
        let mut due = Vec::from_iter(due);
        due.sort_by_key(|uri| now.contains_key(*uri));
        for uri in due {
            let diagnostics = now.get(uri).map_or(&[][..], Vec::as_slice);
            let params = PublishDiagnosticsParams { uri, diagnostics };
            outbox.notify("textDocument/publishDiagnostics", params)?;
        }
        self.opened.clear();
        self.published = now;
        Ok(())
    }
}

fn by_uri(workspaces: &Workspaces) -> BTreeMap<String, Vec<Diagnostic>> {
    let mut by_uri: BTreeMap<String, Vec<Diagnostic>> = BTreeMap::new();
    for shown in shown(workspaces) {
        let real = &shown.spot.real;
        let mut uris = workspaces.documents().uris_of(real).to_vec();
        if uris.is_empty() {
            uris.push(workspaces.identify(real).uri);
        }
        for uri in uris {
            let diagnostics = by_uri.entry(uri).or_default();
            diagnostics.push(shown.diagnostic(workspaces));
        }
    }
    by_uri
}

fn is_examined(workspaces: &Workspaces, uri: &str) -> bool {
    let Some(document) = workspaces.documents().get(uri) else {
        return false;
    };
    let own = workspaces.get(&document.address.start);
    own.is_some_and(|workspace| workspace.has_examined(document))
}
