//! Rules in a subfolder that the agent never enters.

use std::path::Path;

use super::{Context, Finding};
use crate::plan::Reason;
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

fn is_parked(name: &str) -> bool {
    name.starts_with(['_', '.'])
        || name
            .to_lowercase()
            .split(['-', '_', '.', ' '])
            .any(|word| PARKED.contains(&word))
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let groups = context.groups(|candidate, reason| {
        let Reason::Subfolder { folder, .. } = reason else {
            return None;
        };
        let mut on_the_way = paths::chain(folder, paths::parent(&candidate.path)).into_iter();
        let is_meant = on_the_way
            .any(|folder| is_parked(paths::name(folder)) || context.mentions_folder(folder));
        let is_readme = paths::name(&candidate.path).eq_ignore_ascii_case("README.md");
        (!is_meant && !is_readme && !context.is_used_otherwise(candidate)).then_some(folder)
    });
    let finding = |(plan, reason, files): (_, &Reason, Vec<&crate::plan::Candidate>)| {
        let Reason::Subfolder { folder, rules } = reason else {
            return None;
        };
        // The folder's name goes in front, so that files of the same name stay apart.
        let flattened = |path: &Path| {
            rules.join(
                paths::below(path, rules)
                    .unwrap_or_default()
                    .replace('/', "-"),
            )
        };
        let help = format!(
            "move them up, as in {}; or name them in a rule that loads, for the model to read",
            view.show(&flattened(&files[0].path))
        );
        let finding = Finding::never(view, plan, files[0], reason).for_all(
            view,
            &files,
            "never send{s} these rules",
        );
        let finding = if files.len() > 1 {
            finding.help(help)
        } else {
            finding
        };
        Some(
            finding.known_by(folder).moving(
                files
                    .iter()
                    .map(|file| (file.path.clone(), flattened(&file.path))),
            ),
        )
    };
    groups.into_iter().filter_map(finding).collect()
}
