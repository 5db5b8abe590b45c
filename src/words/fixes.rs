//! What a fix changes, and why one is not kept.

use super::grammar::{counted, listed};
use super::language::{Language, Text, pick, say};
use super::scan::quoted;
use crate::fix::write::{Error, Unwritten};
use crate::lints::{Edit, Lint, Objection};
use crate::scan::{File, Obstacle, View};
use crate::syntax::{Span, text};

const MOST_EDITS: usize = 3;
const MOST_FILES: usize = 5;

pub(crate) const NOT_FIXED: Text = Text("not fixed", "未修正");
pub(crate) const MOVED: Text = Text("moved, with its text unchanged", "内容を変えずに移動");
pub(crate) const RECODED: Text = Text("saved as UTF-8", "UTF-8 で保存");
pub(crate) const DELETED: Text = Text("deleted", "削除");
pub(crate) const PRIVATE: Text = Text(
    "changed; the file is private, so its text is not shown",
    "変更（非公開のファイルのため、内容は表示しません）",
);

/// Whether the edits have been written.
#[derive(Clone, Copy, PartialEq)]
pub enum Tense {
    Done,
    Previewed,
}

pub(crate) fn verb(tense: Tense) -> &'static str {
    match tense {
        Tense::Done => pick("fixed", "修正済み"),
        Tense::Previewed => pick("would fix", "修正予定"),
    }
}

/// `verb` is ready to print.
pub(crate) fn fixed(verb: &str, lint: Lint, place: &str) -> String {
    let lint = lint.name();
    say!("{verb} {lint} in {place}:", "{verb} {place} の {lint}:")
}

pub(crate) fn relinked(target: &str) -> String {
    say!("now links to {target}", "リンク先を {target} に変更")
}

pub(crate) fn edits(view: &View, edits: &[Edit]) -> String {
    let mut changes: Vec<String> = edits.iter().map(|one| edit(view, one)).collect();
    changes.dedup();
    let more = changes.len().saturating_sub(MOST_EDITS);
    match Language::current() {
        Language::English => listed(changes, MOST_EDITS),
        // Each is a whole sentence.
        Language::Japanese if more == 0 => changes.join("。"),
        Language::Japanese => format!("{}（ほか {more} 件）", changes[..MOST_EDITS].join("。")),
    }
}

fn edit(view: &View, edit: &Edit) -> String {
    match edit {
        Edit::Replace { file, span, text } => replacement(view, file, span.clone(), text),
        Edit::Recode { .. } => RECODED.into(),
        Edit::Move { from, to } => say!(
            "moved {} to {}",
            "{} を {} に移動",
            view.show(from),
            view.show(to)
        ),
        Edit::Create { path, .. } => say!("created {}", "{} を作成", view.show(path)),
        Edit::Delete { path } => say!("deleted {}", "{} を削除", view.show(path)),
    }
}

fn replacement(view: &View, file: &File, span: Span, new: &str) -> String {
    let (old, line) = (&file.masked()[span.clone()], file.line(span.start).0);
    let [was, is] = [old, new].map(|part| quoted(&view.quote(file, text::trim(part))));
    let respaced = || {
        say!(
            "changed the spacing in line {line}",
            "{line} 行目の空白を変更"
        )
    };
    match (text::trim(old), text::trim(new)) {
        (_, added) if span.is_empty() && new.contains('\n') && !added.is_empty() => {
            let (added, path) = (one_line(view, file, added.lines()), view.show(&file.real));
            say!("added {added} to {path}", "{path} に {added} を追加")
        }
        (old, new)
            if !old.starts_with("---") && new.starts_with("---") && are_reordered(old, new) =>
        {
            say!(
                "moved the frontmatter to the top",
                "フロントマターを先頭に移動"
            )
        }
        (old, new) if old.contains('\n') || new.contains('\n') => {
            lines_changed(view, file, old, new).unwrap_or_else(respaced)
        }
        ("", "") if old == "\u{feff}" => say!("removed the BOM", "BOM を削除"),
        ("", "") => respaced(),
        (old, new) if old == new => {
            say!("changed the spacing around {is}", "{is} の前後の空白を変更")
        }
        ("", _) => say!("added {is}", "{is} を追加"),
        (_, "") => say!("removed {was}", "{was} を削除"),
        _ => say!("changed {was} to {is}", "{was} を {is} に変更"),
    }
}

/// Quotes the lines that go and those that come. `None` if only the spacing changes.
fn lines_changed(view: &View, file: &File, old: &str, new: &str) -> Option<String> {
    let (gone, come) = (lines_only_in(old, new), lines_only_in(new, old));
    let [was, is] = [&gone, &come].map(|lines| one_line(view, file, lines.iter().copied()));
    Some(match (gone.is_empty(), come.is_empty()) {
        (true, true) => return None,
        (true, false) => say!("added {is}", "{is} を追加"),
        (false, true) => say!("removed {was}", "{was} を削除"),
        (false, false) => say!("changed {was} to {is}", "{was} を {is} に変更"),
    })
}

/// All from the first line that differs to the last.
fn lines_only_in<'a>(one: &'a str, other: &str) -> Vec<&'a str> {
    let (mut one, mut other) = (filled_lines(one), filled_lines(other));
    while !one.is_empty() && one.last() == other.last() {
        one.pop();
        other.pop();
    }
    let shared = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    one.split_off(shared)
}

fn are_reordered(old: &str, new: &str) -> bool {
    let [mut old, mut new] = [old, new].map(filled_lines);
    old.sort_unstable();
    new.sort_unstable();
    old == new
}

fn filled_lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(text::trim);
    lines.filter(|line| !line.is_empty()).collect()
}

fn one_line<'a>(view: &View, file: &File, lines: impl Iterator<Item = &'a str>) -> String {
    let lines: Vec<&str> = lines.map(text::trim).collect();
    quoted(&view.quote(file, &lines.join(" ⏎ ")))
}

pub(crate) fn objection(view: &View, objection: &Objection) -> String {
    match objection {
        Objection::Unreadable => say!("the file cannot be read", "ファイルを読み取れません"),
        Objection::NotUtf8 => say!(
            "the file is not UTF-8",
            "ファイルの文字コードが UTF-8 ではありません"
        ),
        Objection::Private => say!(
            "the file is outside the project, or git ignores it",
            "ファイルがプロジェクトの外にあるか、git の無視対象です"
        ),
        Objection::ThroughLink => say!(
            "the file is reached through a link",
            "リンクを経由した先にあるファイルです"
        ),
        Objection::TrackedAsLink => {
            say!(
                "git has this file as a link; run `git rm --cached` on it first",
                "git はこのファイルをリンクとして管理しています。先に `git rm --cached` を実行してください"
            )
        }
        Objection::Obstacle(Obstacle::ReadOnly) => say!(
            "the file or its folder is read-only",
            "ファイルかそのフォルダーが読み取り専用です"
        ),
        Objection::Obstacle(Obstacle::HardLinked) => write_error(&Error::HardLinked),
        Objection::Overlap => say!(
            "another fix changes the same place",
            "別の修正が同じ箇所を変更します"
        ),
        Objection::NameTaken(path) => say!(
            "{} exists already",
            "{} はすでに存在します",
            view.show(path)
        ),
        Objection::WayBlocked(path) => say!(
            "the way to {} leads through a link or a file",
            "{} までのパスの途中に、リンクかファイルがあります",
            view.show(path)
        ),
        Objection::WouldBeIgnored(path) => say!(
            "git would ignore {}, so nobody else would get it",
            "{} は git の無視対象になるため、ほかの人に共有されません",
            view.show(path)
        ),
        Objection::NoCure => say!(
            "the edit alone does not cure it",
            "この編集だけでは解消しません"
        ),
        Objection::Adds { level, lint, path } => {
            say!(
                "the edit would bring {}[{}] in {}",
                "この編集をすると、{2} に {0}[{1}] が発生します",
                level.code(),
                lint.name(),
                view.show(path)
            )
        }
        Objection::Loses { agent, path } => {
            say!(
                "{} would lose text of {}",
                "{} に {} の内容の一部が届かなくなります",
                agent.title,
                view.show(path)
            )
        }
        Objection::ChangesTrigger { agent, path } => say!(
            "{} would get {} at other times than now",
            "{} が {} を受け取るタイミングが変わってしまいます",
            agent.title,
            view.show(path)
        ),
        Objection::SendsIgnored { agent, path } => say!(
            "{} would send {}, which git ignores",
            "{} が、git の無視対象である {} を送信することになります",
            agent.title,
            view.show(path)
        ),
        Objection::SendsSecret { agent, path } => say!(
            "{} would send {}, which holds a key",
            "{} が、キーを含む {} を送信することになります",
            agent.title,
            view.show(path)
        ),
        Objection::StillUnread => say!(
            "the file would not load in the new place either",
            "移動先でもファイルは読み込まれません"
        ),
        Objection::Untried => say!(
            "rulelint reached its limit of trials before it came to this fix; to try it, name this file after `--fix`",
            "この修正を試す前に、試行回数の上限に達しました。試すには、`--fix` の後にこのファイルを指定してください"
        ),
        Objection::NotSafe => say!(
            "it changes more than a safe fix may; add `--unsafe-fixes`",
            "安全な修正の範囲を超えます。`--unsafe-fixes` を付けてください"
        ),
    }
}

pub(crate) fn write_error(error: &Error) -> String {
    match error {
        Error::ChangedMeanwhile => say!(
            "it changed while rulelint ran",
            "rulelint の実行中に変更されました"
        ),
        Error::HardLinked => say!(
            "it has other hard links, which would keep the old text",
            "ほかにハードリンクがあり、そちらに古い内容が残ります"
        ),
        Error::Io(error) => error.to_string(),
    }
}

pub(crate) fn unwritten(view: &View, failures: &[Unwritten]) -> String {
    let files = failures
        .iter()
        .map(|file| format!("{} ({})", view.show(&file.path), write_error(&file.cause)));
    say!(
        "cannot fix {}: {}; nothing there is lost",
        "{} を修正できません: {}。内容は失われていません",
        counted(failures.len(), pick("file", "ファイル")),
        listed(files, MOST_FILES)
    )
}
