//! Text that the agent cuts or skips for its size.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Context, Finding, Site};
use crate::plan::{Candidate, Cut, Plan, Reason};
use crate::scan::View;
use crate::syntax::text;

const MOST_NAMED: usize = 5;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let skipped = context
        .unsent()
        .filter(|(.., reason)| matches!(reason, Reason::TooLarge { .. }));
    let mut findings: Vec<Finding> = skipped
        .map(|(plan, candidate, reason)| Finding::never(view, plan, candidate, reason))
        .collect();
    for plan in context.plans {
        // Files that one larger file crowds out are one fault: that file's size.
        let mut groups: BTreeMap<&Path, Vec<(&Candidate, &Cut)>> = BTreeMap::new();
        for (candidate, cut) in plan
            .candidates
            .iter()
            .filter_map(|candidate| Some((candidate, candidate.cut.as_deref()?)))
        {
            groups
                .entry(cut.crowded_by.as_deref().unwrap_or(&candidate.path))
                .or_default()
                .push((candidate, cut));
        }
        findings.extend(groups.into_iter().filter_map(|(culprit, cuts)| {
            report(view, plan, plan.candidates.get(culprit)?, &cuts)
        }));
    }
    findings
}

fn report(
    view: &View,
    plan: &Plan,
    culprit: &Candidate,
    cuts: &[(&Candidate, &Cut)],
) -> Option<Finding> {
    let own = cuts
        .iter()
        .find(|(candidate, _)| candidate.path == culprit.path)
        .or(cuts.first().filter(|_| cuts.len() == 1));
    let others: Vec<_> = cuts
        .iter()
        .filter(|(candidate, _)| own.is_none_or(|(own, _)| own.path != candidate.path))
        .collect();
    let size = |candidate: &Candidate| {
        text::grouped(candidate.file.as_ref().map_or(0, |file| file.bytes().len()))
    };
    let (_, first) = own.or(cuts.first())?;
    let mut finding = match own {
        Some((candidate, cut)) => cut_short(view, plan, candidate, cut)?,
        None => Finding::new(
            &[plan],
            "cut{s} the files that come after this one",
            &first.limit,
        )
        .on(Site::of(culprit).labelled(format!("this file takes {} of them", size(culprit)))),
    };
    if own.is_some_and(|(own, _)| own.path != culprit.path) {
        finding = finding
            .note(format!(
                "{} comes first and takes {} of them",
                view.show(&culprit.path),
                size(culprit)
            ))
            .caused_by(&culprit.path);
    }
    if !others.is_empty() {
        let describe = |(candidate, cut): &&(&Candidate, &Cut)| match candidate
            .file
            .as_ref()
            .filter(|_| cut.at > 0)
        {
            Some(file) => format!(
                "{} (from line {})",
                view.show(&candidate.path),
                file.position(cut.at).line
            ),
            None => format!("{} (all of it)", view.show(&candidate.path)),
        };
        let list: String = others
            .iter()
            .map(|other| format!("\n  {}", describe(other)))
            .take(50)
            .collect();
        let more = if others.len() > 50 {
            "\n  and more: see `rulelint list`"
        } else {
            ""
        };
        finding = finding.note(format!(
            "started further down, it also crowds out {}:{list}{more}",
            text::counted(others.len(), "file")
        ));
        finding.related.extend(
            others
                .iter()
                .map(|(candidate, _)| Site::new(&candidate.path, None)),
        );
    }
    if let Some(escape) = first
        .escape
        .filter(|_| cuts.iter().all(|(_, cut)| cut.escape.is_some()))
    {
        finding = finding.note(escape).minor_if(true);
    }
    Some(Finding {
        extent: Some(cuts.len()),
        ..finding.help(first.remedy).anchored("")
    })
}

fn cut_short(view: &View, plan: &Plan, candidate: &Candidate, cut: &Cut) -> Option<Finding> {
    let file = candidate.file.as_ref()?;
    let at = text::trimmed(&file.text, cut.at..file.text.len()).start;
    let (line, span) = file.line(at);
    let label = format!(
        "lost from line {line} on: {}",
        text::counted(file.text.len() - at, "byte")
    );
    let effect = if cut.at == 0 {
        "never send{s} this rule"
    } else {
        "cut{s} this rule short"
    };
    let mut finding = Finding::new(&[plan], effect, &cut.limit)
        .on(Site::of(candidate).at(at..span.end.max(at)).labelled(label));
    let outline = file.outline(0);
    let lost: Vec<String> = outline
        .headings
        .iter()
        .filter(|heading| heading.end > at)
        .map(|heading| {
            crate::words::scan::quoted(&view.quote(
                file,
                file.text[heading.clone()].trim_start_matches(['#', ' ']),
            ))
        })
        .collect();
    if !lost.is_empty() {
        finding = finding.note(format!("headings lost: {}", text::listed(lost, MOST_NAMED)));
    }
    Some(cut.start.iter().fold(finding, |finding, start| {
        finding.note(format!(
            "this happens when it starts in {}/",
            view.show(start)
        ))
    }))
}
