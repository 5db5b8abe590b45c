//! Keys in rule files and imports.

use super::cap::Capped;
use super::context::Context;
use super::finding::{Cause, Evidence, Finding, Identity, Remedy};
use super::lint::Lint;
use crate::syntax::secrets;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Capped::default();
    for rule in context.files().iter().filter(|rule| rule.file.has_secret()) {
        let (source, senders) = (&rule.file.text, rule.senders());
        let consequence = if senders.is_empty() {
            Evidence::NotSentNow
        } else {
            Evidence::SentToProvider(senders.clone())
        };
        // Nothing is known of a file for an agent that is not modelled.
        let consequence = (!rule.seen.is_empty()).then_some(consequence);
        for secret in secrets::find(source) {
            let finding = Finding::new(Lint::Secret, senders.clone(), Cause::Secret(secret.kind))
                .identified(Identity::Code(format!(
                    "{}:{}",
                    secret.kind.code(),
                    secret.digest(source)
                )))
                .on(rule.site().at(secret.span))
                .with(consequence.clone());
            findings.push(finding.advise(Remedy::RevokeKey));
        }
    }
    findings.finish()
}
