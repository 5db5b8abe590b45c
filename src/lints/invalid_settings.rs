//! Settings files that stop the agent or lose keys that steer loading.

use super::{Context, Finding, Site};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let files = context
        .plans
        .iter()
        .flat_map(|plan| plan.settings.iter().map(move |settings| (plan, settings)));
    let findings = files.filter_map(|(plan, settings)| {
        let (flaw, is_fatal) = settings.fault.as_ref()?;
        let effect = if *is_fatal {
            "refuse{s} to start with this file"
        } else {
            "ignore{s} what this file says about rules"
        };
        Some(Finding::of_flaw(
            plan,
            effect,
            Site::new(&settings.path, Some(&settings.file)),
            flaw,
        ))
    });
    findings.collect()
}
