//! What `why` says.

use super::grammar::{counted, grouped, listed, tokens};
use super::language::{Text, pick, say};
use super::{advice, fates, flaws, reasons, scan};
use crate::agents::conversation::{Limit, Reason};
use crate::agents::description::Check;
use crate::answers::why::applying::Applying;
use crate::answers::why::line::Gap;
use crate::answers::why::{Checked, Detail, Note, Verdict, is_in_doubt};
use crate::plan::Item;
use crate::scan::View;

const MOST_RULES: usize = 5;

pub(crate) const NO_AGENT_READS_IT: Text = Text(
    "No agent reads it as a rule.",
    "このファイルをルールとして読むエージェントはありません。",
);

/// Both paths are ready to print.
pub(crate) fn missing(path: &str, nearest: Option<&str>) -> String {
    match nearest {
        Some(nearest) => say!(
            "{path} does not exist. Did you mean {nearest}?",
            "{path} は存在しません。{nearest} の誤りではありませんか？"
        ),
        None => say!(
            "{path} does not exist. `rulelint list` shows the rule files that do.",
            "{path} は存在しません。ルールファイルの一覧は `rulelint list` で確認できます。"
        ),
    }
}

pub(crate) fn verdict(view: &View, verdict: Verdict) -> String {
    match verdict {
        Verdict::Item(item) => item_verdict(view, item),
        Verdict::Line(item, Ok(when)) => {
            let when = item.file.as_ref().map(|file| fates::when(view, when, file));
            say!(
                "this line is sent {}",
                "この行は {} に送信されます",
                when.unwrap_or_default()
            )
        }
        Verdict::Line(_, Err(gap)) => say!(
            "this line is never sent, though its file is{}",
            "ファイルは送信されますが、この行は送信されません{}",
            gap_cause(gap)
        ),
        Verdict::Folder { items, rules } => folder(items, rules),
        Verdict::Unmodelled => say!(
            "rulelint does not simulate the skills of this agent",
            "rulelint はこのエージェントのスキルに対応していません"
        ),
        Verdict::NotRead => say!("it does not read this file", "このファイルを読み込みません"),
        Verdict::NoRule { brings_in: 0, .. } => {
            say!(
                "this is not a rule file, and reading it loads no rules",
                "ルールファイルではありません。このファイルを読んでも、追加されるルールはありません"
            )
        }
        Verdict::NoRule {
            brings_in,
            tokens: cost,
        } => {
            say!(
                "this is not a rule file; reading it loads {}, {}",
                "ルールファイルではありません。このファイルを読むと、{}（{}）が読み込まれます",
                rules(brings_in),
                tokens(cost)
            )
        }
    }
}

fn rules(count: usize) -> String {
    counted(count, pick("rule", "件のルール"))
}

fn folder(items: usize, applying: usize) -> String {
    let (files, rules) = (counted(items, pick("file", "件")), rules(applying));
    match (items, applying) {
        (0, 0) => say!(
            "this is a folder, and no rule applies to its files",
            "これはフォルダーです。中のファイルに適用されるルールはありません"
        ),
        (0, _) => say!(
            "this is a folder, and its files get {rules}",
            "これはフォルダーです。中のファイルには {rules} が適用されます"
        ),
        _ => say!(
            "this is a folder, with {files} that could be rules",
            "これはフォルダーです。ルールの候補になるファイルが {files} あります"
        ),
    }
}

fn item_verdict(view: &View, item: &Item) -> String {
    let when = item
        .when()
        .zip(item.file.as_ref())
        .map(|(when, file)| fates::when(view, when, file));
    let (when, is_cut) = (when.unwrap_or_default(), item.cut.is_some());
    match item.reason() {
        None if item.is_listed() && is_cut => say!(
            "listed {when}, without its whole description",
            "{when} に一覧に載りますが、説明の全文は載りません"
        ),
        None if item.is_listed() => say!("listed {when}", "{when} に一覧に載ります"),
        None if is_in_doubt(item) => say!(
            "may be sent {when}",
            "{when} に送信される可能性がありますが、確実ではありません"
        ),
        None if is_cut => say!(
            "sent {when}, cut short",
            "{when} に送信されますが、途中で切り捨てられます"
        ),
        None => say!("sent {when}", "{when} に送信されます"),
        Some(Reason::NotARule(kind)) => {
            say!(
                "this is not a rule, but {}",
                "これはルールではなく、{}",
                reasons::other_kind(*kind)
            )
        }
        Some(Reason::Repeat { .. }) => say!(
            "sent once, by another path",
            "別のパスから 1 回だけ送信されます"
        ),
        Some(Reason::PastLimit(_) | Reason::Unreadable(_)) => {
            say!("rulelint cannot tell", "rulelint には判定できません")
        }
        Some(_) => say!("never sent", "送信されません"),
    }
}

pub(crate) fn check(check: Check) -> &'static str {
    match check {
        Check::StartFolder => pick("start folder", "起動フォルダー"),
        Check::Place => pick("place", "場所"),
        Check::Extension => pick("extension", "拡張子"),
        Check::Frontmatter => pick("frontmatter", "フロントマター"),
        Check::Body => pick("body", "本文"),
        Check::Switch => pick("switch", "有効・無効"),
        Check::Id => "ID",
        Check::Scope => pick("scope", "適用範囲"),
        Check::Size => pick("size", "サイズ"),
    }
}

pub(crate) fn detail(view: &View, checked: &Checked) -> String {
    match &checked.detail {
        Detail::Passed => passed(checked.check).into(),
        Detail::Accepted => say!("the agent accepts it", "エージェントが受け付ける内容です"),
        Detail::NameIsFree => say!(
            "nothing else takes its name",
            "同じ名前のものはほかにありません"
        ),
        Detail::Global => say!(
            "it lies outside the project, so only this machine has it",
            "プロジェクトの外にあるため、このマシンでだけ有効です"
        ),
        Detail::ImportedBy(importer) => say!(
            "{} imports it",
            "{} からインポートされています",
            view.show(importer)
        ),
        Detail::ReachedAs(path) => say!(
            "it is reached as {}",
            "{} として読み込まれます",
            view.show(path)
        ),
        Detail::Extension(extension) => say!(
            "`.{extension}` is supported",
            "`.{extension}` は読み込みの対象です"
        ),
        Detail::Triggered(item) => fates::fate(view, item),
        Detail::Matches(example) => say!(
            "it matches files such as {}",
            "{} などのファイルに一致します",
            view.show(example)
        ),
        Detail::PatternsFrom(base) => say!(
            "its patterns are read from {}",
            "パターンの基準は {} です",
            fates::folder_name(view, base)
        ),
        Detail::Refused(reason) => reasons::cause(view, reason),
        Detail::Flawed(flaw) => flaws::cause(flaw),
        Detail::Garbled => say!(
            "it is not UTF-8, and arrives garbled",
            "UTF-8 ではないため、文字化けして届きます"
        ),
        Detail::Cut { cut, .. } if matches!(cut.limit, Limit::Listing(_)) => {
            reasons::limit(cut.limit)
        }
        Detail::Cut { cut, line } => {
            say!(
                "it is cut at line {line}: {}",
                "{line} 行目で切り捨てられます。{}",
                reasons::limit(cut.limit)
            )
        }
        Detail::MatchesNothing => say!(
            "no file matches it, leaving aside those that git ignores",
            "git の無視対象を除くと、一致するファイルがありません"
        ),
        Detail::Unread(unread) => advice::unread_cause(view, unread),
    }
}

fn passed(check: Check) -> &'static str {
    match check {
        Check::StartFolder => pick(
            "it is found from this start folder",
            "この起動フォルダーから見つかります",
        ),
        Check::Place => pick("the agent looks here", "エージェントが探す場所にあります"),
        Check::Extension => pick("its name is supported", "読み込みの対象になる名前です"),
        Check::Frontmatter => pick("it has none, or it is valid", "誤りはありません"),
        Check::Body => pick("it has text", "本文があります"),
        Check::Switch => pick("it is on", "有効です"),
        Check::Id => pick(
            "no other rule has its ID",
            "同じ ID のルールはほかにありません",
        ),
        Check::Scope => pick(
            "it has none, so it always loads",
            "指定がないため、常に読み込まれます",
        ),
        Check::Size => pick("nothing is cut", "切り捨てられる部分はありません"),
    }
}

pub(crate) fn note(view: &View, note: &Note) -> String {
    match note {
        Note::InFolder(item) => format!("{}: {}", view.show(&item.path), fates::fate(view, item)),
        Note::Position {
            name,
            position,
            of,
            tokens: cost,
        } => {
            let cost = tokens(*cost);
            match name {
                Some(name) => say!(
                    "It is in the prompt as `{name}`: file {position} of {of}, {cost}.",
                    "プロンプトには `{name}` という名前で、{of} ファイル中 {position} 番目に入ります（{cost}）。"
                ),
                None => say!(
                    "It is in the prompt: file {position} of {of}, {cost}.",
                    "プロンプトには {of} ファイル中 {position} 番目に入ります（{cost}）。"
                ),
            }
        }
        Note::OnDemand { tokens: cost } => say!(
            "It is not sent at launch. Once sent, it stays in the conversation, in every folder, and costs {}.",
            "起動時には送信されません。一度送信されると、どのフォルダーで作業しても会話に残ります（{}）。",
            tokens(*cost)
        ),
        Note::Listed {
            name,
            tokens: cost,
            body_tokens,
        } => {
            let name = name
                .map(|name| say!(", as `{name}`,", "（`{name}`）"))
                .unwrap_or_default();
            let (entry, body) = (tokens(*cost), tokens(*body_tokens));
            say!(
                "Its entry in the list{name} takes {entry}. Its text, {body}, is sent only when it is called.",
                "一覧の項目{name}は {entry} です。本文（{body}）は、呼び出されたときにだけ送信されます。"
            )
        }
        Note::SurvivesCompaction => say!(
            "It is still there after the conversation is compacted.",
            "会話が圧縮された後も残ります。"
        ),
        Note::AtLaunch(items) => say!(
            "Sent at launch, for every file: {}.",
            "起動時に送信され、すべてのファイルに適用されるルール: {}",
            files(view, items)
        ),
        Note::Unmatched(items) => say!(
            "It matches no pattern of {}.",
            "パターンが一致しないルール: {}",
            files(view, items)
        ),
        Note::OnAttach { tokens: cost } => say!(
            "A read does not bring it in. It costs {}, for that one message.",
            "ファイルを読むだけでは読み込まれません。添付したメッセージでだけ {} を消費します。",
            tokens(*cost)
        ),
        Note::StaysOnceRead => say!(
            "What it loads stays in the conversation.",
            "読み込まれたルールは会話に残ります。"
        ),
        Note::Triggers(acts) => say!(
            "A file counts as read when the agent {}.",
            "ファイルを「読んだ」とみなされる操作: {}",
            fates::acts(acts)
        ),
        Note::OlderTriggers { before, acts } => say!(
            "Before version {before}, only when it {}.",
            "バージョン {before} より前は、{} だけです。",
            fates::acts(acts)
        ),
        Note::ImportFails(failed) => say!("{}.", "{}。", advice::failed_import(view, failed)),
        Note::Competes {
            at_launch,
            on_demand,
        } => competition(*at_launch, *on_demand),
        Note::NotAsMeant => say!(
            "It does not arrive as it was meant to.",
            "意図どおりの形では届きません。"
        ),

        Note::MaybeNotAsMeant => say!(
            "It may not arrive as it was meant to: reports on this disagree.",
            "意図どおりに届かない可能性があります。この点については報告が食い違っています。"
        ),
        Note::OnlyDescribed(item) => say!(
            "It only describes the rule, in a listing. The rule's text: {}.",
            "この行は、一覧の中でルールを説明するだけです。ルールの本文: {}。",
            verdict(view, Verdict::Item(item))
        ),
        Note::PartLeftOut(Gap::PastCut) => say!(
            "The end of this line is not sent: the file is cut there.",
            "この行の途中でファイルが切り捨てられるため、行の終わりは送信されません。"
        ),
        Note::PartLeftOut(_) => say!(
            "A part of this line is not sent: it is in an HTML comment.",
            "この行のうち、HTML コメントの中の部分は送信されません。"
        ),
        Note::Caveat(caveat) => say!("Note: {}.", "注記: {}。", fates::caveat(*caveat)),
        Note::Aside(aside) => say!("Note: {}.", "注記: {}。", fates::aside(*aside)),
        Note::OtherVersion {
            version,
            is_older,
            verdict: there,
        } => {
            let age = if *is_older {
                pick("older", "古い")
            } else {
                pick("newer", "新しい")
            };
            say!(
                "The {age} version {version} differs: {}.",
                "{age}バージョン {version} では結果が異なります: {}。",
                verdict(view, *there)
            )
        }
    }
}

fn files(view: &View, items: &[&Item]) -> String {
    listed(items.iter().map(|item| view.show(&item.path)), MOST_RULES)
}

fn competition(at_launch: usize, on_demand: usize) -> String {
    let (first, later, more) = (tokens(at_launch), tokens(on_demand), grouped(on_demand));
    match (at_launch, on_demand) {
        (0, 0) => say!(
            "No other rule competes with it.",
            "一緒に送信されるルールはほかにありません。"
        ),
        (0, _) => say!(
            "It competes with up to {later} of other rules on demand.",
            "ほかのルールは、必要に応じて最大 {later} が送信されます。"
        ),
        (_, 0) => say!(
            "It competes with {first} of other rules at launch.",
            "ほかのルールは、起動時に {first} が送信されます。"
        ),
        _ => say!(
            "It competes with {first} of other rules at launch, and up to {more} more on demand.",
            "ほかのルールは、起動時に {first}、必要に応じてさらに最大 {later} が送信されます。"
        ),
    }
}

/// Why a rule applies to the file or the folder that was asked about.
pub(crate) fn applies(view: &View, rule: &Applying) -> String {
    let Some((pattern, file)) = rule.pattern.zip(rule.item.file.as_ref()) else {
        return fates::fate(view, rule.item);
    };
    let pattern = scan::quoted(&view.quote(file, &pattern.text));
    let matched = match &rule.example {
        Some(example) => say!(
            "{pattern} matches {}",
            "{pattern} が {} に一致",
            view.show(example)
        ),
        None => say!("{pattern} matches", "{pattern} に一致"),
    };
    match rule.item.when() {
        Some(when) if when.is_on_read() => matched,
        _ => say!(
            "{matched}, but only if the file is attached",
            "{matched}（ファイルを添付した場合のみ）"
        ),
    }
}

pub(crate) fn no_such_line(path: &str, number: usize) -> String {
    say!(
        "{path} has no line {number}",
        "{path} に {number} 行目はありません"
    )
}

pub(crate) const NO_SUCH_TEXT: Text = Text(
    "no rule or Markdown file holds these words; try fewer of them, or run `rulelint` to find files that are not UTF-8",
    "この語句を含むルールや Markdown ファイルはありません。語句を短くするか、`rulelint` を実行して UTF-8 以外のファイルがないか確認してください",
);

pub(crate) fn more_matches(count: usize) -> String {
    say!(
        "these words are in {}; give more of the sentence",
        "この語句を含む行は、ほかに {} あります。語句を長くして絞り込んでください",
        counted(count, pick("more line", "行"))
    )
}

fn gap_cause(gap: Gap) -> &'static str {
    match gap {
        Gap::PastCut => pick(
            ": the file is cut before it",
            "。この行より前でファイルが切り捨てられます",
        ),
        Gap::Frontmatter => pick(": it is frontmatter", "。フロントマターの中にあります"),
        Gap::Comment => pick(
            ": it is in an HTML comment",
            "。HTML コメントの中にあります",
        ),
        Gap::Import => pick(
            ": the file that it imports stands in its place",
            "。インポート先のファイルの内容に置き換えられます",
        ),
        Gap::Other => "",
    }
}

pub(crate) fn ask_for_more(path: &str) -> String {
    say!(
        "For the whole answer on one line, run `rulelint why {path}`.",
        "1 行について詳しく調べるには、`rulelint why {path}` のように実行してください。"
    )
}
