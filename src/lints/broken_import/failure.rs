//! Why one import fails, and how to write it.

use std::path::Path;

use super::attempts::{Attempt, Finder};
use super::intent::{self, Intent};
use super::spelling::written;
use crate::agents::conversation::ImportOutcome;
use crate::lints::context::Seen;
use crate::lints::finding::{Cause, Evidence, Finding, ImportFault, Remedy, Safety};
use crate::lints::lint::Lint;
use crate::scan::{File, Origin, View, paths};
use crate::syntax::text;

/// One file in which imports are followed.
pub(super) struct Failure<'a> {
    pub view: &'a View,
    pub finder: &'a Finder<'a>,
    pub seen: Seen<'a>,
    pub file: &'a File,
    pub base: &'a Path,
    pub escapes_spaces: bool,
}

impl Failure<'_> {
    fn finding(&self, attempt: &Attempt, fault: ImportFault) -> Finding {
        self.seen.finding_at(
            Lint::BrokenImport,
            Cause::BrokenImport(fault),
            attempt.span.clone(),
        )
    }

    pub(super) fn report(&self, attempt: &Attempt) -> Option<Finding> {
        let intent = intent::of(&self.file.text, &attempt.span);
        let literal = self.view.place().locate(self.base, &attempt.path);
        if intent == Intent::Command || self.view.is_absent(&literal) {
            return None;
        }
        let Some(target) = &attempt.target else {
            return Some(self.report_missing(attempt, &literal, intent));
        };
        let mut finding = self.report_existing(attempt, target, intent);
        // "Never read (@.env)" names a file precisely so that it is not sent.
        let is_private = self.view.origin(target) == Origin::Ignored;
        let is_unseen = attempt.import.is_none() || is_private;
        if (intent == Intent::Warning && is_unseen) || is_private {
            let import = self
                .view
                .quote(self.file, &written(&self.way_to(attempt, target)));
            let evidence = (intent == Intent::Warning).then_some(Evidence::MayWarn);
            finding = finding
                .advise(Remedy::PutInBackticksUnlessMeant(import))
                .with(evidence)
                .minor_if(true);
        } else if intent == Intent::Warning {
            finding.fix = None;
        }
        if let Some(loaded) = self.seen.plan.items.sender_of(&self.view.real(target)) {
            let (when, file) = (loaded.when()?.clone(), loaded.file.clone()?);
            finding = finding
                .with(Evidence::SentAnyway { when, file })
                .minor_if(true);
            finding.fix = None;
        }
        Some(finding)
    }

    fn report_existing(&self, attempt: &Attempt, target: &Path, intent: Intent) -> Finding {
        let (fault, remedy) = match attempt.import.map(|import| import.outcome) {
            Some(ImportOutcome::Extension) => (ImportFault::Extension, Remedy::RenameToMarkdown),
            Some(ImportOutcome::TooDeep { most }) => {
                (ImportFault::TooDeep { most }, Remedy::ImportNearerTop)
            }
            Some(ImportOutcome::TooMany { most }) => {
                (ImportFault::TooMany { most }, Remedy::MergeImports)
            }
            Some(ImportOutcome::Outside(fence))
                if !self.is_inside(target) || self.is_read_as_meant(attempt, target) =>
            {
                let finding = self.finding(attempt, ImportFault::Outside(fence));
                return finding.advise(Remedy::BringInside(fence)).caused_by(target);
            }
            None if attempt.is_in_html => {
                return self.report_in_html(attempt, self.safety(target, intent));
            }
            _ => {
                let finding = self.finding(attempt, self.fault(attempt, target));
                // `"@lib/db.ts"` is more likely a bundler's alias.
                let is_alias =
                    !is_page(target) && self.file.text[..attempt.span.start].ends_with(['"', '\'']);
                let mut finding = self
                    .respell(attempt, target, finding, self.safety(target, intent))
                    .minor_if(is_alias);
                finding.fix.take_if(|_| is_alias);
                return finding;
            }
        };
        self.finding(attempt, fault).advise(remedy)
    }

    fn is_inside(&self, target: &Path) -> bool {
        paths::within(&self.view.real(target), &self.view.place().start)
    }

    fn is_read_as_meant(&self, attempt: &Attempt, target: &Path) -> bool {
        attempt.import.is_some_and(|import| import.target == target)
    }

    /// Importing code costs many tokens, and a file that teammates lack would break the import for them.
    fn safety(&self, target: &Path, intent: Intent) -> Safety {
        let origin = self.view.origin(target);
        let is_as_shared = origin == Origin::Tracked
            || (origin == Origin::Untracked && self.view.origin(&self.file.real) == origin);
        Safety::safe_if(intent == Intent::Plain && is_page(target) && is_as_shared)
    }

    fn report_in_html(&self, attempt: &Attempt, safety: Safety) -> Finding {
        let source = &self.file.text;
        let at = attempt.span.start;
        let edit = source[..at]
            .ends_with('\n')
            .then(|| (at..at, text::line_end(source).to_owned()));
        self.finding(attempt, ImportFault::InHtml)
            .replacing(Remedy::BlankLineAbove, safety, edit)
    }

    fn report_missing(&self, attempt: &Attempt, literal: &Path, intent: Intent) -> Finding {
        let fault = if attempt.path.contains('*') {
            ImportFault::Wildcard
        } else {
            ImportFault::Missing(self.view.may_quote(self.file).then(|| literal.to_owned()))
        };
        // Each user may or may not keep a file of their own there.
        let is_personal = attempt.path.starts_with("~/") || self.view.is_ignored(literal);
        let is_only_named = intent == Intent::Warning && attempt.import.is_none();
        let finding = self
            .finding(attempt, fault)
            .minor_if(is_personal || is_only_named);
        match self
            .finder
            .moved_to(literal)
            .filter(|_| !is_personal && intent != Intent::Warning)
        {
            Some(moved) => self.respell(attempt, &moved, finding, Safety::Unsafe),
            None => finding.advise(Remedy::PointAtFile),
        }
    }

    fn fault(&self, attempt: &Attempt, target: &Path) -> ImportFault {
        let (source, span) = (&self.file.text, &attempt.span);
        let Some(import) = attempt.import else {
            return match source[span.clone()]
                .strip_prefix('@')
                .and_then(|path| path.chars().next())
            {
                None => ImportFault::FullWidthAt,
                Some(_) if !self.follows_blank(attempt) => ImportFault::JoinedToText,
                Some(first) if first.is_ascii_alphabetic() || first == '.' => {
                    ImportFault::StrayBacktick
                }
                Some(first) => ImportFault::BadFirstCharacter {
                    is_ascii: first.is_ascii(),
                },
            };
        };
        if import.span.end < span.end && source[import.span.end..].starts_with(' ') {
            ImportFault::EndsAtSpace
        } else if import.span.end < span.end {
            ImportFault::EndsEarly
        } else if import.span.end > span.end {
            ImportFault::RunsOn
        } else if paths::name(target) != paths::name(Path::new(&attempt.path))
            || self.view.spelling(&import.target).is_some()
        {
            ImportFault::Misspelt
        } else if attempt.path.starts_with('/') {
            ImportFault::FromTopOfDisk
        } else {
            ImportFault::WrongBase
        }
    }

    fn follows_blank(&self, attempt: &Attempt) -> bool {
        self.file.text[..attempt.span.start]
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace)
    }

    fn way_to(&self, attempt: &Attempt, target: &Path) -> String {
        if attempt.path.starts_with("~/") {
            attempt.path.clone()
        } else {
            paths::relative(target, self.base)
        }
    }

    fn respell(
        &self,
        attempt: &Attempt,
        target: &Path,
        finding: Finding,
        safety: Safety,
    ) -> Finding {
        let (source, span) = (&self.file.text, &attempt.span);
        let way = self.way_to(attempt, target);
        if way.contains(' ') && !self.escapes_spaces {
            return finding.advise(Remedy::RenameWithoutSpaces);
        }
        let import = written(&way);
        let last = source[..span.start].chars().next_back();
        let next = source[span.end..].chars().next();
        // A space inside its marks would undo emphasis.
        let needs_before = attempt.import.is_none()
            && last.is_some_and(|last| !last.is_ascii_whitespace() && last != '*');
        let ends_well = attempt
            .import
            .is_some_and(|found| found.span.end == span.end);
        let needs_after =
            !ends_well && next.is_some_and(|next| !next.is_ascii_whitespace() && next != '*');
        let quote = self.view.quote(self.file, &import);
        let remedy = if needs_before || needs_after {
            Remedy::WriteWithSpaces(quote)
        } else {
            Remedy::Write(quote)
        };
        let text = format!(
            "{}{import}{}",
            if needs_before { " " } else { "" },
            if needs_after { " " } else { "" }
        );
        finding.replacing(remedy, safety, [(span.clone(), text)])
    }
}

fn is_page(path: &Path) -> bool {
    text::ends_with_any_case(paths::name(path), ".md")
}
