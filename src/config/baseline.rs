//! The findings that a project has decided to live with for now.
//!
//! An entry is known by its file, its lint and a key, never by a line number or by any of rulelint's sentences.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::mistake::{Mistake, MistakeKind, Stored};
use super::reading::{Reading, folder_of};
use crate::lints::{Finding, HiddenKind, Level, Lint};
use crate::scan::{View, paths};
use crate::syntax::{secrets, text};

const FORMAT: u32 = 2;

/// What format 1 stored for `hidden-text`.
const HIDDEN_IN_FORMAT_1: [(&str, HiddenKind); 3] = [
    (
        "invisible tag characters, which a model can read as text",
        HiddenKind::Tags,
    ),
    (
        "a direction override, which makes a line look other than it reads",
        HiddenKind::Direction,
    ),
    ("a control character", HiddenKind::Control),
];

#[derive(Clone)]
pub struct Baseline {
    /// The folder from which its paths are given.
    folder: PathBuf,
    entries: Vec<Entry>,
    /// In format 1, a `bad-encoding` entry stood for all findings in its file but secrets.
    garbled: BTreeSet<String>,
}

#[derive(Default)]
pub struct Known {
    pub findings: Vec<Finding>,
    /// How many entries no finding answers to.
    pub stale: usize,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: u32,
    findings: Vec<Entry>,
}

#[derive(Clone, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Entry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    lint: String,
    /// The text that the finding points at, or a code. Format 1 calls it `text`.
    #[serde(default, alias = "text", skip_serializing_if = "String::is_empty")]
    key: String,
    /// A finding that has become worse than this is reported again.
    level: Level,
    /// So is one whose count of files, places or tokens has grown past this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    up_to: Option<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    path: Option<String>,
    lint: String,
    key: String,
}

impl Entry {
    /// `None` for a finding on a global file, which is this user's alone.
    fn of(view: &View, folder: &Path, finding: &Finding) -> Option<Self> {
        let path = finding.stable_path(view);
        if path.is_some_and(|path| view.place().is_global(path)) {
            return None;
        }
        Some(Self {
            path: path.map(|path| secrets::mask(&paths::relative(path, folder)).into_owned()),
            lint: finding.lint.name().to_owned(),
            key: finding.public_key(view).to_owned(),
            level: finding.level,
            up_to: finding.extent,
        })
    }

    fn name(&self) -> Name {
        Name {
            path: self.path.clone(),
            lint: self.lint.clone(),
            key: self.key.clone(),
        }
    }

    fn covers(&self, now: &Self) -> bool {
        now.level <= self.level && now.up_to.unwrap_or(1) <= self.up_to.unwrap_or(1)
    }
}

impl Baseline {
    pub fn read(view: &View, path: &Path) -> Result<Self, Box<Mistake>> {
        let reading = Reading::open(view, Stored::Baseline, path)?;
        if !reading.file.text.lines().all(is_flat) {
            reading.check_yaml()?;
        }
        let found = reading.parse::<Versioned>()?.version;
        if !(1..=FORMAT).contains(&found) {
            return Err(reading.mistake(
                None,
                MistakeKind::NewerFormat {
                    found,
                    newest: FORMAT,
                },
            ));
        }
        let mut baseline = Self {
            folder: folder_of(view, path).to_owned(),
            entries: reading.parse::<Document>()?.findings,
            garbled: BTreeSet::new(),
        };
        if found == 1 {
            baseline.migrate_from_format_1();
        }
        Ok(baseline)
    }

    fn migrate_from_format_1(&mut self) {
        // These cannot tell one key from another.
        self.entries
            .retain(|entry| entry.lint != Lint::Secret.name());
        for entry in &mut self.entries {
            if entry.lint == Lint::BadEncoding.name() {
                self.garbled.extend(entry.path.clone());
            } else if entry.lint == Lint::HiddenText.name()
                && let Some((_, kind)) = HIDDEN_IN_FORMAT_1
                    .iter()
                    .find(|(stored, _)| *stored == entry.key)
            {
                kind.code().clone_into(&mut entry.key);
            }
        }
    }

    /// A baseline at `path` that holds `findings`. The other entries of `kept` stay, for a run that could not have
    /// found them.
    pub fn of<'a>(
        view: &View,
        path: &Path,
        findings: impl Iterator<Item = &'a Finding>,
        kept: Option<Self>,
    ) -> Self {
        let folder = folder_of(view, path).to_owned();
        let mut entries: Vec<Entry> = findings
            .filter_map(|finding| Entry::of(view, &folder, finding))
            .collect();
        let new: BTreeSet<Name> = entries.iter().map(Entry::name).collect();
        for mut entry in kept.into_iter().flat_map(|kept| kept.entries) {
            // Format 1 may hold text of a git-ignored file.
            let is_private = entry
                .path
                .as_ref()
                .is_some_and(|way| view.is_personal(&paths::join(&folder, way)));
            if is_private
                && entry.lint != Lint::Secret.name()
                && entry.lint != Lint::HiddenText.name()
            {
                entry.key.clear();
            }
            if !new.contains(&entry.name()) {
                entries.push(entry);
            }
        }
        entries.sort();
        let garbled = BTreeSet::new();
        Self {
            folder,
            entries,
            garbled,
        }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn to_yaml(&self) -> Result<String, serde_yaml::Error> {
        serde_yaml::to_string(&Document {
            version: FORMAT,
            findings: self.entries.clone(),
        })
    }

    /// Takes the known findings out of `findings`. Each entry stands for one.
    pub fn take_known(&self, view: &View, findings: &mut Vec<Finding>) -> Known {
        let mut open: BTreeMap<Name, Vec<&Entry>> = BTreeMap::new();
        for entry in &self.entries {
            open.entry(entry.name()).or_default().push(entry);
        }
        let mut known = Known::default();
        for finding in std::mem::take(findings) {
            if self.take_entry(view, &finding, &mut open) {
                known.findings.push(finding);
            } else {
                findings.push(finding);
            }
        }
        // From a folder further down, the agents see other files, so a missing finding proves nothing.
        let start = &view.place().start;
        if *start == self.folder || !paths::within(start, &self.folder) {
            known.stale = open.values().map(Vec::len).sum();
        }
        known
    }

    fn take_entry(
        &self,
        view: &View,
        finding: &Finding,
        open: &mut BTreeMap<Name, Vec<&Entry>>,
    ) -> bool {
        let Some(now) = Entry::of(view, &self.folder, finding) else {
            return false;
        };
        // Format 1 has the text of a git-ignored file too.
        let with_text = Name {
            key: finding.key().to_owned(),
            ..now.name()
        };
        for name in [with_text, now.name()] {
            if let Some(stored) = open.get_mut(&name).and_then(Vec::pop) {
                return stored.covers(&now);
            }
        }
        finding.lint != Lint::Secret && now.path.is_some_and(|path| self.garbled.contains(&path))
    }
}

/// Whether a line is like those that we write: no anchors and no nested brackets, for which serde_yaml has no budget.
/// A file of such lines is safe to parse at any size.
fn is_flat(line: &str) -> bool {
    let rest = line.trim_start_matches([' ', '-']);
    let entry = rest.split_once(": ").filter(|(key, _)| {
        key.bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
    });
    let Some((_, value)) = entry else {
        return rest.starts_with('#') || !rest.contains(['&', '*', '[', '{']);
    };
    let value = value.trim();
    if value.starts_with(['\'', '"']) {
        let mut ends = value
            .match_indices(" #")
            .map(|(at, _)| value[..at].trim_end())
            .chain([value]);
        return ends.any(|quoted| text::unquoted(quoted) != quoted);
    }
    value.starts_with("[]") || !value.starts_with(['&', '*', '[', '{', '!'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_quoted_brackets_are_flat() {
        for line in [
            "  key: '@a.md' # see ticket 12",
            "  key: '[x](y) # z'",
            "# a [b] *c*",
            "findings: []",
        ] {
            assert!(is_flat(line), "{line}");
        }
    }

    #[test]
    fn anchors_brackets_and_open_quotes_are_not() {
        for line in ["  key: &a x", "- [[[[", "  key: 'open # x"] {
            assert!(!is_flat(line), "{line}");
        }
    }
}
