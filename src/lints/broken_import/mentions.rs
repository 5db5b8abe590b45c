//! Finds each `@path` that its author meant as an import: it ends in `.md`, or names a file nearby.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use crate::plan::{Import, ImportOutcome};
use crate::scan::{File, View, paths};
use crate::syntax::{Span, markdown, text};

const LONGEST_PATH: usize = 300;

pub struct Mention<'a> {
    /// From the `@` to the end of the path as it was meant.
    pub span: Span,
    pub path: String,
    /// The file that was meant, if one is found.
    pub target: Option<PathBuf>,
    /// What the agent read there, if it saw an import at all.
    pub import: Option<&'a Import>,
    pub is_in_html: bool,
}

pub struct Finder<'a> {
    view: &'a View,
    /// The folder of each Markdown file by its name, or `None` if several have that name.
    pages: OnceCell<FxHashMap<&'a str, Option<&'a str>>>,
}

impl<'a> Finder<'a> {
    pub fn new(view: &'a View) -> Self {
        Self {
            view,
            pages: OnceCell::new(),
        }
    }

    /// The mentions in the prose of `body` that do not load, in order. `found` is what the agent recognised.
    pub fn mentions<'i>(
        &self,
        path: &Path,
        file: &File,
        body: Span,
        base: &Path,
        found: &'i [Import],
    ) -> Vec<Mention<'i>> {
        let source = &file.text;
        let outline = std::cell::LazyCell::new(|| file.outline(body.start));
        let mention = |at: usize| {
            let here = &found[found.partition_point(|import| import.span.start < at)..];
            let here = &here[..here.partition_point(|import| import.span.start == at)];
            let is_address = source[..at].ends_with(|before: char| {
                before.is_ascii_alphanumeric() || "/._-".contains(before)
            });
            if is_address
                || here
                    .iter()
                    .any(|import| import.outcome == ImportOutcome::Taken)
            {
                return None;
            }
            let rest = &source[at + 1..source.floor_char_boundary(body.end.min(at + LONGEST_PATH))];
            let (length, written, target) = self.meant(rest.lines().next()?, path, base)?;
            let import = here.iter().max_by_key(|import| import.span.end);
            let is_in_html = markdown::holds(&outline.html, at)
                && (at == 0 || source[..at].ends_with(char::is_whitespace));
            (is_in_html || markdown::holds(&outline.prose, at)).then_some(Mention {
                is_in_html,
                span: at..at + 1 + length,
                path: written,
                target,
                import,
            })
        };
        memchr::memchr_iter(b'@', &source.as_bytes()[body.clone()])
            .filter_map(|offset| mention(body.start + offset))
            .collect()
    }

    /// For what follows an `@`: how much of it is the path, that path, and its file.
    fn meant(
        &self,
        rest: &str,
        importer: &Path,
        base: &Path,
    ) -> Option<(usize, String, Option<PathBuf>)> {
        let word = rest
            .split(|end: char| end.is_whitespace() || "#`@".contains(end))
            .next()
            .filter(|word| !word.is_empty())?;
        let is_placeholder = word.contains(['<', '{', '$'])
            || word.contains("path/to")
            || word.contains("...")
            || word.contains("://");
        let nearby = |written: &str| self.nearby(written, importer, base);
        if let Some(end) = end_of_page_name(rest).filter(|_| !is_placeholder) {
            let quote =
                usize::from(rest.starts_with(['"', '\'']) && rest[end..].starts_with(&rest[..1]));
            let path = rest[quote..end].replace("\\ ", " ").replace('\\', "/");
            let target = nearby(&path);
            if end <= word.len() || target.is_some() {
                return Some((end + quote, path, target));
            }
        }
        // `@/x` is an alias of JavaScript's bundlers, and a bare lower-case word is a handle or a decorator.
        let path = word
            .split(|end: char| !end.is_ascii())
            .next()?
            .trim_end_matches(|last: char| !last.is_ascii_alphanumeric());
        let is_path = path.contains(['.', '/'])
            || (path.len() > 3 && path.bytes().all(|byte| byte.is_ascii_uppercase()));
        let target = (is_path && !is_placeholder && !path.starts_with('/')).then(|| {
            nearby(path).or_else(|| nearby(&format!("{path}.md")).filter(|_| path.contains('/')))
        });
        Some((path.len(), path.to_owned(), Some(target??)))
    }

    /// Tries the agent's base, the importer's own folder and those above it, and other letter case.
    fn nearby(&self, written: &str, importer: &Path, base: &Path) -> Option<PathBuf> {
        let (view, place) = (self.view, self.view.place());
        let above = paths::chain(&place.project, paths::parent(importer))
            .into_iter()
            .rev();
        let decoded = percent_decode_str(written).decode_utf8_lossy();
        let exact = place.locate(base, written);
        let others = [base]
            .into_iter()
            .chain(above)
            .map(|folder| place.locate(folder, decoded.trim_start_matches('/')));
        let respelt = || {
            let listing = view
                .list(paths::parent(&exact))
                .ok()
                .filter(|listing| listing.iter().len() < 256)?;
            Some(exact.with_file_name(listing.spellings(paths::name(&exact)).next()?))
                .filter(|path| view.is_file(path))
        };
        [exact.clone()]
            .into_iter()
            .chain(others.filter(|path| !place.is_global(path)))
            .find(|path| view.is_file(path))
            .or_else(respelt)
    }

    /// The project's only page with the name of `missing`.
    pub fn moved_to(&self, missing: &Path) -> Option<PathBuf> {
        let tree = self.view.tree();
        let pages = self.pages.get_or_init(|| {
            let mut pages = FxHashMap::default();
            for (way, name) in tree
                .files(0..tree.folders.len())
                .filter(|(_, name)| name.ends_with(".md"))
            {
                pages
                    .entry(name)
                    .and_modify(|only| *only = None)
                    .or_insert(Some(way));
            }
            pages
        });
        let name = paths::name(missing);
        Some(paths::join(&tree.root, (*pages.get(name)?)?).join(name))
    }
}

/// The end of the first name in `rest` that ends in `.md` or the like.
fn end_of_page_name(rest: &str) -> Option<usize> {
    let ends = rest
        .match_indices('.')
        .filter(|(at, _)| *at > 0)
        .map(|(at, _)| {
            at + 1
                + rest[at + 1..]
                    .bytes()
                    .take_while(u8::is_ascii_alphanumeric)
                    .count()
        });
    let goes_on = |end: usize| {
        rest[end..]
            .strip_prefix(['.', '/', '-'])
            .is_some_and(|after| after.starts_with(|next: char| next.is_ascii_alphanumeric()))
    };
    ends.into_iter().find(|&end| {
        [".md", ".mdc", ".mdx", ".markdown"]
            .iter()
            .any(|suffix| text::ends_with_any_case(&rest[..end], suffix))
            && !goes_on(end)
    })
}
