//! The forms of `check`'s report.

use super::check::Report;
use super::{concise, github, gitlab, human, json, markdown, safe, sarif};
use crate::words::help;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    #[value(help = help::HUMAN)]
    Human,
    #[value(help = help::CONCISE)]
    Concise,
    Json,
    #[value(help = help::SARIF)]
    Sarif,
    #[value(help = help::GITHUB)]
    Github,
    #[value(help = help::GITLAB)]
    Gitlab,
    #[value(help = help::MARKDOWN)]
    Markdown,
}

pub fn render(report: &Report, format: Format) -> String {
    match format {
        Format::Human => safe::for_log(human::render(report)),
        Format::Concise => safe::for_log(concise::render(report)),
        Format::Json => json::render(report),
        Format::Sarif => sarif::render(report),
        Format::Github => github::render(report),
        Format::Gitlab => gitlab::render(report),
        Format::Markdown => safe::for_log(markdown::render(report)),
    }
}
