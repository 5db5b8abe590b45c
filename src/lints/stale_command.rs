//! Package scripts, make targets and just recipes that a rule names and the project does not define.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::citations::{self, Call, Page};
use super::context::{Context, RuleFile};
use super::finding::{Cause, Cited, Evidence, Finding, Identity, Remedy};
use super::lint::Lint;
use crate::agents::unmodelled;
use crate::plan::is_sample;
use crate::scan::{File, Quote, View, paths};
use crate::syntax::manifests::{Names, Runner};
use crate::syntax::text;

const MOST_SUGGESTIONS: usize = 4;
const NEIGHBOURS: usize = 40;

#[derive(Clone)]
struct Manifest {
    path: PathBuf,
    file: Option<Arc<File>>,
    /// `None` if they are not known.
    names: Arc<Option<Names>>,
}

/// The project's manifests, each read once.
struct Manifests<'a> {
    view: &'a View,
    by_folder: FxHashMap<(Runner, PathBuf), Option<Manifest>>,
    all: FxHashMap<Runner, Vec<Manifest>>,
}

struct Undefined<'a> {
    call: &'a Call,
    /// The one that the command would use.
    manifest: Manifest,
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut manifests = Manifests {
        view: context.view,
        by_folder: FxHashMap::default(),
        all: FxHashMap::default(),
    };
    let mut findings = Vec::new();
    for (rule, page) in citations::pages(context) {
        let mut undefined = Vec::new();
        let mut met = FxHashSet::default();
        for call in &page.citations.calls {
            if met.insert((call.runner, page.text(&call.name)))
                && let Some(manifest) = manifests.lacking(&page, call)
                && !page.speaks_of_absence(&call.command)
            {
                undefined.push(Undefined { call, manifest });
            }
        }
        findings.extend(report(context.view, rule, &page, &undefined));
    }
    findings
}

impl Manifest {
    fn may_define(&self, name: &str) -> bool {
        Option::as_ref(&self.names).is_none_or(|names| names.has(name))
    }

    /// Names that share a word with `name`, or that it may misspell.
    fn names_like(&self, view: &View, name: &str) -> Vec<Quote> {
        let (Some(file), Some(Names { plain, .. })) = (
            self.file.as_ref().filter(|file| view.may_quote(file)),
            &*self.names,
        ) else {
            return Vec::new();
        };
        // In a long list, only those that begin alike are searched.
        let place = plain.partition_point(|other| other.as_str() < name);
        let names = &plain[place.saturating_sub(NEIGHBOURS)..plain.len().min(place + NEIGHBOURS)];
        let closest = text::closest(name, names.iter().map(String::as_str));
        let words: Vec<&str> = name.split([':', '-', '_']).collect();
        let mut alike: Vec<&str> = names.iter().map(String::as_str).collect();
        alike.retain(|other| {
            Some(*other) == closest
                || other
                    .split([':', '-', '_'])
                    .any(|word| words.contains(&word))
        });
        alike.sort_by_key(|other| (Some(*other) != closest, !other.starts_with(words[0])));
        alike
            .iter()
            .take(MOST_SUGGESTIONS)
            .map(|other| view.quote(file, other))
            .collect()
    }
}

impl Manifests<'_> {
    /// The nearest manifest, if none in the project defines the name. A rule may speak of any package.
    fn lacking(&mut self, page: &Page, call: &Call) -> Option<Manifest> {
        let (view, name) = (self.view, page.text(&call.name));
        let mut nearest = None;
        for base in page.bases(view) {
            let folder = match &call.folder {
                Some(target) => citations::locate(base, page.text(target)),
                None => base.to_owned(),
            };
            nearest = nearest.or_else(|| self.in_folder(call.runner, folder));
        }
        // A Makefile may be one that a build makes, and `cd` may lead to another project.
        let needs_nearest = call.runner == Runner::Make || call.folder.is_some();
        if nearest
            .as_ref()
            .map_or(needs_nearest, |manifest| manifest.may_define(name))
        {
            return None;
        }
        let all = self.all(call.runner);
        if all.iter().any(|manifest| manifest.may_define(name))
            || view.lacks_files_in(&view.place().project)
        {
            return None;
        }
        nearest.or_else(|| all.first().cloned())
    }

    fn in_folder(&mut self, runner: Runner, folder: PathBuf) -> Option<Manifest> {
        let view = self.view;
        let entry = self.by_folder.entry((runner, folder));
        entry
            .or_insert_with_key(|(_, folder)| read(view, runner, folder))
            .clone()
    }

    fn all(&mut self, runner: Runner) -> &[Manifest] {
        let view = self.view;
        self.all
            .entry(runner)
            .or_insert_with(|| read_all(view, runner))
    }
}

fn read(view: &View, runner: Runner, folder: &Path) -> Option<Manifest> {
    let listing = view
        .list(folder)
        .ok()
        .filter(|_| !view.place().is_global(folder))?;
    let path = folder.join(
        runner
            .file_names()
            .iter()
            .find(|name| listing.get(name).is_some())?,
    );
    let file = view.read(&path).ok();
    let names = file
        .as_ref()
        .map(|file| file.memo(runner, || runner.names(&file.text)));
    Some(Manifest {
        path,
        file,
        names: names.unwrap_or_default(),
    })
}

/// A broken manifest among fixtures says nothing of the project.
fn read_all(view: &View, runner: Runner) -> Vec<Manifest> {
    let tree = view.tree();
    let mut all = Vec::new();
    for folder in &tree.folders {
        if runner
            .file_names()
            .iter()
            .any(|name| folder.listing.get(name).is_some())
        {
            all.extend(read(view, runner, &tree.path(folder)));
        }
    }
    all.retain(|manifest| {
        manifest.names.is_some() || !is_sample(view, paths::parent(&manifest.path))
    });
    all
}

fn report(view: &View, rule: &RuleFile, page: &Page, undefined: &[Undefined]) -> Option<Finding> {
    let (Undefined { call, manifest }, others) = undefined.split_first()?;
    let name = page.text(&call.name);
    let cause = Cause::StaleCommand {
        runner: call.runner,
        name: view.quote(page.file, name),
        manifest: manifest.path.clone(),
    };
    let alike = manifest.names_like(view, name);
    let others: Vec<Cited> = others
        .iter()
        .map(|other| Cited::at(view, page.file, &other.call.command))
        .collect();
    let finding = Finding::new(Lint::StaleCommand, rule.senders(), cause)
        .on(rule.site().at(call.command.clone()))
        .identified(Identity::Single)
        .of_extent(undefined.len())
        .with((!alike.is_empty()).then_some(Evidence::SimilarNames(alike)))
        .with((!others.is_empty()).then_some(Evidence::AlsoStale(others)))
        .with(unmodelled::generator(view).map(Evidence::MayBeGenerated));
    Some(finding.advise(Remedy::NameRealCommand))
}
