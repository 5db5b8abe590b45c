//! The `token-budget` finding: how much is sent, and where the tokens are.

use super::copies;
use super::evidence::{Note, weight};
use super::grammar::{Subject, grouped, listed, tokens};
use super::language::say;
use crate::lints::{Excess, Repetition, Section, Spending, Weight};
use crate::scan::View;

const MOST_FILES: usize = 3;

pub(super) fn headline(who: &Subject, excess: &Excess) -> String {
    let (s, tokens, budget) = (who.ending(), tokens(excess.tokens), grouped(excess.budget));
    if excess.is_set_by_user {
        say!(
            "{who} send{s} {tokens} from the project at launch, over the limit of {budget}",
            "{who} が起動時に送信するプロジェクトのルールは {tokens} で、上限の {budget} を超えています"
        )
    } else if excess.is_highest {
        say!(
            "{who} send{s} up to {tokens} of rules at launch, over {budget}",
            "{who} が起動時に送信するルールは最大 {tokens} で、目安の {budget} を超えています"
        )
    } else {
        say!(
            "{who} send{s} {tokens} of rules at launch, over {budget}",
            "{who} が起動時に送信するルールは {tokens} で、目安の {budget} を超えています"
        )
    }
}

pub(super) fn note(view: &View, spending: &Spending) -> Note {
    match spending {
        Spending::ByAgent(totals) => {
            let each = totals
                .iter()
                .map(|&(agent, tokens)| format!("{} ({})", agent.title, grouped(tokens)));
            let each = listed(each, totals.len());
            say!("by agent: {each}", "エージェント別: {each}").into()
        }
        Spending::Largest(files) => {
            let files = weights(view, files);
            say!("the largest files: {files}", "大きいファイル: {files}").into()
        }
        Spending::Sections(sections) => Note {
            text: say!("large sections:", "大きいセクション:"),
            items: sections.iter().map(|one| section(view, one)).collect(),
        },
        Spending::Twice(repetition) => twice(view, repetition).into(),
        Spending::Scopable(files) => {
            let files = weights(view, files);
            say!(
                "these could be scoped, to load only for matching files: {files}",
                "適用範囲を指定すると、該当するファイルを扱うときだけ送信されます: {files}"
            )
            .into()
        }
    }
}

fn weights(view: &View, files: &[Weight]) -> String {
    listed(files.iter().map(|file| weight(view, file)), MOST_FILES)
}

fn section(view: &View, section: &Section) -> String {
    format!(
        "{}:{} {} ({})",
        view.show(&section.path),
        section.heading.line,
        copies::sentence(&section.heading.text),
        grouped(section.tokens)
    )
}

fn twice(view: &View, repetition: &Repetition) -> String {
    let (agent, tokens) = (repetition.agent.title, tokens(repetition.tokens));
    let (copy, original) = (view.show(&repetition.copy), view.show(&repetition.original));
    if repetition.copy == repetition.original {
        say!(
            "{agent} gets {tokens} twice; above all, it reads {copy} more than once",
            "{agent} には {tokens} が重複して送信されます。主な原因は {copy} を複数回読み込むことです"
        )
    } else {
        say!(
            "{agent} gets {tokens} twice; above all, {copy} repeats {original}",
            "{agent} には {tokens} が重複して送信されます。最も多いのは {copy} と {original} の重複です"
        )
    }
}

pub(super) fn help() -> String {
    say!(
        "shorten those, or let them load on demand; `rulelint list` shows every file's share",
        "これらを短くするか、必要なときだけ読み込まれるようにしてください。ファイルごとの内訳は `rulelint list` で確認できます"
    )
}
