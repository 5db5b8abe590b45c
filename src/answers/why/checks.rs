//! The loader's checks, and how a file fares in each.

use crate::agents::conversation::{Effect, Reason, Switch};
use crate::agents::description::Check;
use crate::plan::Item;
use crate::scan::paths;
use crate::syntax::text;

use super::answer::Detail;
use super::{Question, applying};

/// What every agent asks of a skill, a command or the like.
pub(super) const ENTRY_CHECKS: &[Check] = &[
    Check::StartFolder,
    Check::Place,
    Check::Frontmatter,
    Check::Id,
    Check::Scope,
    Check::Size,
];

/// The check that a reason fails.
pub(super) fn deciding_check(reason: &Reason) -> Check {
    match reason {
        Reason::OtherStart { .. } => Check::StartFolder,
        Reason::Extension { .. } => Check::Extension,
        Reason::BadFrontmatter(_) | Reason::NoFrontmatter(_) => Check::Frontmatter,
        Reason::Empty => Check::Body,
        Reason::Disabled(_) => Check::Switch,
        Reason::SwitchedOff(Switch::Key(_)) => Check::Switch,
        Reason::Collision(_) | Reason::NameTaken(_) | Reason::ReservedName(_) => Check::Id,
        Reason::Oversized { .. } | Reason::NoRoom(_) => Check::Size,
        Reason::TooLarge { .. } | Reason::Starved { .. } | Reason::PastLimit(_) => Check::Size,
        _ => Check::Place,
    }
}

impl<'a> Question<'a> {
    /// For a check that does not end the loading, though it may change it.
    pub(super) fn detail(&self, item: &'a Item, check: Check) -> Detail<'a> {
        let mut remarks = item.details.remarks.iter().filter(|_| item.loads());
        if let Some(remark) = remarks.find(|remark| check_of(remark.effect) == Some(check)) {
            return Detail::Flawed(&remark.flaw.kind);
        }
        match (check, &item.details.importer) {
            (Check::StartFolder, _) if self.view.place().is_global(&item.path) => Detail::Global,
            (Check::Place, Some(importer)) => Detail::ImportedBy(importer),
            (Check::Place, None) if item.path != self.path => Detail::ReachedAs(&item.path),
            (Check::Id, _) if !item.is_rule() => Detail::NameIsFree,
            (Check::Extension, _) => {
                text::extension(paths::name(&item.path)).map_or(Detail::Passed, Detail::Extension)
            }
            (Check::Body, _)
                if item
                    .file
                    .as_ref()
                    .is_some_and(|file| file.garbling().is_some()) =>
            {
                Detail::Garbled
            }
            (Check::Scope, _) if !item.is_at_launch() => self.scope_detail(item),
            (Check::Frontmatter, _) if !item.is_rule() => Detail::Accepted,
            (Check::Size, _) => match item.cut.as_deref().zip(item.cut_line()) {
                Some((cut, line)) => Detail::Cut { cut, line },
                None => Detail::Passed,
            },
            _ => Detail::Passed,
        }
    }

    fn scope_detail(&self, item: &'a Item) -> Detail<'a> {
        let Some(scope) = item.scope() else {
            return Detail::Triggered(item);
        };
        if let Some(example) = applying::first_match(self.view, scope) {
            return Detail::Matches(example);
        }
        match self
            .view
            .absent_files()
            .iter()
            .find(|path| scope.matches(path))
        {
            Some(example) => Detail::Matches(example.clone()),
            None if self.view.place().is_global(&scope.base) => Detail::PatternsFrom(&scope.base),
            None => Detail::MatchesNothing,
        }
    }
}

fn check_of(effect: Effect) -> Option<Check> {
    match effect {
        Effect::IgnoredScope => Some(Check::Scope),
        Effect::LinkNeedsNewVersion => None,
        Effect::LostKeys
        | Effect::StandInDescription
        | Effect::ShortDescription
        | Effect::LostScope
        | Effect::FrontmatterAsText
        | Effect::TextAsFrontmatter
        | Effect::Misread => Some(Check::Frontmatter),
    }
}
