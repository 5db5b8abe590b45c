//! What `check` reports, and how a forge knows each finding.

use std::collections::HashMap;

use crate::analysis::Analysis;
use crate::lints::{Finding, Level, Site};
use crate::scan::{View, paths};
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub view: &'a View,
    pub analysis: &'a Analysis,
    pub tokenizer: Tokenizer,
    pub detail: Detail,
}

/// How much of it a person is shown. The formats that programs read hold every finding.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    WithoutNotes,
    Folded,
    Full,
}

/// A finding that lies in the repository.
pub(super) struct Placed<'a> {
    pub finding: &'a Finding,
    pub site: &'a Site,
    /// Of the real file, from the git root.
    pub path: String,
    /// It stays when lines shift, and is the same on every machine.
    pub fingerprint: String,
}

impl<'a> Report<'a> {
    pub(super) fn shown(self) -> Vec<&'a Finding> {
        let findings = self.analysis.findings.iter();
        findings
            .filter(|finding| finding.level != Level::Note || self.detail != Detail::WithoutNotes)
            .collect()
    }

    pub(super) fn path_in_repository(self, site: &Site) -> Option<String> {
        paths::below(site.real_path(self.view), &self.view.place().project)
    }

    pub(super) fn placed(self) -> Vec<Placed<'a>> {
        let mut repeats: HashMap<String, usize> = HashMap::new();
        let mut placed = Vec::new();
        for finding in &self.analysis.findings {
            let identity = self.identity(finding);
            let count = repeats.entry(identity.clone()).or_default();
            let fingerprint = format!("{:016x}", fnv1a(&format!("{identity}\0{count}")));
            *count += 1;
            if let Some(site) = finding.sites().next()
                && let Some(path) = self.path_in_repository(site)
            {
                placed.push(Placed {
                    finding,
                    site,
                    path,
                    fingerprint,
                });
            }
        }
        placed
    }

    fn identity(self, finding: &Finding) -> String {
        let view = self.view;
        let path = finding
            .stable_path(view)
            .and_then(|path| paths::below(path, &view.place().project));
        format!(
            "{}\0{}\0{}",
            finding.lint.name(),
            path.unwrap_or_default(),
            finding.public_key(view)
        )
    }
}

/// A hash that no release of a library can change.
fn fnv1a(text: &str) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}
