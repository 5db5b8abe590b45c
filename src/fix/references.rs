//! A move takes along what refers to the file, and what the file refers to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::{percent_decode_str, utf8_percent_encode};

use super::draft::why_untouchable;
use crate::lints::Edit;
use crate::lints::mentions::{Finder, IN_LINK};
use crate::plan::Plan;
use crate::scan::{File, View, paths};
use crate::syntax::{Span, text};

/// Where references are looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Enough to judge a fix.
    Rules,
    /// All Markdown files too.
    Project,
}

pub(super) struct Moves<'a> {
    /// The project before the moves.
    view: &'a View,
    destinations: BTreeMap<&'a Path, &'a Path>,
}

impl<'a> Moves<'a> {
    pub(super) fn among(view: &'a View, edits: &[&'a Edit]) -> Option<Self> {
        let moves = edits
            .iter()
            .filter_map(|edit| Some((edit.path(), edit.destination()?)));
        let destinations: BTreeMap<_, _> = moves.collect();
        (!destinations.is_empty()).then_some(Self { view, destinations })
    }

    fn after<'p>(&'p self, path: &'p Path) -> &'p Path {
        self.destinations.get(path).copied().unwrap_or(path)
    }

    /// The new target of each symbolic link that leads straight to a file that moves.
    pub(super) fn links(&self) -> BTreeMap<PathBuf, PathBuf> {
        let mut links = BTreeMap::new();
        for link in self.view.tree().links() {
            let (folder, written) = (
                paths::parent(&link),
                self.view.link_target(&link).unwrap_or_default(),
            );
            let target = paths::join(folder, written);
            let target = self
                .view
                .real(paths::parent(&target))
                .join(paths::name(&target));
            if let Some(to) = self.destinations.get(&*target) {
                let way = paths::relative(to, folder).split('/').collect();
                links.insert(link.clone(), way);
            }
        }
        links
    }

    pub(super) fn edits(&self, plans: &[Plan], reach: Reach) -> Vec<Edit> {
        let finder = Finder::new(self.view, self.destinations.keys().copied());
        let mut edits = Vec::new();
        for file in self.files(plans, reach).values() {
            let mut replacements: BTreeMap<usize, (Span, String)> = BTreeMap::new();
            for mention in finder.mentions(file) {
                let is_from_own_folder = mention.base == paths::parent(&file.real);
                let base = if is_from_own_folder {
                    paths::parent(self.after(&file.real))
                } else {
                    &mention.base
                };
                let text = respelt(
                    &file.text,
                    &mention.span,
                    &paths::relative(self.after(mention.target), base),
                );
                replacements.insert(mention.span.start, (mention.span, text));
            }
            for (span, text) in self.outgoing(file) {
                replacements.entry(span.start).or_insert((span, text));
            }
            replacements.retain(|_, (span, text)| file.text[span.clone()] != *text);
            if !replacements.is_empty()
                && file.garbling().is_none()
                && why_untouchable(self.view, &file.real, file).is_none()
            {
                edits.extend(
                    replacements
                        .into_values()
                        .map(|(span, text)| Edit::replace(file, span, text)),
                );
            }
        }
        edits
    }

    fn files(&self, plans: &[Plan], reach: Reach) -> BTreeMap<PathBuf, Arc<File>> {
        let items = plans.iter().flat_map(|plan| plan.items.iter());
        let mut files: Vec<Arc<File>> = items.filter_map(|item| item.file.clone()).collect();
        files.extend(
            plans
                .iter()
                .flat_map(|plan| &plan.settings)
                .map(|settings| settings.file.clone()),
        );
        if reach == Reach::Project {
            let tree = self.view.tree();
            for folder in tree
                .folders
                .iter()
                .filter(|folder| !folder.in_other_repository)
            {
                for (name, _) in folder
                    .listing
                    .iter()
                    .filter(|(name, _)| is_living_page(name))
                {
                    files.extend(self.view.read(&tree.path(folder).join(name)));
                }
            }
        }
        files
            .into_iter()
            .map(|file| (file.real.clone(), file))
            .collect()
    }

    /// The relative links and imports of a file that changes its folder.
    fn outgoing(&self, file: &File) -> Vec<(Span, String)> {
        let (old, new) = (
            paths::parent(&file.real),
            paths::parent(self.after(&file.real)),
        );
        if old == new {
            return Vec::new();
        }
        let mut found = Vec::new();
        for span in written_paths(file) {
            let written = &file.text[span.clone()];
            let target = paths::join(old, &*percent_decode_str(written).decode_utf8_lossy());
            if !written.starts_with('/') && self.view.exists(&target) {
                let mut way = paths::relative(self.after(&target), new);
                way.extend(written.ends_with('/').then_some('/'));
                found.push((span.clone(), respelt(&file.text, &span, &way)));
            }
        }
        found
    }
}

/// A changelog tells where a file was.
fn is_living_page(name: &str) -> bool {
    matches!(text::extension(name), Some("md" | "mdc" | "mdx"))
        && !name.to_ascii_lowercase().starts_with("change")
}

/// The paths in a file's inline links, link definitions and imports.
fn written_paths(file: &File) -> Vec<Span> {
    let (source, outline) = (&file.text, file.outline(0));
    let mut spans = Vec::new();
    for opening in ["](", "]: ", "@"] {
        for (at, _) in source
            .match_indices(opening)
            .filter(|(at, _)| !outline.in_code(*at))
        {
            let rest = &source[at + opening.len()..];
            let path = rest
                .split(|end: char| end.is_whitespace() || ")#?".contains(end))
                .next()
                .unwrap_or(rest);
            let path = path.trim_end_matches(['.', ',', ';', ':']);
            let is_address =
                opening == "@" && source[..at].ends_with(|last: char| last.is_ascii_alphanumeric());
            if path.contains(['.', '/']) && !is_address {
                spans.push(text::span_of(source, path));
            }
        }
    }
    spans
}

/// `way` in the manner in which the path at `span` is written.
fn respelt(source: &str, span: &Span, way: &str) -> String {
    let (before, written) = (&source[..span.start], &source[span.clone()]);
    let is_import = before.ends_with('@');
    let needs_dot =
        is_import && !way.starts_with(|first: char| first.is_ascii_alphabetic() || first == '.');
    let lead = if written.starts_with('/') {
        "/"
    } else if needs_dot || (written.starts_with("./") && !way.starts_with("../")) {
        "./"
    } else {
        ""
    };
    if is_import {
        format!("{lead}{}", way.replace(' ', "\\ "))
    } else if written.contains('%') {
        format!("{lead}{}", utf8_percent_encode(way, IN_LINK))
    } else if before.ends_with("](") {
        format!("{lead}{}", way.replace(' ', "%20"))
    } else {
        format!("{lead}{way}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_manner() {
        for (source, start, way, wanted) in [
            ("](./a.md", 2, "b c.md", "./b%20c.md"),
            ("](./a.md", 2, "../a.md", "../a.md"),
            ("](/x/a.md", 2, "a.md", "/a.md"),
            ("@x/設計.md", 1, "設計.md", "./設計.md"),
        ] {
            assert_eq!(
                respelt(source, &(start..source.len()), way),
                wanted,
                "{source}"
            );
        }
    }
}
