//! The paths and commands that a rule of the project sets in code, and where a model would look for them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use super::context::{Context, RuleFile};
use crate::plan::{Item, is_sample};
use crate::scan::{File, Kind, View, paths};
use crate::syntax::manifests::Runner;
use crate::syntax::snippets::{self, Snippet};
use crate::syntax::{Span, markdown, text};

pub struct Citations {
    pub paths: Vec<Span>,
    pub calls: Vec<Call>,
}

/// A [`snippets::Call`] that a file can keep.
pub struct Call {
    pub runner: Runner,
    pub command: Span,
    pub name: Span,
    pub folder: Option<Span>,
}

/// A rule that is written in prose and belongs to the project.
#[derive(Clone)]
pub struct Page<'a> {
    pub item: &'a Item,
    pub file: &'a Arc<File>,
    pub citations: Arc<Citations>,
}

impl<'a> Page<'a> {
    /// `None` also for a rule that cites nothing.
    pub fn of(view: &View, item: &'a Item) -> Option<Self> {
        let file = item
            .file
            .as_ref()
            .filter(|_| is_page(item) && item.is_rule())?;
        let citations = citations_of(item, file);
        let cites = !citations.paths.is_empty() || !citations.calls.is_empty() || file.holds("](");
        let is_own = cites && view.may_quote(file) && !is_sample(view, paths::parent(&item.path));
        is_own.then_some(Self {
            item,
            file,
            citations,
        })
    }

    pub fn text(&self, span: &Span) -> &'a str {
        &self.file.text[span.clone()]
    }

    /// The folder in which the agent finds it, and the one in which it really lies.
    pub fn folders(&self) -> [&'a Path; 2] {
        [
            paths::parent(&self.item.path),
            paths::parent(&self.file.real),
        ]
    }

    /// A model tries a path from the rule's folder, from the root and from any folder between. The nearest come first.
    pub fn bases<'v>(&self, view: &'v View) -> Vec<&'v Path>
    where
        'a: 'v,
    {
        let place = view.place();
        let mut bases: Vec<&Path> = Vec::new();
        for folder in self.folders().into_iter().chain([&*place.start]) {
            for base in paths::chain(&place.project, folder).into_iter().rev() {
                if bases
                    .iter()
                    .all(|known| known.as_os_str() != base.as_os_str())
                {
                    bases.push(base);
                }
            }
        }
        bases
    }

    /// Each link to a file whose path `fits`, with that path.
    pub fn links(&self, fits: impl Fn(&str) -> bool) -> Vec<(Span, String)> {
        let fitting_path = |target: &str| linked_path(target).filter(|path| fits(path));
        let may_link =
            markdown::may_link_to(&self.file.text, |target| fitting_path(target).is_some());
        let Some(body) = self.item.body().filter(|_| may_link) else {
            return Vec::new();
        };
        let outline = self.file.outline(body.start);
        outline
            .links
            .iter()
            .filter_map(|(span, target)| Some((span.clone(), fitting_path(target)?)))
            .collect()
    }

    pub fn speaks_of_absence(&self, span: &Span) -> bool {
        snippets::speaks_of_absence(&self.file.text, span)
    }
}

/// An imported source file is written for other readers.
pub(super) fn is_page(item: &Item) -> bool {
    item.loads() && (item.details.importer.is_none() || paths::name(&item.path).ends_with(".md"))
}

/// Each file once.
pub(super) fn pages<'c>(context: &'c Context) -> Vec<(&'c RuleFile<'c>, Page<'c>)> {
    let mut pages = Vec::new();
    for rule in context.files() {
        let seen = rule.seen.iter().find(|seen| is_page(seen.item));
        pages.extend(
            seen.and_then(|seen| Page::of(context.view, seen.item))
                .map(|page| (rule, page)),
        );
    }
    pages
}

/// Settles the usual case, a sound path from the root, without an allocation.
pub fn is_in_tree(view: &View, written: &str) -> bool {
    let (folder, name) = parts(written);
    let folders = &view.tree().folders;
    let found = folders.binary_search_by(|other| other.way.as_str().cmp(folder));
    let kind = found
        .ok()
        .and_then(|index| folders[index].listing.get(name));
    kind.is_some_and(|kind| kind != Kind::Link)
}

/// The folders, with a final `/`, and the last name.
pub(super) fn parts(written: &str) -> (&str, &str) {
    let way = written.trim_start_matches("./").trim_matches('/');
    way.split_at(way.rfind('/').map_or(0, |slash| slash + 1))
}

/// The path in a link's target, unless that is an address, a placeholder or a page of a site.
pub(super) fn linked_path(target: &str) -> Option<String> {
    let path = target
        .strip_prefix("mdc:")
        .unwrap_or(target)
        .split(['#', '?'])
        .next()?;
    let is_address = path.contains(':') || path.starts_with("//") || path.starts_with("www.");
    let is_placeholder =
        path.contains(['{', '<', '$', '*']) || path.contains("path/to") || path.contains("...");
    let is_on_site = path.starts_with('/') && text::extension(path.rsplit('/').next()?).is_none();
    let is_path = path.contains(['.', '/']) && !path.starts_with(['~', '@']);
    (is_path && !is_address && !is_placeholder && !is_on_site)
        .then(|| percent_decode_str(path).decode_utf8_lossy().into_owned())
}

/// Where `written` leads from `base`. A leading `/` stands for the project's root as often as for the disk's.
pub fn locate(base: &Path, written: &str) -> PathBuf {
    paths::join(base, written.trim_start_matches('/'))
}

/// The way from `base` to `path`, in the manner of `written`.
pub fn rewrite(written: &str, base: &Path, path: &Path) -> String {
    let way = paths::relative(path, base);
    let start = ["./", "/"]
        .into_iter()
        .find(|start| written.starts_with(start) && !way.starts_with("../"));
    let end = if written.ends_with('/') { "/" } else { "" };
    [start.unwrap_or_default(), &way, end].concat()
}

pub(super) fn citations_of(item: &Item, file: &File) -> Arc<Citations> {
    file.memo(item.spans(), || {
        let source = &file.text;
        let snippets = snippets::read(source, item.spans());
        let mut calls = Vec::new();
        for call in snippets::calls(&snippets) {
            calls.push(Call {
                runner: call.runner,
                command: text::span_of(source, call.command),
                name: text::span_of(source, call.name),
                folder: call.folder.map(|folder| text::span_of(source, folder)),
            });
        }
        let paths = snippets
            .iter()
            .flat_map(Snippet::paths)
            .map(|path| text::span_of(source, path));
        // The label of a link stands or falls with its target.
        let paths = paths
            .filter(|span| !source[span.end..].starts_with("`]("))
            .collect();
        Citations { paths, calls }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_link_to_a_file_has_a_path() {
        assert_eq!(
            linked_path("mdc:docs/a%20b.md#top").as_deref(),
            Some("docs/a b.md")
        );
        for target in [
            "https://a.example/b.md",
            "/docs/intro",
            "path/to/a.md",
            "#top",
            "url",
        ] {
            assert_eq!(linked_path(target), None, "{target}");
        }
    }

    #[test]
    fn a_new_path_is_written_like_the_old_one() {
        let (base, path) = (Path::new("/p/a"), Path::new("/p/a/b/c"));
        assert_eq!(rewrite("./x/", base, path), "./b/c/");
        assert_eq!(rewrite("/x", base, path), "/b/c");
        assert_eq!(rewrite("./x", base, Path::new("/p/d")), "../d");
    }
}
