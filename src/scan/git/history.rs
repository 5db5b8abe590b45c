//! What recent commits have deleted, and where they moved it.
//!
//! git is asked once for all deletions, whatever paths are in question, so the answer holds for every overlay of a
//! checkout. Moves cost far more to find, and are looked for only in a commit that deleted a path in question.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Bound;
use std::process::Stdio;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::Repository;
use super::command::Git;
use crate::parallel;
use crate::scan::{Error, View, lock};

/// Along the first parents, so a merged branch counts as one.
const MOST_COMMITS: usize = 2000;
/// So many commits go to one git process, so that a long history takes several cores.
const BATCH: usize = 500;
/// The files that git compares with each other to find a move with edits.
const MOST_COMPARED: &str = "-l300";
const SHORT_ID: usize = 10;

pub struct History {
    /// From `HEAD` backwards.
    commits: Vec<Commit>,
    /// For each file's way, the newest commit that deleted it.
    deletions: BTreeMap<String, usize>,
    /// The clone is shallow, and ends before the bound.
    pub is_cut_short: bool,
}

struct Commit {
    id: String,
    changes: OnceLock<Result<Vec<Departure>, Error>>,
}

/// A file that a commit took from its place.
struct Departure {
    from: String,
    to: Option<String>,
}

/// The commit after which a file or a folder was gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Removal(usize);

impl View {
    /// `None` outside a repository.
    pub fn history(&self) -> Option<Result<&History, Error>> {
        let repository = self.checkout.repository.as_ref()?;
        let history = repository.history.get_or_init(|| History::read(repository));
        Some(history.as_ref().map_err(Error::clone))
    }

    /// The way to which `removal` moved the file or folder at `way`.
    pub fn moved_to(&self, way: &str, removal: Removal) -> Result<Option<String>, Error> {
        let (Some(repository), Some(history)) = (&self.checkout.repository, self.history()) else {
            return Ok(None);
        };
        let [commit, parent, ..] = &history?.commits[removal.0..] else {
            return Ok(None);
        };
        let changes = commit
            .changes
            .get_or_init(|| departures(repository.git(), &parent.id, &commit.id));
        Ok(destination(changes.as_ref().map_err(Error::clone)?, way))
    }
}

impl History {
    fn read(repository: &Repository) -> Result<Self, Error> {
        let most = format!("--max-count={}", MOST_COMMITS + 1);
        // A new repository has no `HEAD` yet.
        let arguments = ["--first-parent", "--ignore-missing", &most, "HEAD", "--"];
        let list = repository.git().text("rev-list", &arguments)?;
        let ids: Vec<&str> = list.lines().collect();
        let is_shallow = repository
            .folders()
            .is_some_and(|folders| folders.common.join("shallow").exists());
        Ok(Self {
            deletions: deletions(repository.git(), &ids)?,
            commits: ids
                .iter()
                .map(|id| Commit {
                    id: (*id).to_owned(),
                    changes: OnceLock::new(),
                })
                .collect(),
            is_cut_short: is_shallow && ids.len() <= MOST_COMMITS,
        })
    }

    /// The last deletion of the file at `way`, or of a file in that folder.
    pub fn removal(&self, way: &str) -> Option<Removal> {
        let (first, after) = ([way, "/"].concat(), [way, "0"].concat());
        let inside = self
            .deletions
            .range::<str, _>((Bound::Included(&*first), Bound::Excluded(&*after)));
        let commits = inside
            .map(|(_, commit)| commit)
            .chain(self.deletions.get(way));
        commits.min().copied().map(Removal)
    }

    pub fn short_id(&self, removal: Removal) -> &str {
        let id = &self.commits[removal.0].id;
        id.get(..SHORT_ID).unwrap_or(id)
    }
}

fn deletions(git: Git, ids: &[&str]) -> Result<BTreeMap<String, usize>, Error> {
    let pairs: Vec<String> = ids
        .array_windows()
        .map(|[commit, parent]| format!("{commit} {parent}\n"))
        .collect();
    let batches: Vec<String> = pairs.chunks(BATCH).map(<[_]>::concat).collect();
    let outputs = parallel::map(&batches, batches.len(), |batch| diff_trees(git, batch));
    let output: String = outputs.into_iter().collect::<Result<_, _>>()?;
    let mut deletions = BTreeMap::new();
    let numbers: FxHashMap<&str, usize> = ids.iter().copied().zip(0..).collect();
    let mut commit = 0;
    let mut fields = output.split_terminator('\0');
    while let Some(field) = fields.next() {
        if let Some(&number) = numbers.get(field) {
            commit = number;
        } else if let Some(way) = fields.next() {
            deletions.entry(way.to_owned()).or_insert(commit);
        }
    }
    Ok(deletions)
}

/// Each line of `pairs` has a commit and its parent. No file's contents are needed, so a partial clone will do.
fn diff_trees(git: Git, pairs: &str) -> Result<String, Error> {
    let arguments = [
        "--stdin",
        "-r",
        "-z",
        "--name-status",
        "--no-renames",
        "--diff-filter=D",
    ];
    let mut command = git.command("diff-tree", &arguments)?;
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // Otherwise it makes a system call for each commit.
    command.env("GIT_FLUSH", "0");
    let mut child = command.spawn().map_err(cannot_run)?;
    let input = Mutex::new(child.stdin.take());
    let (written, done) = parallel::both(
        || match lock(&input).take() {
            Some(mut input) => input.write_all(pairs.as_bytes()),
            None => Ok(()),
        },
        || child.wait_with_output(),
    );
    let done = done.map_err(cannot_run)?;
    if !done.status.success() || written.is_err() {
        let said = String::from_utf8_lossy(&done.stderr).trim().to_owned();
        return Err(Error::GitFailed {
            command: "diff-tree",
            said,
        });
    }
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}

fn cannot_run(error: std::io::Error) -> Error {
    Error::CannotRunGit(error.kind())
}

fn departures(git: Git, parent: &str, commit: &str) -> Result<Vec<Departure>, Error> {
    let mut arguments = [
        "-M",
        "-r",
        "-z",
        "--name-status",
        "--diff-filter=DR",
        MOST_COMPARED,
        parent,
        commit,
    ];
    let output = git.output("diff-tree", &arguments).or_else(|_| {
        // A partial clone lacks the old contents, without which only a move with no edit shows.
        arguments[0] = "-M100%";
        git.output("diff-tree", &arguments)
    })?;
    let output = String::from_utf8_lossy(&output);
    let mut found = Vec::new();
    let mut fields = output.split_terminator('\0').map(str::to_owned);
    while let (Some(status), Some(from)) = (fields.next(), fields.next()) {
        let to = if status.starts_with('R') {
            fields.next()
        } else {
            None
        };
        found.push(Departure { from, to });
    }
    found.sort_unstable_by(|one, other| one.from.cmp(&other.from));
    Ok(found)
}

/// A folder has moved to where more than half of its files went under their old names. `departures` are in order.
fn destination(departures: &[Departure], way: &str) -> Option<String> {
    let mut votes: FxHashMap<&str, usize> = FxHashMap::default();
    let mut files = 0;
    let first = departures.partition_point(|departure| *departure.from < *way);
    let near = departures[first..]
        .iter()
        .take_while(|departure| departure.from.starts_with(way));
    for Departure { from, to } in near {
        let Some(rest) = from
            .strip_prefix(way)
            .filter(|rest| rest.is_empty() || rest.starts_with('/'))
        else {
            continue;
        };
        files += 1;
        if let Some(place) = to.as_ref().and_then(|to| to.strip_suffix(rest)) {
            *votes.entry(place).or_default() += 1;
        }
    }
    let (place, _) = votes.into_iter().find(|(_, votes)| votes * 2 > files)?;
    Some(place.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(from: &str, to: &str) -> Departure {
        let (from, to) = (from.to_owned(), Some(to.to_owned()));
        Departure { from, to }
    }

    #[test]
    fn a_folder_goes_where_most_of_its_files_go() {
        let departures = [
            moved("a/1", "b/1"),
            moved("a/2/3", "b/2/3"),
            moved("a/4", "c/4"),
            moved("ab", "d"),
        ];
        assert_eq!(destination(&departures, "a").as_deref(), Some("b"));
        assert_eq!(destination(&departures, "a/4").as_deref(), Some("c/4"));
        assert_eq!(destination(&departures[1..], "a"), None);
    }
}
