//! The files that Codex takes for one start folder, and how far its budget reaches in each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::Config;
use crate::agents::shared;
use crate::plan::Candidates;
use crate::scan::{Fault, File, Kind, View, paths};

pub const SHADOW_REMEDY: &str = "Codex takes one file from each folder; merge the two";

#[derive(Default)]
pub struct Chain {
    pub links: Vec<Link>,
    /// A link loop or an I/O error drops all of the project's files [symlink-loop].
    pub aborted_at: Option<PathBuf>,
}

pub struct Link {
    pub folder: PathBuf,
    pub path: PathBuf,
    pub file: Arc<File>,
    /// The end of the text that is kept.
    pub end: usize,
    pub splits_character: bool,
    /// The budget that this file and those before it would take.
    pub needed: usize,
    /// What is kept is white space, and so is dropped at no cost [budget-blank-is-free].
    pub is_blank: bool,
    /// The file in which the budget ran out before this one.
    pub starved_by: Option<PathBuf>,
    pub crowded_by: Option<PathBuf>,
}

pub fn follow(view: &View, config: &Config, start: &Path, candidates: &mut Candidates) -> Chain {
    let (mut chain, mut left) = (Chain::default(), config.budget);
    for folder in paths::chain(&config.root, start) {
        let Some(path) = chain.pick(view, config, folder, candidates) else {
            continue;
        };
        let Some(file) = candidates.read(view, &path) else {
            continue;
        };
        let size = file.bytes().len();
        let kept = size.min(left);
        let (end, splits_character) = if kept == size {
            (file.text.len(), false)
        } else {
            decoded_length(&file, kept)
        };
        let is_blank = !splits_character && file.text[..end].trim_start().is_empty();
        let starved_by = chain
            .links
            .iter()
            .rfind(|link| link.end > 0)
            .filter(|_| left == 0)
            .map(|link| link.path.clone());
        let largest = chain
            .links
            .iter()
            .max_by_key(|link| link.end)
            .filter(|link| link.end > end);
        let crowded_by = largest.map(|link| link.path.clone());
        left -= if is_blank { 0 } else { kept };
        let needed = chain.links.last().map_or(0, |link| link.needed) + size;
        chain.links.push(Link {
            needed,
            folder: folder.to_owned(),
            path,
            file,
            end,
            splits_character,
            is_blank,
            starved_by,
            crowded_by,
        });
    }
    chain
}

/// The budget counts bytes on disk [budget-raw-bytes], and the cut may fall inside a character [budget-multibyte].
fn decoded_length(file: &File, bytes: usize) -> (usize, bool) {
    let length = if file.bytes().len() == file.text.len() {
        bytes
    } else {
        String::from_utf8_lossy(&file.bytes()[..bytes]).len()
    };
    let end = file.text.floor_char_boundary(length);
    (end, end < length)
}

impl Chain {
    /// The first name that is a file wins, whatever is in it [empty-file-shadows].
    fn pick(
        &mut self,
        view: &View,
        config: &Config,
        folder: &Path,
        candidates: &mut Candidates,
    ) -> Option<PathBuf> {
        let mut picked: Option<PathBuf> = None;
        for path in config.names().map(|name| folder.join(name)) {
            match (view.find(&path).map(|found| found.kind), &picked) {
                (Ok(Kind::File), None) => picked = Some(path),
                (Ok(Kind::File), Some(first)) if *first != path => {
                    candidates.never(view, &path, shared::shadowed(view, first, SHADOW_REMEDY))
                }
                (Ok(Kind::Special), None) => candidates.fault(&path, Fault::Special),
                (Err(fault), None) => {
                    if matches!(fault, Fault::Loop | Fault::Io(_)) {
                        self.aborted_at.get_or_insert(path.clone());
                    }
                    candidates.fault(&path, fault);
                }
                _ => {}
            }
        }
        picked
    }
}
