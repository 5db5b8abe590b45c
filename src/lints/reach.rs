//! Which of the project's files bring a rule in.

use std::collections::BTreeSet;
use std::path::Path;

use super::copies;
use crate::agents::conversation::When;
use crate::parallel;
use crate::scan::{Folder, Kind, Tree, View, paths};
use crate::syntax::glob::Glob;

/// With fewer folders, a second thread saves less than it costs.
const MANY_FOLDERS: usize = 500;

/// The files that one of two scopes has and the other has not.
#[derive(Clone, Default)]
pub struct Shift {
    pub lost: Tally,
    pub gained: Tally,
    pub kept: usize,
}

#[derive(Clone, Default)]
pub struct Tally {
    pub files: usize,
    /// The way from the root to the first.
    pub example: Option<String>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.files += other.files;
        self.example = self.example.take().or(other.example);
    }

    fn count(&mut self, way: &str) {
        self.files += 1;
        self.example.get_or_insert_with(|| way.to_owned());
    }
}

/// Whether the two are written alike.
pub fn is_same(one: &When, other: &When) -> bool {
    match (one, other) {
        (When::Below(one), When::Below(other)) => one == other,
        (When::Matching(one), When::Matching(other)) => copies::is_same_scope(one, other),
        _ => std::mem::discriminant(one) == std::mem::discriminant(other),
    }
}

/// Whether the two come to the same in this project, in whatever dialect.
pub fn is_alike(view: &View, one: &When, other: &When) -> bool {
    if is_same(one, other) {
        return true;
    }
    // Each of two folders holds its own rule, at least.
    if matches!((one, other), (When::Below(_), When::Below(_))) {
        return false;
    }
    if is_for_all(one) || is_for_all(other) || !one.is_on_read() || !other.is_on_read() {
        return is_for_all(one) && is_for_all(other);
    }
    let shift = shift(view, one, other);
    shift.lost.files + shift.gained.files == 0
}

fn is_for_all(when: &When) -> bool {
    match when {
        When::Matching(scope) => !scope.patterns.narrows(),
        other => matches!(other, When::Launch),
    }
}

/// A rule of the launch holds for every file.
pub fn shift(view: &View, old: &When, new: &When) -> Shift {
    let starts = [starts(view, old), starts(view, new)].concat();
    let folders = folders_near(view.tree(), &starts);
    let mut all = Shift::default();
    for shift in parallel::map(&folders, 1 + folders.len() / MANY_FOLDERS, |folder| {
        shift_in(view, folder, old, new)
    }) {
        all.lost.add(shift.lost);
        all.gained.add(shift.gained);
        all.kept += shift.kept;
    }
    all
}

/// The ways of the folders outside which no file brings the rule in.
fn starts(view: &View, when: &When) -> Vec<String> {
    let mut starts = Vec::new();
    match when {
        When::Launch => starts.push(String::new()),
        When::Below(folder) => starts.push(way_to(view, folder)),
        When::Matching(scope) => {
            for glob in scope.patterns.matcher.sources() {
                let fixed = glob.map(fixed_folders).unwrap_or_default();
                starts.extend(scope.bases().map(|base| way_to(view, base) + &fixed));
            }
        }
        When::Described | When::Manual => {}
    }
    starts
}

/// Empty for a folder outside the project, so that no file is passed over.
fn way_to(view: &View, folder: &Path) -> String {
    let way = paths::below(folder, &view.place().project).filter(|way| !way.is_empty());
    way.map(|way| way + "/").unwrap_or_default()
}

/// Only in ASCII is letter case easy to overlook.
fn fixed_folders(glob: &Glob) -> String {
    let names = glob.fixed_names().take_while(|name| name.is_ascii());
    names.flat_map(|name| [name, "/"]).collect()
}

/// The ways of a tree's folders in lower case, in order, each with its place in the tree.
struct FoldedWays(Vec<(String, usize)>);

impl FoldedWays {
    fn of(tree: &Tree) -> Self {
        let ways = tree
            .folders
            .iter()
            .map(|folder| folder.way.to_ascii_lowercase());
        let mut ways: Vec<_> = ways.zip(0..).collect();
        ways.sort_unstable();
        Self(ways)
    }

    /// The places of those that `fit`, which follow `first` without a gap.
    fn places(&self, first: &str, fits: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
        let rest = &self.0[self.0.partition_point(|(way, _)| way.as_str() < first)..];
        rest.iter()
            .take_while(move |(way, _)| fits(way))
            .map(|(_, place)| *place)
    }
}

/// The folders in each of `starts`, and the one that holds it, since its last name may be a file's.
fn folders_near<'t>(tree: &'t Tree, starts: &[String]) -> Vec<&'t Folder> {
    let ways = tree.memo((), || FoldedWays::of(tree));
    let starts: BTreeSet<String> = starts
        .iter()
        .map(|start| start.to_ascii_lowercase())
        .collect();
    let mut places = Vec::new();
    for start in &starts {
        let outer = &start[..start
            .trim_end_matches('/')
            .rfind('/')
            .map_or(0, |slash| slash + 1)];
        places.extend(ways.places(outer, |way| way == outer));
        places.extend(ways.places(start, |way| way.starts_with(start.as_str())));
    }
    places.sort_unstable();
    places.dedup();
    places
        .into_iter()
        .map(|place| &tree.folders[place])
        .collect()
}

fn shift_in(view: &View, folder: &Folder, old: &When, new: &When) -> Shift {
    let mut shift = Shift::default();
    let mut path = view.tree().path(folder);
    for (name, _) in folder
        .listing
        .iter()
        .filter(|(_, kind)| *kind != Kind::Folder)
    {
        path.push(name);
        match [old, new]
            .map(|when| (when.is_on_read() || is_for_all(when)) && when.applies_to(&path))
        {
            [true, true] => shift.kept += 1,
            [true, false] => shift.lost.count(&[&folder.way, name].concat()),
            [false, true] => shift.gained.count(&[&folder.way, name].concat()),
            [false, false] => {}
        }
        path.pop();
    }
    shift
}
