//! Rules whose ID another rule takes.

use std::path::{Path, PathBuf};

use super::context::{Context, Seen};
use super::finding::{Edit, Evidence, Finding, Label, Remedy, Safety, Site};
use super::lint::Lint;
use super::listings;
use crate::agents::conversation::{Collision, Reason};
use crate::scan::{View, paths};
use crate::syntax::text;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = listings::collisions(context);
    for (seen, reason) in context.unsent() {
        if let Reason::Collision(collision) = reason {
            findings.push(report(context.view, seen, reason, collision));
        }
    }
    findings
}

fn report(view: &View, seen: Seen, reason: &Reason, collision: &Collision) -> Finding {
    let (path, winner) = (&seen.item.path, &collision.winner);
    let site = match (&collision.id_span, &seen.item.file) {
        (Some(span), Some(file)) => {
            let id = view.quote(file, text::unquoted(&file.masked()[span.clone()]));
            Site::of(seen.item)
                .at(span.clone())
                .labelled(Label::IdIs(id))
        }
        _ => Site::of(seen.item).labelled(Label::IdIsFileName),
    };
    let mut finding = seen
        .unsent(Lint::IdCollision, reason)
        .on(site)
        .caused_by(winner)
        .with(Evidence::TakesId(winner.clone()))
        .with(collision.winner_is_off.then_some(Evidence::WinnerIsOff))
        .with(collision.disk_decides.then_some(Evidence::DiskDecides));
    let is_global = view.place().is_global(winner);
    if let Some(winner) = seen.plan.items.get(winner).filter(|_| !is_global) {
        finding = finding.beside(Site::of(winner).labelled(Label::TakesId));
    }
    match renamed(path, is_global).filter(|_| collision.id_span.is_none()) {
        Some(to) => {
            let remedy = Remedy::Rename {
                from: path.clone(),
                to: to.clone(),
            };
            finding.fixed_by(
                remedy,
                Safety::Unsafe,
                [Edit::Move {
                    from: path.clone(),
                    to,
                }],
            )
        }
        None => finding,
    }
}

fn renamed(path: &Path, loses_to_global: bool) -> Option<PathBuf> {
    let name = paths::name(path);
    let mark = if loses_to_global { "project" } else { "2" };
    Some(path.with_file_name(format!(
        "{}-{mark}.{}",
        text::stem(name),
        text::extension(name)?
    )))
}
