//! The notes under a finding, and the labels in its excerpts.

use super::fates::{self, folder_name};
use super::grammar::{Subject, counted, grouped, listed, tokens};
use super::language::{pick, say};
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
            return Note {
                text: say!("the files:", "対象のファイル:"),
                items,
            };
        }
        Evidence::CrowdsOut {
            files,
            is_from_elsewhere,
        } => {
            let count = counted(files.len(), pick("file", "ファイル"));
            let text = if *is_from_elsewhere {
                say!(
                    "when the agent starts further down, it crowds out {count}:",
                    "下位のフォルダーで起動すると、次の {count} が上限からあふれます:"
                )
            } else {
                say!(
                    "it crowds out {count}:",
                    "次の {count} が上限からあふれます:"
                )
            };
            let items = capped(files.iter().map(|file| casualty(view, file)));
            return Note { text, items };
        }
        Evidence::Cost {
            when,
            file,
            tokens: cost,
        } => {
            say!(
                "it is sent {}, and costs {}",
                "{} に送信され、{} を消費します",
                fates::when(view, when, file),
                tokens(*cost)
            )
        }
        Evidence::SentAnyway { when, file } => say!(
            "the file is sent all the same, {}",
            "ファイル自体は {} に送信されます",
            fates::when(view, when, file)
        ),
        Evidence::CarriedOver { path, when, file } => say!(
            "{} loads {}, and then stays for work in every other folder",
            "{} は {} に読み込まれ、その後はほかのフォルダーでの作業中も残ります",
            view.show(path),
            fates::when(view, when, file)
        ),
        Evidence::Aside(aside) => fates::aside(*aside),
        Evidence::LinksTo(path) => say!("it links to {}", "リンク先は {} です", view.show(path)),
        Evidence::Likewise(quotes) => say!(
            "the same holds for {}",
            "{} も同様です",
            listed(quotes.iter().map(scan::quoted), MOST_LISTED)
        ),
        Evidence::OtherDeadLinks(links) => {
            let links = links.iter().map(|(target, line)| {
                say!(
                    "{} in line {line}",
                    "{}（{line} 行目）",
                    scan::quoted(target)
                )
            });
            say!(
                "also missing: {}",
                "ほかのリンク切れ: {}",
                listed(links, MOST_LISTED)
            )
        }
        Evidence::AlsoStale(others) => stale::others(others),
        Evidence::InCommit { id, is_move } => stale::commit(id, *is_move),
        Evidence::SimilarNames(names) => say!(
            "it has {}",
            "似た名前に {} があります",
            listed(names.iter().map(scan::quoted), MOST_LISTED)
        ),
        Evidence::MayBeGenerated(generator) => say!(
            "if {generator} writes this file, make the change in its source",
            "このファイルを {generator} で生成している場合は、生成元を変更してください"
        ),
        Evidence::RepeatedFrom(files) => say!(
            "tokens in common: {}",
            "重複しているトークン数: {}",
            listed(files.iter().map(|file| weight(view, file)), MOST_LISTED)
        ),
        Evidence::Differs { here, there, other } => {
            copies::differs(view, here.as_ref(), there.as_ref(), other)
        }
        Evidence::SameIn(files) => say!(
            "the same holds for {}",
            "{} も同様です",
            copies::files(view, files)
        ),
        Evidence::RulesAreIn { owner, files } => say!(
            "{owner} gets them from {}",
            "{owner} は {} からルールを受け取っています",
            copies::files(view, files)
        ),
        Evidence::OthersAreScoped(rules) => copies::others_are_scoped(*rules),
        Evidence::UnmodelledFiles(files) => say!(
            "it only searches {} for secrets and hidden text",
            "{} は、シークレットと不可視文字の検査だけを行います",
            copies::files(view, files)
        ),
        Evidence::Places(count) => say!(
            "it does so in {}",
            "該当する記述は {} にあります",
            counted(*count, pick("place", "か所"))
        ),
        Evidence::Spells(quote) => say!(
            "they spell {}",
            "隠された内容は {} です",
            scan::quoted(quote)
        ),
        Evidence::TakesId(path) => say!(
            "{} is read later and takes the ID",
            "後から読み込まれる {} が、この ID を上書きします",
            view.show(path)
        ),
        Evidence::WinnerIsOff => say!(
            "that rule is switched off, so neither is sent",
            "そのルールは無効になっているため、どちらも送信されません"
        ),
        Evidence::DiskDecides => say!(
            "within one folder the winner can depend on the order in which the disk lists the files",
            "同じフォルダー内でどちらが残るかは、ディスクがファイルを列挙する順序で変わることがあります"
        ),
        Evidence::Salvaged(pattern) => {
            say!(
                "the frontmatter is not valid YAML, and the agent takes the pattern {} from it",
                "フロントマターが YAML として正しくないため、エージェントはパターンを {} と解釈します",
                scan::quoted(pattern)
            )
        }
        Evidence::PatternsFrom(folder) => say!(
            "its patterns are read from {}",
            "パターンの基準は {} です",
            folder_name(view, folder)
        ),
        Evidence::MayMatchAnywhere { client } => say!(
            "{client} may match it at any depth, and then does send the rule",
            "{client} では階層を問わず一致することがあり、その場合はルールが送信されます"
        ),
        Evidence::ScopeOnceWorked => say!(
            "this holds from extension 4.1 and CLI 3.0 on; extensions 3.52 to 4.0 did read `paths`",
            "拡張機能 4.1 以降と CLI 3.0 以降の動作です。拡張機能 3.52〜4.0 では `paths` が有効でした"
        ),
        Evidence::Spending(spending) => return budget::note(view, spending),
        Evidence::ComesFirst(file) => say!(
            "{} comes first and takes {} of them",
            "先に読み込まれる {} が、そのうち {} バイトを使います",
            view.show(&file.path),
            grouped(file.amount)
        ),
        Evidence::HeadingsLost(headings) => say!(
            "headings lost: {}",
            "失われる見出し: {}",
            listed(headings.iter().map(scan::quoted), MOST_LISTED)
        ),
        Evidence::WhenStartedIn(folder) => say!(
            "this happens when the agent starts in {}",
            "エージェントを {} で起動したときに起こります",
            folder_name(view, folder)
        ),
        Evidence::LiftedByTrust => {
            say!(
                "the project's settings raise the limit enough, but only for users who have marked the project as trusted",
                "プロジェクトの設定で上限は十分に引き上げられていますが、有効なのはプロジェクトを信頼済みにしたユーザーだけです"
            )
        }
        Evidence::MayWarn => say!(
            "the line may warn against this file; an import would send all of it",
            "この行は、このファイルを使わないよう注意しているのかもしれません。インポートにすると全文が送信されます"
        ),
        Evidence::SentToProvider(agents) => {
            let titles = agents.iter().map(|agent| agent.title);
            say!(
                "it goes to the model's provider with the prompt of {}",
                "{} のプロンプトと一緒に、モデルの提供元へ送信されます",
                listed(titles, agents.len())
            )
        }
        Evidence::NotSentNow => say!(
            "no agent in use sends this file now, but anyone who reads it has the key",
            "現在このファイルを送信するエージェントはありませんが、ファイルを読める人には誰にでもキーが見えます"
        ),
        Evidence::FromThirdParties => say!(
            "how the agent reads frontmatter is known from third parties' reports",
            "このエージェントのフロントマターの解釈は、第三者の報告に基づいています"
        ),
        Evidence::FromDocuments => say!(
            "this rests on documents, not on a recording of the agent",
            "エージェントの動作の記録ではなく、ドキュメントに基づく判定です"
        ),
        Evidence::OnlyHereOutside(path) => say!(
            "this holds on this machine only: {} is outside the project",
            "このマシンだけの問題です。{} はプロジェクトの外にあります",
            view.show(path)
        ),
        Evidence::OnlyHereIgnored(path) => say!(
            "this holds on this machine only: git ignores {}",
            "このマシンだけの問題です。{} は git の無視対象です",
            view.show(path)
        ),
        Evidence::NotFixable(objection) => say!(
            "`--fix` leaves this to you: {}",
            "`--fix` では修正されません。{}",
            fixes::objection(view, objection)
        ),
    };
    text.into()
}

pub(crate) fn label(label: &Label) -> String {
    match label {
        Label::FirstBadByte => say!(
            "the first byte that is not UTF-8",
            "UTF-8 として読めない最初のバイト"
        ),
        Label::SaysOneThing => say!("this says one thing", "一方の指示"),
        Label::SaysTheOpposite => say!("and this says the opposite", "これと反対の指示"),
        Label::GivenTo(agents) => {
            let who = Subject::of(agents);
            let s = who.ending();
            say!("{who} get{s} this", "{who} が受け取る内容")
        }
        Label::LacksIt => say!("this file lacks it", "このファイルにはありません"),
        Label::AlsoBroken(defect) => flaws::defect(*defect).into(),
        Label::IdIs(id) => say!("its ID is {}", "ID は {} です", scan::quoted(id)),
        Label::IdIsFileName => say!("its ID is the file's name", "ファイル名が ID になります"),
        Label::TakesId => say!("this rule takes the ID", "このルールが ID を上書きします"),
        Label::TakesBytes(bytes) => say!(
            "this file takes {} of them",
            "このファイルが {} バイトを使います",
            grouped(*bytes)
        ),
        Label::LostFrom { line, bytes } => {
            say!(
                "lost from line {line} on: {}",
                "{line} 行目以降の {} が失われます",
                counted(*bytes, pick("byte", "バイト"))
            )
        }
    }
}

fn capped(items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = items.len().saturating_sub(MOST_LISTED);
    let mut shown: Vec<String> = items.take(MOST_LISTED).collect();
    if more > 0 {
        shown.push(say!(
            "and {} more: see `rulelint list`",
            "ほか {} 件（`rulelint list` で確認できます）",
            grouped(more)
        ));
    }
    shown
}

fn casualty(view: &View, file: &Casualty) -> String {
    match file.from_line {
        Some(line) => say!(
            "{} (from line {line})",
            "{}（{line} 行目以降）",
            view.show(&file.path)
        ),
        None => say!("{} (all of it)", "{}（全体）", view.show(&file.path)),
    }
}

pub(super) fn weight(view: &View, file: &Weight) -> String {
    format!("{} ({})", view.show(&file.path), grouped(file.amount))
}
