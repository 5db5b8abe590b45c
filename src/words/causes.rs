//! A finding's headline: what the agents do, and why.

use super::grammar::{Subject, because, code, listed};
use super::language::{pick, say};
use super::{budget, copies, fates, flaws, reasons, scan, stale, syntax};
use crate::agents::conversation::{Fence, Kind};
use crate::lints::{Cause, Garble, HiddenKind, ImportFault};
use crate::scan::View;

pub(super) fn headline(view: &View, who: &Subject, kind: Kind, cause: &Cause) -> String {
    let noun = fates::noun(kind);
    let s = who.ending();
    let never_sent = || {
        say!(
            "{who} never send{s} this {noun}",
            "{who} はこの{noun}を送信しません"
        )
    };
    let sent_twice = || {
        say!(
            "{who} get{s} this text twice",
            "{who} はこの内容を 2 回受け取ります"
        )
    };
    match cause {
        Cause::Unsent { reason, files } => reasons::unsent(view, who, noun, reason, *files),
        Cause::Flawed {
            effect,
            flaw,
            is_at_launch,
        } => because(
            flaws::effect(who, noun, *effect, flaw, *is_at_launch),
            flaws::cause(flaw),
        ),
        Cause::UnscopedImport => because(
            say!(
                "{who} send{s} this import without the rule's scope",
                "{who} はこのインポートを、ルールの適用範囲に関係なく送信します"
            ),
            pick(
                "an import does not share its rule's `paths`",
                "インポートされたファイルは、ルールの `paths` を引き継ぎません",
            ),
        ),
        Cause::InvalidSettings {
            flaw,
            stops_agent: true,
        } => because(
            say!(
                "{who} refuse{s} to start with this file",
                "このファイルが原因で {who} は起動しません"
            ),
            flaws::cause(flaw),
        ),
        Cause::InvalidSettings { flaw, .. } => because(
            say!(
                "{who} ignore{s} what this file says about rules",
                "{who} はこのファイルのルールに関する設定を無視します"
            ),
            flaws::cause(flaw),
        ),
        Cause::DeadEntry(flaw) => because(
            say!(
                "{who} find{s} no file for this entry",
                "{who} はこの項目に該当するファイルを見つけられません"
            ),
            flaws::cause(flaw),
        ),
        Cause::Garbled(garble) => because(
            say!(
                "{who} get{s} this file garbled",
                "{who} はこのファイルを文字化けした状態で受け取ります"
            ),
            garbled(*garble),
        ),
        Cause::BrokenImport(fault) => broken_import(view, who, fault),
        Cause::ImportsUnsupported => because(
            say!(
                "{who} send{s} this as plain text, without the file",
                "{who} はこれをただの文字列として送信し、ファイルは読み込みません"
            ),
            pick(
                "imports do not work in this file",
                "このファイルではインポートを使えません",
            ),
        ),
        Cause::MangledWord => because(
            say!(
                "{who} replace{s} this word with an error message",
                "{who} はこの語をエラーメッセージに置き換えます"
            ),
            pick(
                "every `@word` outside backticks counts as an import",
                "バッククォートの外にある `@word` はすべてインポートとみなされます",
            ),
        ),
        Cause::FlattenedLink => because(
            say!(
                "{who} send{s} only this path, not the file behind it",
                "{who} はこのパスの文字列だけを送信し、その先のファイルは送信しません"
            ),
            pick(
                "it looks like a link that was checked out as a plain file",
                "シンボリックリンクが通常のファイルとしてチェックアウトされたようです",
            ),
        ),
        Cause::FoundByLaxDisk { wanted } => because(
            say!(
                "{who} find{s} this file only on a disk that ignores letter case",
                "{who} がこのファイルを見つけられるのは、大文字と小文字を区別しないディスクだけです"
            ),
            say!(
                "elsewhere it must be named {}",
                "ほかの環境では {} という名前でなければなりません",
                view.show(wanted)
            ),
        ),
        Cause::BrokenPattern {
            defect,
            is_rule_dead: true,
        } => because(never_sent(), flaws::defect(*defect)),
        Cause::BrokenPattern { defect, .. } => because(
            say!(
                "{who} can never match this pattern as it was meant",
                "{who} では、このパターンは意図どおりに一致しません"
            ),
            flaws::defect(*defect),
        ),
        Cause::NoMatch { patterns: 1 } => because(
            never_sent(),
            pick(
                "no file matches its pattern",
                "パターンに一致するファイルがありません",
            ),
        ),
        Cause::NoMatch { .. } => because(
            never_sent(),
            pick(
                "no file matches any of its patterns",
                "どのパターンにも一致するファイルがありません",
            ),
        ),
        Cause::OnlyNegations => because(
            never_sent(),
            pick(
                "it only excludes files, and includes none",
                "除外のパターンだけで、対象を指定するパターンがありません",
            ),
        ),
        Cause::Cut { limit, loss } => because(
            reasons::lost(who, noun, *limit, *loss),
            reasons::limit(*limit),
        ),
        Cause::OverBudget(excess) => budget::headline(who, excess),
        Cause::Copy {
            of,
            is_at_launch: true,
        } => because(
            sent_twice(),
            say!("{} says the same", "{} に同じ内容があります", view.show(of)),
        ),
        Cause::Copy { of, .. } => because(
            say!(
                "{who} can get this text twice",
                "{who} はこの内容を 2 回受け取ることがあります"
            ),
            say!("{} says the same", "{} に同じ内容があります", view.show(of)),
        ),
        Cause::ImportedAgain => because(
            sent_twice(),
            pick(
                "an import brings it in again",
                "インポートによってもう一度読み込まれます",
            ),
        ),
        Cause::Repeats { of, more, tokens } => copies::repeats(view, who, of, *more, *tokens),
        Cause::Drifted { from, places } => copies::drifted(view, who, from, *places),
        Cause::NoRules => say!(
            "{who} get{s} none of this project's rules",
            "{who} はこのプロジェクトのルールを 1 つも受け取りません"
        ),
        Cause::Conflict => say!(
            "{who} can get two rules that contradict each other",
            "{who} は互いに矛盾する 2 つのルールを受け取ることがあります"
        ),
        Cause::ReplyMarker => because(
            say!(
                "{who} send{s} a rule that models may refuse as a prompt injection",
                "{who} が送信するこのルールを、モデルはプロンプトインジェクションとみなして拒否することがあります"
            ),
            pick(
                "it asks for a marker in every reply",
                "すべての返答に目印を付けるよう求めています",
            ),
        ),
        Cause::ProgressNote => because(
            say!(
                "{who} send{s} a progress note with every conversation",
                "{who} はどの会話でもこの進捗メモを送信します"
            ),
            pick("it will soon be out of date", "内容はすぐに古くなります"),
        ),
        Cause::DeadLink(target) => say!(
            "this link leads nowhere: {} does not exist",
            "リンク切れです。{} は存在しません",
            scan::quoted(target)
        ),
        Cause::StalePath { path, gone } => stale::path(view, path, gone),
        Cause::NoHistory { paths, failure } => stale::no_history(*paths, failure.as_ref()),
        Cause::StaleCommand {
            runner,
            name,
            manifest,
        } => stale::command(view, *runner, name, manifest),
        Cause::Unmodelled { agents } => say!(
            "rulelint cannot tell whether the rules for {} load",
            "{} 用のルールが読み込まれるかどうか、rulelint には判定できません",
            listed(agents.iter().copied(), agents.len())
        ),
        Cause::Hidden(kind) => say!(
            "this file holds {}",
            "このファイルには {} が含まれています",
            hidden(*kind)
        ),
        Cause::Secret(kind) => say!(
            "this file holds {}",
            "このファイルには {} が含まれています",
            syntax::secret_kind(*kind)
        ),
        Cause::Unexamined(reason) => because(
            say!(
                "rulelint cannot check this file",
                "rulelint はこのファイルを検査できません"
            ),
            reasons::cause(view, reason),
        ),
        Cause::UnusedIgnore(lint) => {
            say!(
                "this file has no {} finding to suppress",
                "このファイルには、抑制の対象になる {} の指摘がありません",
                code(lint.name())
            )
        }
        Cause::UnknownLint(name) => say!(
            "there is no lint {}",
            "{} というリントはありません",
            scan::quoted(name)
        ),
        Cause::NamelessIgnore => say!(
            "this suppression names no lint",
            "この抑制コメントにはリント名がありません"
        ),
    }
}

fn broken_import(view: &View, who: &Subject, fault: &ImportFault) -> String {
    let s = who.ending();
    let effect = match fault {
        ImportFault::Untracked(_) => say!(
            "{who} load{s} this import only in this checkout",
            "{who} がこのインポートを読み込めるのは、この作業ツリーだけです"
        ),
        ImportFault::LaxDisk => say!(
            "{who} load{s} this import only on a disk that ignores letter case",
            "{who} がこのインポートを読み込めるのは、大文字と小文字を区別しないディスクだけです"
        ),
        _ => say!(
            "{who} never load{s} this import",
            "{who} はこのインポートを読み込みません"
        ),
    };
    because(effect, import_fault(view, fault))
}

pub(super) fn import_fault(view: &View, fault: &ImportFault) -> String {
    match fault {
        ImportFault::Untracked(path) => say!(
            "git does not have {}",
            "{} は git で管理されていません",
            view.show(path)
        ),
        ImportFault::Missing(Some(path)) => {
            say!("{} does not exist", "{} は存在しません", view.show(path))
        }
        ImportFault::Missing(None) => say!("the file does not exist", "ファイルが存在しません"),
        ImportFault::Wildcard => say!(
            "an import names one file, and takes no wildcards",
            "インポートに指定できるのは 1 つのファイルで、ワイルドカードは使えません"
        ),
        ImportFault::Extension => say!(
            "files with this extension are not imported",
            "この拡張子のファイルはインポートされません"
        ),
        ImportFault::TooDeep { most } => say!(
            "imports are followed {most} deep and no further",
            "インポートは {most} 段までしかたどられません"
        ),
        ImportFault::TooMany { most } => say!(
            "one file brings in {most} others at most",
            "1 つのファイルからインポートできるのは {most} 件までです"
        ),
        ImportFault::Outside(Fence::StartFolder) => say!(
            "it is outside the start folder",
            "インポート先が起動フォルダーの外にあります"
        ),
        ImportFault::Outside(Fence::Project) => say!(
            "it is outside the project",
            "インポート先がプロジェクトの外にあります"
        ),
        ImportFault::Outside(Fence::ProjectByRelativePath) => {
            say!(
                "it is outside the repository, or its path is absolute",
                "インポート先がリポジトリの外にあるか、絶対パスで書かれています"
            )
        }
        ImportFault::InHtml => {
            say!(
                "it lies in an HTML block, which runs from a tag to the next blank line",
                "HTML ブロック（タグから次の空行まで）の中にあります"
            )
        }
        ImportFault::JoinedToText => say!(
            "the `@` needs a space before it",
            "`@` の前に半角スペースが必要です"
        ),
        ImportFault::FullWidthAt => say!(
            "a full-width `＠` does not begin an import",
            "全角の `＠` はインポートになりません"
        ),
        ImportFault::BadFirstCharacter { is_ascii: true } => {
            say!(
                "an import cannot start with this character",
                "インポートのパスをこの文字で始めることはできません"
            )
        }
        ImportFault::BadFirstCharacter { is_ascii: false } => {
            say!(
                "an import cannot start with a Japanese or other non-ASCII character",
                "インポートのパスを日本語など ASCII 以外の文字で始めることはできません"
            )
        }
        ImportFault::StrayBacktick => say!(
            "a stray backtick above makes it count as code",
            "前にある閉じ忘れのバッククォートのため、コードとみなされます"
        ),
        ImportFault::EndsAtSpace => say!(
            "the path ends at the first space",
            "パスは最初のスペースで終わります"
        ),
        ImportFault::EndsEarly => {
            say!(
                "the path ends early, at a backslash or at Markdown's emphasis",
                "バックスラッシュか Markdown の強調記号のところで、パスが途切れます"
            )
        }
        ImportFault::RunsOn => say!(
            "the text after the file's name counts as part of the path",
            "ファイル名に続く文字までパスの一部とみなされます"
        ),
        ImportFault::Misspelt | ImportFault::LaxDisk => say!(
            "the file's name is not spelt exactly so",
            "ファイル名の表記が実際と完全には一致しません"
        ),
        ImportFault::FromTopOfDisk => {
            say!(
                "a path that begins with `/` is read from the top of the disk",
                "`/` で始まるパスは、ディスクのルートからのパスとみなされます"
            )
        }
        ImportFault::WrongBase => say!(
            "the path is read from the folder of the importing file",
            "パスの基準は、インポート元のファイルがあるフォルダーです"
        ),
    }
}

fn garbled(garble: Garble) -> &'static str {
    match garble {
        Garble::Legacy => pick(
            "it is not UTF-8, but Shift-JIS or another legacy encoding",
            "文字コードが UTF-8 ではなく、Shift-JIS などの古い形式です",
        ),
        Garble::Utf16 => pick("it is UTF-16", "文字コードが UTF-16 です"),
        Garble::Mixed => pick(
            "it is UTF-16, with text in another encoding added",
            "UTF-16 のファイルに、別の文字コードのテキストが追記されています",
        ),
    }
}

fn hidden(kind: HiddenKind) -> &'static str {
    match kind {
        HiddenKind::Tags => pick(
            "invisible tag characters, which a model can read as text",
            "モデルには文章として読める不可視のタグ文字",
        ),
        HiddenKind::Direction => pick(
            "a direction override, which makes a line look other than it reads",
            "行の見た目を実際の内容と変えてしまう書字方向の制御文字",
        ),
        HiddenKind::Control => pick("a control character", "制御文字"),
    }
}
