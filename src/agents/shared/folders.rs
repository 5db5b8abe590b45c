//! Going through a rules folder.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::agents::conversation::{Reason, Turn};
use crate::scan::{Kind, View, paths};
use crate::syntax::text;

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

/// What a walk does at a subfolder, or at a link to one.
pub(crate) enum Door {
    Enter,
    Skip,
    Refuse(Reason),
}

struct Entry {
    path: PathBuf,
    is_folder: bool,
}

/// All but the folders in `folder` and further down, depth first and in byte order. Each real folder is entered once.
pub(crate) fn walk(
    view: &View,
    folder: &Path,
    door: impl Fn(&Path, Kind) -> Door,
    turn: &mut Turn,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut entered = FxHashSet::default();
    let mut pending = vec![Entry {
        path: folder.to_owned(),
        is_folder: true,
    }];
    while let Some(Entry { path, is_folder }) = pending.pop() {
        if !is_folder {
            files.push(path);
            continue;
        }
        let listing = match view.list(&path) {
            Ok(listing) => listing,
            Err(fault) => {
                turn.fault(&path, fault);
                continue;
            }
        };
        if !entered.insert(view.real(&path)) {
            continue;
        }
        let first = pending.len();
        for (name, kind) in listing.iter() {
            let path = path.join(name);
            let is_folder = kind == Kind::Folder || (kind == Kind::Link && view.is_folder(&path));
            let door = if is_folder {
                door(&path, kind)
            } else {
                Door::Enter
            };
            match door {
                Door::Enter => pending.push(Entry { path, is_folder }),
                Door::Skip => {}
                Door::Refuse(reason) => turn.refuse(&path, reason),
            }
        }
        pending[first..].reverse();
    }
    files
}

/// The files of a folder that the agent does not read. Links to folders are not followed: they may lead anywhere.
pub fn files_in(view: &View, folder: &Path) -> Vec<PathBuf> {
    fn door(path: &Path, kind: Kind) -> Door {
        if kind == Kind::Folder && !matches!(paths::name(path), ".git" | "node_modules") {
            Door::Enter
        } else {
            Door::Skip
        }
    }
    walk(view, folder, door, &mut Turn::default())
}

/// A name without the stray characters that typing leaves after it. An editor's `~` and `#` mark a backup.
fn without_slips(name: &str) -> &str {
    name.trim_end_matches(|last: char| !last.is_alphanumeric() && !"~#".contains(last))
}

/// Whether a file in a rules folder could have been meant as a rule, unlike an image, a script or a system file.
fn is_rule_like(view: &View, path: &Path) -> bool {
    let name = without_slips(paths::name(path)).to_lowercase();
    if OTHER_NAMES.contains(&&*name) {
        return false;
    }
    match text::extension(&name) {
        Some(extension) if DATA.contains(&extension) => {
            let is_for_tools = ["schema", "config", "settings"]
                .iter()
                .any(|word| name.contains(word));
            !name.starts_with('.') && !is_for_tools
        }
        Some(extension) => PROSE.contains(&extension),
        None if name.starts_with('.') => name.ends_with("rules"),
        None => view.read(path).is_ok_and(|file| {
            !file.text.starts_with("#!") && !file.holds("\0") && !file.trimmed().is_empty()
        }),
    }
}

/// `name` with `suffix` in place of what was tried for it.
fn with_suffix(name: &str, suffix: &str) -> String {
    let mut stem = text::stem(without_slips(name)).trim_start_matches('.');
    for word in suffix.rsplit('.').filter(|word| !word.is_empty()) {
        let rest = stem
            .strip_suffix(word)
            .or_else(|| stem.strip_suffix(word.trim_end_matches('s')));
        stem = rest
            .and_then(|rest| rest.strip_suffix(['.', '-', '_']))
            .unwrap_or(stem);
    }
    format!("{stem}{suffix}")
}

/// Turns down a file whose name is not read. The first of `accepted` is the usual suffix.
pub(crate) fn refuse_name(
    view: &View,
    path: &Path,
    accepted: &'static [&'static str],
    turn: &mut Turn,
) {
    if is_rule_like(view, path) {
        let right = with_suffix(paths::name(path), accepted[0]);
        turn.refuse(path, Reason::Extension { accepted, right });
    } else if let Some(reason @ Reason::Link(_)) = view.find(path).err().and_then(Reason::of_fault)
    {
        // It may have been a link to a whole folder of rules.
        turn.refuse(path, reason);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_that_was_nearly_right_is_not_doubled() {
        for name in [
            "css.md",
            "css-instruction.md",
            "css.instructions.md'",
            "css.instructions.md.txt",
        ] {
            assert_eq!(
                with_suffix(name, ".instructions.md"),
                "css.instructions.md",
                "{name}"
            );
        }
    }
}
