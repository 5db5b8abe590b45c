//! Files that another file hides.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::{Context, Group};
use super::finding::{Edit, Finding, Remedy, Safety};
use super::lint::Lint;
use super::{broken_import, broken_symlink, copies, sharing};
use crate::agents::conversation::{Hider, Reason, Unhide};
use crate::agents::unmodelled;
use crate::plan::{Item, Plan, is_sample};
use crate::scan::{File, View, paths};
use crate::syntax::{Span, text};

/// A file that imports a hidden one, and the edit that makes it do so.
struct Importer {
    path: PathBuf,
    import: String,
    edit: Edit,
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let groups = context.groups(|item, reason| match reason {
        Reason::Shadowed { by, .. } if is_loss(view, item, by) => Some(by),
        _ => None,
    });
    groups
        .iter()
        .filter_map(|group| report(view, group))
        .collect()
}

fn is_loss(view: &View, item: &Item, by: &Path) -> bool {
    let Some(hidden) = &item.file else {
        return false;
    };
    let text = text::trim(&hidden.text);
    let only_imports_hider = text
        .strip_prefix('@')
        .is_some_and(|way| paths::join(paths::parent(&item.path), way) == by);
    let is_anothers =
        is_sample(view, paths::parent(&item.path)) || unmodelled::owns(view, &item.path);
    if text.is_empty() || only_imports_hider || is_anothers {
        return false;
    }
    // A flattened link is a finding of its own.
    !view.read(by).is_ok_and(|hider| {
        is_copy(view, hidden, &hider)
            || broken_symlink::flattened_target(view, by, &hider).is_some()
    })
}

/// A generator adds a few lines of its own to each agent's copy.
fn is_copy(view: &View, hidden: &File, hider: &File) -> bool {
    text::trim(&hider.text) == text::trim(&hidden.text)
        || (unmodelled::generator(view).is_some() && copies::is_near_copy(hidden, hider))
}

fn report(view: &View, group: &Group) -> Option<Finding> {
    let Reason::Shadowed { by, hider, unhide } = group.reason else {
        return None;
    };
    let finding = group
        .finding(Lint::ShadowedFile)
        .known_by(by)
        .caused_by(by)
        .minor_if(*hider == Hider::Shared);
    Some(match (hider, unhide) {
        (Hider::Empty, _) => {
            let edit = view.is_file(by).then(|| Edit::Delete { path: by.clone() });
            finding.fixed_by(Remedy::Delete(by.clone()), Safety::Unsafe, edit)
        }
        (_, Unhide::ImportFrom(name)) => by_import(view, group, name, finding),
        _ => finding,
    })
}

/// An import works from beside the hidden file, and from nowhere else for one that lies further down.
fn by_import(view: &View, group: &Group, name: &str, finding: Finding) -> Finding {
    let mut importers = Vec::new();
    for item in &group.items {
        let path = item.path.with_file_name(name);
        let import = broken_import::written(paths::name(&item.path));
        if import_cannot_help(view, group.plan, item, &path) {
            return finding.advise(Remedy::AddTo(path));
        }
        let edit = match (view.read(&path), &item.file) {
            (Ok(file), Some(hidden)) if copies::is_near_copy(hidden, &file) => {
                let (copy, original) = (path, item.path.clone());
                return finding.advise(Remedy::ReplaceCopy {
                    copy,
                    original,
                    import,
                });
            }
            (Ok(file), _) => link_made_import(&file, &item.path, &import)
                .unwrap_or_else(|| sharing::importing(view, &path, std::slice::from_ref(&import))),
            (Err(_), _) => sharing::importing(view, &path, std::slice::from_ref(&import)),
        };
        importers.push(Importer { path, import, edit });
    }
    let (importer, import, more) = (
        importers[0].path.clone(),
        importers[0].import.clone(),
        importers.len() - 1,
    );
    let remedy = match &importers[0].edit {
        Edit::Replace { span, .. } if span.is_empty() => Remedy::AddImport {
            importer,
            import,
            more,
        },
        Edit::Replace { .. } => Remedy::LinkToImport {
            importer,
            import,
            more,
        },
        _ => Remedy::CreateImporter {
            importer,
            import,
            more,
        },
    };
    finding.fixed_by(
        remedy,
        Safety::Unsafe,
        importers.into_iter().map(|importer| importer.edit),
    )
}

/// It is there and fails already, or would lead from above the project, where no import is followed.
fn import_cannot_help(view: &View, plan: &Plan, hidden: &Item, importer: &Path) -> bool {
    let mut imports = plan.items.get(importer).into_iter().flat_map(Item::imports);
    imports.any(|import| import.target == hidden.path) || view.place().is_global(&hidden.path)
}

/// Only a link whose text is the file's name can go without a word being lost.
fn link_made_import(file: &Arc<File>, hidden: &Path, import: &str) -> Option<Edit> {
    let outline = file.outline(0);
    let (span, _) = outline.links.iter().find(|(span, target)| {
        let label = file.text[span.clone()]
            .split(']')
            .next()
            .unwrap_or_default();
        let is_name = label
            .trim_start_matches(['[', '`', '.', '/'])
            .trim_end_matches('`')
            == paths::name(hidden);
        is_name && paths::join(paths::parent(hidden), target) == hidden
    })?;
    Some(Edit::replace(
        file,
        span.clone(),
        set_off(&file.text, span, import),
    ))
}

fn set_off(source: &str, span: &Span, import: &str) -> String {
    let before = source[..span.start]
        .chars()
        .next_back()
        .is_some_and(|last| !text::is_blank(last));
    let after = source[span.end..]
        .chars()
        .next()
        .is_some_and(|next| !text::is_blank(next));
    format!(
        "{}{import}{}",
        if before { " " } else { "" },
        if after { " " } else { "" }
    )
}
