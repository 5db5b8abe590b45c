//! What `why` advises: for a file that is not read, and for a rule that loads and is still ignored.

use super::grammar::{Subject, listed};
use super::language::say;
use super::{causes, fates, reasons, remedies, summary};
use crate::agents::Agent;
use crate::agents::conversation::{ImportOutcome, Reason};
use crate::answers::why::line::Gap;
use crate::answers::why::places::RightPlace;
use crate::answers::why::risks::Risk;
use crate::answers::why::unread::{FailedImport, Unread};
use crate::answers::why::{Advice, Answer, Detail};
use crate::lints::ImportFault;
use crate::scan::View;

const MOST_SUBAGENTS: usize = 12;

/// `agents` load the rule as it was meant.
pub(crate) fn if_still_ignored(agents: &[&Agent], are_all: bool) -> String {
    if are_all {
        return say!(
            "This rule loads. If it is still ignored:",
            "このルールは読み込まれます。それでも守られない場合の確認手順:"
        );
    }
    let who = Subject::of(agents);
    let s = who.ending();
    say!(
        "{who} load{s} this rule. If it is still ignored:",
        "{who} はこのルールを読み込みます。それでも守られない場合の確認手順:"
    )
}

pub(crate) fn help(view: &View, answer: &Answer) -> Option<String> {
    match answer.advice.as_ref()? {
        Advice::Remedy(remedy) => remedies::help(view, remedy),
        Advice::Bridge(gap) => gap_remedy(*gap),
        Advice::Reach(Some(place)) => Some(right_place(view, place)),
        Advice::Reach(None) => match &answer.checks.last()?.detail {
            Detail::Unread(unread) => Some(unread_remedy(view, answer.plan.agent, unread)),
            _ => None,
        },
    }
}

fn gap_remedy(gap: Gap) -> Option<String> {
    Some(match gap {
        Gap::PastCut => say!(
            "move it up, or shorten the file",
            "この行を前のほうに移すか、ファイルを短くしてください"
        ),
        Gap::Frontmatter => say!(
            "frontmatter only steers the agent; if the model should read this too, repeat it below the closing `---`",
            "フロントマターはエージェントへの設定です。モデルにも伝えたい内容なら、閉じる `---` より後にも書いてください"
        ),
        Gap::Comment => say!(
            "if it is meant for the model, take it out of `<!-- -->`",
            "モデルに伝えたい内容なら、`<!-- -->` の外に出してください"
        ),
        Gap::Import | Gap::Other => return None,
    })
}

pub(super) fn unread_cause(view: &View, unread: &Unread) -> String {
    match unread {
        Unread::NoGitRoot(_) => say!(
            "the agent looks upward only inside a git repository, and the start folder is in none",
            "エージェントが上位のフォルダーを探すのは git リポジトリの中だけですが、起動フォルダーはリポジトリの中にありません"
        ),
        Unread::OutOfReach(_) => say!(
            "from this start folder, the agent does not look that far up",
            "この起動フォルダーからは、エージェントはそこまで上位を探しません"
        ),
        Unread::NotNamedIn { key, .. } => reasons::cause(view, &Reason::NotNamedIn(key)),
        Unread::OtherDocuments(right) => say!(
            "the agent reads {}, and does not follow a Documents folder that is translated or moved",
            "エージェントが読むのは {} です。名前が翻訳されたり移動されたりしたドキュメントフォルダーは読みません",
            fates::folder_name(view, right)
        ),
        Unread::Miswritten { by, line } => say!(
            "{}:{line} is meant to import it, but the import fails",
            "{}:{line} でインポートしようとしていますが、読み込まれません",
            view.show(by)
        ),
        Unread::ImportFails(failed) => failed_import(view, failed),
        Unread::OnlyMentioned { by, line, .. } => say!(
            "{}:{line} names it, but a link or a name loads nothing: the model may not open it",
            "{}:{line} に名前がありますが、リンクやファイル名を書くだけでは読み込まれず、モデルが開くとは限りません",
            view.show(by)
        ),
        Unread::NotLookedAt => say!(
            "the agent does not look here, and no rule that loads imports it",
            "エージェントはこの場所を探さず、読み込まれるルールからもインポートされていません"
        ),
    }
}

pub(super) fn failed_import(view: &View, failed: &FailedImport) -> String {
    let fault = match failed.outcome {
        ImportOutcome::Taken | ImportOutcome::Missing => ImportFault::Missing(None),
        ImportOutcome::Extension => ImportFault::Extension,
        ImportOutcome::TooDeep { most } => ImportFault::TooDeep { most },
        ImportOutcome::TooMany { most } => ImportFault::TooMany { most },
        ImportOutcome::Outside(fence) => ImportFault::Outside(fence),
    };
    let (by, line, cause) = (
        view.show(failed.by),
        failed.line,
        causes::import_fault(view, &fault),
    );
    say!(
        "{by}:{line} imports it, but the import fails: {cause}",
        "{by}:{line} でインポートされていますが、読み込みに失敗します。{cause}"
    )
}

fn right_place(view: &View, place: &RightPlace) -> String {
    match place {
        RightPlace::MoveTo(path) => say!(
            "if it is meant as a rule, move it to {}",
            "ルールとして使うなら、{} に移動してください",
            view.show(path)
        ),
        RightPlace::CopyTo {
            path,
            has_frontmatter: true,
        } => say!(
            "if it is meant for this agent, copy it to {}, and write its frontmatter as this agent reads it",
            "このエージェントでも使うなら、{} にコピーし、フロントマターをこのエージェントの書式に直してください",
            view.show(path)
        ),
        RightPlace::CopyTo { path, .. } => say!(
            "if it is meant for this agent, copy it to {}",
            "このエージェントでも使うなら、{} にコピーしてください",
            view.show(path)
        ),
        RightPlace::Library(library) => say!(
            "if it is meant as a skill, put its folder, or a link to that, in {}",
            "スキルとして使うなら、フォルダーごと {} に置くか、そこにリンクを置いてください",
            fates::folder_name(view, library)
        ),
        RightPlace::AddTo(path) => say!(
            "if it is meant as a rule, add its text to {}",
            "ルールとして使うなら、内容を {} に追加してください",
            view.show(path)
        ),
    }
}

fn unread_remedy(view: &View, agent: &Agent, unread: &Unread) -> String {
    match unread {
        Unread::NoGitRoot(folder) => say!(
            "start the agent in {0}, or run `git init` in {0}",
            "{0} でエージェントを起動するか、{0} で `git init` を実行してください",
            fates::folder_name(view, folder)
        ),
        Unread::OutOfReach(folder) => say!(
            "start the agent in {}",
            "{} でエージェントを起動してください",
            fates::folder_name(view, folder)
        ),
        Unread::NotNamedIn {
            key,
            name,
            settings,
        } => say!(
            "add `{name}` to `{key}` in {}",
            "{} の `{key}` に `{name}` を追加してください",
            view.show(settings)
        ),
        Unread::OtherDocuments(right) => say!(
            "move it into {}, under a name that no other rule has",
            "ほかのルールと重ならない名前にして、{} に移動してください",
            fates::folder_name(view, right)
        ),
        Unread::OnlyMentioned {
            by,
            import: Some(import),
            ..
        } => say!(
            "to send all of it with {}, write `{import}` there, outside backticks and with a space on each side",
            "全文を {} と一緒に送信するには、そこに `{import}` と書いてください（バッククォートで囲まず、前後に半角スペースを入れます）",
            view.show(by)
        ),
        Unread::OnlyMentioned { .. }
        | Unread::Miswritten { .. }
        | Unread::ImportFails(_)
        | Unread::NotLookedAt => say!(
            "if it is meant as a rule, add its text to a rule that loads; in a project the agent reads {}",
            "ルールとして使うなら、読み込まれるルールに内容を追加してください。プロジェクトでエージェントが読むのは {} です",
            summary::places(agent)
        ),
    }
}

/// What may go wrong, and what to do then. `agents` are those for which it holds.
pub(crate) fn risk(view: &View, risk: &Risk, agents: &[&Agent]) -> String {
    let ids: Vec<&str> = agents.iter().map(|agent| agent.id).collect();
    let (first, ids) = (ids.first().copied().unwrap_or_default(), ids.join(","));
    match risk {
        Risk::MissedByAll => say!(
            "No subagent gets it. Say what they need in the task that they are given.",
            "どのサブエージェントにも届きません。必要なことは、依頼するタスクの文面に書いてください。"
        ),
        Risk::MissedBy(subagents) => {
            let names = listed(subagents, MOST_SUBAGENTS);
            let (noun, verb) = if subagents.len() == 1 {
                ("subagent", "gets")
            } else {
                ("subagents", "get")
            };
            say!(
                "The {noun} {names} never {verb} it. Say what is needed in the task itself.",
                "サブエージェントの {names} には届きません。必要なことは、依頼するタスクの文面に書いてください。"
            )
        }
        Risk::GoesToFirstReader => say!(
            "The agent and its subagents get it once in all: only the first to read a file there has it.",
            "エージェントとサブエージェントのうち、そこのファイルを最初に読んだものにしか届きません。"
        ),
        Risk::DroppedAtCompaction => say!(
            "It can be dropped when the conversation is compacted, and then returns with the next read that loads it. What must always hold belongs in a rule that loads at launch.",
            "会話が圧縮されると消えることがあり、次に該当するファイルを読むまで戻りません。常に守らせたい内容は、起動時に読み込まれるルールに書いてください。"
        ),
        Risk::LostAtCompaction => say!(
            "It is lost when the conversation is compacted, and no read brings it back. What must always hold belongs in a rule that loads at launch.",
            "会話が圧縮されると失われ、ファイルを読み直しても戻りません。常に守らせたい内容は、起動時に読み込まれるルールに書いてください。"
        ),
        Risk::EditedSinceLaunch => say!(
            "If you wrote or edited it after the conversation began, start a new one.",
            "会話を始めた後にルールを作成・編集した場合は、新しい会話を始めてください。"
        ),
        Risk::Contradicted { path, line } => say!(
            "{}:{line} contradicts it. Make the two agree.",
            "{}:{line} と矛盾しています。内容をそろえてください。",
            view.show(path)
        ),
        Risk::Outweighed => say!(
            "Another rule may say otherwise. `rulelint prompt --agent {first}` prints the rules as they are sent.",
            "別のルールと食い違っているかもしれません。実際に送信されるルールは `rulelint prompt --agent {first}` で確認できます。"
        ),
        Risk::Unprobed => say!(
            "`rulelint probe --agent {ids}` runs the installed CLI, and shows what it really sends.",
            "インストール済みの CLI が実際に送信する内容は、`rulelint probe --agent {ids}` で確認できます。"
        ),
        Risk::NotEnforced => say!(
            "A rule is a request, which a model can fail to follow. For what must be enforced, use a hook or a permission setting.",
            "ルールはモデルへの依頼にすぎず、守られないこともあります。必ず守らせたいことには、フックか権限の設定を使ってください。"
        ),
    }
}
