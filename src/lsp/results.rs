//! An analysis in the server's own terms. No other part of the server reads a finding, a plan or
//! a fix.

use std::path::{Path, PathBuf};

use super::edit::{FileChange, FileText};
use super::messages::{Range, Severity};
use super::positions::Lines;
use crate::analysis::{self, Analysis, Options};
use crate::config::Mistake;
use crate::fix;
use crate::lints::{Finding, Level, Site};
use crate::report::{self, safe};
use crate::scan::View;
use crate::words::server::{self as words, Fate};

/// A finding, or a mistake in the config, ready to show.
pub(super) struct Problem {
    pub(super) lint: Option<&'static str>,
    pub(super) severity: Severity,
    pub(super) message: String,
    /// Where it lies: one spot, or one for each file of the group that it stands for.
    pub(super) spots: Vec<Spot>,
    pub(super) related: Vec<Related>,
    /// It says only that its files load from another start folder.
    pub(super) is_about_start: bool,
    /// The index of its finding, if that has a fix.
    pub(super) fixable: Option<usize>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) real: PathBuf,
    pub(super) range: Range,
}

pub(super) struct Related {
    pub(super) spot: Spot,
    pub(super) label: String,
}

pub(super) struct Results {
    pub(super) view: View,
    pub(super) problems: Vec<Problem>,
    analysis: Analysis,
}

impl Results {
    pub(super) fn new(view: View, options: &Options) -> Self {
        let analysis = analysis::analyse(&view, options);
        let mut problems = Vec::new();
        for (index, finding) in analysis.findings.iter().enumerate() {
            problems.extend(of_finding(&view, index, finding));
        }
        Self {
            view,
            problems,
            analysis,
        }
    }

    /// Whether some agent has the file for a rule or for settings.
    pub(super) fn has_read(&self, real: &Path) -> bool {
        self.analysis.plans.iter().any(|plan| {
            let rules = plan.candidates.iter().flat_map(|rule| &rule.file);
            let settings = plan.settings.iter().map(|settings| &settings.file);
            // Both are normalised, and bytes compare much faster than paths.
            rules
                .chain(settings)
                .any(|file| file.real.as_os_str() == real.as_os_str())
        })
    }

    /// What each agent does with the file.
    pub(super) fn fates(&self, path: &Path, options: &Options) -> Vec<Fate> {
        let mut fates = Vec::new();
        for plan in &self.analysis.plans {
            let Some(rule) = plan.candidate_for(&self.view, path) else {
                continue;
            };
            let cut = rule.cut.as_ref().zip(rule.file.as_ref());
            fates.push(Fate {
                agent: plan.profile.title,
                when: safe::markdown(&rule.when(&self.view)),
                tokens: rule.fate.loads().then(|| rule.tokens(options.tokenizer)),
                cut_at_line: cut.map(|(cut, file)| file.line(cut.at).0),
            });
        }
        fates
    }

    /// What the finding at `index` advises.
    pub(super) fn advice(&self, index: usize) -> String {
        let finding = &self.analysis.findings[index];
        safe::line(finding.help.as_deref().unwrap_or(finding.lint))
    }

    /// The fix of the finding at `index`, safe or not, if `--fix` would keep it.
    pub(super) fn fix_one(&self, index: usize, options: &Options) -> Option<Vec<FileChange>> {
        let chosen = &self.analysis.findings[index];
        let outcome = fix::work_out(&self.view, options, true, &|other| is_same(chosen, other));
        file_changes(&outcome.draft)
    }

    /// The safe fixes of one file.
    pub(super) fn fix_file(&self, real: &Path, options: &Options) -> Option<Vec<FileChange>> {
        let outcome = fix::work_out(&self.view, options, false, &|finding| {
            finding.site.iter().any(|site| site.is_in(real))
        });
        file_changes(&outcome.draft)
    }
}

fn of_finding(view: &View, index: usize, finding: &Finding) -> Option<Problem> {
    let mut spots = vec![spot(view, finding.sites().next()?)];
    let mut related = Vec::new();
    for site in &finding.related {
        if !site.label.is_empty() {
            related.push(Related {
                spot: spot(view, site),
                label: safe::line(&site.label),
            });
        } else if finding.extent.is_some() && site.file.is_none() {
            spots.push(spot(view, site));
        }
    }
    Some(Problem {
        lint: Some(finding.lint),
        severity: severity(finding.level),
        message: report::full_message(finding),
        spots,
        related,
        is_about_start: finding.lint == "nested-workspace",
        fixable: finding.fix.is_some().then_some(index),
    })
}

pub(super) fn of_mistake(view: &View, mistake: &Mistake) -> Problem {
    let help = mistake.help.as_deref().map(safe::line);
    let mut message = words::mistake(&safe::line(&mistake.message), help.as_deref());
    let mut spot = spot(view, &mistake.site());
    if leads_to_private_file(view, &mistake.path) {
        message = words::foreign_config();
        spot.real.clone_from(&mistake.path);
        spot.range = Range::default();
    }
    Problem {
        lint: None,
        severity: Severity::Error,
        message,
        spots: vec![spot],
        related: Vec::new(),
        is_about_start: false,
        fixable: None,
    }
}

/// A stranger's config may be a link to a private file, which a parser's message would quote.
fn leads_to_private_file(view: &View, path: &Path) -> bool {
    let file = view.read_named(path);
    !view.place().is_global(path) && file.is_ok_and(|file| !view.may_quote(&file))
}

fn severity(level: Level) -> Severity {
    match level {
        Level::Error => Severity::Error,
        Level::Warning => Severity::Warning,
        Level::Note => Severity::Information,
    }
}

fn spot(view: &View, site: &Site) -> Spot {
    let Some(file) = &site.file else {
        return Spot {
            real: view.real(&site.path),
            range: Range::default(),
        };
    };
    let lines = file.memo((), || Lines::new(&file.text));
    Spot {
        real: file.real.clone(),
        range: lines.range(&file.text, site.shown()),
    }
}

/// The fixer analyses afresh, so a finding is known by its lint and place.
fn is_same(one: &Finding, other: &Finding) -> bool {
    let (Some(here), Some(there)) = (&one.site, &other.site) else {
        return false;
    };
    one.lint == other.lint && here.path == there.path && here.span == there.span
}

/// `None` if the draft does more than to write UTF-8 text, which is all that LSP can ask for.
fn file_changes(draft: &fix::Draft) -> Option<Vec<FileChange>> {
    let mut changes = Vec::new();
    for (path, change) in draft.changes() {
        if change.original.garbling().is_some() {
            return None;
        }
        changes.push(FileChange {
            before: Some(FileText {
                path: change.original.real.clone(),
                text: change.original.text.clone(),
            }),
            after: FileText {
                path: path.to_owned(),
                text: String::from_utf8(change.bytes.clone()).ok()?,
            },
        });
    }
    Some(changes)
}
