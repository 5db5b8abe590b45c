//! Japanese for what clap says by itself, in help, the man page and usage errors.

use std::error::Error as _;
use std::num::ParseIntError;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::words::grammar::{code, comma, either};
use crate::words::language::{Language, japanese};

/// clap has no way to set most of these. The longer of two that begin alike comes first.
const PHRASES: [(&str, &str); 19] = [
    ("Usage:", "使い方:"),
    ("Commands:", "コマンド:"),
    ("Arguments:", "引数:"),
    ("Options:", "オプション:"),
    ("Possible values:", "指定できる値:"),
    ("possible values: ", "指定できる値: "),
    ("[default: ", "[既定: "),
    (
        "Print help (see more with '--help')",
        "ヘルプを表示します（詳しくは `--help`）",
    ),
    (
        "Print help (see a summary with '-h')",
        "ヘルプを表示します（要約は `-h`）",
    ),
    (
        r"Print help (see a summary with \*(Aq\-h\*(Aq)",
        r"ヘルプを表示します（要約は \-h）",
    ),
    (
        "Print help for the subcommand(s)",
        "ヘルプを表示するコマンド",
    ),
    ("Print help", "ヘルプを表示します"),
    ("Print version", "バージョンを表示します"),
    (
        "Print this message or the help of the given subcommand(s)",
        "このヘルプ、または指定したコマンドのヘルプを表示します",
    ),
    (".SH NAME", ".SH 名前"),
    (".SH SYNOPSIS", ".SH 書式"),
    (".SH DESCRIPTION", ".SH 説明"),
    (".SH OPTIONS", ".SH オプション"),
    (".SH EXTRA", ".SH 補足"),
];

/// A page of help, or the man page, with clap's own phrases in the chosen language.
pub(crate) fn translated(page: &str) -> String {
    let mut page = page.to_owned();
    if Language::current() == Language::Japanese {
        for (english, japanese) in PHRASES {
            page = page.replace(english, japanese);
        }
    }
    page
}

/// What is wrong, and the next step.
pub(crate) fn japanese_error(error: &Error) -> String {
    let suggested = [
        ContextKind::SuggestedArg,
        ContextKind::SuggestedSubcommand,
        ContextKind::SuggestedValue,
    ];
    let near: Vec<String> = suggested
        .iter()
        .flat_map(|&kind| quoted(error, kind))
        .collect();
    let values = quoted(error, ContextKind::ValidValue);
    let advice = if !near.is_empty() {
        format!("{} の誤りではありませんか？", either(near))
    } else if !values.is_empty() {
        format!("{} を指定してください", either(values))
    } else if error
        .source()
        .is_some_and(|cause| cause.is::<ParseIntError>())
    {
        "0 以上の整数を指定してください".to_owned()
    } else {
        "使い方は `--help` で確認できます".to_owned()
    };
    japanese(format_args!("{}。{advice}", problem(error)))
}

fn problem(error: &Error) -> String {
    let [argument, value, prior, command] = [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::PriorArg,
        ContextKind::InvalidSubcommand,
    ]
    .map(|kind| quoted(error, kind).join(comma()));
    match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => format!("{argument} には値が必要です"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("{argument} に {value} は指定できません")
        }
        ErrorKind::UnknownArgument => format!("{argument} という引数はここでは使えません"),
        ErrorKind::InvalidSubcommand => format!("{command} というコマンドはありません"),
        ErrorKind::ArgumentConflict if prior == argument => {
            format!("{argument} は 1 回しか指定できません")
        }
        ErrorKind::ArgumentConflict if !prior.is_empty() => {
            format!("{argument} と {prior} は同時に指定できません")
        }
        ErrorKind::MissingRequiredArgument => format!("{argument} を指定する必要があります"),
        ErrorKind::InvalidUtf8 => "引数に UTF-8 でない文字があります".to_owned(),
        _ => "引数が正しくありません".to_owned(),
    }
}

fn quoted(error: &Error, kind: ContextKind) -> Vec<String> {
    match error.get(kind) {
        Some(ContextValue::String(one)) if !one.is_empty() => vec![code(one)],
        Some(ContextValue::Strings(several)) => several.iter().map(code).collect(),
        _ => Vec::new(),
    }
}
