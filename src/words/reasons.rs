//! The cause and the usual remedy of each reason for which a file is not sent.

use std::path::Path;

use super::grammar::{Subject, because, code, counted, either, grouped};
use super::language::{pick, say};
use super::{flaws, scan};
use crate::agents::conversation::{
    Budget, Hider, HoldsFor, Limit, LinkFault, OtherKind, Reason, Switch, Unhide, Unit,
};
use crate::lints::Loss;
use crate::scan::{Fault, View, paths};

pub(crate) fn cause(view: &View, reason: &Reason) -> String {
    match reason {
        Reason::SwitchedOff(switch) => switch_cause(view, switch),
        Reason::OtherStart { folder, .. } => say!(
            "it loads only when the agent starts in {}/",
            "{}/ でエージェントを起動したときにだけ読み込まれます",
            view.show(folder)
        ),
        Reason::Misplaced { wrong, right, .. } => say!(
            "the agent reads {}, not {}",
            "エージェントが読むのは {1} ではなく {0} です",
            view.show(right),
            view.show(wrong)
        ),
        Reason::Subfolder { folder, .. } => {
            say!(
                "the agent does not look into {}/",
                "エージェントは {}/ の中を探しません",
                view.show(folder)
            )
        }
        Reason::Foreign { .. } => say!(
            "the agent does not read this file, whatever its docs say",
            "ドキュメントの記載にかかわらず、エージェントはこのファイルを読みません"
        ),
        Reason::NotNamedIn(key) => say!(
            "`{key}` does not name it",
            "`{key}` にこのファイル名がありません"
        ),
        Reason::NotARule(kind) => say!("it is {}", "これは {}", other_kind(*kind)),
        Reason::Extension { accepted, .. } => say!(
            "only names that end in {} are read",
            "読み込まれるのは、名前が {} で終わるファイルだけです",
            either(accepted.iter().map(code))
        ),
        Reason::Link(fault) => link_cause(*fault),
        Reason::Unreadable(fault) => scan::fault(fault),
        Reason::PastLimit(flaw) | Reason::BadFrontmatter(flaw) | Reason::NoFrontmatter(flaw) => {
            flaws::cause(&flaw.kind)
        }
        Reason::Empty => say!("it has no text to send", "送信する本文がありません"),
        Reason::Disabled(_) => say!(
            "its frontmatter switches it off",
            "フロントマターで無効にされています"
        ),
        Reason::Excluded { settings } => say!(
            "{} excludes it",
            "{} で除外されています",
            view.show(settings)
        ),
        Reason::Collision(collision) => say!(
            "{} has the same ID",
            "{} と ID が同じです",
            view.show(&collision.winner)
        ),
        Reason::Shadowed {
            by,
            hider: Hider::Empty,
            ..
        } => say!(
            "{} is read in its place, though it is empty",
            "空のファイルですが、{} が代わりに読み込まれます",
            view.show(by)
        ),
        Reason::Shadowed { by, .. } => say!(
            "{} is read in its place",
            "代わりに {} が読み込まれます",
            view.show(by)
        ),
        Reason::OtherLibrary { library, .. } => say!(
            "the agent does not read {library}/",
            "エージェントは {library}/ を読みません"
        ),
        Reason::TooDeep { library, depth, .. } => say!(
            "the agent looks only {} deep in {}/",
            "エージェントは {1}/ の {0} 下までしか探しません",
            counted(*depth, pick("folder", "階層")),
            view.show(library)
        ),
        Reason::BelowSkill { by } => say!(
            "the search for skills stops at {}",
            "スキルの探索は {} で止まります",
            view.show(by)
        ),
        Reason::NameTaken(collision) => {
            say!(
                "{} has the same name",
                "{} と名前が同じです",
                view.show(&collision.winner)
            )
        }
        Reason::ReservedName(name) => say!(
            "the agent keeps the name `{name}` for itself",
            "`{name}` はエージェントの予約名です"
        ),
        Reason::Oversized {
            bytes,
            is_frontmatter: true,
        } => say!(
            "its frontmatter is larger than {} bytes",
            "フロントマターが {} バイトを超えています",
            grouped(*bytes)
        ),
        Reason::Oversized { bytes, .. } => say!(
            "it is larger than {} bytes",
            "サイズが {} バイトを超えています",
            grouped(*bytes)
        ),
        Reason::NoRoom(budget) => room(*budget),
        Reason::Repeat { of } => say!(
            "the agent has it already, as {}",
            "すでに {} として読み込まれています",
            view.show(of)
        ),
        Reason::TooLarge { mebibytes } => say!(
            "it is larger than {mebibytes} MiB",
            "サイズが {mebibytes} MiB を超えています"
        ),
        Reason::Starved { by, .. } => {
            say!(
                "the size limit is reached before it, in {}",
                "先に読み込まれる {} でサイズの上限に達します",
                view.show(by)
            )
        }
    }
}

pub(crate) fn remedy(view: &View, reason: &Reason) -> Option<String> {
    Some(match reason {
        Reason::NotARule(_) | Reason::Repeat { .. } => return None,
        Reason::SwitchedOff(switch) => switch_remedy(view, switch),
        Reason::OtherStart { folder, .. } => say!(
            "start the agent in {}/, or move the text to the rules of the folder where you do start it",
            "{}/ でエージェントを起動するか、ふだん起動するフォルダーのルールに内容を移してください",
            view.show(folder)
        ),
        Reason::Misplaced { wrong, right, .. }
            if view.exists(right) && view.real(right) != view.real(wrong) =>
        {
            say!(
                "move the contents of {} into {}",
                "{} の中身を {} に移動してください",
                view.show(wrong),
                view.show(right)
            )
        }
        Reason::Misplaced { wrong, right, .. } => rename(view, wrong, right),
        Reason::Subfolder { rules, .. } => say!(
            "move it up into {}/",
            "{}/ の直下に移動してください",
            view.show(rules)
        ),
        Reason::Foreign { instead } => say!(
            "move the text to {instead}",
            "内容を {instead} に移してください"
        ),
        Reason::NotNamedIn(key) => say!(
            "add its name to `{key}` in the agent's settings",
            "エージェントの設定の `{key}` に、このファイル名を追加してください"
        ),
        Reason::Extension { right, .. } => say!(
            "rename it to `{right}`",
            "名前を `{right}` に変更してください"
        ),
        Reason::TooDeep { library, .. } => say!(
            "move each skill's folder directly into {}/, or link it there",
            "各スキルのフォルダーを {}/ の直下に移動するか、そこにリンクを置いてください",
            view.show(library)
        ),
        Reason::OtherLibrary {
            instead: Some(own), ..
        } if own.ends_with("skills") => say!(
            "put its folder, or a link to that, in {own}/",
            "フォルダーごと {own}/ に置くか、そこにリンクを置いてください"
        ),
        Reason::OtherLibrary { instead, .. } => {
            say!(
                "put it, or a link to it, in {}/",
                "{}/ に置くか、そこにリンクを置いてください",
                (*instead)?
            )
        }
        Reason::BelowSkill { by } => say!(
            "move {} into a folder of its own",
            "{} を専用のフォルダーに移動してください",
            view.show(by)
        ),
        Reason::NameTaken(collision) if collision.id_span.is_some() => {
            say!(
                "give one of the two another `name`, or delete one",
                "どちらかの `name` を変更するか、一方を削除してください"
            )
        }
        Reason::NameTaken(_) => say!(
            "rename one of the two, or delete one",
            "どちらかの名前を変更するか、一方を削除してください"
        ),
        Reason::ReservedName(_) => say!(
            "give it another name, both in its path and under `name`",
            "パスと `name` の両方を、別の名前に変更してください"
        ),
        Reason::Oversized { .. } => say!(
            "move the details into other files in its folder",
            "詳細は同じフォルダーの別のファイルに移してください"
        ),
        Reason::NoRoom(budget) => say!(
            "keep fewer skills, or raise `{}`",
            "スキルを減らすか、`{}` を引き上げてください",
            budget.key
        ),
        Reason::Link(LinkFault::LinkedSkillFile) => {
            say!(
                "link the skill's whole folder, or put a copy of the file in place of the link",
                "スキルのフォルダーごとリンクするか、リンクの代わりにファイルのコピーを置いてください"
            )
        }
        Reason::Link(LinkFault::Flattened) => {
            say!(
                "check the project out with `core.symlinks=true`, or put a copy of the folder here",
                "`core.symlinks=true` でチェックアウトし直すか、ここにフォルダーのコピーを置いてください"
            )
        }
        Reason::Link(LinkFault::Dangling | LinkFault::Loop) => {
            say!(
                "point the link at a file that exists, or delete it",
                "リンク先を存在するファイルに直すか、リンクを削除してください"
            )
        }
        Reason::Link(_) => say!(
            "put a copy of the file in place of the link",
            "リンクの代わりにファイルのコピーを置いてください"
        ),
        Reason::Unreadable(Fault::TooLarge) | Reason::TooLarge { .. } => {
            say!(
                "split it into smaller files",
                "小さなファイルに分割してください"
            )
        }
        Reason::Unreadable(Fault::Special) => say!(
            "put an ordinary file in its place",
            "通常のファイルに置き換えてください"
        ),
        Reason::Unreadable(Fault::NameNotUtf8) => say!(
            "give it a name in UTF-8",
            "ファイル名を UTF-8 にしてください"
        ),
        Reason::Unreadable(_) => say!("check its permissions", "アクセス権を確認してください"),
        Reason::PastLimit(flaw) | Reason::BadFrontmatter(flaw) | Reason::NoFrontmatter(flaw) => {
            flaws::remedy(&flaw.kind)
        }
        Reason::Empty => {
            say!(
                "write its text outside any frontmatter or comment, or delete the file",
                "フロントマターやコメントの外に本文を書くか、ファイルを削除してください"
            )
        }
        Reason::Disabled(_) => say!(
            "delete that line to switch it on",
            "有効にするには、その行を削除してください"
        ),
        Reason::Excluded { settings } => say!(
            "take the pattern out of {}",
            "{} から該当するパターンを削除してください",
            view.show(settings)
        ),
        Reason::Collision(collision) if collision.id_span.is_some() => {
            say!(
                "give one of the two another `name`",
                "どちらかの `name` を変更してください"
            )
        }
        Reason::Collision(collision) => {
            say!(
                "rename this file or {}; if that has a `name`, change it",
                "このファイルか {} の名前を変更してください。`name` がある場合は、その値を変更してください",
                view.show(&collision.winner)
            )
        }
        Reason::Shadowed {
            by,
            hider: Hider::Empty,
            ..
        } => say!("delete {}", "{} を削除してください", view.show(by)),
        Reason::Shadowed { by, unhide, .. } => match unhide {
            Unhide::ImportFrom(name) => say!(
                "import it from a {name} beside it",
                "同じフォルダーの {name} からインポートしてください"
            ),
            Unhide::ListIn { key, settings } => {
                say!(
                    "list it under `{key}` in {settings}, or merge the two",
                    "{settings} の `{key}` に追加するか、2 つのファイルを 1 つにまとめてください"
                )
            }
            Unhide::Merge => say!(
                "the agent takes one file from each folder; merge this one and {}",
                "エージェントが読むのは各フォルダーで 1 ファイルだけです。このファイルと {} を 1 つにまとめてください",
                paths::name(by)
            ),
        },
        Reason::Starved { by, .. } => say!(
            "shorten {} and the files above it",
            "{} と、その上位のファイルを短くしてください",
            view.show(by)
        ),
    })
}

pub(super) fn rename(view: &View, from: &Path, to: &Path) -> String {
    let is_move = from.parent() != to.parent();
    let (from, to) = (view.show(from), view.show(to));
    if is_move {
        say!("rename {from} to {to}", "{from} を {to} に移動してください")
    } else {
        say!(
            "rename {from} to {to}",
            "{from} の名前を {to} に変更してください"
        )
    }
}

/// Completes "it is …".
pub(crate) fn other_kind(kind: OtherKind) -> &'static str {
    match kind {
        OtherKind::Workflow => pick(
            "a workflow, which is sent only when the user types its name after a slash",
            "ワークフローです。ユーザーがスラッシュに続けて名前を入力したときにだけ送信されます",
        ),
        OtherKind::Hook => pick(
            "a hook, a program that runs at an event; its text is never sent",
            "フックです。イベントに応じて実行されるプログラムで、内容は送信されません",
        ),
        OtherKind::Command => pick(
            "a command, which is sent only when it is called",
            "コマンドです。呼び出されたときにだけ送信されます",
        ),
        OtherKind::MemoryBank => pick(
            "a memory bank page, which the model reads only if a rule tells it to",
            "メモリーバンクのページです。ルールで指示された場合にだけモデルが読みます",
        ),
        OtherKind::IgnoreList => pick(
            "a list of paths to keep from the agent's tools; it has no effect on which rules load",
            "エージェントのツールから隠すパスの一覧です。ルールの読み込みには影響しません",
        ),
    }
}

pub(crate) fn limit(limit: Limit) -> String {
    match limit {
        Limit::Description { characters } => {
            say!(
                "a description is cut at {} characters",
                "説明は {} 文字で切り捨てられます",
                grouped(characters)
            )
        }
        Limit::Listing(budget) => room(budget),
        Limit::Chain { bytes, .. } => say!(
            "the files from the root down to the start folder share {} bytes",
            "ルートから起動フォルダーまでのファイルは、合計 {} バイトが上限です",
            grouped(bytes)
        ),
        Limit::OnRead { characters } => {
            say!(
                "a file that loads on a read is cut at {} characters, and sooner with some models",
                "ファイルを読んだときに読み込まれるルールは {} 文字で切り捨てられます（モデルによってはさらに短くなります）",
                grouped(characters)
            )
        }
        Limit::Preview { characters, bytes } => say!(
            "a nested file of more than about {} characters shrinks to a preview of {} bytes",
            "サブフォルダーのファイルは、約 {} 文字を超えると {} バイトのプレビューに縮められます",
            grouped(characters),
            grouped(bytes)
        ),
        Limit::Memory { lines, characters } => say!(
            "auto memory is cut at {lines} lines or {} characters",
            "自動メモリーは {lines} 行または {} 文字で切り捨てられます",
            grouped(characters)
        ),
        Limit::ToolResult { kibibytes } => {
            say!(
                "it shares {kibibytes} KiB with the file that is read, and what is cut never returns",
                "読んだファイルと合わせて {kibibytes} KiB が上限で、切り捨てられた部分が後から送信されることはありません"
            )
        }
    }
}

pub(crate) fn limit_remedy(limit: Limit) -> String {
    match limit {
        Limit::Description { .. } => {
            say!(
                "shorten the description, and move the details into the text",
                "説明を短くし、詳細は本文に移してください"
            )
        }
        Limit::Listing(budget) => say!(
            "shorten the descriptions, keep fewer skills, or raise `{}`",
            "説明を短くするか、スキルを減らすか、`{}` を引き上げてください",
            budget.key
        ),
        Limit::Chain { key, .. } => say!(
            "shorten these files, or have each user raise `{key}`",
            "これらのファイルを短くするか、各ユーザーの設定で `{key}` を引き上げてください"
        ),
        Limit::OnRead { .. } | Limit::Preview { .. } => say!(
            "split it into smaller files",
            "小さなファイルに分割してください"
        ),
        Limit::Memory { .. } => say!(
            "move details into other files in its folder",
            "詳細は同じフォルダーの別のファイルに移してください"
        ),
        Limit::ToolResult { kibibytes } => say!(
            "shorten it to well below {kibibytes} KiB",
            "{kibibytes} KiB を十分に下回るまで短くしてください"
        ),
    }
}

fn room(budget: Budget) -> String {
    let size = match budget.unit {
        Unit::Characters | Unit::Columns => say!("{} characters", "{} 文字", grouped(budget.size)),
        Unit::Tokens => say!("{} tokens", "{} トークン", grouped(budget.size)),
    };
    let setting = match budget.holds_for {
        HoldsFor::DefaultModel => say!("with the default model", "既定のモデルでは"),
        HoldsFor::Model(model) => say!("with {model}", "{model} では"),
        HoldsFor::Setting => say!("by `{}`", "`{}` の設定では", budget.key),
        HoldsFor::Offline => say!(
            "with a model from your own provider",
            "独自のプロバイダーのモデルでは"
        ),
    };
    say!(
        "{setting}, the list of skills has room for {size}, built-in skills included",
        "{setting}、スキルの一覧は組み込みのスキルを含めて {size} が上限です"
    )
}

fn link_cause(fault: LinkFault) -> String {
    match fault {
        LinkFault::Dangling => scan::fault(&Fault::Dangling),
        LinkFault::Loop => scan::fault(&Fault::Loop),
        LinkFault::LinkedSkillFile => {
            say!(
                "its SKILL.md is a link, and only links to folders are followed",
                "SKILL.md がリンクになっていますが、たどられるのはフォルダーへのリンクだけです"
            )
        }
        LinkFault::Flattened => {
            say!(
                "it looks like a link to a folder that was checked out as a plain file",
                "フォルダーへのシンボリックリンクが、通常のファイルとしてチェックアウトされたようです"
            )
        }
        LinkFault::Outside => say!(
            "it links out of the folder that the agent keeps to",
            "リンク先が、エージェントの読む範囲の外にあります"
        ),
        LinkFault::NotFollowed => say!(
            "it is a link, which is not followed here",
            "リンクになっていますが、この場所のリンクはたどられません"
        ),
        LinkFault::TargetExtension => say!(
            "it links to a file whose extension is not read",
            "リンク先のファイルの拡張子が、読み込みの対象外です"
        ),
    }
}

fn switch_cause(view: &View, switch: &Switch) -> String {
    match switch {
        Switch::Variable(name) => say!("`{name}` is set", "`{name}` が設定されています"),
        Switch::Key(key) => say!("`{key}` turns it off", "`{key}` で無効にされています"),
        Switch::Setting { key, value } => say!(
            "the setting `{key}` is `{value}`",
            "設定 `{key}` が `{value}` になっています"
        ),
        Switch::Untrusted { .. } => say!(
            "the folder is not trusted",
            "フォルダーが信頼済みになっていません"
        ),
        Switch::Distrusted { .. } => say!(
            "the user's settings mark the project as untrusted",
            "ユーザー設定で、このプロジェクトは信頼しないことになっています"
        ),
        Switch::Aborted(path) => {
            say!(
                "an error at {} ends the search for rules",
                "{} でエラーが起き、ルールの探索が打ち切られます",
                view.show(path)
            )
        }
        Switch::InvalidSettings(path) => say!(
            "{} is invalid, so the agent does not start",
            "{} が正しくないため、エージェントが起動しません",
            view.show(path)
        ),
        Switch::IgnoredFolder => say!(
            "its folder is ignored, so no file there can be read",
            "フォルダーが無視対象のため、その中のファイルは読めません"
        ),
        Switch::AgentsMdTooNew { since } => {
            say!(
                "AGENTS.md is read for every user only from version {since} on",
                "すべてのユーザーで AGENTS.md が読み込まれるのは、バージョン {since} 以降です"
            )
        }
    }
}

fn switch_remedy(view: &View, switch: &Switch) -> String {
    match switch {
        Switch::Variable(name) => say!("unset `{name}`", "`{name}` の設定を解除してください"),
        Switch::Setting { key, .. } | Switch::Key(key) => {
            say!("change `{key}`", "`{key}` を変更してください")
        }
        Switch::Untrusted { command } => say!(
            "trust the folder with `{command}` in the agent",
            "エージェントで `{command}` を実行し、フォルダーを信頼済みにしてください"
        ),
        Switch::Distrusted { key } => say!(
            "set its `{key}` to `trusted`",
            "このプロジェクトの `{key}` を `trusted` にしてください"
        ),
        Switch::Aborted(path) => say!(
            "make {} a readable file, or delete it",
            "{} を読み取れるファイルにするか、削除してください",
            view.show(path)
        ),
        Switch::InvalidSettings(path) => {
            say!("correct {}", "{} の誤りを直してください", view.show(path))
        }
        Switch::IgnoredFolder => say!(
            "take the folder out of the ignore file",
            "無視リストからこのフォルダーを外してください"
        ),
        Switch::AgentsMdTooNew { .. } => {
            say!(
                "import it from a CLAUDE.md with a line `@AGENTS.md`",
                "CLAUDE.md に `@AGENTS.md` と書いてインポートしてください"
            )
        }
    }
}

pub(crate) fn unsent(
    view: &View,
    who: &Subject,
    noun: &str,
    reason: &Reason,
    files: usize,
) -> String {
    let (s, count) = (who.ending(), grouped(files));
    let what = match files {
        ..=1 => say!("this {noun}", "この{noun}"),
        _ => say!("these {count} {noun}s", "次の {count} 件の{noun}"),
    };
    let effect = match reason {
        Reason::OtherStart { .. } => say!(
            "{who} leave{s} {what} out here",
            "ここで起動した {who} は{what}を読み込みません"
        ),
        Reason::NoFrontmatter(_) => say!("{who} skip{s} {what}", "{who} は{what}を読み飛ばします"),
        _ => say!("{who} never send{s} {what}", "{who} は{what}を送信しません"),
    };
    let cause = match reason {
        Reason::OtherStart { .. } if files > 1 => say!(
            "each loads only when the agent starts in its folder",
            "いずれも、そのフォルダーで起動したときにだけ読み込まれます"
        ),
        Reason::Shadowed { by, .. } if files > 1 => say!(
            "{} is read in their place",
            "代わりに {} が読み込まれます",
            view.show(by)
        ),
        Reason::NameTaken(collision) if files > 1 => say!(
            "others have the same names, such as {}",
            "{} など、同じ名前のものがほかにあります",
            view.show(&collision.winner)
        ),
        _ => cause(view, reason),
    };
    because(effect, cause)
}

pub(crate) fn lost(who: &Subject, noun: &str, limit: Limit, loss: Loss) -> String {
    let s = who.ending();
    match (limit, loss) {
        (Limit::Description { .. }, _) => say!(
            "{who} lose{s} the end of this {noun}'s description",
            "{who} では、この{noun}の説明の末尾が失われます"
        ),
        (Limit::Listing(budget), Loss::LaterFiles) if matches!(budget.unit, Unit::Tokens) => say!(
            "{who} shorten{s} the descriptions of these skills",
            "{who} はこれらのスキルの説明を切り詰めます"
        ),
        (Limit::Listing(budget), _) if matches!(budget.unit, Unit::Tokens) => say!(
            "{who} shorten{s} this {noun}'s description",
            "{who} はこの{noun}の説明を切り詰めます"
        ),
        (Limit::Listing(_), Loss::LaterFiles) => say!(
            "{who} list{s} these skills without their descriptions",
            "{who} はこれらのスキルを、説明なしで一覧に載せます"
        ),
        (Limit::Listing(_), _) => say!(
            "{who} list{s} this {noun} without its description",
            "{who} はこの{noun}を、説明なしで一覧に載せます"
        ),
        (_, Loss::Whole) => say!(
            "{who} never send{s} this {noun}",
            "{who} はこの{noun}を送信しません"
        ),
        (_, Loss::Tail) => say!(
            "{who} cut{s} this {noun} short",
            "{who} はこの{noun}を途中で切り捨てます"
        ),
        (_, Loss::LaterFiles) => say!(
            "{who} cut{s} the files that come after this one",
            "{who} は、これより後のファイルを切り捨てます"
        ),
    }
}
