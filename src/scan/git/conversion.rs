//! Gives committed text the line ends and encoding that its file has on disk.
//!
//! `git cat-file --filters` would do it, but it also runs whatever filter programs the repository names.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Repository;
use crate::scan::{Error, File, paths};

/// How a file is written on disk.
struct Form {
    encoding: &'static Encoding,
    has_bom: bool,
}

/// `committed` in the form of `now`. If they differ in nothing else, it is the very bytes of `now`.
pub(in crate::scan) fn like_checkout(
    repository: &Repository,
    committed: Vec<u8>,
    now: &File,
) -> Result<Vec<u8>, Error> {
    if committed == now.bytes() {
        return Ok(committed);
    }
    let Ok(text) = str::from_utf8(&committed) else {
        return Ok(committed);
    };
    // Only a file that is not plain UTF-8 is worth a question to git.
    let is_plain = now.garbling().is_none() && !now.holds("\0");
    let form = if is_plain {
        None
    } else {
        form_on_disk(repository, now)?
    };
    let text_now = match &form {
        Some(form) => form.encoding.decode_with_bom_removal(now.bytes()).0,
        None => Cow::Borrowed(&*now.text),
    };
    if text_now.replace("\r\n", "\n") == text {
        return Ok(now.bytes().to_vec());
    }
    let text = with_line_ends_of(&text_now, text);
    Ok(match form {
        Some(form) => form.encode(&text),
        None => text.into_bytes(),
    })
}

fn with_line_ends_of(model: &str, text: &str) -> String {
    let line_ends = model.matches('\n').count();
    if line_ends > 0 && model.matches("\r\n").count() == line_ends && !text.contains('\r') {
        text.replace('\n', "\r\n")
    } else {
        text.to_owned()
    }
}

/// The form that the attribute `working-tree-encoding` gives the file, if it is one that is known here.
fn form_on_disk(repository: &Repository, file: &File) -> Result<Option<Form>, Error> {
    let way = paths::relative(&file.real, &repository.root);
    let arguments = ["-z", "working-tree-encoding", "--", &way];
    let answer = repository.git().text("check-attr", &arguments)?;
    let label = answer.split('\0').nth(2).unwrap_or_default();
    let label = label.to_ascii_lowercase();
    let bom = Encoding::for_bom(file.bytes()).map(|(encoding, _)| encoding);
    let encoding = match label.trim_end_matches("-bom") {
        "utf-16" | "utf16" => bom,
        "cp932" => Some(encoding_rs::SHIFT_JIS),
        other => Encoding::for_label(other.as_bytes()),
    };
    Ok(encoding.map(|encoding| Form {
        encoding,
        has_bom: bom.is_some(),
    }))
}

impl Form {
    fn encode(&self, text: &str) -> Vec<u8> {
        // The web's encoders never write UTF-16.
        let to_bytes = if self.encoding == UTF_16LE {
            u16::to_le_bytes
        } else if self.encoding == UTF_16BE {
            u16::to_be_bytes
        } else {
            return self.encoding.encode(text).0.into_owned();
        };
        let bom = self.has_bom.then_some(0xfeff);
        let units = bom.into_iter().chain(text.encode_utf16());
        units.flat_map(to_bytes).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::with_line_ends_of;

    #[test]
    fn only_a_model_of_one_kind_changes_line_ends() {
        assert_eq!(with_line_ends_of("a\r\nb\r\n", "c\n"), "c\r\n");
        assert_eq!(with_line_ends_of("a\r\nb\n", "c\n"), "c\n");
        assert_eq!(with_line_ends_of("a", "c\n"), "c\n");
    }
}
