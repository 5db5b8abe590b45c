//! `why`: for each agent, the loader's steps up to the one that decides, and the remedy.

mod answer;

use std::path::Path;

use owo_colors::OwoColorize;

use self::answer::Answer;
use super::{human, json, safe, summary, table};
use crate::lints::Finding;
use crate::plan::Plan;
use crate::scan::View;
use crate::syntax::text::counted;
use crate::syntax::tokens::Tokenizer;

/// All that `why` needs. The plans have `path` as their one read.
pub struct Question<'a> {
    pub view: &'a View,
    pub path: &'a Path,
    pub plans: &'a [Plan],
    /// The plans of the same agents' other recorded versions.
    pub other_versions: &'a [Plan],
    pub findings: &'a [Finding],
    pub tokenizer: Tokenizer,
}

impl Question<'_> {
    fn findings_on_it(&self) -> impl Iterator<Item = &Finding> {
        let real = self.view.real(self.path);
        self.findings.iter().filter(move |finding| {
            finding.site.is_some()
                && finding
                    .sites()
                    .any(|site| site.is_in(self.path) || site.is_in(&real))
        })
    }

    fn answers(&self) -> Vec<Answer> {
        self.plans
            .iter()
            .map(|plan| Answer::new(self, plan))
            .collect()
    }

    /// `nearest` is the likeliest file that was meant, if the path does not exist.
    pub fn json(&self, exists: bool, nearest: Option<&Path>) -> String {
        let diagnostics: Vec<_> = self
            .findings_on_it()
            .map(|finding| json::Diagnostic::new(self.view, finding))
            .collect();
        safe::json(&serde_json::json!({
            "version": json::VERSION,
            "path": self.view.show(self.path),
            "exists": exists,
            "nearest": nearest.map(|path| self.view.show(path)),
            "tokenizer": self.tokenizer,
            "agents": self.answers(),
            "diagnostics": diagnostics,
        }))
    }

    pub fn human(&self, exists: bool, nearest: Option<&Path>) -> String {
        let shown = safe::line(&self.view.show(self.path));
        let answers = self.answers();
        let mut out = match (exists, nearest) {
            (true, _) => format!("{}\n", shown.bold()),
            (false, Some(nearest)) => {
                format!(
                    "{} does not exist. Did you mean {}?\n",
                    shown.bold(),
                    safe::line(&self.view.show(nearest))
                )
            }
            (false, None) => {
                format!(
                    "{} does not exist. `rulelint list` shows the rule files that do.\n",
                    shown.bold()
                )
            }
        };
        if self.plans.is_empty() && exists {
            return format!(
                "{out}No agent reads it as a rule. {}",
                summary::looked_in(self.view, &[])
            );
        }
        for (plan, answer) in self
            .plans
            .iter()
            .zip(&answers)
            .filter(|(_, answer)| exists || !answer.brings_in.is_empty())
        {
            out += &format!(
                "\n{}: {}\n",
                summary::title(plan).bold(),
                safe::line(&answer.verdict)
            );
            let step = |step: &answer::Step| {
                vec![
                    if step.passed {
                        "✓".green().to_string()
                    } else {
                        "✗".red().to_string()
                    },
                    step.step.to_owned(),
                    safe::line(&step.detail),
                ]
            };
            out += &table::render(
                "  ",
                "<<<",
                &answer.steps.iter().map(step).collect::<Vec<_>>(),
            );
            let rule = |rule: &super::trace::Rule| {
                vec![
                    safe::line(&rule.path),
                    counted(rule.tokens, "token"),
                    safe::line(&rule.when),
                ]
            };
            out += &table::render(
                "    ",
                "<><",
                &answer.brings_in.iter().map(rule).collect::<Vec<_>>(),
            );
            answer
                .notes
                .iter()
                .for_each(|note| out += &format!("  {}\n", safe::line(note)));
            let is_said_below = |remedy: &String| {
                self.findings_on_it()
                    .any(|finding| finding.help.as_ref() == Some(remedy))
            };
            answer
                .remedy
                .iter()
                .filter(|remedy| !is_said_below(remedy))
                .for_each(|remedy| {
                    out += &format!("  {} {}\n", "help:".bold(), safe::line(remedy))
                });
        }
        let findings: String = self
            .findings_on_it()
            .map(|finding| human::finding(self.view, finding))
            .collect();
        if !findings.is_empty() {
            out += &format!("\n{}\n", findings.trim_end());
        }
        safe::for_log(out)
    }
}
