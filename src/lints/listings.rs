//! What `id-collision` and `truncated-rule` say of skills, commands and subagents. A project can have hundreds, so
//! those that share a cause share a finding.

use std::path::Path;

use super::context::{Context, Group, Seen};
use super::finding::{Cause, Evidence, Finding, Identity, Loss, Remedy, Site};
use super::lint::Lint;
use crate::agents;
use crate::agents::conversation::{Aside, Collision, Cut, Limit, Reason};
use crate::plan::{Item, Plan};
use crate::scan::paths;
use crate::syntax::text;

pub(super) fn collisions(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (seen, reason) in context.unsent() {
        if matches!(reason, Reason::ReservedName(_)) {
            findings.push(
                seen.unsent(Lint::IdCollision, reason)
                    .identified(Identity::Single),
            );
        }
    }
    let groups = context.groups(|item, reason| match reason {
        Reason::NameTaken(collision) => {
            Some((library_of(&item.path), library_of(&collision.winner)))
        }
        _ => None,
    });
    findings.extend(
        groups
            .iter()
            .filter_map(|group| report_collision(context, group)),
    );
    findings
}

fn library_of(path: &Path) -> &Path {
    agents::library_of(path)
        .and_then(|library| library.around(path))
        .unwrap_or(paths::parent(paths::parent(path)))
}

fn report_collision(context: &Context, group: &Group) -> Option<Finding> {
    let Reason::NameTaken(collision) = group.reason else {
        return None;
    };
    let mut finding = group
        .finding(Lint::IdCollision)
        .known_by(library_of(&group.items[0].path))
        .identified(Identity::Code(group.plan.agent.id.to_owned()))
        .caused_by(&collision.winner)
        .with(
            collision
                .disk_decides
                .then_some(Evidence::Aside(Aside::WinnerVaries)),
        )
        .minor_if(is_own_version(context, group, collision));
    finding.site = finding.site.map(|site| Site {
        span: collision.id_span.clone(),
        ..site
    });
    Some(finding)
}

/// The project gives this agent a version of its own, and the others get the one that loses.
fn is_own_version(context: &Context, group: &Group, collision: &Collision) -> bool {
    let agent = group.plan.agent;
    let is_own = agent
        .library_of(&collision.winner)
        .is_some_and(|library| library.is_own);
    is_own
        && !collision.disk_decides
        && !context.view.place().is_global(&collision.winner)
        && group.items.iter().all(|item| {
            context.is_sent_by_any(item)
                && !agent
                    .library_of(&item.path)
                    .is_some_and(|library| library.is_own)
        })
}

pub(super) fn cuts(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for seen in context.items().filter(|seen| !seen.item.is_rule()) {
        match (seen.item.reason(), seen.item.cut.as_deref()) {
            (Some(reason @ Reason::Oversized { .. }), _) => {
                findings.push(seen.unsent(Lint::TruncatedRule, reason))
            }
            (
                None,
                Some(
                    cut @ Cut {
                        limit: Limit::Description { .. },
                        ..
                    },
                ),
            ) => findings.extend(report_long(seen, cut)),
            _ => {}
        }
    }
    for group in context.groups(|_, reason| matches!(reason, Reason::NoRoom(_)).then_some(())) {
        findings.push(of_whole_listing(
            context,
            group.finding(Lint::TruncatedRule),
            group.plan,
            "names",
        ));
    }
    findings.extend(
        context
            .plans
            .iter()
            .filter_map(|plan| report_budget(context, plan)),
    );
    findings
}

fn report_long(seen: Seen, cut: &Cut) -> Option<Finding> {
    let source = &seen.item.file.as_ref()?.text;
    let span = cut.at..text::line_around(source, cut.at).end.max(cut.at);
    let cause = Cause::Cut {
        limit: cut.limit,
        loss: Loss::Tail,
    };
    Some(
        seen.finding_at(Lint::TruncatedRule, cause, span)
            .identified(Identity::Single)
            .advise(Remedy::Shorten(cut.limit)),
    )
}

/// It is a note: the skills can still be called, and who loses what depends on the model and on the user's own skills.
fn report_budget(context: &Context, plan: &Plan) -> Option<Finding> {
    let mut victims: Vec<&Item> = plan
        .loaded()
        .filter(|item| {
            item.cut
                .as_ref()
                .is_some_and(|cut| matches!(cut.limit, Limit::Listing(_)))
        })
        .collect();
    victims.sort_by_key(|item| context.view.place().is_global(&item.path));
    let first = victims.first()?;
    let (cut, source) = (first.cut.as_ref()?, &first.file.as_ref()?.text);
    let loss = if victims.len() > 1 {
        Loss::LaterFiles
    } else {
        Loss::Tail
    };
    let finding = Finding::new(
        Lint::TruncatedRule,
        [plan.agent],
        Cause::Cut {
            limit: cut.limit,
            loss,
        },
    )
    .on(Site::of(first).at(text::trimmed(source, text::line_around(source, cut.at))))
    .for_all(victims.iter().map(|item| item.path.clone()).collect())
    .advise(Remedy::Shorten(cut.limit));
    Some(of_whole_listing(context, finding, plan, "descriptions").minor_if(true))
}

/// The files that it stands for change with every skill that is added.
fn of_whole_listing(context: &Context, finding: Finding, plan: &Plan, what: &str) -> Finding {
    finding
        .known_by(&context.view.place().project)
        .identified(Identity::Code(format!("{}:{what}", plan.agent.id)))
}
