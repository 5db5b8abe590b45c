//! The notes under a finding, and the labels in its excerpts.

use super::english::{Subject, counted, grouped, listed};
use super::fates::{self, folder_name};
use super::{budget, copies, fixes, flaws, scan, stale};
use crate::lints::{Casualty, Evidence, Label, Weight};
use crate::scan::View;

const MOST_LISTED: usize = 5;

/// A sentence, and the list that it introduces, if any.
pub(crate) struct Note {
    pub text: String,
    pub items: Vec<String>,
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self {
            text,
            items: Vec::new(),
        }
    }
}

pub(super) fn note(view: &View, evidence: &Evidence) -> Note {
    let text = match evidence {
        Evidence::Files(files) => {
            let items = capped(files.iter().map(|path| view.show(path)));
            return Note { text: "the files:".into(), items };
        }
        Evidence::CrowdsOut { files, is_from_elsewhere } => {
            let start = if *is_from_elsewhere { "when the agent starts further down, " } else { "" };
            let items = capped(files.iter().map(|file| casualty(view, file)));
            return Note { text: format!("{start}it crowds out {}:", counted(files.len(), "file")), items };
        }
        Evidence::Cost { when, file, tokens } => {
            format!("it is sent {}, and costs {}", fates::when(view, when, file), counted(*tokens, "token"))
        }
        Evidence::SentAnyway { when, file } => format!("the file is sent all the same, {}", fates::when(view, when, file)),
        Evidence::CarriedOver { path, when, file } => format!(
            "{} loads {}, and then stays for work in every other folder",
            view.show(path),
            fates::when(view, when, file)
        ),
        Evidence::Aside(aside) => fates::aside(*aside),
        Evidence::LinksTo(path) => format!("it links to {}", view.show(path)),
        Evidence::Likewise(quotes) => format!("the same holds for {}", listed(quotes.iter().map(scan::quoted), MOST_LISTED)),
        Evidence::OtherDeadLinks(links) => {
            let links = links.iter().map(|(target, line)| format!("{} in line {line}", scan::quoted(target)));
            format!("also missing: {}", listed(links, MOST_LISTED))
        }
        Evidence::AlsoStale(others) => stale::others(others),
        Evidence::InCommit { id, is_move } => stale::commit(id, *is_move),
        Evidence::SimilarNames(names) => format!("it has {}", listed(names.iter().map(scan::quoted), MOST_LISTED)),
        Evidence::MayBeGenerated(generator) => format!("if {generator} writes this file, make the change in its source"),
        Evidence::RepeatedFrom(files) => format!("tokens in common: {}", listed(files.iter().map(|file| weight(view, file)), MOST_LISTED)),
        Evidence::Differs { here, there, other } => copies::differs(view, here.as_ref(), there.as_ref(), other),
        Evidence::SameIn(files) => format!("the same holds for {}", copies::files(view, files)),
        Evidence::RulesAreIn { owner, files } => format!("{owner} gets them from {}", copies::files(view, files)),
        Evidence::OthersAreScoped(rules) => copies::others_are_scoped(*rules),
        Evidence::UnmodelledFiles(files) => format!("it only searches {} for secrets and hidden text", copies::files(view, files)),
        Evidence::Places(count) => format!("it does so in {}", counted(*count, "place")),
        Evidence::Spells(quote) => format!("they spell {}", scan::quoted(quote)),
        Evidence::TakesId(path) => format!("{} is read later and takes the ID", view.show(path)),
        Evidence::WinnerIsOff => "that rule is switched off, so neither is sent".into(),
        Evidence::DiskDecides => "within one folder the winner can depend on the order in which the disk lists the files".into(),
        Evidence::Salvaged(pattern) => {
            format!("the frontmatter is not valid YAML, and the agent takes the pattern {} from it", scan::quoted(pattern))
        }
        Evidence::PatternsFrom(folder) => format!("its patterns are read from {}", folder_name(view, folder)),
        Evidence::MayMatchAnywhere { client } => format!("{client} may match it at any depth, and then does send the rule"),
        Evidence::ScopeOnceWorked => "this holds from extension 4.1 and CLI 3.0 on; extensions 3.52 to 4.0 did read `paths`".into(),
        Evidence::Spending(spending) => return budget::note(view, spending),
        Evidence::ComesFirst(file) => format!("{} comes first and takes {} of them", view.show(&file.path), grouped(file.amount)),
        Evidence::HeadingsLost(headings) => format!("headings lost: {}", listed(headings.iter().map(scan::quoted), MOST_LISTED)),
        Evidence::WhenStartedIn(folder) => format!("this happens when the agent starts in {}", folder_name(view, folder)),
        Evidence::LiftedByTrust => {
            "the project's settings raise the limit enough, but only for users who have marked the project as trusted".into()
        }
        Evidence::MayWarn => "the line may warn against this file; an import would send all of it".into(),
        Evidence::SentToProvider(agents) => {
            let titles = agents.iter().map(|agent| agent.title);
            format!("it goes to the model's provider with the prompt of {}", listed(titles, agents.len()))
        }
        Evidence::NotSentNow => "no agent in use sends this file now, but anyone who reads it has the key".into(),
        Evidence::FromThirdParties => "how the agent reads frontmatter is known from third parties' reports".into(),
        Evidence::FromDocuments => "this rests on documents, not on a recording of the agent".into(),
        Evidence::OnlyHereOutside(path) => format!("this holds on this machine only: {} is outside the project", view.show(path)),
        Evidence::OnlyHereIgnored(path) => format!("this holds on this machine only: git ignores {}", view.show(path)),
        Evidence::NotFixable(objection) => format!("`--fix` leaves this to you: {}", fixes::objection(view, objection)),
    };
    text.into()
}

pub(crate) fn label(label: &Label) -> String {
    match label {
        Label::FirstBadByte => "the first byte that is not UTF-8".into(),
        Label::SaysOneThing => "this says one thing".into(),
        Label::SaysTheOpposite => "and this says the opposite".into(),
        Label::GivenTo(agents) => Subject::of(agents).does("get", "this"),
        Label::LacksIt => "this file lacks it".into(),
        Label::AlsoBroken(defect) => flaws::defect(*defect).into(),
        Label::IdIs(id) => format!("its ID is {}", scan::quoted(id)),
        Label::IdIsFileName => "its ID is the file's name".into(),
        Label::TakesId => "this rule takes the ID".into(),
        Label::TakesBytes(bytes) => format!("this file takes {} of them", grouped(*bytes)),
        Label::LostFrom { line, bytes } => {
            format!("lost from line {line} on: {}", counted(*bytes, "byte"))
        }
    }
}

fn capped(items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = items.len().saturating_sub(MOST_LISTED);
    let mut shown: Vec<String> = items.take(MOST_LISTED).collect();
    if more > 0 {
        shown.push(format!("and {} more: see `rulelint list`", grouped(more)));
    }
    shown
}

fn casualty(view: &View, file: &Casualty) -> String {
    match file.from_line {
        Some(line) => format!("{} (from line {line})", view.show(&file.path)),
        None => format!("{} (all of it)", view.show(&file.path)),
    }
}

pub(super) fn weight(view: &View, file: &Weight) -> String {
    format!("{} ({})", view.show(&file.path), grouped(file.amount))
}
