//! What the command line says on stderr.

use std::fmt::Display;
use std::path::Path;

use super::grammar::{code, comma, counted, listed};
use super::language::{Text, pick, say};
use super::{reasons, remedies};
use crate::agents::Agent;
use crate::lints::Lint;
use crate::plan::{Item, StepError};
use crate::scan::View;

const MOST_FILES: usize = 5;

pub(crate) const OPTIONS_BEFORE_COMMAND: Text = Text(
    "options such as `--format` go after the command's name",
    "`--format` などのオプションは、コマンド名の後に指定してください",
);
pub(crate) const UNSAFE_ALONE: Text = Text(
    "`--unsafe-fixes` does nothing alone; add `--fix`, or `--diff` to preview",
    "`--unsafe-fixes` は単独では何もしません。`--fix` を付けるか、変更を確認するだけなら `--diff` を付けてください",
);
pub(crate) const DIFF_WITH_FORMAT: Text = Text(
    "`--diff` prints a diff and no report; leave `--format` out",
    "`--diff` は差分だけを出力します。`--format` は指定しないでください",
);
pub(crate) const BASELINE_WITH_PATHS: Text = Text(
    "a baseline is of the whole project; leave the paths out",
    "ベースラインはプロジェクト全体が対象です。パスは指定しないでください",
);
pub(crate) const NOTHING_TO_FIX: Text = Text("there is nothing to fix", "修正するものはありません");
pub(crate) const IS_A_LINK: Text = Text(
    "it is a link; delete it first",
    "リンクになっています。先に削除してください",
);

pub(crate) fn cannot_print(cause: &dyn Display) -> String {
    say!(
        "cannot write the output: {cause}",
        "出力を書き込めません: {cause}"
    )
}

pub(crate) fn cannot_start(folder: &Path, cause: &dyn Display) -> String {
    say!(
        "cannot start in {}: {cause}; name a folder that exists",
        "{} を起動フォルダーにできません: {cause}。存在するフォルダーを指定してください",
        folder.display()
    )
}

pub(crate) fn cannot_write(view: &View, path: &Path, cause: &dyn Display) -> String {
    say!(
        "cannot write {}: {cause}",
        "{} に書き込めません: {cause}",
        view.show(path)
    )
}

pub(crate) fn wrote_baseline(view: &View, path: &Path, count: usize) -> String {
    say!(
        "wrote {} to {}; commit it",
        "{} を {} に書き込みました。このファイルをコミットしてください",
        counted(count, pick("finding", "件の指摘")),
        view.show(path)
    )
}

pub(crate) fn no_such_path(path: &Path, command: Option<&str>) -> String {
    let advice = match command {
        Some(command) => say!(
            "did you mean `rulelint {command}`?",
            "`rulelint {command}` の誤りではありませんか？"
        ),
        None => {
            say!(
                "name a project folder or a rule file, or nothing to check the current folder",
                "プロジェクトのフォルダーかルールファイルを指定してください。省略すると現在のフォルダーを検査します"
            )
        }
    };
    say!(
        "{} does not exist; {advice}",
        "{} は存在しません。{advice}",
        path.display()
    )
}

pub(crate) fn other_project(path: &Path) -> String {
    say!(
        "{} belongs to another project; check one project at a time",
        "{} は別のプロジェクトにあります。プロジェクトは 1 つずつ検査してください",
        path.display()
    )
}

pub(crate) fn no_rule_at(view: &View, path: &Path) -> String {
    say!(
        "no agent in use has a rule at {0}, so nothing was examined there; try `rulelint why {0}`",
        "{0} には使用中のエージェントのルールがないため、何も検査していません。`rulelint why {0}` で理由を確認できます",
        view.show(path)
    )
}

pub(crate) fn no_such_lint(name: &str) -> String {
    say!(
        "there is no lint `{name}`; {}",
        "`{name}` というリントはありません。{}",
        remedies::lint_advice(Lint::nearest(name))
    )
}

pub(crate) fn missing_read(view: &View, path: &Path) -> String {
    say!(
        "{} does not exist; the agents are simulated as trying to read it",
        "{} は存在しません。エージェントがこれを読もうとした場合の結果を示します",
        view.show(path)
    )
}

pub(crate) fn global_left_out(path: &str) -> String {
    say!(
        "{path} is a global file, which `--no-global` leaves out; ask without that option",
        "{path} はグローバルなファイルで、`--no-global` で除外されています。このオプションを外してください"
    )
}

pub(crate) fn name_one_agent(agents: &[&Agent]) -> String {
    let names: Vec<&str> = agents.iter().map(|agent| agent.id).collect();
    say!(
        "`prompt` shows one agent; name it with `--agent`: {}",
        "`prompt` で表示できるエージェントは 1 つです。`--agent` で指定してください: {}",
        names.join(comma())
    )
}

pub(crate) fn failed_step(agent: &Agent, error: &StepError) -> String {
    let title = agent.title;
    match error {
        StepError::NoAttachments => say!(
            "rulelint does not simulate attachments in {title}; `--attach` is for `--agent vscode`",
            "rulelint は {title} の添付ファイルに対応していません。`--attach` は `--agent vscode` 用です"
        ),
        StepError::NoCompaction => say!(
            "rulelint does not simulate compaction in {title}",
            "rulelint は {title} の会話の圧縮に対応していません"
        ),
        StepError::NoSuchSubagent { known, .. } if known.is_empty() => {
            say!(
                "rulelint does not simulate the subagents of {title}",
                "rulelint は {title} のサブエージェントに対応していません"
            )
        }
        StepError::NoSuchSubagent { asked, known } => say!(
            "{title} has no subagent `{asked}` here; it has {}",
            "{title} に `{asked}` というサブエージェントはありません。使えるのは {} です",
            listed(known.iter().map(code), known.len())
        ),
    }
}

pub(crate) fn order_unknown(agent: &Agent) -> String {
    say!(
        "{} is simulated from documents; its order and headings are not known",
        "{} はドキュメントに基づく予測のため、順序と見出しは不明です",
        agent.title
    )
}

pub(crate) fn sends_nothing(agent: &Agent) -> String {
    say!(
        "{} sends no rules here",
        "ここでは {} はルールを送信しません",
        agent.title
    )
}

pub(crate) fn left_out(view: &View, items: &[&Item]) -> String {
    let files = items.iter().filter_map(|item| {
        Some(say!(
            "{} ({})",
            "{}（{}）",
            view.show(&item.path),
            reasons::cause(view, item.reason()?)
        ))
    });
    say!(
        "this leaves out {}",
        "含まれていないファイル: {}",
        listed(files, MOST_FILES)
    )
}
