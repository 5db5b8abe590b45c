//! Output. Each function returns text, with colour codes that the command line strips where they are not wanted.
//! Whatever came from a user's file or file name goes through [`safe`].

mod concise;
pub mod diff;
mod excerpt;
pub mod explain;
pub mod fixes;
mod github;
mod gitlab;
mod human;
mod json;
pub mod list;
mod markdown;
pub mod probe;
pub mod safe;
mod sarif;
mod summary;
mod table;
pub mod trace;
pub mod why;

use std::collections::HashMap;

pub use human::mistake;
pub use summary::looked_in;

use crate::analysis::Analysis;
use crate::lints::{Finding, Site};
use crate::scan::{View, paths};
use crate::syntax::tokens::Tokenizer;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Diagnostics with excerpts
    #[default]
    Human,
    /// One line for each finding
    Concise,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// GitLab's Code Quality report
    Gitlab,
    /// For a job summary or a comment
    Markdown,
}

/// What `check` reports.
pub struct Report<'a> {
    pub view: &'a View,
    pub analysis: &'a Analysis,
    pub tokenizer: Tokenizer,
}

impl Report<'_> {
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Human => safe::for_log(human::render(self)),
            Format::Concise => safe::for_log(concise::render(self)),
            Format::Json => json::render(self),
            Format::Sarif => sarif::render(self),
            Format::Github => github::render(self),
            Format::Gitlab => gitlab::render(self),
            Format::Markdown => safe::for_log(markdown::render(self)),
        }
    }

    /// Where a forge shows a finding: a site in the project, and the path of its real file from the git root.
    fn in_repository<'f>(&self, finding: &'f Finding) -> Option<(&'f Site, String)> {
        let site = finding.sites().next()?;
        Some((
            site,
            paths::below(site.real_path(self.view), &self.view.place().project)?,
        ))
    }

    /// Each finding with an ID that stays when lines shift, and is the same on every machine and in every release.
    fn fingerprinted(&self) -> impl Iterator<Item = (&Finding, String)> {
        let mut repeats: HashMap<String, usize> = HashMap::new();
        self.analysis.findings.iter().map(move |finding| {
            let path = finding.stable_path(self.view).map(|path| {
                paths::below(path, &self.view.place().project)
                    .unwrap_or_else(|| self.view.show(path))
            });
            let identity = format!(
                "{}\0{}\0{}",
                finding.lint,
                path.unwrap_or_default(),
                finding.anchor(self.view)
            );
            let number = *repeats
                .entry(identity.clone())
                .and_modify(|count| *count += 1)
                .or_default();
            // FNV-1a.
            let hash = format!("{identity}\0{number}")
                .bytes()
                .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
                });
            (finding, format!("{hash:016x}"))
        })
    }
}

/// The notes and the help of a finding, a line each, safe to print.
pub fn details(finding: &Finding) -> Vec<String> {
    let notes = finding.notes.iter().map(|note| {
        format!(
            "note: {}",
            note.split(LIST_BREAK)
                .map(safe::line)
                .collect::<Vec<_>>()
                .join("\n  ")
        )
    });
    notes
        .chain(
            finding
                .help
                .iter()
                .map(|help| format!("help: {}", safe::line(help))),
        )
        .collect()
}

/// The message with its details, for formats that have one text.
pub fn full_message(finding: &Finding) -> String {
    [safe::line(&finding.message())]
        .into_iter()
        .chain(details(finding))
        .collect::<Vec<_>>()
        .join("\n")
}

/// How a note begins an item of a list.
const LIST_BREAK: &str = "\n  ";
