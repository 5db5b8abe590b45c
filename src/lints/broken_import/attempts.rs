//! Finds each `@path` that its author may have meant as an import: it ends in `.md`, or names a file nearby.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use crate::agents::conversation::{Import, ImportOutcome};
use crate::plan::Item;
use crate::scan::{File, View, paths};
use crate::syntax::{Span, markdown, text};

const LONGEST_PATH: usize = 300;
const PAGE_SUFFIXES: [&str; 4] = [".md", ".mdc", ".mdx", ".markdown"];
/// A Japanese input method types the second.
const SIGNS: [&str; 2] = ["@", "＠"];

pub(super) struct Attempt<'a> {
    /// From the `@` to the end of the path as it was meant.
    pub span: Span,
    pub path: String,
    /// The file that was meant, if one is found.
    pub target: Option<PathBuf>,
    /// What the agent read there, if it saw an import at all.
    pub import: Option<&'a Import>,
    pub is_in_html: bool,
}

/// The path at the start of a text.
struct Meant {
    length: usize,
    path: String,
    target: Option<PathBuf>,
}

pub(super) struct Finder<'a> {
    view: &'a View,
    /// The folder of each Markdown file by its name, or `None` if several have that name.
    pages: OnceCell<FxHashMap<&'a str, Option<&'a str>>>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(view: &'a View) -> Self {
        Self {
            view,
            pages: OnceCell::new(),
        }
    }

    /// Those in the item's prose that do not load, in order. The agent reads paths from `base`.
    pub(super) fn attempts<'i>(&self, item: &'i Item, base: &Path) -> Vec<Attempt<'i>> {
        let (Some(file), Some(mut body)) = (&item.file, item.body()) else {
            return Vec::new();
        };
        // An agent may put its own words in the place of the first or the last import.
        body.end = item
            .imports()
            .iter()
            .map(|import| import.span.end)
            .fold(body.end, usize::max);
        let mut attempts = Vec::new();
        for sign in SIGNS {
            for offset in memchr::memmem::find_iter(&file.text.as_bytes()[body.clone()], sign) {
                let at = body.start + offset;
                attempts.extend(self.attempt(item, file, &body, at..at + sign.len(), base));
            }
        }
        attempts.sort_by_key(|attempt| attempt.span.start);
        attempts
    }

    fn attempt<'i>(
        &self,
        item: &'i Item,
        file: &File,
        body: &Span,
        sign: Span,
        base: &Path,
    ) -> Option<Attempt<'i>> {
        let (source, at) = (&file.text, sign.start);
        let found = item.imports();
        let here = &found[found.partition_point(|import| import.span.start < at)..];
        let here = &here[..here.partition_point(|import| import.span.start == at)];
        let is_address = source[..at]
            .ends_with(|before: char| before.is_ascii_alphanumeric() || "/._-".contains(before));
        if is_address
            || here
                .iter()
                .any(|import| import.outcome == ImportOutcome::Taken)
        {
            return None;
        }
        let rest = &source[sign.end..source.floor_char_boundary(body.end.min(at + LONGEST_PATH))];
        let Meant {
            length,
            path,
            target,
        } = self.meant(rest.lines().next()?, &item.path, base)?;
        let outline = file.outline(body.start);
        let is_in_html = markdown::holds(&outline.html, at)
            && (at == 0 || source[..at].ends_with(char::is_whitespace));
        (is_in_html || markdown::holds(&outline.prose, at)).then(|| Attempt {
            span: at..sign.end + length,
            path,
            target,
            import: here.iter().max_by_key(|import| import.span.end),
            is_in_html,
        })
    }

    fn meant(&self, rest: &str, importer: &Path, base: &Path) -> Option<Meant> {
        let word = rest
            .split(|end: char| end.is_whitespace() || "#`@".contains(end))
            .next()?;
        let is_placeholder = word.contains(['<', '{', '$'])
            || ["path/to", "...", "://"]
                .iter()
                .any(|part| word.contains(part));
        if word.is_empty() || is_placeholder {
            return None;
        }
        if let Some(end) = end_of_page_name(rest) {
            let quote =
                usize::from(rest.starts_with(['"', '\'']) && rest[end..].starts_with(&rest[..1]));
            let path = rest[quote..end].replace("\\ ", " ").replace('\\', "/");
            let target = self.nearby(&path, importer, base);
            if end <= word.len() || target.is_some() {
                let length = end + quote;
                return Some(Meant {
                    length,
                    path,
                    target,
                });
            }
        }
        // `@/x` is an alias of JavaScript's bundlers, and a bare lower-case word is a handle or a decorator.
        let path = word.split(|end: char| !end.is_ascii()).next()?;
        let path = path.trim_end_matches(|last: char| !last.is_ascii_alphanumeric());
        let is_upper_case = path.len() > 3 && path.bytes().all(|byte| byte.is_ascii_uppercase());
        if !(path.contains(['.', '/']) || is_upper_case) || path.starts_with('/') {
            return None;
        }
        let mut target = self.nearby(path, importer, base);
        if target.is_none() && path.contains('/') {
            target = self.nearby(&format!("{path}.md"), importer, base);
        }
        Some(Meant {
            length: path.len(),
            path: path.to_owned(),
            target: Some(target?),
        })
    }

    /// Tries the agent's base, the importer's own folder and those above it, and other spellings.
    fn nearby(&self, written: &str, importer: &Path, base: &Path) -> Option<PathBuf> {
        let (view, place) = (self.view, self.view.place());
        let exact = place.locate(base, written);
        if view.is_file(&exact) {
            return Some(exact);
        }
        let decoded = percent_decode_str(written).decode_utf8_lossy();
        let above = paths::chain(&place.project, paths::parent(importer))
            .into_iter()
            .rev();
        for folder in [base].into_iter().chain(above) {
            let path = place.locate(folder, decoded.trim_start_matches('/'));
            if !place.is_global(&path) && view.is_file(&path) {
                return Some(path);
            }
        }
        view.spelling(&exact).filter(|path| view.is_file(path))
    }

    /// The project's only page with the name of `missing`.
    pub(super) fn moved_to(&self, missing: &Path) -> Option<PathBuf> {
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
            .filter(|path| !self.view.is_ignored(path))
    }
}

/// The end of the first name in `rest` that ends in `.md` or the like.
fn end_of_page_name(rest: &str) -> Option<usize> {
    for (dot, _) in rest.match_indices('.').filter(|(dot, _)| *dot > 0) {
        let after = rest[dot + 1..].trim_start_matches(|inner: char| inner.is_ascii_alphanumeric());
        let end = rest.len() - after.len();
        let more = after.strip_prefix(['.', '/', '-']);
        let goes_on =
            more.is_some_and(|more| more.starts_with(|next: char| next.is_ascii_alphanumeric()));
        if !goes_on
            && PAGE_SUFFIXES
                .iter()
                .any(|suffix| text::ends_with_any_case(&rest[..end], suffix))
        {
            return Some(end);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pages_name_ends_where_its_suffix_does() {
        assert_eq!(end_of_page_name("a.mdを参照"), Some(4));
        assert_eq!(end_of_page_name("my notes.md."), Some(11));
        assert_eq!(end_of_page_name("a.md.bak"), None);
    }
}
