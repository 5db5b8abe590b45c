//! Compiler-style diagnostics.

use codespan_reporting::diagnostic::{Diagnostic, Label, LabelStyle, Severity};
use codespan_reporting::term::{self, termcolor::Ansi};
use owo_colors::OwoColorize;

use super::check::Report;
use super::excerpt::Excerpts;
use super::{lines, safe, summary};
use crate::config::Mistake;
use crate::lints::{Finding, Level, Site};
use crate::scan::View;
use crate::words;

pub(super) fn render(report: &Report) -> String {
    let mut out = String::new();
    for found in &report.analysis.findings {
        out += &finding(report.view, found);
    }
    out + &summary::render(report)
}

pub(super) fn finding(view: &View, finding: &Finding) -> String {
    let severity = match finding.level {
        Level::Error => Severity::Error,
        Level::Warning => Severity::Warning,
        Level::Note => Severity::Note,
    };
    let diagnostic = Diagnostic::new(severity)
        .with_code(finding.lint.name())
        .with_message(lines::message(view, finding))
        .with_notes(lines::details(view, finding));
    draw(view, diagnostic, finding.site.as_ref(), &finding.related)
}

/// A mistake in the config or the baseline.
pub fn mistake(view: &View, mistake: &Mistake) -> String {
    let help = words::config::help(mistake).map(|text| lines::help(&text));
    let diagnostic = Diagnostic::error()
        .with_message(safe::line(&words::config::message(mistake)))
        .with_notes(help.into_iter().collect());
    safe::for_log(draw(view, diagnostic, Some(&mistake.site), &[]))
}

fn place(view: &View, site: &Site) -> String {
    let path = safe::line(&view.show(&site.path));
    match site.span {
        Some(_) => format!("{path}:{}:{}", site.start().line, site.start().column),
        None => path,
    }
}

fn draw(
    view: &View,
    mut diagnostic: Diagnostic<usize>,
    site: Option<&Site>,
    related: &[Site],
) -> String {
    let mut excerpts = Excerpts::default();
    // The place of a site whose text may not be shown.
    let mut bare_place = None;
    if let Some(site) = site {
        match excerpts.add(view, site) {
            Some((id, span)) => {
                let label = lines::label(site).unwrap_or_default();
                diagnostic
                    .labels
                    .push(Label::new(LabelStyle::Primary, id, span).with_message(label));
            }
            None => bare_place = Some(place(view, site)),
        }
    }
    for site in related {
        // Without a label, a related site only records which files the finding stands for.
        let Some(label) = lines::label(site) else {
            continue;
        };
        match excerpts.add(view, site).filter(|_| bare_place.is_none()) {
            Some((id, span)) => diagnostic
                .labels
                .push(Label::new(LabelStyle::Secondary, id, span).with_message(label)),
            None => diagnostic.notes.insert(
                0,
                format!("{} {}: {label}", words::findings::NOTE, place(view, site)),
            ),
        }
    }
    let drawn = emit(&excerpts, &diagnostic);
    match (bare_place, drawn.split_once('\n')) {
        (Some(place), Some((headline, rest))) => {
            format!("{headline}\n {} {place}\n{rest}", "┌─".blue())
        }
        _ => drawn,
    }
}

fn emit(excerpts: &Excerpts, diagnostic: &Diagnostic<usize>) -> String {
    let config = term::Config {
        before_label_lines: 0,
        after_label_lines: 0,
        ..term::Config::default()
    };
    let mut drawn = Ansi::new(Vec::new());
    // Writing to memory cannot fail, and every label lies within its excerpt.
    let _ = term::emit_to_write_style(&mut drawn, &config, excerpts, diagnostic);
    String::from_utf8_lossy(drawn.get_ref()).into_owned()
}
