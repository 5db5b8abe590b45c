//! Mistakes in the config and the baseline, and in the name of an agent.

use super::grammar::{code, either, grouped, listed};
use super::language::{pick, say};
use super::{remedies, scan, syntax};
use crate::agents;
use crate::config::{Mistake, MistakeKind, Stored};
use crate::plan::{Choice, ChoiceError};
use crate::syntax::{text, yaml};

/// In one language, so that a baseline is the same file whoever writes it.
pub(crate) const BASELINE_HEADING: &str = "# Findings that rulelint does not report. `rulelint check --write-baseline` rewrites this file.\n";

pub(crate) fn message(mistake: &Mistake) -> String {
    match &mistake.kind {
        MistakeKind::Unreadable(fault) => say!(
            "cannot read this file: {}",
            "このファイルを読み取れません: {}",
            scan::fault(fault)
        ),
        MistakeKind::Utf16 => say!(
            "this file is UTF-16",
            "このファイルの文字コードは UTF-16 です"
        ),
        MistakeKind::NotUtf8 => say!(
            "this file is not UTF-8",
            "このファイルの文字コードは UTF-8 ではありません"
        ),
        MistakeKind::Private => say!(
            "this file links out of the project, and is not valid",
            "このファイルはプロジェクトの外へのリンクで、内容も正しくありません"
        ),
        MistakeKind::NearName { .. } => {
            say!("this file is not read", "このファイルは読み込まれません")
        }
        MistakeKind::Yaml { problem, .. } => syntax::yaml_problem(problem),
        MistakeKind::UnknownKey { written, .. } => say!(
            "unknown key `{written}`",
            "`{written}` というキーはありません"
        ),
        MistakeKind::UnknownValue { written, .. } => say!(
            "unknown value `{written}`",
            "`{written}` という値は使えません"
        ),
        MistakeKind::UnknownLint { written, .. } => say!(
            "unknown lint `{written}`",
            "`{written}` というリントはありません"
        ),
        MistakeKind::Agent(error) => choice_error(error),
        MistakeKind::TooManyPatterns { most } => {
            say!(
                "the braces in this list expand past the limit of {} patterns",
                "このリストの波かっこを展開すると、上限の {} パターンを超えます",
                grouped(*most)
            )
        }
        MistakeKind::NewerFormat { found, newest } => {
            say!(
                "this file has version {found}, and this rulelint reads up to version {newest}",
                "このファイルの形式はバージョン {found} ですが、この rulelint が読めるのはバージョン {newest} までです"
            )
        }
        MistakeKind::Other(message) => wrong_type(message),
    }
}

/// `message` is serde's, which names Rust's types.
fn wrong_type(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return say!("{message}", "内容が正しくありません（{message}）");
    };
    let expected = match expected {
        "usize or map" => pick(
            "a whole number, or one for each agent",
            "整数、またはエージェントごとの整数",
        ),
        "struct Config" => pick("a mapping of settings", "設定のマッピング"),
        "usize" => pick("a whole number", "整数"),
        "a sequence" => pick("a list", "リスト"),
        "a map" => pick("a mapping", "マッピング"),
        "a string" => pick("a string", "文字列"),
        "a boolean" => pick("a boolean", "真偽値"),
        other => other,
    };
    say!(
        "{found}, expected {expected}",
        "値が正しくありません。ここには {expected} が必要です"
    )
}

pub(crate) fn help(mistake: &Mistake) -> Option<String> {
    Some(match &mistake.kind {
        MistakeKind::Unreadable(_) => say!(
            "check the path and its permissions",
            "パスとアクセス権を確認してください"
        ),
        MistakeKind::Utf16 | MistakeKind::NotUtf8 => {
            say!("save it as UTF-8", "UTF-8 で保存してください")
        }
        MistakeKind::NearName { right } => {
            say!("rename it to {right}", "名前を {right} に変更してください")
        }
        MistakeKind::NewerFormat { .. } => say!("upgrade rulelint", "rulelint を更新してください"),
        _ if mistake.stored == Stored::Baseline => {
            say!(
                "correct it, or write it anew with `rulelint check --write-baseline`",
                "誤りを直すか、`rulelint check --write-baseline` で作り直してください"
            )
        }
        MistakeKind::Yaml {
            problem: yaml::Problem::Tabs,
            ..
        } => say!("indent with spaces", "半角スペースでインデントしてください"),
        MistakeKind::Yaml {
            needs_quotes: true, ..
        } => say!("put the value in quotes", "値を引用符で囲んでください"),
        MistakeKind::UnknownKey { written, known }
        | MistakeKind::UnknownValue { written, known } => {
            match text::closest(written, known.iter().map(String::as_str)) {
                Some(near) => say!(
                    "did you mean `{near}`?",
                    "`{near}` の誤りではありませんか？"
                ),
                None => say!(
                    "write {}",
                    "{} と書いてください",
                    either(known.iter().map(code))
                ),
            }
        }
        MistakeKind::UnknownLint { nearest, .. } => remedies::lint_advice(*nearest),
        _ => return None,
    })
}

pub(crate) fn choice_error(error: &ChoiceError) -> String {
    match error {
        ChoiceError::UnknownAgent { name, guess } => {
            let guess = guess
                .map(|guess| {
                    say!(
                        "did you mean `{guess}`? ",
                        "`{guess}` の誤りではありませんか？"
                    )
                })
                .unwrap_or_default();
            let known = listed(agents::ALL.iter().map(|agent| agent.id), agents::ALL.len());
            say!(
                "unknown agent `{name}`; {guess}the agents are {known}",
                "`{name}` というエージェントはありません。{guess}指定できるのは {known} です"
            )
        }
        ChoiceError::NoVersion { written } => {
            say!(
                "`{written}` is not a version; write numbers and dots, or leave `@{written}` out",
                "`{written}` はバージョンとして正しくありません。数字とドットで書くか、`@{written}` を省いてください"
            )
        }
        ChoiceError::OtherLoader { agent, version } => say!(
            "{} {version} has another loader, which rulelint does not simulate; use `{}` for the current one",
            "{} {version} は読み込みの仕組みが異なり、rulelint は対応していません。現行版を調べるには `{}` を指定してください",
            agent.title,
            agent.id
        ),
        ChoiceError::TwoVersions { agent } => say!(
            "{} is named in two versions; check one at a time",
            "{} のバージョンが 2 つ指定されています。1 つずつ検査してください",
            agent.title
        ),
    }
}

pub(crate) fn stand_in(choice: Choice) -> String {
    let title = choice.agent.title;
    match choice.asked.zip(choice.version) {
        Some((asked, recorded)) => {
            say!(
                "{title} {asked} was not recorded; using the simulation of {recorded}",
                "{title} {asked} の記録はないため、{recorded} の動作で判定します"
            )
        }
        None => say!(
            "{title} is simulated from its documents, whatever the version",
            "{title} はバージョンにかかわらず、ドキュメントに基づいて判定します"
        ),
    }
}
