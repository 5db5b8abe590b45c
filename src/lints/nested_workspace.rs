//! Rules that load only when the agent starts in another folder.

use super::{Context, Finding};
use crate::agents::is_sample;
use crate::plan::{Candidate, Reason};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    // A rules folder is one finding, and all single files together are one.
    let groups = context.groups(|_, reason| match reason {
        Reason::OtherStart { rules, folder }
            if rules.is_some() || !is_sample(context.view, folder) =>
        {
            Some(rules)
        }
        _ => None,
    });
    let finding = |(plan, reason, files): (_, &Reason, Vec<&Candidate>)| {
        let finding = Finding::never(context.view, plan, files[0], reason)
            .saying("leave{s} this rule out here");
        let finding = finding.for_all(context.view, &files, "leave{s} these rules out here");
        let rules = if let Reason::OtherStart { rules, .. } = reason {
            rules.as_ref()
        } else {
            None
        };
        let finding = finding.known_by(rules.unwrap_or(&context.view.place().project));
        match reason {
            Reason::OtherStart { rules: None, .. } if files.len() > 1 => Finding {
                cause: "each loads only when the agent starts in its folder".to_owned(),
                ..finding
            }
            .help("start the agent there, or tell it in a rule that loads when to read them"),
            _ => finding,
        }
    };
    groups.into_iter().map(finding).collect()
}
