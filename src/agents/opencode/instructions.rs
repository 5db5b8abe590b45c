//! The `instructions` lists of OpenCode's config files, and the files that they name.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::agents::shared::settings::{self, Reader};
use crate::plan::{Flaw, Plan};
use crate::scan::{Kind, View, paths};
use crate::syntax::braces::{self, Nesting};
use crate::syntax::glob::{Dialect, Glob, Segment};
use crate::syntax::matcher::MAX_EXPANSION;
use crate::syntax::{json, text};

const NAMES: [&str; 2] = ["opencode.json", "opencode.jsonc"];
/// These are replaced in the text before it is parsed [config-references].
const REFERENCES: [&str; 2] = ["{env:", "{file:"];

/// `walk` runs from the start folder upward; it is empty if the project's config is switched off.
pub fn files(view: &View, global: Option<&Path>, walk: &[&Path], plan: &mut Plan) -> Vec<PathBuf> {
    let mut read = |path: PathBuf| {
        // An empty file is fine, and a blank one is not [config-empty].
        let reader = settings::open(view, plan, &path, true)
            .filter(|reader| !reader.settings.file.text.is_empty())?;
        let source = without_bare_references(&reader.settings.file.text);
        let mut reader = reader.json_of(&source, json::Dialect::CommentsAndTrailingCommas);
        let entries: Vec<_> = reader
            .strings("/instructions")?
            .into_iter()
            .map(|entry| (expanded(view, &reader, &entry), entry))
            .collect();
        Some((plan.settings.len() - 1, entries))
    };
    // Of the global files, the last list replaces the others [global-configs-replace].
    let of_user = global
        .into_iter()
        .flat_map(|global| ["config.json", NAMES[0], NAMES[1]].map(|name| global.join(name)));
    let mut lists = Vec::from_iter(of_user.filter_map(&mut read).last());
    let place = view.place();
    let on_walk = walk
        .iter()
        .rev()
        .map(|folder| folder.to_path_buf())
        .chain(walk.iter().map(|folder| folder.join(".opencode")));
    let folders = on_walk
        .chain(place.in_home(".opencode"))
        .chain(place.folder_from("OPENCODE_CONFIG_DIR"));
    lists.extend(
        folders
            .flat_map(|folder| NAMES.map(|name| folder.join(name)))
            .filter_map(read),
    );

    let bases = if walk.is_empty() {
        Vec::from_iter(global)
    } else {
        walk.to_vec()
    };
    let mut found = Vec::new();
    for (index, entries) in lists {
        let mut from = 0;
        let is_url = |entry: &str| entry.starts_with("http://") || entry.starts_with("https://");
        for (entry, written) in entries.iter().filter(|(entry, _)| !is_url(entry)) {
            let matches = resolve(view, entry, &bases);
            let settings = &mut plan.settings[index];
            // A personal file may well be absent, and a global list serves other projects too.
            let may_be_absent = || {
                place.is_global(&settings.path)
                    || REFERENCES.iter().any(|opening| written.contains(opening))
                    || view.is_personal(&place.locate(&place.start, &entry.replace('*', "x")))
            };
            if matches.is_empty() && !may_be_absent() {
                let cause = "no file matches it from the start folder or any folder above";
                let span = json::locate_from(&settings.file.text, from, written);
                from = from.max(span.start);
                let flaw = Flaw::new(
                    span,
                    cause,
                    "name files, not folders, by their path from the repository's root",
                );
                settings.dead_entries.push(flaw);
            }
            found.extend(matches);
        }
    }
    found
}

/// A reference may stand for a whole value, without quotes. Each such becomes a number of the same length.
fn without_bare_references(source: &str) -> String {
    let mut masked = source.to_owned();
    for (before, part) in source.split('{').zip(source.split('{').skip(1)) {
        let is_bare = before.trim_end().ends_with("\":")
            && REFERENCES
                .iter()
                .any(|opening| part.starts_with(&opening[1..]));
        if is_bare && let Some(length) = part.find('}') {
            let start = text::span_of(source, part).start - 1;
            masked.replace_range(
                start..start + length + 2,
                &format!("0{}", " ".repeat(length + 1)),
            );
        }
    }
    masked
}

fn expanded(view: &View, reader: &Reader, entry: &str) -> String {
    let mut parts = entry.split(REFERENCES[0]);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        match part
            .split_once('}')
            .and_then(|(name, rest)| Some((reader.variable(view, name)?, rest)))
        {
            Some((value, rest)) => done + value + rest,
            None => done + REFERENCES[0] + part,
        }
    })
}

/// A relative entry is tried in every folder of the walk; the config's own folder plays no part [instructions-base-folder].
fn resolve(view: &View, entry: &str, bases: &[&Path]) -> Vec<PathBuf> {
    if entry.starts_with("~/") || Path::new(entry).is_absolute() {
        // Only the last name may hold wildcards [instructions-outside].
        let path = view.place().locate(&view.place().start, entry);
        return glob(view, paths::parent(&path), paths::name(&path));
    }
    bases
        .iter()
        .flat_map(|base| glob(view, base, entry))
        .collect()
}

fn glob(view: &View, base: &Path, pattern: &str) -> Vec<PathBuf> {
    let patterns =
        braces::expand(pattern, Nesting::PairedVerbatim, MAX_EXPANSION).unwrap_or_default();
    let mut found = Vec::new();
    for glob in patterns
        .iter()
        .filter_map(|pattern| Glob::new(pattern, Dialect::Standard))
    {
        let (mut pending, mut tried) = (vec![(base.to_owned(), 0)], FxHashSet::default());
        while let Some((path, at)) = pending.pop() {
            match glob.segments.get(at) {
                _ if !tried.insert((path.clone(), at)) => {}
                None => found.extend(view.is_file(&path).then_some(path)),
                Some(Segment::Literal(name)) => pending.push((paths::join(&path, name), at + 1)),
                Some(segment) => {
                    let goes_deeper = matches!(segment, Segment::AnyDepth);
                    let is_last = at + 1 == glob.segments.len();
                    for (name, kind) in view.list(&path).iter().flat_map(|listing| listing.iter()) {
                        if segment.matches(name)
                            && (kind == Kind::Folder || (is_last && !goes_deeper))
                            && name != ".git"
                        {
                            pending.push((path.join(name), at + usize::from(!goes_deeper)));
                        }
                    }
                    pending.extend(goes_deeper.then_some((path, at + 1)));
                }
            }
        }
    }
    found.sort();
    found
}
