//! Going through a rules folder.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::plan::{Candidates, Reason};
use crate::scan::{Fault, Kind, View, paths};
use crate::syntax::text;

/// What to do with an entry that is a folder or links to one.
pub type Enter<'a> = &'a mut dyn FnMut(&Path, Kind) -> bool;

/// All but the folders in `folder` and further down, depth first and in byte order. Each real folder is entered once.
pub fn walk(
    view: &View,
    folder: &Path,
    enter: Enter,
    faults: &mut dyn FnMut(&Path, Fault),
) -> Vec<PathBuf> {
    let (mut files, mut entered) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![(folder.to_owned(), true)];
    while let Some((path, is_folder)) = pending.pop() {
        if !is_folder {
            files.push(path);
            continue;
        }
        let listing = view.list(&path).map_err(|fault| faults(&path, fault));
        let Some(listing) = listing.ok().filter(|_| entered.insert(view.real(&path))) else {
            continue;
        };
        let first = pending.len();
        for (name, kind) in listing.iter() {
            let entry = path.join(name);
            let is_folder = kind == Kind::Folder || (kind == Kind::Link && view.is_folder(&entry));
            if !is_folder || enter(&entry, kind) {
                pending.push((entry, is_folder));
            }
        }
        pending[first..].reverse();
    }
    files
}

/// The files of a folder that the agent does not read. Links to folders are not followed: they may lead anywhere.
pub fn files_in(view: &View, folder: &Path) -> Vec<PathBuf> {
    let mut enter = |path: &Path, kind| {
        kind == Kind::Folder && !matches!(paths::name(path), ".git" | "node_modules")
    };
    walk(view, folder, &mut enter, &mut |_, _| {})
}

/// Whether a file in a rules folder could have been meant as a rule, unlike an image, a script or a system file.
pub fn is_rule_like(view: &View, path: &Path) -> bool {
    const PROSE: &[&str] = &[
        "md",
        "markdown",
        "mdown",
        "mkd",
        "mdc",
        "mdx",
        "txt",
        "text",
        "rst",
        "adoc",
        "org",
        "rule",
        "rules",
        "prompt",
        "instructions",
        "clinerules",
        "cursorrules",
    ];
    const DATA: &[&str] = &["yaml", "yml", "json", "toml", "xml"];
    const OTHER_NAMES: &[&str] = &[
        "license",
        "licence",
        "notice",
        "copying",
        "codeowners",
        "owners",
        "makefile",
        "dockerfile",
        "justfile",
        "version",
        "package.json",
        "package-lock.json",
    ];
    let name = paths::name(path).to_lowercase();
    let name = name.trim_end();
    match text::extension(name) {
        _ if OTHER_NAMES.contains(&name) => false,
        Some(extension) => {
            PROSE.contains(&extension)
                || (DATA.contains(&extension)
                    && !name.starts_with('.')
                    && !["schema", "config", "settings"]
                        .iter()
                        .any(|word| name.contains(word)))
        }
        None if name.starts_with('.') => name.ends_with("rules"),
        None => view.read(path).is_ok_and(|file| {
            !file.text.starts_with("#!") && !file.holds("\0") && !file.trimmed().is_empty()
        }),
    }
}

/// Records a file whose name is not read. `suffix` is the usual one of the `accepted`.
pub fn record_extension(
    view: &View,
    candidates: &mut Candidates,
    path: &Path,
    accepted: &'static str,
    suffix: &str,
) {
    if is_rule_like(view, path) {
        let stem = text::stem(paths::name(path)).trim_start_matches('.');
        let stem = suffix
            .split('.')
            .filter(|word| !word.is_empty())
            .fold(stem, |stem, word| {
                let spellings = [word, word.trim_end_matches('s')];
                spellings
                    .iter()
                    .find_map(|word| stem.strip_suffix(word)?.strip_suffix(['.', '-', '_']))
                    .unwrap_or(stem)
            });
        candidates.never(
            view,
            path,
            Reason::Extension {
                accepted,
                right: format!("{stem}{suffix}"),
            },
        );
    } else if let Some(reason @ Reason::Link(_)) = view.find(path).err().and_then(Reason::of_fault)
    {
        // It may have been a link to a whole folder of rules.
        candidates.never(view, path, reason);
    }
}

/// Records the rules in a rules folder, or the single file, that loads only when the agent starts in `folder`.
pub fn record_other_start(
    view: &View,
    candidates: &mut Candidates,
    folder: &Path,
    files: &[PathBuf],
    rules: Option<&Path>,
) {
    for file in files.iter().filter(|file| view.is_file(file)) {
        candidates.never(
            view,
            file,
            Reason::OtherStart {
                folder: folder.to_owned(),
                rules: rules.map(Path::to_owned),
            },
        );
    }
}

/// Records a file, or a folder with all that is in it, as something other than a rule.
pub fn record_no_rules(view: &View, candidates: &mut Candidates, path: &Path, what: &'static str) {
    if view.exists(path) {
        candidates.never(view, path, Reason::NotARule { what });
    }
}
