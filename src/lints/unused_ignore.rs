//! Suppressions that suppress nothing. They are known only once the other lints have run.

use super::{Context, Finding, Lint, Site};

pub(super) fn check(_: &Context) -> Vec<Finding> {
    Vec::new()
}

pub(super) fn report(context: &Context, unused: &[Site]) -> Vec<Finding> {
    let finding = |site: &Site| {
        let file = site.file.as_ref()?;
        let name = &file.text[site.shown()];
        let finding = match Lint::named(name) {
            Some(lint) if !context.policy.may_report(lint) => return None,
            // What this run leaves out may be just what the comment is for.
            Some(_) => Finding::new(
                &[],
                "",
                format!("this file has no `{name}` finding to suppress"),
            )
            .help("delete the comment")
            .minor_if(
                context.is_partial
                    || (!context.view.place().globals
                        && matches!(
                            name,
                            "id-collision"
                                | "shadowed-file"
                                | "conflicting-rules"
                                | "duplicate-rule"
                        )),
            ),
            None if name.is_empty() => Finding::new(&[], "", "this suppression names no lint")
                .help("write `rulelint: ignore[lint-name] reason`"),
            None => Finding::new(
                &[],
                "",
                format!(
                    "there is no lint {}",
                    crate::words::scan::quoted(&context.view.quote(file, name))
                ),
            )
            .help(Lint::advice(name)),
        };
        Some(Finding {
            lint: "unused-ignore",
            ..finding.on(site.clone())
        })
    };
    unused.iter().filter_map(finding).collect()
}
