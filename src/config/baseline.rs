//! The findings that a project has decided to live with for now.
//!
//! An entry is known by its file, its lint and a piece of its text, never by a line number.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Mistake, folder_of, mistakes};
use crate::lints::{Finding, Level};
use crate::scan::{View, paths};
use crate::syntax::secrets;

const VERSION: u32 = 1;
const HEADING: &str = "# Findings that rulelint does not report. `rulelint check --write-baseline` rewrites this file.\n";

#[derive(Clone)]
pub struct Baseline {
    /// The folder from which its paths are given.
    folder: PathBuf,
    entries: Vec<Entry>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    findings: Vec<Entry>,
}

#[derive(Clone, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Entry {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    lint: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    /// A finding that has become worse than this is reported again.
    level: Level,
    /// So is one whose count of files, places or tokens has grown past this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    up_to: Option<usize>,
}

type Key = (Option<String>, String, String);

impl Entry {
    fn key(&self) -> Key {
        (self.path.clone(), self.lint.clone(), self.text.clone())
    }

    /// `None` for a finding on a global file, which is this user's alone.
    fn of(view: &View, folder: &Path, finding: &Finding) -> Option<Self> {
        let path = finding.stable_path(view);
        if path.is_some_and(|path| view.place().is_global(path)) {
            return None;
        }
        let path = path.map(|path| secrets::mask(&paths::relative(path, folder)).into_owned());
        Some(Self {
            path,
            lint: finding.lint.to_owned(),
            text: finding.anchor(view),
            level: finding.level,
            up_to: finding.extent,
        })
    }
}

impl Baseline {
    pub fn read(view: &View, path: &Path) -> Result<Self, Box<Mistake>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let file = super::read(view, path)?;
        let rewrite = |mistake: Box<Mistake>| {
            Box::new(Mistake {
                help: Some(
                    "mend it, or write it anew with `rulelint check --write-baseline`".to_owned(),
                ),
                ..*mistake
            })
        };
        // We write no anchors and no nested brackets, and serde_yaml has no budget for either.
        let is_foreign = |line: &str| {
            let rest = line.trim_start_matches([' ', '-']);
            let is_key = |key: &str| {
                key.bytes()
                    .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
            };
            match rest.split_once(": ").filter(|(key, _)| is_key(key)) {
                Some((_, "[]")) => false,
                Some((_, value)) if value.starts_with(['\'', '"']) => !value.ends_with(&value[..1]),
                Some((_, value)) => value.trim_start().starts_with(['&', '*', '[', '{', '!']),
                None => !rest.starts_with('#') && rest.contains(['&', '*', '[', '{']),
            }
        };
        if file.text.lines().any(is_foreign) {
            mistakes::check_yaml(path, &file).map_err(rewrite)?;
        }
        match mistakes::parse::<Versioned>(path, &file)
            .map_err(rewrite)?
            .version
        {
            VERSION => Ok(Self {
                folder: folder_of(view, path).to_owned(),
                entries: mistakes::parse::<Stored>(path, &file)
                    .map_err(rewrite)?
                    .findings,
            }),
            other => Err(Mistake::new(
                path,
                format!(
                    "this baseline has version {other}, and this rulelint reads version {VERSION}"
                ),
                "upgrade rulelint",
            )),
        }
    }

    /// The text of a baseline at `path` that holds `findings`, and how many entries it has.
    /// The other entries of `kept` stay, for a run that could not have found them.
    pub fn render(
        view: &View,
        path: &Path,
        findings: &[&Finding],
        kept: Option<&Self>,
    ) -> Result<(String, usize), serde_yaml::Error> {
        let mut findings: Vec<Entry> = findings
            .iter()
            .filter_map(|finding| Entry::of(view, folder_of(view, path), finding))
            .collect();
        let new: BTreeSet<Key> = findings.iter().map(Entry::key).collect();
        findings.extend(
            kept.iter()
                .flat_map(|kept| &kept.entries)
                .filter(|entry| !new.contains(&entry.key()))
                .cloned(),
        );
        findings.sort();
        let count = findings.len();
        Ok((
            HEADING.to_owned()
                + &serde_yaml::to_string(&Stored {
                    version: VERSION,
                    findings,
                })?,
            count,
        ))
    }

    /// Takes the known findings out of `findings`; each entry stands for one. Also returns how many entries are stale.
    pub fn take_known(&self, view: &View, findings: &mut Vec<Finding>) -> (Vec<Finding>, usize) {
        let mut open: BTreeMap<Key, Vec<&Entry>> = BTreeMap::new();
        self.entries
            .iter()
            .for_each(|entry| open.entry(entry.key()).or_default().push(entry));
        let is_known = |finding: &mut Finding| {
            let Some(now) = Entry::of(view, &self.folder, finding) else {
                return false;
            };
            let stored = open.get_mut(&now.key()).and_then(Vec::pop);
            stored.is_some_and(|stored| {
                now.level <= stored.level && now.up_to.unwrap_or(1) <= stored.up_to.unwrap_or(1)
            })
        };
        let known = findings.extract_if(.., is_known).collect();
        // From a folder further down, the agents see other files, so a missing finding proves nothing.
        let is_below =
            view.place().start != self.folder && paths::within(&view.place().start, &self.folder);
        (
            known,
            if is_below {
                0
            } else {
                open.values().map(Vec::len).sum()
            },
        )
    }
}
