//! Hovers and code actions. Each fix is tried on the overlay, as `--fix` tries it, before it is
//! offered.

use super::diagnostics::{self, Shown};
use super::documents::Address;
use super::edit::{self, FileChange};
use super::messages::{
    CodeAction, CodeActionParams, EditCapabilities, FIX_ALL, Hover, MarkupContent, QUICK_FIX,
    Range, WorkspaceEdit,
};
use super::workspaces::Workspaces;
use crate::report::safe;
use crate::words::server as words;

pub(super) fn hover(workspaces: &Workspaces, uri: &str) -> Option<Hover> {
    let address = workspaces.address(uri)?;
    // A file that its own project has no use for may be a rule in another.
    let own = workspaces.get(&address.start);
    for workspace in own.into_iter().chain(workspaces.iter()) {
        let results = workspace.results.as_ref()?;
        let fates = results.fates(&address.path, &workspace.options);
        if !fates.is_empty() {
            let contents = MarkupContent::Markdown(words::fates(&fates));
            return Some(Hover { contents });
        }
    }
    None
}

pub(super) struct Actions<'a> {
    pub(super) workspaces: &'a Workspaces<'a>,
    pub(super) capabilities: &'a EditCapabilities,
}

impl Actions<'_> {
    pub(super) fn offer(&self, params: &CodeActionParams) -> Vec<CodeAction> {
        let Some(address) = self.workspaces.address(&params.text_document.uri) else {
            return Vec::new();
        };
        let only = params.context.only.as_deref();
        let mut actions = Vec::new();
        if only.is_none_or(|kinds| covers(kinds, QUICK_FIX)) {
            for shown in diagnostics::shown(self.workspaces) {
                if shown.spot.real == address.real && share_a_line(shown.spot.range, params.range) {
                    actions.extend(self.quick_fix(&shown));
                }
            }
        }
        if only.is_some_and(|kinds| covers(kinds, FIX_ALL)) {
            actions.extend(self.fix_all(&address));
        }
        actions
    }

    fn quick_fix(&self, shown: &Shown) -> Option<CodeAction> {
        let results = shown.workspace.results.as_ref()?;
        let index = shown.problem.fixable?;
        let changes = results.fix_one(index, &shown.workspace.options)?;
        // The title of a lone rename is taken from the edit, so that the two cannot disagree.
        let title = if let [change] = &changes[..]
            && let Some(from) = change.renamed_from()
        {
            let from = safe::line(&results.view.show(from));
            let to = safe::line(&results.view.show(&change.after.path));
            words::rename_title(&from, &to)
        } else {
            words::fix_title(&results.advice(index))
        };
        Some(CodeAction {
            title,
            kind: QUICK_FIX,
            diagnostics: vec![shown.diagnostic(self.workspaces)],
            edit: self.edit(&changes)?,
        })
    }

    fn fix_all(&self, address: &Address) -> Option<CodeAction> {
        let workspace = self.workspaces.get(&address.start)?;
        let results = workspace.results.as_ref()?;
        let changes = results.fix_file(&address.real, &workspace.options)?;
        Some(CodeAction {
            title: words::fix_all_title(),
            kind: FIX_ALL,
            diagnostics: Vec::new(),
            edit: self.edit(&changes)?,
        })
    }

    fn edit(&self, changes: &[FileChange]) -> Option<WorkspaceEdit> {
        edit::workspace_edit(changes, self.capabilities, &|real| {
            self.workspaces.identify(real)
        })
    }
}

/// Kinds nest at their dots: `source` covers `source.fixAll`.
fn covers(asked: &[String], kind: &str) -> bool {
    asked.iter().any(|asked| {
        let rest = kind.strip_prefix(asked.as_str());
        asked.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    })
}

fn share_a_line(one: Range, other: Range) -> bool {
    one.start.line <= other.end.line && other.start.line <= one.end.line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_is_covered_by_whole_parts_only() {
        for asked in ["", "source", "source.fixAll", FIX_ALL] {
            assert!(covers(&[asked.to_owned()], FIX_ALL), "{asked}");
        }
        for asked in ["sour", "source.fixAll.eslint", QUICK_FIX] {
            assert!(!covers(&[asked.to_owned()], FIX_ALL), "{asked}");
        }
    }
}
