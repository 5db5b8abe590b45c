//! One compiler-style diagnostic, fitted to the terminal.

use codespan_reporting::diagnostic::{Diagnostic, Label, LabelStyle, Severity};
use codespan_reporting::term::{self, termcolor::Ansi};
use owo_colors::OwoColorize;

use super::excerpt::Excerpts;
use super::{safe, wrap};
use crate::config::Mistake;
use crate::lints::{Finding, Level, Site};
use crate::scan::View;
use crate::words::config;
use crate::words::findings::{self, HELP, NOTE, Note};

/// What stands under the excerpts, after a `=`.
struct Remark {
    label: &'static str,
    note: Note,
}

struct Drawing<'a> {
    view: &'a View,
    level: Level,
    code: Option<&'static str>,
    message: String,
    site: Option<&'a Site>,
    related: &'a [Site],
    remarks: Vec<Remark>,
}

/// `also` comes after the finding's own notes.
pub(super) fn finding(view: &View, finding: &Finding, also: Option<Note>) -> String {
    let notes = findings::notes(view, finding).into_iter().chain(also);
    let help = findings::help(view, finding).map(Remark::help);
    Drawing {
        view,
        level: finding.level,
        code: Some(finding.lint.name()),
        message: findings::message(view, finding),
        site: finding.site.as_ref(),
        related: &finding.related,
        remarks: notes.map(Remark::note).chain(help).collect(),
    }
    .draw()
}

/// A mistake in the config or the baseline.
pub fn mistake(view: &View, mistake: &Mistake) -> String {
    let drawing = Drawing {
        view,
        level: Level::Error,
        code: None,
        message: config::message(mistake),
        site: Some(&mistake.site),
        related: &[],
        remarks: Vec::from_iter(config::help(mistake).map(Remark::help)),
    };
    safe::for_log(drawing.draw())
}

/// It is not safe to print yet.
pub(super) fn place(view: &View, site: &Site) -> String {
    let path = view.show(&site.path);
    match site.span {
        Some(_) => format!("{path}:{}:{}", site.start().line, site.start().column),
        None => path,
    }
}

impl Remark {
    fn note(note: Note) -> Self {
        let label = NOTE.get();
        Self { label, note }
    }

    fn help(text: String) -> Self {
        let (label, note) = (HELP.get(), text.into());
        Self { label, note }
    }

    fn lines(&self, columns: Option<usize>) -> String {
        let lead = format!("{} ", self.label);
        let indent = " ".repeat(wrap::width(&lead));
        let mut out = wrap::within(columns, &lead, &indent, &safe::line(&self.note.text));
        for item in &self.note.items {
            out += &wrap::within(columns, "  ", "    ", &safe::line(item));
        }
        out.pop();
        out
    }
}

impl Drawing<'_> {
    /// Without a label, a related site only records which files the finding stands for.
    fn labelled(&self) -> impl Iterator<Item = &Site> {
        self.related.iter().filter(|site| site.label.is_some())
    }

    /// The columns to the right of the line numbers and their rule.
    fn columns(&self) -> Option<usize> {
        let columns = wrap::columns()?;
        let sites = self.site.into_iter().chain(self.labelled());
        let last_line = sites.map(|site| site.start().line).max();
        let digits = last_line.map_or(0, |line| line.to_string().len());
        Some(columns - digits - " │ ".chars().count())
    }

    fn headline(&self) -> String {
        let code = self.code.map(|code| format!("[{code}]"));
        let lead = format!("{}{}: ", self.level.code(), code.unwrap_or_default());
        let lines = wrap::indented(&lead, "    ", &safe::line(&self.message));
        let message = lines.get(lead.len()..).unwrap_or_default();
        message.trim_end().to_owned()
    }

    fn draw(&self) -> String {
        let columns = self.columns();
        let mut excerpts = Excerpts::new(columns.unwrap_or(wrap::room()));
        let mut diagnostic = Diagnostic::new(match self.level {
            Level::Error => Severity::Error,
            Level::Warning => Severity::Warning,
            Level::Note => Severity::Note,
        });
        diagnostic.code = self.code.map(str::to_owned);
        diagnostic.message = self.headline();
        // The place of a site whose text may not be shown.
        let mut bare_place = None;
        if let Some(site) = self.site
            && !self.quote(site, LabelStyle::Primary, &mut excerpts, &mut diagnostic)
        {
            bare_place = Some(safe::line(&place(self.view, site)));
        }
        for site in self.labelled() {
            if bare_place.is_some()
                || !self.quote(site, LabelStyle::Secondary, &mut excerpts, &mut diagnostic)
            {
                diagnostic.notes.extend(self.label_as_note(site));
            }
        }
        let remarks = self.remarks.iter().map(|remark| remark.lines(columns));
        diagnostic.notes.extend(remarks);
        let mut drawn = emit(&excerpts, &diagnostic);
        let headline_end = drawn
            .match_indices('\n')
            .nth(diagnostic.message.matches('\n').count());
        if let (Some(place), Some((end, _))) = (bare_place, headline_end) {
            drawn.insert_str(end, &format!("\n {} {place}", "┌─".blue()));
        }
        drawn
    }

    /// Adds the site's line with its label. False if its text may not be shown.
    fn quote(
        &self,
        site: &Site,
        style: LabelStyle,
        excerpts: &mut Excerpts,
        diagnostic: &mut Diagnostic<usize>,
    ) -> bool {
        let Some((id, span)) = excerpts.add(self.view, site) else {
            return false;
        };
        let text = super::lines::label(site).unwrap_or_default();
        let underlined = if text.is_empty() || wrap::columns().is_none() {
            Some(span.clone())
        } else {
            excerpts.leaving_room(id, span.clone(), wrap::width(&text))
        };
        diagnostic.labels.push(match underlined {
            Some(span) => Label::new(style, id, span).with_message(text),
            None => {
                diagnostic.notes.extend(self.label_as_note(site));
                Label::new(style, id, span)
            }
        });
        true
    }

    fn label_as_note(&self, site: &Site) -> Option<String> {
        let label = findings::label(site.label.as_ref()?);
        let text = format!("{}: {label}", place(self.view, site));
        Some(Remark::note(text.into()).lines(self.columns()))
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
