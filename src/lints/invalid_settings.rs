//! Settings files that stop the agent or lose keys that steer loading.

use super::context::{Context, at_flaw};
use super::finding::{Cause, Finding, Site};
use super::lint::Lint;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    for plan in context.plans {
        for settings in &plan.settings {
            let Some(flaw) = &settings.flaw else { continue };
            let cause = Cause::InvalidSettings {
                flaw: flaw.kind.clone(),
                stops_agent: settings.stops_agent,
            };
            let site = Site::new(&settings.path, Some(&settings.file));
            findings.push(at_flaw(
                Finding::new(Lint::InvalidSettings, [plan.agent], cause).on(site),
                flaw,
            ));
        }
    }
    findings
}
