//! When a file is sent, and the facts that go with that.

use std::path::Path;

use super::grammar::{comma, either, listed, tokens};
use super::language::{Language, pick, say};
use super::{reasons, scan};
use crate::agents::conversation::{Aside, Kind, Scope, When};
use crate::agents::description::{Act, Caveat};
use crate::plan::{Fate, Item};
use crate::scan::{File, View};

const MOST_PATTERNS: usize = 3;

pub(crate) fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Rule => pick("rule", "ルール"),
        Kind::Skill => pick("skill", "スキル"),
        Kind::Command => pick("command", "コマンド"),
        Kind::Subagent => pick("subagent", "サブエージェント"),
        Kind::OutputStyle => pick("output style", "出力スタイル"),
    }
}

pub(crate) fn fate(view: &View, item: &Item) -> String {
    match (&item.fate, item.when(), &item.file) {
        (Fate::Never(reason), ..) => say!(
            "never: {}",
            "送信されません。{}",
            reasons::cause(view, reason)
        ),
        (_, Some(time), Some(file)) if item.is_listed() && !item.is_rule() => {
            say!("listed {}", "{} に一覧に掲載", when(view, time, file))
        }
        (_, Some(time), Some(file)) => when(view, time, file),
        _ => String::new(),
    }
}

/// Completes "it is sent …", and in Japanese 「…に送信されます」. The patterns are those of `file`.
pub(crate) fn when(view: &View, when: &When, file: &File) -> String {
    match when {
        When::Launch => say!("at launch", "起動時"),
        When::Below(folder) => say!(
            "on a read under {}",
            "{} 以下のファイルを読んだとき",
            folder_name(view, folder)
        ),
        When::Matching(scope) if scope.patterns.needs_attachment => {
            say!(
                "for an attached file that matches {}",
                "{} に一致するファイルを添付したとき",
                patterns(view, scope, file)
            )
        }
        When::Matching(scope) if scope.base == view.place().start => {
            say!(
                "on a read of {}",
                "{} に一致するファイルを読んだとき",
                patterns(view, scope, file)
            )
        }
        When::Matching(scope) => say!(
            "on a read of {} from {}",
            "{1} を基準に {0} に一致するファイルを読んだとき",
            patterns(view, scope, file),
            folder_name(view, &scope.base)
        ),
        When::Described => say!(
            "when the model asks for it, by its description",
            "モデルが説明を見て要求したとき"
        ),
        When::Manual => say!("when the user names it", "ユーザーが名前で指定したとき"),
    }
}

pub(crate) fn folder_name(view: &View, folder: &Path) -> String {
    format!("{}/", view.show(folder).trim_end_matches('/'))
}

fn patterns(view: &View, scope: &Scope, file: &File) -> String {
    let quotes = scope
        .patterns
        .list
        .iter()
        .map(|pattern| scan::quoted(&view.quote(file, &pattern.text)));
    match Language::current() {
        // 「と」 would say that a file must match both.
        Language::Japanese if quotes.len() == 2 => either(quotes),
        _ => listed(quotes, MOST_PATTERNS),
    }
}

pub(crate) fn acts(acts: &[Act]) -> String {
    let acts = acts.iter().map(|act| match act {
        Act::Read => pick("reads it with its read tool", "読み取りツールでの読み取り"),
        Act::Edit => pick("edits it", "編集"),
        Act::Write => pick("writes it", "書き込み"),
        Act::ReadInShell => pick(
            "shows it in the shell (`cat`, `head`, `tail`, `sed -n`, `grep`)",
            "シェルでの表示（`cat`、`head`、`tail`、`sed -n`、`grep`）",
        ),
        Act::ListFolder => pick("lists its folder", "フォルダーの一覧表示"),
        Act::HoldInContext => pick("has it in context", "コンテキストへの追加"),
    });
    match Language::current() {
        Language::English => either(acts),
        Language::Japanese => acts.collect::<Vec<_>>().join(comma()),
    }
}

pub(crate) fn aside(aside: Aside) -> String {
    match aside {
        Aside::ReadToolOnly => say!(
            "only the Read tool brings in a nested AGENTS.md",
            "サブフォルダーの AGENTS.md は、Read ツールを使ったときにしか読み込まれません"
        ),
        Aside::ImportNeedsStartAbove => say!(
            "the import fails for whoever starts the agent in a subfolder",
            "サブフォルダーでエージェントを起動すると、このインポートは失敗します"
        ),
        Aside::HiddenBy(key) => say!(
            "`{key}` keeps it out of the list that the model gets",
            "`{key}` の指定により、モデルが受け取る一覧には載りません"
        ),
        Aside::NotChosenIn(key) => say!(
            "it is sent only if the setting `{key}` names it",
            "設定 `{key}` で指定した場合にだけ送信されます"
        ),
        Aside::NameOnly => say!(
            "this agent does not show descriptions, so the model chooses a skill by its name",
            "このエージェントは説明を渡さないため、モデルは名前だけでスキルを選びます"
        ),
        Aside::NameOnlyBy(key) => say!(
            "`{key}` leaves its description out",
            "`{key}` の指定により、説明は省かれます"
        ),
        Aside::IgnoresKey(key) => say!(
            "this agent ignores `{key}`, so the model is told of it all the same",
            "このエージェントは `{key}` を無視するため、モデルにはそのまま知らされます"
        ),
        Aside::WinnerVaries => say!(
            "which of the files with this name is listed can differ from one run or disk to the next",
            "同名のファイルのどれが一覧に載るかは、実行のたびに、またはディスクによって変わることがあります"
        ),
        Aside::OrderVaries => say!(
            "the order of the skills can differ from one run to the next",
            "スキルの順序は実行のたびに変わることがあります"
        ),
        Aside::ReadsUtf16 => say!(
            "it is UTF-16, which this agent can read and most others cannot",
            "文字コードが UTF-16 です。このエージェントは読めますが、ほかの多くは読めません"
        ),
        Aside::ListingTokens(cost) => say!(
            "the lists of skills, commands and subagents take {}",
            "スキル、コマンド、サブエージェントの一覧が {} を消費します",
            tokens(cost)
        ),
    }
}

pub(crate) fn caveat(caveat: Caveat) -> &'static str {
    match caveat {
        Caveat::DiskOrder => pick(
            "rules in one folder come in the order in which the disk lists them, so their positions may differ",
            "同じフォルダーのルールはディスクが列挙する順に並ぶため、順序は異なることがあります",
        ),
        Caveat::PanelSwitchesUnseen => pick(
            "the loader does not see the switches in the Rules panel: a rule that is off there is still sent; `enabled: false` in its frontmatter does switch it off",
            "Rules パネルのスイッチは読み込みに反映されず、オフにしたルールも送信されます。無効にするには、フロントマターに `enabled: false` と書いてください",
        ),
        Caveat::PathsNotShown => pick(
            "the prompt shows no file paths, so the model cannot tell which folder a rule came from",
            "プロンプトにはファイルのパスが含まれないため、どのフォルダーのルールなのかモデルには分かりません",
        ),
        Caveat::TrustAssumed => pick(
            "a project's files load only in a trusted folder; with no list of trusted folders, rulelint takes this one as trusted",
            "プロジェクトのファイルは、信頼済みのフォルダーでだけ読み込まれます。信頼済みフォルダーの一覧がないため、rulelint はこのフォルダーを信頼済みとみなしています",
        ),
        Caveat::OtherHost => pick(
            "this is Copilot CLI; Copilot in VS Code has another loader: see `--agent vscode`",
            "これは Copilot CLI の結果です。VS Code の Copilot は読み込み方が異なるため、`--agent vscode` で確認してください",
        ),
        Caveat::OpenFileIsNoAttachment => pick(
            "the file that is open in the editor counts as attached only if text in it is selected, or in Ask mode",
            "エディターで開いているファイルが添付とみなされるのは、テキストを選択している場合か、Ask モードの場合だけです",
        ),
        Caveat::RulesNotOnDisk => pick(
            "User Rules and Team Rules are not on disk, so rulelint cannot see them; team rules outrank a project's",
            "User Rules と Team Rules はディスク上にないため、rulelint からは見えません。Team Rules はプロジェクトのルールより優先されます",
        ),
    }
}
