//! What `why` says.

use super::english::{counted, grouped, listed};
use super::{fates, flaws, reasons, remedies, summary};
use crate::agents::Agent;
use crate::agents::conversation::{Limit, Reason};
use crate::agents::description::Check;
use crate::answers::why::line::Gap;
use crate::answers::why::unread::Unread;
use crate::answers::why::{Advice, Answer, Checked, Detail, Note, Verdict};
use crate::plan::{Compaction, Item};
use crate::scan::View;

const MOST_SUBAGENTS: usize = 12;

pub(crate) const NO_AGENT_READS_IT: &str = "No agent reads it as a rule.";

/// Both paths are ready to print.
pub(crate) fn missing(path: &str, nearest: Option<&str>) -> String {
    match nearest {
        Some(nearest) => format!("{path} does not exist. Did you mean {nearest}?"),
        None => format!("{path} does not exist. `rulelint list` shows the rule files that do."),
    }
}

pub(crate) fn verdict(view: &View, verdict: Verdict) -> String {
    match verdict {
        Verdict::Item(item) => item_verdict(view, item),
        Verdict::Line(item, Ok(when)) => {
            let when = item.file.as_ref().map(|file| fates::when(view, when, file));
            format!("this line is sent {}", when.unwrap_or_default())
        }
        Verdict::Line(_, Err(gap)) => format!(
            "this line is never sent, though its file is{}",
            gap_cause(gap)
        ),
        Verdict::Folder { items } => format!(
            "this is a folder, with {} that could be rules",
            counted(items, "file")
        ),
        Verdict::Unmodelled => "rulelint does not model the skills of this agent".into(),
        Verdict::NotRead => "it does not read this file".into(),
        Verdict::NoRule { brings_in: 0, .. } => {
            "this is not a rule file, and reading it loads no rules".into()
        }
        Verdict::NoRule { brings_in, tokens } => {
            format!(
                "this is not a rule file; reading it loads {}, {}",
                counted(brings_in, "rule"),
                counted(tokens, "token")
            )
        }
    }
}

fn item_verdict(view: &View, item: &Item) -> String {
    match item.reason() {
        None if item.is_listed() && item.cut.is_some() => {
            format!("{}, without its whole description", fates::fate(view, item))
        }
        None if item.is_listed() => fates::fate(view, item),
        None if item.cut.is_some() => format!("sent {}, cut short", fates::fate(view, item)),
        None => format!("sent {}", fates::fate(view, item)),
        Some(Reason::NotARule(kind)) => {
            format!("this is not a rule, but {}", reasons::other_kind(*kind))
        }
        Some(Reason::Repeat { .. }) => "sent once, by another path".into(),
        Some(Reason::PastLimit(_) | Reason::Unreadable(_)) => "rulelint cannot tell".into(),
        Some(_) => "never sent".into(),
    }
}

pub(crate) fn check(check: Check) -> &'static str {
    match check {
        Check::StartFolder => "start folder",
        Check::Place => "place",
        Check::Extension => "extension",
        Check::Frontmatter => "frontmatter",
        Check::Body => "body",
        Check::Switch => "switch",
        Check::Id => "ID",
        Check::Scope => "scope",
        Check::Size => "size",
    }
}

pub(crate) fn detail(view: &View, checked: &Checked) -> String {
    match &checked.detail {
        Detail::Passed => passed(checked.check).into(),
        Detail::Accepted => "the agent accepts it".into(),
        Detail::NameIsFree => "nothing else takes its name".into(),
        Detail::Global => "it lies outside the project, so only this machine has it".into(),
        Detail::ImportedBy(importer) => format!("{} imports it", view.show(importer)),
        Detail::ReachedAs(path) => format!("it is reached as {}", view.show(path)),
        Detail::Extension(extension) => format!("`.{extension}` is supported"),
        Detail::Triggered(item) => fates::fate(view, item),
        Detail::Matches(example) => format!("it matches files such as {}", view.show(example)),
        Detail::PatternsFrom(base) => format!(
            "its patterns are read from {}",
            fates::folder_name(view, base)
        ),
        Detail::Refused(reason) => reasons::cause(view, reason),
        Detail::Flawed(flaw) => flaws::cause(flaw),
        Detail::Garbled => "it is not UTF-8, and arrives garbled".into(),
        Detail::Cut { cut, .. } if matches!(cut.limit, Limit::Listing(_)) => {
            reasons::limit(cut.limit)
        }
        Detail::Cut { cut, line } => {
            format!("it is cut at line {line}: {}", reasons::limit(cut.limit))
        }
        Detail::MatchesNothing => "no file matches it, leaving aside those that git ignores".into(),
        Detail::Unread(unread) => unread_cause(view, unread),
    }
}

fn passed(check: Check) -> &'static str {
    match check {
        Check::StartFolder => "it is found from this start folder",
        Check::Place => "the agent looks here",
        Check::Extension => "its name is supported",
        Check::Frontmatter => "it has none, or it is valid",
        Check::Body => "it has text",
        Check::Switch => "it is on",
        Check::Id => "no other rule has its ID",
        Check::Scope => "it has none, so it always loads",
        Check::Size => "nothing is cut",
    }
}

pub(crate) fn note(view: &View, note: &Note) -> String {
    match note {
        Note::InFolder(item) => format!("{}: {}", view.show(&item.path), fates::fate(view, item)),
        Note::Position {
            name,
            position,
            of,
            tokens,
        } => {
            let named = name.map(|name| format!(" as `{name}`")).unwrap_or_default();
            format!(
                "It is in the prompt{named}: file {position} of {of}, {}.",
                counted(*tokens, "token")
            )
        }
        Note::OnDemand { tokens } => format!(
            "It is not sent at launch. Once sent, its {} stay in the conversation, in every folder.",
            counted(*tokens, "token")
        ),
        Note::Listed { name, tokens, body_tokens } => format!(
            "Its entry in the list{} takes {}. Its text, {}, is sent only when it is called.",
            name.map(|name| format!(", as `{name}`,")).unwrap_or_default(),
            counted(*tokens, "token"),
            counted(*body_tokens, "token")
        ),
        Note::MissedBy { is_all: true, .. } => "No subagent gets it.".into(),
        Note::MissedBy { subagents, .. } if subagents.len() == 1 => format!("The subagent {} never gets it.", subagents[0]),
        Note::MissedBy { subagents, .. } => format!("The subagents {} never get it.", listed(subagents, MOST_SUBAGENTS)),
        Note::GoesToFirstReader => "The agent and its subagents get it once in all: only the first to read a file there has it.".into(),
        Note::Compaction(Compaction::Kept) => "It is still there after the conversation is compacted.".into(),
        Note::Compaction(Compaction::ReturnsOnRead) => "It can be dropped when the conversation is compacted, and then returns with the next read that loads it.".into(),
        Note::Compaction(Compaction::Lost) => "It is lost when the conversation is compacted, and no read brings it back.".into(),
        Note::OnAttach { tokens } => format!("A read does not bring it in. It costs {}, for that one message.", counted(*tokens, "token")),
        Note::StaysOnceRead => "What it loads stays in the conversation.".into(),
        Note::Triggers(acts) => format!(
            "A file counts as read when the agent {}.",
            fates::acts(acts)
        ),
        Note::OlderTriggers { before, acts } => format!(
            "Before version {before}, only when it {}.",
            fates::acts(acts)
        ),
        Note::ImportFails { importer } => {
            format!(
                "{0} imports it, and the import fails: see `rulelint why {0}`.",
                view.show(importer)
            )
        }
        Note::Loaded {
            is_at_launch,
            at_launch,
            on_demand,
        } => loaded(*is_at_launch, *at_launch, *on_demand),
        Note::NotAsMeant => "It does not arrive as it was meant to.".into(),
        Note::Contradicted { path, line } => format!("{}:{line} contradicts it.", view.show(path)),
        Note::Caveat(caveat) => format!("Note: {}.", fates::caveat(*caveat)),
        Note::Aside(aside) => format!("Note: {}.", fates::aside(*aside)),
        Note::OtherVersion {
            version,
            is_older,
            verdict: there,
        } => {
            let age = if *is_older { "older" } else { "newer" };
            format!(
                "The {age} version {version} differs: {}.",
                verdict(view, *there)
            )
        }
    }
}

fn loaded(is_at_launch: bool, at_launch: usize, on_demand: usize) -> String {
    let start = if is_at_launch {
        "This rule is loaded."
    } else {
        "Once it is triggered, this rule is loaded."
    };
    let others = format!("{} of other rules at launch", counted(at_launch, "token"));
    match (at_launch, on_demand) {
        (0, 0) => format!("{start} No other rule competes with it."),
        (0, _) => format!(
            "{start} If it is still ignored: it competes with up to {} of other rules on demand.",
            counted(on_demand, "token")
        ),
        (_, 0) => format!("{start} If it is still ignored: it competes with {others}."),
        _ => format!(
            "{start} If it is still ignored: it competes with {others}, and up to {} more on demand.",
            grouped(on_demand)
        ),
    }
}

pub(crate) fn advice(view: &View, answer: &Answer) -> Option<String> {
    match answer.advice.as_ref()? {
        Advice::Remedy(remedy) => remedies::help(view, remedy),
        Advice::Bridge(gap) => gap_remedy(*gap).map(str::to_owned),
        Advice::Reach => match &answer.checks.last()?.detail {
            Detail::Unread(unread) => unread_remedy(view, answer.plan.agent, unread),
            _ => None,
        },
    }
}

pub(crate) fn no_such_line(path: &str, number: usize) -> String {
    format!("{path} has no line {number}")
}

pub(crate) const NO_SUCH_TEXT: &str =
    "no rule or Markdown file holds these words in one line; try fewer of them";

pub(crate) fn more_matches(count: usize) -> String {
    format!(
        "{} more hold these words; give more of the sentence",
        counted(count, "line")
    )
}

fn gap_cause(gap: Gap) -> &'static str {
    match gap {
        Gap::PastCut => ": the file is cut before it",
        Gap::Frontmatter => ": it is frontmatter",
        Gap::Comment => ": it is in an HTML comment",
        Gap::Import => ": the file that it imports stands in its place",
        Gap::Other => "",
    }
}

fn gap_remedy(gap: Gap) -> Option<&'static str> {
    match gap {
        Gap::PastCut => Some("move it up, or shorten the file"),
        Gap::Frontmatter => Some("if it is meant for the model, move it below the closing `---`"),
        Gap::Comment => Some("if it is meant for the model, take it out of `<!-- -->`"),
        Gap::Import | Gap::Other => None,
    }
}

fn unread_cause(view: &View, unread: &Unread) -> String {
    match unread {
        Unread::NoGitRoot(_) => {
            "the agent looks upward only inside a git repository, and the start folder is in none"
                .into()
        }
        Unread::OutOfReach(_) => {
            "from this start folder, the agent does not look that far up".into()
        }
        Unread::NotNamedIn(key) => reasons::cause(view, &Reason::NotNamedIn(key)),
        Unread::OnlyMentioned { by, line, .. } => {
            format!(
                "{}:{line} names it, but a link or a name loads nothing: the model may not open it",
                view.show(by)
            )
        }
        Unread::NotLookedAt => {
            "the agent does not look here, and no rule that loads imports it".into()
        }
    }
}

fn unread_remedy(view: &View, agent: &Agent, unread: &Unread) -> Option<String> {
    Some(match unread {
        Unread::NoGitRoot(folder) => format!(
            "start the agent in {0}, or run `git init` in {0}",
            fates::folder_name(view, folder)
        ),
        Unread::OutOfReach(folder) => {
            format!("start the agent in {}", fates::folder_name(view, folder))
        }
        Unread::NotNamedIn(key) => return reasons::remedy(view, &Reason::NotNamedIn(key)),
        Unread::OnlyMentioned {
            by,
            import: Some(import),
            ..
        } => {
            format!(
                "to send all of it with {}, write `{import}` there, outside backticks",
                view.show(by)
            )
        }
        Unread::OnlyMentioned { .. } | Unread::NotLookedAt => {
            format!(
                "if it is meant as a rule, move it to one of: {}",
                summary::places(agent)
            )
        }
    })
}
