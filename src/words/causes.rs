//! A finding's headline: what the agents do, and why.

use super::english::{Subject, because, code, listed};
use super::{budget, copies, fates, flaws, reasons, scan, stale, syntax};
use crate::agents::conversation::{Fence, Kind};
use crate::lints::{Cause, Garble, HiddenKind, ImportFault};
use crate::scan::View;

pub(super) fn headline(view: &View, who: &Subject, kind: Kind, cause: &Cause) -> String {
    let noun = fates::noun(kind);
    let this = format!("this {noun}");
    match cause {
        Cause::Unsent { reason, files } => reasons::unsent(view, who, noun, reason, *files),
        Cause::Flawed {
            effect,
            flaw,
            is_at_launch,
        } => because(
            flaws::effect(who, &this, *effect, flaw, *is_at_launch),
            flaws::cause(flaw),
        ),
        Cause::UnscopedImport => because(
            who.does("send", "this import without the rule's scope"),
            "an import does not share its rule's `paths`",
        ),
        Cause::InvalidSettings {
            flaw,
            stops_agent: true,
        } => because(
            who.does("refuse", "to start with this file"),
            flaws::cause(flaw),
        ),
        Cause::InvalidSettings { flaw, .. } => because(
            who.does("ignore", "what this file says about rules"),
            flaws::cause(flaw),
        ),
        Cause::DeadEntry(flaw) => because(
            who.does("find", "no file for this entry"),
            flaws::cause(flaw),
        ),
        Cause::Garbled(garble) => because(who.does("get", "this file garbled"), garbled(*garble)),
        Cause::BrokenImport(fault) => broken_import(view, who, fault),
        Cause::ImportsUnsupported => because(
            who.does("send", "this as plain text, without the file"),
            "imports do not work in this file",
        ),
        Cause::MangledWord => because(
            who.does("replace", "this word with an error message"),
            "every `@word` outside backticks counts as an import",
        ),
        Cause::FlattenedLink => because(
            who.does("send", "only this path, not the file behind it"),
            "it looks like a link that was checked out as a plain file",
        ),
        Cause::FoundByLaxDisk { wanted } => because(
            who.does("find", "this file only on a disk that ignores letter case"),
            format!("elsewhere it must be named {}", view.show(wanted)),
        ),
        Cause::BrokenPattern {
            defect,
            is_rule_dead: true,
        } => because(who.does("never send", &this), flaws::defect(*defect)),
        Cause::BrokenPattern { defect, .. } => because(
            who.can("never match this pattern as it was meant"),
            flaws::defect(*defect),
        ),
        Cause::NoMatch { patterns: 1 } => {
            because(who.does("never send", &this), "no file matches its pattern")
        }
        Cause::NoMatch { .. } => because(
            who.does("never send", &this),
            "no file matches any of its patterns",
        ),
        Cause::OnlyNegations => because(
            who.does("never send", &this),
            "it only excludes files, and includes none",
        ),
        Cause::Cut { limit, loss } => because(
            reasons::lost(who, noun, *limit, *loss),
            reasons::limit(*limit),
        ),
        Cause::OverBudget(excess) => budget::headline(who, excess),
        Cause::Copy {
            of,
            is_at_launch: true,
        } => because(
            who.does("get", "this text twice"),
            format!("{} says the same", view.show(of)),
        ),
        Cause::Copy { of, .. } => because(
            who.can("get this text twice"),
            format!("{} says the same", view.show(of)),
        ),
        Cause::ImportedAgain => because(
            who.does("get", "this text twice"),
            "an import brings it in again",
        ),
        Cause::Repeats { of, more, tokens } => copies::repeats(view, who, of, *more, *tokens),
        Cause::Drifted { from, places } => copies::drifted(view, who, from, *places),
        Cause::NoRules => who.does("get", "none of this project's rules"),
        Cause::Conflict => who.can("get two rules that contradict each other"),
        Cause::ReplyMarker => because(
            who.does(
                "send",
                "a rule that models may refuse as a prompt injection",
            ),
            "it asks for a marker in every reply",
        ),
        Cause::ProgressNote => because(
            who.does("send", "a progress note with every conversation"),
            "it will soon be out of date",
        ),
        Cause::DeadLink(target) => format!(
            "this link leads nowhere: {} does not exist",
            scan::quoted(target)
        ),
        Cause::StalePath { path, gone } => stale::path(view, path, gone),
        Cause::NoHistory { paths, failure } => stale::no_history(*paths, failure.as_ref()),
        Cause::StaleCommand {
            runner,
            name,
            manifest,
        } => stale::command(view, *runner, name, manifest),
        Cause::Unmodelled { agents } => format!(
            "rulelint cannot tell whether the rules for {} load",
            listed(agents.iter().copied(), agents.len())
        ),
        Cause::Hidden(kind) => format!("this file holds {}", hidden(*kind)),
        Cause::Secret(kind) => format!("this file holds {}", syntax::secret_kind(*kind)),
        Cause::Unexamined(reason) => because(
            "rulelint cannot check this file".into(),
            reasons::cause(view, reason),
        ),
        Cause::UnusedIgnore(lint) => {
            format!("this file has no {} finding to suppress", code(lint.name()))
        }
        Cause::UnknownLint(name) => format!("there is no lint {}", scan::quoted(name)),
        Cause::NamelessIgnore => "this suppression names no lint".into(),
    }
}

fn broken_import(view: &View, who: &Subject, fault: &ImportFault) -> String {
    let cause = match fault {
        ImportFault::Untracked(path) => {
            return because(
                who.does("load", "this import only in this checkout"),
                format!("git does not have {}", view.show(path)),
            );
        }
        ImportFault::LaxDisk => {
            let effect = who.does(
                "load",
                "this import only on a disk that ignores letter case",
            );
            return because(effect, "the file's name is not spelt exactly so");
        }
        ImportFault::Missing(Some(path)) => format!("{} does not exist", view.show(path)),
        ImportFault::Missing(None) => "the file does not exist".into(),
        ImportFault::Wildcard => "an import names one file, and takes no wildcards".into(),
        ImportFault::Extension => "files with this extension are not imported".into(),
        ImportFault::TooDeep { most } => format!("imports are followed {most} deep and no further"),
        ImportFault::TooMany { most } => format!("one file brings in {most} others at most"),
        ImportFault::Outside(Fence::StartFolder) => "it is outside the start folder".into(),
        ImportFault::Outside(Fence::Project) => "it is outside the project".into(),
        ImportFault::Outside(Fence::ProjectByRelativePath) => {
            "it is outside the repository, or its path is absolute".into()
        }
        ImportFault::InHtml => {
            "it lies in an HTML block, which runs from a tag to the next blank line".into()
        }
        ImportFault::JoinedToText => "the `@` needs a space before it".into(),
        ImportFault::FullWidthAt => "a full-width `＠` does not begin an import".into(),
        ImportFault::BadFirstCharacter { is_ascii: true } => {
            "an import cannot start with this character".into()
        }
        ImportFault::BadFirstCharacter { is_ascii: false } => {
            "an import cannot start with a Japanese or other non-ASCII character".into()
        }
        ImportFault::StrayBacktick => "a stray backtick above makes it count as code".into(),
        ImportFault::EndsAtSpace => "the path ends at the first space".into(),
        ImportFault::EndsEarly => {
            "the path ends early, at a backslash or at Markdown's emphasis".into()
        }
        ImportFault::RunsOn => "the text after the file's name counts as part of the path".into(),
        ImportFault::Misspelt => "the file's name is not spelt exactly so".into(),
        ImportFault::FromTopOfDisk => {
            "a path that begins with `/` is read from the top of the disk".into()
        }
        ImportFault::WrongBase => "the path is read from the folder of the importing file".into(),
    };
    because(who.does("never load", "this import"), cause)
}

fn garbled(garble: Garble) -> &'static str {
    match garble {
        Garble::Legacy => "it is not UTF-8, but Shift-JIS or another legacy encoding",
        Garble::Utf16 => "it is UTF-16",
        Garble::Mixed => "it is UTF-16, with text in another encoding added",
    }
}

fn hidden(kind: HiddenKind) -> &'static str {
    match kind {
        HiddenKind::Tags => "invisible tag characters, which a model can read as text",
        HiddenKind::Direction => {
            "a direction override, which makes a line look other than it reads"
        }
        HiddenKind::Control => "a control character",
    }
}
