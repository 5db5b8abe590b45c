//! Compiler-style diagnostics.

use codespan_reporting::diagnostic::{Diagnostic, Label, LabelStyle, Severity};
use codespan_reporting::term::{self, termcolor::Ansi};
use owo_colors::OwoColorize;

use super::excerpt::Excerpts;
use super::{Report, safe, summary};
use crate::config::Mistake;
use crate::lints::{Finding, Level, Site};
use crate::scan::View;

pub(super) fn render(report: &Report) -> String {
    report
        .analysis
        .findings
        .iter()
        .map(|found| finding(report.view, found))
        .collect::<String>()
        + &summary::render(report)
}

pub(super) fn finding(view: &View, finding: &Finding) -> String {
    let severity = match finding.level {
        Level::Error => Severity::Error,
        Level::Warning => Severity::Warning,
        Level::Note => Severity::Note,
    };
    let diagnostic = Diagnostic::new(severity)
        .with_code(finding.lint)
        .with_message(safe::line(&finding.message()));
    draw(
        view,
        diagnostic.with_notes(super::details(finding)),
        finding.site.as_ref(),
        &finding.related,
    )
}

/// A mistake in the config or the baseline.
pub fn mistake(view: &View, mistake: &Mistake) -> String {
    let site = mistake.site();
    // A stranger's config may be a link to a private file, which a parser's message would quote.
    let is_foreign = site
        .file
        .as_ref()
        .is_some_and(|file| !view.place().is_global(&mistake.path) && !view.may_quote(file));
    let message = if is_foreign {
        "this file links out of the project, and is not valid"
    } else {
        &mistake.message
    };
    let help = mistake
        .help
        .iter()
        .map(|help| format!("help: {}", safe::line(help)));
    let diagnostic = Diagnostic::error()
        .with_message(safe::line(message))
        .with_notes(help.collect());
    safe::for_log(draw(view, diagnostic, Some(&site), &[]))
}

fn draw(
    view: &View,
    mut diagnostic: Diagnostic<usize>,
    site: Option<&Site>,
    related: &[Site],
) -> String {
    let mut excerpts = Excerpts::default();
    let place = |site: &Site| {
        let position = site
            .span
            .as_ref()
            .map(|_| site.start())
            .map(|at| format!(":{}:{}", at.line, at.column));
        safe::line(&view.show(&site.path)) + &position.unwrap_or_default()
    };
    let mut bare_place = None;
    // Without a label, a related site only records which files the finding stands for.
    let related = related
        .iter()
        .filter(|site| !site.label.is_empty())
        .map(|site| (site, LabelStyle::Secondary));
    for (site, style) in site
        .map(|site| (site, LabelStyle::Primary))
        .into_iter()
        .chain(related)
    {
        match excerpts.add(view, site).filter(|_| bare_place.is_none()) {
            Some((id, span)) => diagnostic
                .labels
                .push(Label::new(style, id, span).with_message(safe::line(&site.label))),
            None if style == LabelStyle::Primary => bare_place = Some(place(site)),
            None => diagnostic.notes.insert(
                0,
                format!("note: {}: {}", place(site), safe::line(&site.label)),
            ),
        }
    }
    let config = term::Config {
        before_label_lines: 0,
        after_label_lines: 0,
        ..term::Config::default()
    };
    let mut drawn = Ansi::new(Vec::new());
    // Writing to memory cannot fail, and every label lies within its excerpt.
    let _ = term::emit_to_write_style(&mut drawn, &config, &excerpts, &diagnostic);
    let drawn = String::from_utf8_lossy(drawn.get_ref()).into_owned();
    match (bare_place, drawn.split_once('\n')) {
        (Some(place), Some((headline, rest))) => {
            format!("{headline}\n {} {place}\n{rest}", "┌─".blue())
        }
        _ => drawn,
    }
}
