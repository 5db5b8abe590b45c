//! Keys in rule files and imports.

use super::{Context, Finding};
use crate::syntax::{secrets, text};

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let mut findings = Vec::new();
    // Masking has been over the text already, and leaves a file without secrets as it is.
    for rule in context
        .files()
        .iter()
        .filter(|rule| !std::ptr::eq(rule.file.masked(), &*rule.file.text))
    {
        let senders = rule.senders();
        let consequence = match senders.is_empty() {
            true => "no agent in use sends this file now, but anyone who reads it has the key"
                .to_owned(),
            false => format!(
                "it goes to the model's provider with the prompt of {}",
                text::listed(senders.iter().map(|plan| plan.profile.title), 7)
            ),
        };
        for secret in secrets::find(&rule.file.text) {
            let finding = Finding::new(
                &senders,
                "",
                format!(
                    "this file holds {}",
                    crate::words::syntax::secret_kind(secret.kind)
                ),
            )
            .on(rule.site().at(secret.span))
            .anchored(crate::words::syntax::secret_kind(secret.kind));
            findings.push(
                finding
                    .note(&consequence)
                    .help("revoke the key, and name an environment variable in its place"),
            );
        }
    }
    findings
}
