//! An analysis in the server's own terms. No other part of the server reads a finding, a plan or
//! a fix.

use std::path::{Path, PathBuf};

use super::edit::{FileChange, FileText};
use super::messages::{Range, Severity};
use super::positions::Lines;
use crate::analysis::{self, Analysis, Options};
use crate::config::{Mistake, MistakeKind};
use crate::fix::{self, Reach, Request};
use crate::lints::{Finding, Level, Lint, Safety, Site};
use crate::report::{lines, safe};
use crate::scan::View;
use crate::words::{self, server::Fate};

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
            let rules = plan.items.iter().flat_map(|rule| &rule.file);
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
            let Some(rule) = plan.item_for(&self.view, path) else {
                continue;
            };
            fates.push(Fate {
                agent: plan.agent.title,
                when: safe::markdown(&words::fates::fate(&self.view, rule)),
                tokens: rule.loads().then(|| rule.tokens(options.tokenizer)),
                cut_at_line: rule.cut_line(),
            });
        }
        fates
    }

    /// What the finding at `index` advises.
    pub(super) fn advice(&self, index: usize) -> String {
        let finding = &self.analysis.findings[index];
        let help = words::findings::help(&self.view, finding);
        safe::line(help.as_deref().unwrap_or(finding.lint.name()))
    }

    /// The fix of the finding at `index`, safe or not, if `--fix` would keep it.
    pub(super) fn fix_one(&self, index: usize, options: &Options) -> Option<Vec<FileChange>> {
        let chosen = &self.analysis.findings[index];
        self.fix(options, Safety::Unsafe, &|other| is_same(chosen, other))
    }

    /// The safe fixes of one file.
    pub(super) fn fix_file(&self, real: &Path, options: &Options) -> Option<Vec<FileChange>> {
        self.fix(options, Safety::Safe, &|finding| {
            finding.site.iter().any(|site| site.is_in(real))
        })
    }

    fn fix(
        &self,
        options: &Options,
        safety: Safety,
        is_wanted: &dyn Fn(&Finding) -> bool,
    ) -> Option<Vec<FileChange>> {
        let request = Request {
            safety,
            reach: Reach::Project,
            is_wanted,
        };
        file_changes(&fix::work_out(&self.view, options, &self.analysis, &request).draft)
    }
}

fn of_finding(view: &View, index: usize, finding: &Finding) -> Option<Problem> {
    let mut spots = vec![spot(view, finding.sites().next()?)];
    let mut related = Vec::new();
    for site in &finding.related {
        if let Some(label) = lines::label(site) {
            related.push(Related {
                spot: spot(view, site),
                label,
            });
        } else if finding.extent.is_some() && site.file.is_none() {
            spots.push(spot(view, site));
        }
    }
    Some(Problem {
        lint: Some(finding.lint.name()),
        severity: severity(finding.level),
        message: lines::full_message(view, finding),
        spots,
        related,
        is_about_start: finding.lint == Lint::NestedWorkspace,
        fixable: finding.fix.is_some().then_some(index),
    })
}

pub(super) fn of_mistake(view: &View, mistake: &Mistake) -> Problem {
    let mut spot = spot(view, &mistake.site);
    if matches!(mistake.kind, MistakeKind::Private) {
        spot.real.clone_from(&mistake.site.path);
    }
    Problem {
        lint: None,
        severity: Severity::Error,
        message: lines::full_mistake(mistake),
        spots: vec![spot],
        related: Vec::new(),
        is_about_start: false,
        fixable: None,
    }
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
    if !draft.deleted.is_empty() || !draft.links.is_empty() {
        return None;
    }
    let mut changes = Vec::new();
    for (path, change) in &draft.files {
        let original = change.original.as_ref();
        if original.is_some_and(|file| file.garbling().is_some()) {
            return None;
        }
        changes.push(FileChange {
            before: original.map(|file| FileText {
                path: file.real.clone(),
                text: file.text.clone(),
            }),
            after: FileText {
                path: path.to_owned(),
                text: String::from_utf8(change.bytes.clone()).ok()?,
            },
        });
    }
    Some(changes)
}
