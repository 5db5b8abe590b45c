//! A fix as a workspace edit: all of it or nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::messages::{EditCapabilities, Operation, TextEdit, VersionedIdentifier, WorkspaceEdit};
use super::positions::Lines;
use crate::syntax::text;

pub(super) struct FileText {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

/// What a fix does to one file: it creates it, or changes its text, its path or both.
pub(super) struct FileChange {
    /// `None` for a new file.
    pub(super) before: Option<FileText>,
    pub(super) after: FileText,
}

impl FileChange {
    pub(super) fn renamed_from(&self) -> Option<&Path> {
        let old = &self.before.as_ref()?.path;
        (*old != self.after.path).then_some(old)
    }
}

/// Gives the URI under which the client knows a path.
type Identify<'a> = &'a dyn Fn(&Path) -> VersionedIdentifier;

/// `None` if nothing changes, or if LSP or the client cannot express some part.
pub(super) fn workspace_edit(
    changes: &[FileChange],
    client: &EditCapabilities,
    identify: Identify,
) -> Option<WorkspaceEdit> {
    let operations = operations(changes, identify)?;
    if operations.is_empty() || !operations.iter().all(|step| is_supported(step, client)) {
        return None;
    }
    let only_edits = operations
        .iter()
        .all(|step| matches!(step, Operation::Edit { .. }));
    // This form carries versions, by which a client refuses an edit for older text.
    if client.document_changes || !only_edits {
        return Some(WorkspaceEdit::DocumentChanges(operations));
    }
    let mut by_uri = BTreeMap::new();
    for operation in operations {
        if let Operation::Edit {
            text_document,
            edits,
        } = operation
        {
            by_uri.insert(text_document.uri, edits);
        }
    }
    Some(WorkspaceEdit::Changes(by_uri))
}

fn is_supported(operation: &Operation, client: &EditCapabilities) -> bool {
    let needed = match operation {
        Operation::Edit { .. } => return true,
        Operation::Create { .. } => "create",
        Operation::Rename { .. } => "rename",
    };
    client.resource_operations.iter().any(|name| name == needed)
}

/// Files are edited under their old names, then renamed, and then new ones may take those names.
fn operations(changes: &[FileChange], identify: Identify) -> Option<Vec<Operation>> {
    let mut operations = Vec::new();
    for FileChange { before, after } in changes {
        if let Some(before) = before.as_ref().filter(|before| before.text != after.text) {
            operations.push(Operation::Edit {
                text_document: identify(&before.path),
                edits: vec![text_edit(&before.text, &after.text)?],
            });
        }
    }
    for change in changes {
        let Some(from) = change.renamed_from() else {
            continue;
        };
        let to = &*change.after.path;
        // A chain of renames would need an order, and a circle has none.
        if changes.iter().any(|other| other.renamed_from() == Some(to)) {
            return None;
        }
        operations.push(Operation::Rename {
            old_uri: identify(from).uri,
            new_uri: identify(to).uri,
        });
    }
    for change in changes.iter().filter(|change| change.before.is_none()) {
        let uri = identify(&change.after.path).uri;
        operations.push(Operation::Create { uri: uri.clone() });
        operations.push(Operation::Edit {
            text_document: VersionedIdentifier { uri, version: None },
            edits: vec![text_edit("", &change.after.text)?],
        });
    }
    Some(operations)
}

/// Replaces whole lines, so that the edit neither begins nor ends inside a character or a CRLF.
/// `None` if a BOM comes or goes, since it is no part of an editor's text.
fn text_edit(old: &str, new: &str) -> Option<TextEdit> {
    let bom = text::after_bom(old);
    if bom != text::after_bom(new) {
        return None;
    }
    let start = bom + shared_bytes(lines(&old[bom..]), lines(&new[bom..]));
    let tail = shared_bytes(lines(&old[start..]).rev(), lines(&new[start..]).rev());
    Some(TextEdit {
        range: Lines::new(old).range(old, start..old.len() - tail),
        new_text: new[start..new.len() - tail].to_owned(),
    })
}

fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive('\n')
}

/// The length of the lines with which both begin.
fn shared_bytes<'a>(
    one: impl Iterator<Item = &'a str>,
    other: impl Iterator<Item = &'a str>,
) -> usize {
    let shared = one.zip(other).take_while(|(one, other)| one == other);
    shared.map(|(line, _)| line.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(path: &str, text: &str) -> FileText {
        FileText {
            path: path.into(),
            text: text.to_owned(),
        }
    }

    fn change(before: Option<FileText>, after: FileText) -> FileChange {
        FileChange { before, after }
    }

    fn identify(path: &Path) -> VersionedIdentifier {
        VersionedIdentifier {
            uri: path.display().to_string(),
            version: None,
        }
    }

    fn as_json(operation: &Operation) -> String {
        serde_json::to_string(operation).unwrap()
    }

    fn offered(changes: &[FileChange], supported: &[&str]) -> Option<WorkspaceEdit> {
        let client = EditCapabilities {
            document_changes: false,
            resource_operations: supported.iter().map(ToString::to_string).collect(),
        };
        workspace_edit(changes, &client, &identify)
    }

    #[test]
    fn only_the_lines_that_differ_are_replaced() {
        let edit = text_edit("a\rb\nc\r\nd\n", "a\rb\nC\r\nd\n").unwrap();
        assert_eq!([edit.range.start.line, edit.range.end.line], [2, 3]);
        assert_eq!(edit.new_text, "C\r\n");
    }

    #[test]
    fn a_repeated_line_is_not_counted_from_both_ends() {
        let edit = text_edit("a\n", "a\na\n").unwrap();
        assert_eq!(edit.range.start, edit.range.end);
        assert_eq!(edit.new_text, "a\n");
    }

    #[test]
    fn a_bom_can_stay_and_cannot_go() {
        assert_eq!(text_edit("\u{feff}a", "\u{feff}b").unwrap().new_text, "b");
        assert_eq!(text_edit("\u{feff}a", "a"), None);
    }

    #[test]
    fn every_client_can_edit_several_files() {
        let changes = ["a", "b"].map(|path| change(Some(file(path, "1")), file(path, "2")));
        let edit = offered(&changes, &[]);
        assert!(matches!(edit, Some(WorkspaceEdit::Changes(files)) if files.len() == 2));
    }

    #[test]
    fn a_name_is_freed_before_a_new_file_takes_it() {
        let changes = [
            change(None, file("a", "new")),
            change(Some(file("a", "1")), file("b", "2")),
        ];
        let edit = offered(&changes, &["create", "rename"]);
        let Some(WorkspaceEdit::DocumentChanges(steps)) = edit else {
            panic!("{edit:?}");
        };
        let steps: Vec<String> = steps.iter().map(as_json).collect();
        assert!(steps[0].starts_with(r#"{"textDocument":{"uri":"a","#));
        assert_eq!(steps[1], r#"{"kind":"rename","oldUri":"a","newUri":"b"}"#);
        assert_eq!(steps[2], r#"{"kind":"create","uri":"a"}"#);
        assert!(steps[3].ends_with(r#""newText":"new"}]}"#));
    }

    #[test]
    fn no_part_is_offered_to_a_client_that_cannot_do_all() {
        let changes = [
            change(Some(file("a", "1")), file("b", "2")),
            change(None, file("c", "3")),
        ];
        assert_eq!(offered(&changes, &["create"]), None);
        assert_eq!(offered(&changes, &["rename"]), None);
    }

    #[test]
    fn a_swap_is_not_offered() {
        let changes = [
            change(Some(file("a", "")), file("b", "")),
            change(Some(file("b", "")), file("a", "")),
        ];
        assert_eq!(offered(&changes, &["rename"]), None);
    }
}
