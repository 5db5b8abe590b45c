//! Text that one agent gets twice, that two get differently, or that one lacks.

use std::path::{Path, PathBuf};

use super::grammar::{Subject, because, code, counted, grouped, listed, tokens};
use super::language::{pick, say};
use crate::lints::Cited;
use crate::scan::{Quote, View, paths};

const MOST_LISTED: usize = 3;

/// A sentence often holds backticks, so it is not set in them.
pub(super) fn sentence(quote: &Quote) -> String {
    match quote {
        Quote::Text(text) => say!("\"{text}\"", "「{text}」"),
        Quote::Clipped(text) => say!("\"{text}…\"", "「{text}…」"),
        Quote::Withheld => say!("\"…\"", "「…」"),
    }
}

pub(super) fn files(view: &View, files: &[PathBuf]) -> String {
    listed(files.iter().map(|path| view.show(path)), MOST_LISTED)
}

pub(super) fn repeats(view: &View, who: &Subject, of: &Path, more: usize, shared: usize) -> String {
    let (s, shared, of) = (who.ending(), tokens(shared), view.show(of));
    let effect = say!(
        "{who} get{s} {shared} of this file twice",
        "{who} はこのファイルのうち {shared} を 2 回受け取ります"
    );
    let others = counted(more, pick("more file", "ファイル"));
    let cause = match more {
        0 => say!("{of} says the same", "{of} に同じ内容があります"),
        _ => say!(
            "{of} and {others} say the same",
            "{of} ほか {others} に同じ内容があります"
        ),
    };
    because(effect, cause)
}

pub(super) fn drifted(view: &View, who: &Subject, from: &Path, places: usize) -> String {
    let (s, from) = (who.ending(), view.show(from));
    let places = counted(places, pick("place", "か所"));
    say!(
        "{who} get{s} a copy of {from} that differs from it in {places}",
        "{who} が受け取るのは {from} のコピーで、内容が {places} で食い違っています"
    )
}

pub(super) fn differs(
    view: &View,
    here: Option<&Cited>,
    there: Option<&Cited>,
    other: &Path,
) -> String {
    let other = view.show(other);
    match (here, there) {
        (Some(here), Some(there)) => {
            say!(
                "line {} says {}, and {other}:{} says {}",
                "{} 行目は {} ですが、{other}:{} は {} です",
                here.line,
                sentence(&here.text),
                there.line,
                sentence(&there.text)
            )
        }
        (Some(here), None) => say!(
            "only this file says {}, in line {}",
            "{} はこのファイルの {} 行目にしかありません",
            sentence(&here.text),
            here.line
        ),
        (None, Some(there)) => say!(
            "only {other} says {}, in line {}",
            "{} は {other} の {} 行目にしかありません",
            sentence(&there.text),
            there.line
        ),
        (None, None) => String::new(),
    }
}

pub(super) fn others_are_scoped(rules: usize) -> String {
    say!(
        "some load only on demand ({} of them); `rulelint compare` shows how to bring those over",
        "そのうち {} 件は必要なときだけ読み込まれます。移し方は `rulelint compare` で確認できます",
        grouped(rules)
    )
}

pub(super) fn keep_in(view: &View, kept: &[PathBuf], generator: Option<&str>) -> String {
    let kept = files(view, kept);
    match generator {
        Some(generator) => say!(
            "set {generator} to write this text only to {kept}; no agent in use loses it by that",
            "この内容を {kept} にだけ出力するよう {generator} を設定してください。使用中のどのエージェントにも引き続き届きます"
        ),
        None => say!(
            "keep this text only in {kept}; no agent in use loses it by that",
            "この内容は {kept} にだけ残してください。使用中のどのエージェントにも引き続き届きます"
        ),
    }
}

pub(super) fn share_one_file(generator: Option<&str>) -> String {
    match generator {
        Some(generator) => say!(
            "each file serves an agent of its own; see whether {generator} can write one file for both",
            "それぞれ別のエージェントに必要なファイルです。{generator} で両方に使える 1 つのファイルを出力できないか確認してください"
        ),
        None => say!(
            "each file serves an agent of its own: move the shared text to a file that all of them read",
            "それぞれ別のエージェントに必要なファイルです。共通の内容は、どのエージェントも読むファイルに移してください"
        ),
    }
}

pub(super) fn make_agree(generator: Option<&str>) -> String {
    match generator {
        Some(generator) => {
            say!(
                "put the right wording in the source that {generator} reads, and run it again",
                "{generator} の生成元を正しい内容に直し、生成し直してください"
            )
        }
        None => say!(
            "make them agree, or keep one file and link to it or import it",
            "内容をそろえるか、ファイルを 1 つにしてリンクまたはインポートしてください"
        ),
    }
}

pub(super) fn import(view: &View, importer: &Path, imports: &[String], is_new: bool) -> String {
    let lines = listed(imports.iter().map(code), MOST_LISTED);
    let noun = if imports.len() == 1 { "line" } else { "lines" };
    if is_new {
        say!(
            "create {} with the {noun} {lines}",
            "{} を作成し、{lines} と書いてください",
            view.show(importer)
        )
    } else {
        say!(
            "add the {noun} {lines} to {}",
            "{} に {lines} という行を追加してください",
            view.show(importer)
        )
    }
}

pub(super) fn link(view: &View, link: &Path, target: &Path) -> String {
    say!(
        "make {} a symbolic link to {}",
        "{} を {} へのシンボリックリンクにしてください",
        view.show(link),
        paths::relative(target, paths::parent(link))
    )
}
