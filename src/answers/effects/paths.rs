//! Paths that rules still name, and that a change deletes or moves.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use crate::lints::citations::{self, Page};
use crate::lints::namesakes::Namesakes;
use crate::plan::Plan;
use crate::scan::View;
use crate::syntax::Span;

pub(crate) struct BrokenPath<'a> {
    pub page: Page<'a>,
    pub span: Span,
    pub written: String,
    /// The only new file or folder of its name.
    pub moved_to: Option<PathBuf>,
}

impl BrokenPath<'_> {
    pub(crate) fn line(&self) -> usize {
        self.page.file.line(self.span.start).0
    }
}

/// Each path once for each rule that names it, in code or in a link.
pub(crate) fn broken_paths<'a>(
    before: &View,
    after: &'a View,
    plans: &'a [Plan],
) -> Vec<BrokenPath<'a>> {
    let mut files = FxHashSet::default();
    let mut broken = Vec::new();
    for item in plans.iter().flat_map(Plan::loaded) {
        let Some(page) =
            Page::of(after, item).filter(|page| files.insert(page.file.real.as_os_str()))
        else {
            continue;
        };
        let mut met = FxHashSet::default();
        let is_broken = |written: &str| is_broken(before, after, &page, written);
        let in_code = page
            .citations
            .paths
            .iter()
            .filter(|span| is_broken(page.text(span)));
        let in_code = in_code.map(|span| (span.clone(), page.text(span).to_owned()));
        for (span, written) in in_code.chain(page.links(is_broken)) {
            if met.insert(written.clone()) && !page.speaks_of_absence(&span) {
                broken.push(BrokenPath {
                    page: page.clone(),
                    span,
                    written,
                    moved_to: None,
                });
            }
        }
    }
    let written: Vec<String> = broken.iter().map(|path| path.written.clone()).collect();
    let namesakes = Namesakes::find(after, written.iter().map(String::as_str));
    for path in &mut broken {
        let mut new = namesakes
            .paths_named_like(&path.written)
            .filter(|other| !before.exists(other));
        path.moved_to = new.next().filter(|_| new.next().is_none());
    }
    broken.retain(|path| {
        !namesakes.may_be_meant(&path.page, &path.written, path.moved_to.as_deref())
    });
    broken
}

fn is_broken(before: &View, after: &View, page: &Page, written: &str) -> bool {
    if citations::is_in_tree(after, written) {
        return false;
    }
    let tried: Vec<PathBuf> = page
        .bases(after)
        .into_iter()
        .map(|base| citations::locate(base, written))
        .collect();
    !tried.iter().any(|path| after.exists(path))
        && tried
            .iter()
            .any(|path| before.exists(path) && !after.is_ignored(path))
}
