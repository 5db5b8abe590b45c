//! Rules in a subfolder that the agent never enters.

use std::path::{Path, PathBuf};

use super::context::{Context, Group};
use super::finding::{Edit, Finding, Remedy, Safety};
use super::lint::Lint;
use crate::agents::conversation::Reason;
use crate::plan::Item;
use crate::scan::paths;

const PARKED: &[&str] = &[
    "archive",
    "archives",
    "archived",
    "disabled",
    "inactive",
    "off",
    "old",
    "backup",
    "backups",
    "bak",
    "deprecated",
    "draft",
    "drafts",
    "unused",
    "bank",
    "template",
    "templates",
    "example",
    "examples",
    "アーカイブ",
    "無効",
    "旧",
];
/// These say nothing about a folder in a folder of rules.
const NEUTRAL: &[&str] = &["rule", "rules", "clinerules", "memory", "ルール"];

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let groups = context.groups(|item, reason| match reason {
        Reason::Subfolder { folder, .. } if !is_meant(context, item, folder) => Some(folder),
        _ => None,
    });
    groups.iter().filter_map(report).collect()
}

/// `old-rules` is parked, and `bank-transfers` is a topic.
fn is_parked(name: &str) -> bool {
    let lower = name.to_lowercase();
    let words = lower
        .split(['-', '_', '.', ' '])
        .map(|word| word.trim_matches(|digit: char| digit.is_ascii_digit()));
    let words: Vec<&str> = words
        .filter(|word| !word.is_empty() && !NEUTRAL.contains(word))
        .collect();
    name.starts_with(['_', '.'])
        || (!words.is_empty() && words.iter().all(|word| PARKED.contains(word)))
}

fn is_meant(context: &Context, item: &Item, top: &Path) -> bool {
    let folders = paths::chain(top, paths::parent(&item.path));
    paths::name(&item.path).eq_ignore_ascii_case("README.md")
        || folders
            .iter()
            .any(|folder| is_parked(paths::name(folder)) || context.is_pointed_to(folder))
        || context.is_sent_by_any(item)
        || context.is_pointed_to(&item.path)
}

/// The folder's name goes in front, so that files of the same name stay apart.
fn moved_up(path: &Path, rules: &Path) -> PathBuf {
    rules.join(
        paths::below(path, rules)
            .unwrap_or_default()
            .replace('/', "-"),
    )
}

fn report(group: &Group) -> Option<Finding> {
    let Reason::Subfolder { folder, rules } = group.reason else {
        return None;
    };
    let moves = group.items.iter().map(|item| Edit::Move {
        from: item.path.clone(),
        to: moved_up(&item.path, rules),
    });
    let example = moved_up(&group.items[0].path, rules);
    let finding = group.finding(Lint::IgnoredSubfolder).known_by(folder);
    Some(finding.fixed_by(Remedy::MoveUp { example }, Safety::Unsafe, moves))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_parked_only_if_its_name_says_nothing_else() {
        for name in ["archive", "old-rules", "rules_bank", "backup2025", "_web"] {
            assert!(is_parked(name), "{name}");
        }
        for name in ["bank-transfers", "email-templates", "rules"] {
            assert!(!is_parked(name), "{name}");
        }
    }
}
