//! Text that the agent cuts or skips for its size.

use std::collections::BTreeMap;
use std::path::Path;

use super::context::{Context, Seen};
use super::finding::{
    Casualty, Cause, Evidence, Finding, Identity, Label, Loss, Remedy, Site, Weight,
};
use super::lint::Lint;
use super::listings;
use crate::agents::conversation::{Cut, Reason};
use crate::plan::{Item, Plan};
use crate::scan::View;
use crate::syntax::text;

const LINT: Lint = Lint::TruncatedRule;

#[derive(Clone, Copy)]
struct Victim<'a> {
    item: &'a Item,
    cut: &'a Cut,
}

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = listings::cuts(context);
    for (seen, reason) in context.unsent() {
        if matches!(reason, Reason::TooLarge { .. }) {
            findings.push(seen.unsent(LINT, reason));
        }
    }
    for plan in context.plans {
        // Files that one larger file crowds out are one fault: that file's size.
        let mut by_culprit: BTreeMap<&Path, Vec<Victim>> = BTreeMap::new();
        for item in plan.items.iter().filter(|item| item.is_rule()) {
            if let Some(cut) = item.cut.as_deref() {
                let culprit = cut.crowded_by.as_deref().unwrap_or(&item.path);
                by_culprit
                    .entry(culprit)
                    .or_default()
                    .push(Victim { item, cut });
            }
        }
        findings.extend(
            by_culprit
                .iter()
                .filter_map(|(culprit, victims)| report(context.view, plan, culprit, victims)),
        );
    }
    findings
}

fn size(item: &Item) -> usize {
    item.file.as_ref().map_or(0, |file| file.bytes().len())
}

impl<'a> Victim<'a> {
    fn other_start(self) -> Option<&'a Path> {
        match self.item.reason()? {
            Reason::OtherStart { folder, .. } => Some(folder),
            _ => None,
        }
    }

    fn casualty(self) -> Casualty {
        Casualty {
            path: self.item.path.clone(),
            from_line: self.item.cut_line().filter(|_| self.cut.at > 0),
        }
    }
}

fn report(view: &View, plan: &Plan, culprit: &Path, victims: &[Victim]) -> Option<Finding> {
    let (culprit, limit) = (plan.items.get(culprit)?, victims.first()?.cut.limit);
    let shown = match victims {
        [only] => Some(only),
        _ => victims
            .iter()
            .find(|victim| victim.item.path == culprit.path),
    };
    let mut finding = match shown {
        Some(&victim) => cut_short(view, plan, victim)?,
        None => Finding::new(
            LINT,
            [plan.agent],
            Cause::Cut {
                limit,
                loss: Loss::LaterFiles,
            },
        )
        .on(Site::of(culprit).labelled(Label::TakesBytes(size(culprit)))),
    };
    if shown.is_some_and(|victim| victim.item.path != culprit.path) {
        let (path, amount) = (culprit.path.clone(), size(culprit));
        finding = finding
            .with(Evidence::ComesFirst(Weight { path, amount }))
            .caused_by(&culprit.path);
    }
    let mut others = victims.to_vec();
    others.retain(|victim| shown.is_none_or(|shown| shown.item.path != victim.item.path));
    if !others.is_empty() {
        finding.related.extend(
            others
                .iter()
                .map(|victim| Site::new(&victim.item.path, None)),
        );
        finding = finding.with(Evidence::CrowdsOut {
            files: others.iter().map(|victim| victim.casualty()).collect(),
            is_from_elsewhere: others.iter().all(|victim| victim.other_start().is_some()),
        });
    }
    if victims.iter().all(|victim| victim.cut.is_lifted_by_trust) {
        finding = finding.with(Evidence::LiftedByTrust).minor_if(true);
    }
    Some(
        finding
            .of_extent(victims.len())
            .identified(Identity::Single)
            .advise(Remedy::Shorten(limit)),
    )
}

fn cut_short(view: &View, plan: &Plan, victim: Victim) -> Option<Finding> {
    let Victim { item, cut } = victim;
    let file = item.file.as_ref()?;
    let at = text::trimmed(&file.text, cut.at..file.text.len()).start;
    let (line, span) = file.line(at);
    let bytes = file.text.len() - at;
    let site = Site::of(item)
        .at(at..span.end.max(at))
        .labelled(Label::LostFrom { line, bytes });
    let mut headings = Vec::new();
    for heading in file
        .outline(0)
        .headings
        .iter()
        .filter(|heading| heading.end > at)
    {
        headings.push(view.quote(
            file,
            file.text[heading.clone()].trim_start_matches(['#', ' ']),
        ));
    }
    let loss = if cut.at == 0 { Loss::Whole } else { Loss::Tail };
    let finding = Seen { plan, item }
        .finding(
            LINT,
            Cause::Cut {
                limit: cut.limit,
                loss,
            },
        )
        .on(site)
        .with((!headings.is_empty()).then_some(Evidence::HeadingsLost(headings)));
    Some(
        finding.with(
            victim
                .other_start()
                .map(|folder| Evidence::WhenStartedIn(folder.to_owned())),
        ),
    )
}
