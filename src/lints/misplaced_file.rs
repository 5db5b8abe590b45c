//! Near misses of a real name or place.

use std::path::Path;

use super::context::{Context, Group, Seen};
use super::finding::{Cause, Edit, Finding, Remedy, Safety, Site};
use super::lint::Lint;
use crate::agents::conversation::{Kind, Reason};
use crate::plan::Item;
use crate::scan::{View, paths};

const LINT: Lint = Lint::MisplacedFile;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let groups = context.groups(|item, reason| match reason {
        Reason::Misplaced { wrong, .. } if !is_meant(context, item, wrong) => Some(wrong),
        _ => None,
    });
    let mut findings: Vec<Finding> = groups
        .iter()
        .filter_map(|group| report(context.view, group))
        .collect();
    for group in context.groups(|item, reason| match reason {
        Reason::BelowSkill { by } => Some((by, false)),
        Reason::TooDeep {
            library,
            may_be_meant,
            ..
        } if !context.is_pointed_to(&item.path) => Some((library, *may_be_meant)),
        _ => None,
    }) {
        findings.push(report_out_of_reach(&group));
    }
    findings.extend(
        context
            .loaded()
            .filter(|seen| seen.item.is_rule())
            .filter_map(|seen| report_lax_disk(context.view, seen)),
    );
    findings
}

fn report_out_of_reach(group: &Group) -> Finding {
    match group.reason {
        Reason::TooDeep {
            library,
            may_be_meant,
            ..
        } => group
            .finding(LINT)
            .known_by(library)
            .minor_if(*may_be_meant),
        _ => group.finding(LINT),
    }
}

fn is_meant(context: &Context, item: &Item, wrong: &Path) -> bool {
    (item.is_rule() && context.is_sent_by_any(item))
        || context.is_pointed_to(&item.path)
        || context.is_pointed_to(wrong)
}

fn report(view: &View, group: &Group) -> Option<Finding> {
    let Reason::Misplaced {
        wrong,
        right,
        may_be_meant,
    } = group.reason
    else {
        return None;
    };
    let finding = group.finding(LINT).minor_if(*may_be_meant).known_by(wrong);
    // A skill's other files would have to move with it.
    if finding.kind == Kind::Skill && view.is_folder(wrong) {
        return Some(finding);
    }
    let mut moves = Vec::new();
    for item in &group.items {
        let to = paths::join(right, paths::below(&item.path, wrong)?);
        if view.exists(&to) {
            return Some(finding.advise(Remedy::MergeInto(right.clone())));
        }
        let from = item.path.clone();
        moves.push(Edit::Move { from, to });
    }
    let (from, to) = (wrong.clone(), right.clone());
    Some(finding.fixed_by(Remedy::Rename { from, to }, Safety::Unsafe, moves))
}

/// The agent asks for a name that is not on the disk, and gets a file all the same. On Linux it would not.
fn report_lax_disk(view: &View, seen: Seen) -> Option<Finding> {
    let (wanted, file) = (&seen.item.path, seen.item.file.as_ref()?);
    if file.real.as_os_str() == wanted.as_os_str()
        || seen.item.details.importer.is_some()
        || view.place().is_global(wanted)
    {
        return None;
    }
    let on_disk = view.spelling(wanted)?;
    let finding = seen.finding(
        LINT,
        Cause::FoundByLaxDisk {
            wanted: wanted.clone(),
        },
    );
    let remedy = Remedy::Rename {
        from: on_disk.clone(),
        to: wanted.clone(),
    };
    // A plain rename would not reach git on such a disk.
    Some(finding.on(Site::new(&on_disk, Some(file))).advise(remedy))
}
