//! Rules whose ID another rule takes.

use super::{Context, Finding, Site};
use crate::plan::Reason;
use crate::scan::paths;
use crate::syntax::text;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let view = context.view;
    let findings = context.unsent().filter_map(|(plan, candidate, reason)| {
        let Reason::Collision { id, id_span, winner, winner_is_off, disk_decides } = reason else { return None };
        let is_global = view.place().is_global(winner);
        let cause = if is_global && !view.place().is_global(&candidate.path) {
            "a global rule has the same ID"
        } else {
            "another rule has the same ID"
        };
        let site = match id_span {
            Some(span) => Site::of(candidate)
                .at(span.clone())
                .labelled(format!("its ID is {}", crate::words::scan::quoted(&view.quote(candidate.file.as_ref()?, id)))),
            None => Site::of(candidate).labelled(format!("its ID is `{id}`, from the file name")),
        };
        let mut finding =
            Finding { help: reason.remedy(view), ..Finding::new(&[plan], "never send{s} this rule", cause) };
        finding =
            finding.on(site).caused_by(winner).note(format!("{} is read later and takes the ID", view.show(winner)));
        if !is_global {
            finding = finding.beside(Site::of(plan.candidates.get(winner)?).labelled("this rule takes it"));
        }
        if *winner_is_off {
            finding = finding.note("that rule is switched off, so neither is sent");
        }
        if *disk_decides {
            finding =
                finding.note("within one folder the winner can depend on the order in which the disk lists the files");
        }
        let name = paths::name(&candidate.path);
        let Some(extension) = text::extension(name).filter(|_| id_span.is_none()) else { return Some(finding) };
        let renamed = format!("{}-{}.{extension}", text::stem(name), if is_global { "project" } else { "2" });
        Some(finding.moving([(candidate.path.clone(), candidate.path.with_file_name(renamed))]))
    });
    findings.collect()
}
