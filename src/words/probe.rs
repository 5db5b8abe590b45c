//! What `probe` says.

use std::path::Path;

use super::grammar::{comma, counted, grouped};
use super::language::{pick, say};
use crate::probe::{
    Agreement, Delivery, Ending, Error, Missing, Recording, Silence, TEMPORARY_VARIABLE, Task,
    Totals,
};

pub(crate) fn help() -> &'static str {
    pick(
        "The agent runs in a scratch copy with a dummy key, so this needs no account and costs nothing.

Exit code: 0 if the agent and the simulation agree, 1 if they differ, 2 if the agent is missing or sent nothing.",
        "エージェントは一時的なコピーの中でダミーのキーを使って動くため、アカウントは不要で料金もかかりません。\n\n終了コード: 予測と一致すれば 0、異なれば 1、エージェントが見つからないか何も送信しなければ 2。",
    )
}

pub(crate) fn no_agent() -> &'static str {
    pick(
        "no agent has rule files here; name one with `--agent`",
        "ここにはどのエージェントのルールファイルもありません。`--agent` でエージェントを指定してください",
    )
}

pub(crate) fn several_agents() -> &'static str {
    pick(
        "one program is one agent; say which with a single `--agent`",
        "実行ファイルを指定するときは、`--agent` でエージェントを 1 つだけ指定してください",
    )
}

pub(crate) fn no_interrupts(cause: &ctrlc::Error) -> String {
    say!(
        "cannot prepare for Ctrl-C: {cause}",
        "Ctrl-C の処理を準備できません: {cause}"
    )
}

pub(crate) fn progress(title: &str, task: Task) -> String {
    match task {
        Task::AskingVersion => say!(
            "{title}: asking for its version…",
            "{title}: バージョンを確認しています…"
        ),
        Task::Recording => say!("{title}: recording…", "{title}: 記録しています…"),
        Task::RecordingOwnWords => say!(
            "{title}: recording its own words, for comparison…",
            "{title}: 比較のため、ルールがないときの送信内容を記録しています…"
        ),
        Task::Replaying(case) => format!("{title}: {}…", case.display()),
    }
}

/// One sentence with the next step.
pub(crate) fn error(error: &Error) -> String {
    match error {
        Error::Unsupported { title, id } => say!(
            "{title} cannot be probed, as it has no command that can be pointed at a recorder; \
             `rulelint list --agent {id}` shows what rulelint expects of it",
            "{title} には記録用サーバーに接続できるコマンドがないため、実測できません。rulelint の予測は `rulelint list --agent {id}` で確認できます"
        ),
        Error::NotInstalled {
            title,
            program,
            package,
        } => say!(
            "{title} is not installed: no `{program}` is on PATH outside the project; \
             run `npm install --global {package}`, or name the program with `--bin`",
            "{title} がインストールされていません。プロジェクト外の PATH に `{program}` がありません。`npm install --global {package}` を実行するか、`--bin` で実行ファイルを指定してください"
        ),
        Error::NotAFile { title, path } => say!(
            "{} is not a file; give `--bin` the path of {title}'s program",
            "{} はファイルではありません。`--bin` には {title} の実行ファイルのパスを指定してください",
            path.display()
        ),
        Error::Unmodelled(reason) => super::config::choice_error(reason),
        Error::InvalidSettings { title, path } => say!(
            "{path} is invalid, so {title} does not start; `rulelint check` shows the mistake",
            "{path} が正しくないため、{title} は起動しません。誤りは `rulelint check` で確認できます"
        ),
        Error::UnsafeRead { path } => {
            say!(
                "an agent could run or obey {path}, so it is not copied; read another file",
                "{path} はエージェントが実行したり設定として使ったりするおそれがあるため、コピーしません。別のファイルを指定してください"
            )
        }
        Error::LeavesCopy { path } => say!(
            "the agent would read {} from outside its scratch copy; \
             remove the import or the setting that leads there",
            "エージェントが一時コピーの外にある {} を読んでしまいます。そこを指すインポートか設定を削除してください",
            path.display()
        ),
        Error::SteeredFromAbove { path } => say!(
            "the agent would find {} above its scratch folder; \
             set {TEMPORARY_VARIABLE} to another folder",
            "エージェントが一時フォルダーの上位にある {} を見つけてしまいます。{TEMPORARY_VARIABLE} に別のフォルダーを設定してください",
            path.display()
        ),
        Error::Preparation(cause) => say!(
            "cannot prepare the run: {cause}; check that {TEMPORARY_VARIABLE} is a folder with room",
            "実行を準備できません: {cause}。{TEMPORARY_VARIABLE} が空き容量のあるフォルダーか確認してください"
        ),
        Error::CannotStart { program, cause } => say!(
            "cannot run {}: {cause}; name another program with `--bin`",
            "{} を実行できません: {cause}。`--bin` で別の実行ファイルを指定してください",
            program.display()
        ),
        Error::Silent(details) => silence(details),
        Error::TooLarge(cause) => say!(
            "the rules are too large to compare: {cause}",
            "ルールが大きすぎて比較できません: {cause}"
        ),
        Error::Interrupted => say!("interrupted", "中断しました"),
        Error::CasesNotFound(cause) => say!(
            "cannot find the cases: {cause}",
            "ケースが見つかりません: {cause}"
        ),
        Error::InvalidCase(cause) => say!(
            "this is not a valid case: {cause}",
            "ケースとして読み取れません: {cause}"
        ),
        Error::CaseNotWritten(cause) => say!(
            "cannot write the case: {cause}",
            "ケースを書き込めません: {cause}"
        ),
    }
}

fn silence(silence: &Silence) -> String {
    let title = silence.title;
    let what = match silence.missing {
        Missing::Version => say!(
            "{title} gave no version",
            "{title} はバージョンを返しませんでした"
        ),
        Missing::Launch => say!("{title} sent nothing", "{title} は何も送信しませんでした"),
        Missing::Read { number, of } => say!(
            "{title} sent nothing after read {number} of {of}",
            "{title} は {of} 件中 {number} 件目のファイルを読んだ後、何も送信しませんでした"
        ),
    };
    match silence.ending {
        Ending::Exited(status) => say!(
            "{what} and ended ({status}); check that {} runs with an empty home folder, \
             or name another with `--bin`",
            "{what}（{status} で終了）。{} が空のホームフォルダーで動くか確認するか、`--bin` で別の実行ファイルを指定してください",
            silence.program.display()
        ),
        Ending::Stopped(limit) => {
            let seconds = usize::try_from(limit.as_secs()).unwrap_or(usize::MAX);
            let limit = counted(seconds, pick("second", "秒"));
            say!(
                "{what} within {limit}; allow it more with `--timeout`",
                "{limit} 待ちましたが、{what}。`--timeout` で制限時間を延ばしてください"
            )
        }
    }
}

pub(crate) fn last_output() -> &'static str {
    pick("its last output:", "最後の出力:")
}

/// `release` is the agent's title with its installed version.
pub(crate) fn heading(release: &str, modelled: &str) -> String {
    say!(
        "{release}, against the simulation of {modelled}",
        "{release}（{modelled} に基づく予測と比較）"
    )
}

pub(crate) fn columns() -> [&'static str; 3] {
    pick(["file", "predicted", "sent"], ["ファイル", "予測", "実際"])
}

pub(crate) fn no_rules() -> &'static str {
    pick(
        "Nothing was predicted, and nothing was sent.",
        "予測されたものも、送信されたものもありません。",
    )
}

/// When a file arrives. `reads` are the files that the agent read, as reports give them.
pub(crate) fn deliveries(deliveries: &[Delivery], reads: &[String]) -> String {
    match deliveries {
        [] if reads.is_empty() => say!("not at launch", "起動時には送信なし"),
        [] => say!("not sent", "送信なし"),
        _ => {
            let each: Vec<String> = deliveries.iter().map(|one| delivery(one, reads)).collect();
            each.join(pick("; ", "／"))
        }
    }
}

fn delivery(delivery: &Delivery, reads: &[String]) -> String {
    let mut parts = vec![match delivery.read() {
        Some(index) => say!("on reading {}", "{} を読んだとき", reads[index]),
        None => say!("at launch", "起動時"),
    }];
    if delivery.times > 1 {
        parts.push(say!("{} times", "{} 回", delivery.times));
    }
    match delivery.cut_after {
        None => {}
        Some(0) => parts.push(say!("in part", "一部のみ")),
        Some(line) => parts.push(say!("up to line {}", "{} 行目まで", grouped(line))),
    }
    parts.join(comma())
}

/// `line` is the first that differs, where nothing else shows the difference.
pub(crate) fn agreement(agreement: Agreement, line: Option<usize>) -> String {
    match (agreement, line) {
        (Agreement::Agrees, _) => say!("agrees", "一致"),
        (Agreement::Differs, Some(line)) => say!("differs at line {line}", "{line} 行目で不一致"),
        (Agreement::Differs, None) => say!("differs", "不一致"),
        (Agreement::DiskDecides, _) => say!("the disk's order decides", "ディスクの列挙順による"),
        (Agreement::NotProbed, _) => say!("not probed", "対象外"),
    }
}

pub(crate) fn summary(compared: usize, differing: usize) -> String {
    let files = counted(compared, pick("file", "件のファイル"));
    match differing {
        0 => say!(
            "The agent and the simulation agree on {files}.",
            "{files} について、実際の動作と予測が一致しました。"
        ),
        _ => say!(
            "The agent and the simulation differ on {} of {files}. \
             Trust what was sent, and report the difference to rulelint.",
            "{files} のうち {} 件で、実際の動作と予測が異なります。実際に送信された内容が正しい結果です。この違いを rulelint に報告してください。",
            grouped(differing)
        ),
    }
}

pub(crate) fn why_not_probed() -> &'static str {
    pick(
        "A file is not probed if it is unsafe to copy, or would load otherwise in the scratch copy.",
        "安全にコピーできないファイルと、一時コピーでは読み込まれ方が変わるファイルは対象外です。",
    )
}

pub(crate) fn no_cases() -> &'static str {
    pick(
        "no case is there; name `.json` files, or folders that hold some",
        "ケースがありません。`.json` ファイルか、それを含むフォルダーを指定してください",
    )
}

pub(crate) fn failed_case(case: &Path, cause: &Error) -> String {
    format!("{}: {}", case.display(), error(cause))
}

pub(crate) fn stored(recording: Option<&Recording>) -> String {
    match recording {
        Some(recording) => say!("stored  {recording:?}", "保存済み  {recording:?}"),
        None => say!("stored  nothing", "保存済み  なし"),
    }
}

pub(crate) fn sent(recording: &Recording) -> String {
    say!("sent    {recording:?}", "送信内容  {recording:?}")
}

pub(crate) fn suspect_order() -> &'static str {
    pick(
        "this disk lists folders in an order of its own, which some agents follow; put TMPDIR on a tmpfs",
        "このディスクはフォルダーの中身を独自の順で列挙し、一部のエージェントはその順に従います。TMPDIR を tmpfs 上に置いてください",
    )
}

/// `release` is `NAME@VERSION`.
pub(crate) fn replay_summary(release: &str, totals: &Totals, were_recorded: bool) -> String {
    let cases = counted(totals.cases, pick("case", "ケース"));
    let Totals {
        differing, failed, ..
    } = totals;
    if were_recorded {
        say!(
            "{release}: {cases}, {differing} recorded, {failed} failed",
            "{release}: {cases}、記録 {differing} 件、失敗 {failed} 件"
        )
    } else {
        say!(
            "{release}: {cases}, {differing} different, {failed} failed",
            "{release}: {cases}、不一致 {differing} 件、失敗 {failed} 件"
        )
    }
}
