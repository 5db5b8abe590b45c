//! Imports that were meant and do not load, and words that an agent mangles as imports.

mod mentions;

use std::path::Path;

use self::mentions::{Finder, Mention};
use super::{Context, Finding, Site};
use crate::plan::{Candidate, Import, ImportOutcome, Imports, Plan};
use crate::scan::{File, View, paths};
use crate::syntax::text;

pub(super) fn check(context: &Context) -> Vec<Finding> {
    let (view, mut findings) = (context.view, Vec::new());
    let finder = Finder::new(view);
    for (plan, candidate) in context.candidates() {
        let Some((file, body)) = candidate.body().filter(|(file, _)| file.holds("@")) else {
            continue;
        };
        match &candidate.imports {
            Imports::Pointers => {}
            Imports::Unsupported => {
                let mentions =
                    finder.mentions(&candidate.path, file, body, paths::parent(&file.real), &[]);
                findings.extend(report_unsupported(view, plan, candidate, &mentions));
            }
            Imports::Followed {
                base,
                found,
                mangles,
                escapes_spaces,
            } => {
                // In imported source code, an `@` belongs to that language.
                let is_prose = candidate.importer.is_none()
                    || text::extension(paths::name(&candidate.path))
                        .is_none_or(|end| matches!(end, "md" | "txt"));
                let mentions = if is_prose {
                    finder.mentions(&candidate.path, file, body, base, found)
                } else {
                    Vec::new()
                };
                let broken = Broken {
                    view,
                    finder: &finder,
                    plan,
                    candidate,
                    file,
                    base,
                    escapes_spaces: *escapes_spaces,
                };
                findings.extend(mentions.iter().map(|mention| broken.report(mention)));
                let is_meant = |import: &Import| {
                    mentions
                        .binary_search_by_key(&import.span.start, |mention| mention.span.start)
                        .is_ok()
                };
                let is_failed = |import: &&Import| {
                    matches!(
                        import.outcome,
                        ImportOutcome::Missing | ImportOutcome::Outside { .. }
                    )
                };
                let mangled: Vec<&Import> = found
                    .iter()
                    .filter(|import| *mangles && is_failed(import) && !is_meant(import))
                    .collect();
                findings.extend(
                    report_mangled(view, plan, candidate, file, &mangled)
                        .map(|finding| finding.minor_if(!is_prose)),
                );
            }
        }
    }
    findings
}

/// The import of `way`, in the form that every agent takes.
pub(super) fn written(way: &str) -> String {
    let lead = if way.starts_with(|first: char| first.is_ascii_alphabetic() || ".~".contains(first))
    {
        ""
    } else {
        "./"
    };
    format!("@{lead}{}", way.replace(' ', "\\ "))
}

fn report_unsupported(
    view: &View,
    plan: &Plan,
    candidate: &Candidate,
    mentions: &[Mention],
) -> Option<Finding> {
    let is_lost = |mention: &&Mention| {
        mention.target.as_ref().is_some_and(|target| {
            paths::name(target).ends_with(".md") && plan.sender_of(&view.real(target)).is_none()
        })
    };
    let first = mentions.iter().find(is_lost)?;
    let finding = Finding::new(
        &[plan],
        "send{s} this as plain text and leave{s} the file out",
        "imports do not work in this file",
    );
    Some(
        finding
            .on(Site::of(candidate).at(first.span.clone()))
            .help("copy the text in, or tell the model in words to read the file")
            .minor_if(true),
    )
}

fn report_mangled(
    view: &View,
    plan: &Plan,
    candidate: &Candidate,
    file: &File,
    mangled: &[&Import],
) -> Option<Finding> {
    let (first, others) = mangled.split_first()?;
    let finding = Finding::new(
        &[plan],
        "replace{s} this word by an error message",
        "it takes every `@word` outside backticks for an import",
    );
    let finding = finding
        .on(Site::of(candidate).at(first.span.clone()))
        .help("put it in backticks");
    let names = text::listed(
        others.iter().map(|import| {
            crate::words::scan::quoted(&view.quote(file, &file.text[import.span.clone()]))
        }),
        5,
    );
    Some(Finding {
        extent: Some(mangled.len()),
        ..if others.is_empty() {
            finding
        } else {
            finding.note(format!("likewise {names}"))
        }
    })
}

struct Broken<'a> {
    view: &'a View,
    finder: &'a Finder<'a>,
    plan: &'a Plan,
    candidate: &'a Candidate,
    file: &'a File,
    base: &'a Path,
    escapes_spaces: bool,
}

impl Broken<'_> {
    fn report(&self, mention: &Mention) -> Finding {
        let finding = |cause: String| {
            Finding::new(&[self.plan], "never load{s} this import", cause)
                .on(Site::of(self.candidate).at(mention.span.clone()))
        };
        let Some(target) = &mention.target else {
            return self.report_missing(mention, finding);
        };
        let loaded = self.plan.sender_of(&self.view.real(target));
        let finding = match mention.import.map(|import| import.outcome) {
            Some(ImportOutcome::Extension) => {
                finding("files with this extension are not imported".to_owned())
                    .help("rename the file to `.md`, or import a link to it with such a name")
            }
            Some(ImportOutcome::TooDeep { most }) => {
                finding(format!("imports are followed {most} deep and no further"))
                    .help("import it from a file nearer the top")
            }
            Some(ImportOutcome::TooMany { most }) => {
                finding(format!("one file brings in {most} others at most"))
                    .help("merge some of those files")
            }
            None if mention.is_in_html => finding(
                "it lies in an HTML block, which runs from a tag to the next blank line".to_owned(),
            )
            .help("put a blank line after the tag"),
            Some(ImportOutcome::Outside { what, remedy }) => {
                finding(format!("it is outside {what}"))
                    .help(remedy)
                    .caused_by(target)
            }
            _ => self.respell(
                mention,
                target,
                finding(self.cause(mention, target).to_owned()),
            ),
        };
        // `"@lib/db.ts"` is more likely a bundler's alias, and importing code costs many tokens.
        let is_page = text::ends_with_any_case(paths::name(target), ".md");
        let mut finding = finding
            .minor_if(!is_page && self.file.text[..mention.span.start].ends_with(['"', '\'']));
        finding.fix.iter_mut().for_each(|fix| fix.is_safe = is_page);
        // "Never read (@.env)" names a file precisely so that it is not sent.
        if !is_page && self.view.is_personal(target) {
            let help = "put it in backticks, unless this file of yours is meant for the prompt";
            finding = Finding {
                fix: None,
                ..finding.help(help).minor_if(true)
            };
        }
        match loaded {
            Some(loaded) => Finding {
                fix: None,
                ..finding
                    .note(format!(
                        "the file is sent all the same, {}",
                        loaded.when(self.view)
                    ))
                    .minor_if(true)
            },
            None => finding,
        }
    }

    fn report_missing(&self, mention: &Mention, finding: impl Fn(String) -> Finding) -> Finding {
        let meant = self.view.place().locate(self.base, &mention.path);
        let cause = match mention.path.contains('*') {
            true => "an import names one file, and takes no wildcards".to_owned(),
            false if self.view.may_quote(self.file) => {
                format!("{} does not exist", self.view.show(&meant))
            }
            false => "the file does not exist".to_owned(),
        };
        let help = match self.finder.moved_to(&meant) {
            Some(found) => format!(
                "did you mean {}?",
                crate::words::scan::quoted(&self.view.quote(
                    self.file,
                    &format!("@{}", paths::relative(&found, self.base))
                ))
            ),
            None => "point it at a file that exists, or put it in backticks if it is no import"
                .to_owned(),
        };
        // Each user may or may not keep a file of their own there.
        finding(cause)
            .help(help)
            .minor_if(mention.path.starts_with("~/") || self.view.is_ignored(&meant))
    }

    fn cause(&self, mention: &Mention, target: &Path) -> &'static str {
        let source = &self.file.text;
        match mention.import {
            None if !source[..mention.span.start]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace) =>
            {
                "the `@` is joined to the text before it"
            }
            None if !source[mention.span.start + 1..]
                .starts_with(|first: char| first.is_ascii_alphabetic() || first == '.') =>
            {
                "a path that begins with this character is no import"
            }
            None => "a stray backtick above makes it count as code",
            Some(import)
                if import.span.end < mention.span.end
                    && source[import.span.end..].starts_with(' ') =>
            {
                "the path ends at the first space"
            }
            Some(import) if import.span.end < mention.span.end => {
                "the path ends early, at a backslash or at Markdown's emphasis"
            }
            Some(import) if import.span.end > mention.span.end => {
                "what follows the file's name counts as part of the path"
            }
            Some(_) if paths::name(target) != paths::name(Path::new(&mention.path)) => {
                "the file's name is not spelt exactly so"
            }
            Some(_) if mention.path.starts_with('/') => {
                "a path that begins with `/` is read from the top of the disk"
            }
            Some(_) => "the path is read from the folder of the importing file",
        }
    }

    fn respell(&self, mention: &Mention, target: &Path, finding: Finding) -> Finding {
        let source = &self.file.text;
        let way = if mention.path.starts_with("~/") {
            mention.path.clone()
        } else {
            paths::relative(target, self.base)
        };
        if way.contains(' ') && !self.escapes_spaces {
            return finding.help("rename the file to a name without spaces");
        }
        let import = written(&way);
        let gap = |neighbour: Option<char>, is_fine: bool| {
            if is_fine || neighbour.is_none_or(|next| next.is_ascii_whitespace()) {
                ""
            } else {
                " "
            }
        };
        let before = gap(
            source[..mention.span.start].chars().next_back(),
            mention.import.is_some(),
        );
        let after = gap(
            source[mention.span.end..].chars().next(),
            mention
                .import
                .is_some_and(|found| found.span.end == mention.span.end),
        );
        let spacing = if before.is_empty() && after.is_empty() {
            ""
        } else {
            ", with a space on each side"
        };
        let finding = finding.help(format!(
            "write {}{spacing}",
            crate::words::scan::quoted(&self.view.quote(self.file, &import))
        ));
        finding.replacing([(mention.span.clone(), format!("{before}{import}{after}"))])
    }
}
