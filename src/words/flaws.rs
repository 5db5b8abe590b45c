//! The cause and the remedy of each flaw in a file, and of each defect in a pattern.

use super::grammar::{Subject, code, grouped};
use super::language::{pick, say};
use super::syntax::{yaml_kind, yaml_problem};
use crate::agents::conversation::{Defect, Effect, FlawKind, NameRule, Repair, Wanted};
use crate::syntax::json::Dialect;
use crate::syntax::yaml;

pub(super) fn cause(flaw: &FlawKind) -> String {
    match flaw {
        FlawKind::InvalidYaml { problem, .. } => say!(
            "its frontmatter is not valid YAML ({})",
            "フロントマターが YAML として正しくありません（{}）",
            yaml_problem(problem)
        ),
        FlawKind::YamlPastLimit(problem) => yaml_problem(problem),
        FlawKind::ImportsPastLimit => say!(
            "its imports expand past rulelint's limit of 32 MiB",
            "インポートを展開すると、rulelint の上限 32 MiB を超えます"
        ),
        FlawKind::NoFrontmatter | FlawKind::NothingAtTop => {
            say!("it has no frontmatter", "フロントマターがありません")
        }
        FlawKind::Unclosed => say!(
            "the frontmatter is never closed",
            "フロントマターが閉じられていません"
        ),
        FlawKind::OddFences => say!(
            "the lines around the frontmatter are not exactly `---`",
            "フロントマターを囲む行が、正確に `---` になっていません"
        ),
        FlawKind::NotAtTop => say!(
            "frontmatter must begin on line 1",
            "フロントマターは 1 行目から始める必要があります"
        ),
        FlawKind::LoneCarriageReturns => say!(
            "its lines end in CR without LF",
            "改行コードが CR だけになっています"
        ),
        FlawKind::EndsInMidLine => say!(
            "this `---` ends the frontmatter in the middle of a line",
            "行の途中にあるこの `---` で、フロントマターが終わってしまいます"
        ),
        FlawKind::OpensWithRule => say!(
            "the `---` on line 1 makes it frontmatter",
            "1 行目の `---` のため、フロントマターとみなされます"
        ),
        FlawKind::FullWidthColon => say!(
            "YAML does not accept a full-width colon after a key",
            "YAML では、キーの後に全角のコロンは使えません"
        ),
        FlawKind::NoSpaceAfterColon => say!(
            "YAML needs a space after a key's colon",
            "YAML では、キーのコロンの後に半角スペースが必要です"
        ),
        FlawKind::WrongType { key, wanted, found } => {
            say!(
                "`{key}` must be {}, and YAML reads this as {}",
                "`{key}` には {} が必要ですが、YAML はこれを {} と解釈します",
                of_type(*wanted),
                yaml_kind(*found)
            )
        }
        FlawKind::EmptyName => say!("its `name` is empty", "`name` が空です"),
        FlawKind::ScopeAsList { key } => say!(
            "a list under `{key}` counts as no pattern",
            "`{key}` をリストで書くと、パターンがないものとみなされます"
        ),
        FlawKind::KeyNotReached => say!(
            "it stops reading the frontmatter above this key",
            "フロントマターの読み取りが、このキーより前で終わります"
        ),
        FlawKind::BlankName => say!("its name is blank", "名前が空です"),
        FlawKind::NotUtf8 => say!("it is not UTF-8", "文字コードが UTF-8 ではありません"),
        FlawKind::MissingKey { key } => say!("it has no `{key}`", "`{key}` がありません"),
        FlawKind::BadName(rule) => say!("a name {}", "名前{}", name_rule(*rule)),
        FlawKind::BadPathAsName(rule) => say!(
            "with no `name` its folder or file names it, and a name {}",
            "`name` がないためフォルダー名かファイル名が名前になりますが、名前{}",
            name_rule(*rule)
        ),
        FlawKind::LongDescription { most } => say!(
            "its description is longer than {} characters",
            "説明が {} 文字を超えています",
            grouped(*most)
        ),
        FlawKind::CutAtHash => say!(
            "in YAML, ` #` begins a comment",
            "YAML では ` #` 以降がコメントになります"
        ),
        FlawKind::InnerKeyWins => say!(
            "the YAML is not valid, so it is read line by line, and this indented key replaces the real one",
            "YAML が正しくないため 1 行ずつ解釈され、インデントされたこのキーが本来のキーを上書きします"
        ),
        FlawKind::InvalidYamlFile(problem) => say!(
            "it is not valid YAML ({})",
            "YAML として正しくありません（{}）",
            yaml_problem(problem)
        ),
        FlawKind::NoSuchStyle => say!(
            "no output style has exactly this name",
            "この名前に完全に一致する出力スタイルがありません"
        ),
        FlawKind::NoPatternLeft => say!(
            "YAML reads no pattern from this `paths`",
            "この `paths` からは、YAML としてパターンを 1 つも読み取れません"
        ),
        FlawKind::ForeignKey {
            written, working, ..
        } => say!(
            "it reads `{working}`, not `{written}`",
            "有効なキーは `{written}` ではなく `{working}` です"
        ),
        FlawKind::ScopeUnsupported { key } => say!("`{key}` has no effect", "`{key}` は効きません"),
        FlawKind::EmptyScopeIsNoSwitch => say!(
            "an empty `paths` does not switch a rule off",
            "`paths` を空にしても、ルールは無効になりません"
        ),
        FlawKind::ScopeOfImport => {
            say!(
                "an imported file loads with the file that imports it, whatever its `paths`",
                "インポートされたファイルは、`paths` に関係なくインポート元と一緒に読み込まれます"
            )
        }
        FlawKind::ScopeOutsideRules { folder } => say!(
            "`paths` works only in {folder}/",
            "`paths` が効くのは {folder}/ の中だけです"
        ),
        FlawKind::NegationMatchesAll => {
            say!(
                "`!` excludes nothing, and makes the rule match nearly every file",
                "`!` では何も除外されず、ほぼすべてのファイルに一致してしまいます"
            )
        }
        FlawKind::AlwaysOverridesGlobs => say!(
            "`alwaysApply: true` overrides `globs`",
            "`alwaysApply: true` が `globs` より優先されます"
        ),
        FlawKind::NotBareTrue => say!(
            "only a plain `true` counts for `alwaysApply`",
            "`alwaysApply` は、`true` とだけ書いた場合にしか有効になりません"
        ),
        FlawKind::GlobsNotBare => {
            say!(
                "it is not read as YAML, so quotes, brackets or a list may spoil `globs`",
                "YAML としては解釈されないため、引用符、角かっこ、リストを使うと `globs` が効かないことがあります"
            )
        }
        FlawKind::LinkSkippedBefore { version } => {
            say!(
                "before SDK {version}, as in extension 4.1.21 and CLI 3.0.65, a link in a rules folder is skipped",
                "SDK {version} より前（拡張機能 4.1.21、CLI 3.0.65 など）では、ルールフォルダー内のリンクは無視されます"
            )
        }
        FlawKind::InvalidJson { problem, .. } => say!(
            "it is not valid JSON ({problem})",
            "JSON として正しくありません（{problem}）"
        ),
        FlawKind::InvalidToml {
            problem: Some(problem),
        } => say!(
            "it is not valid TOML ({problem})",
            "TOML として正しくありません（{problem}）"
        ),
        FlawKind::InvalidToml { problem: None } => {
            say!("it is not valid TOML", "TOML として正しくありません")
        }
        FlawKind::NoJsonObject => {
            say!("it holds no JSON object", "JSON のオブジェクトがありません")
        }
        FlawKind::ByteOrderMark => say!(
            "it begins with a byte-order mark (BOM)",
            "先頭に BOM があります"
        ),
        FlawKind::SettingOfWrongType { key, .. } => say!(
            "`{key}` has the wrong type",
            "`{key}` の型が正しくありません"
        ),
        FlawKind::RetiredSetting { key, .. } => say!(
            "`{key}` is no longer read",
            "`{key}` は廃止され、読み込まれません"
        ),
        FlawKind::MisspeltSetting { right } => say!(
            "the key must be spelt exactly `{right}`",
            "キーは正確に `{right}` と書く必要があります"
        ),
        FlawKind::RelativePattern { key } => say!(
            "`{key}` is compared with absolute paths",
            "`{key}` は絶対パスと照合されます"
        ),
        FlawKind::AbsoluteName { key } => say!(
            "`{key}` takes file names, not absolute paths",
            "`{key}` に指定できるのはファイル名で、絶対パスは使えません"
        ),
        FlawKind::NoFileMatches => {
            say!(
                "no file matches it from the start folder or any folder above",
                "起動フォルダーとその上位のどこを基準にしても、一致するファイルがありません"
            )
        }
    }
}

pub(super) fn remedy(flaw: &FlawKind) -> String {
    match flaw {
        FlawKind::InvalidYaml { repair, .. } => yaml_remedy(*repair).into(),
        FlawKind::YamlPastLimit(_) => say!(
            "shorten the frontmatter",
            "フロントマターを短くしてください"
        ),
        FlawKind::ImportsPastLimit => say!(
            "import each file once",
            "同じファイルのインポートは 1 回にしてください"
        ),
        FlawKind::NoFrontmatter => {
            say!(
                "begin it with frontmatter, such as `alwaysApply: true` between `---` lines",
                "先頭にフロントマターを書いてください（例: `---` の行で挟んだ `alwaysApply: true`）"
            )
        }
        FlawKind::Unclosed => say!(
            "add a line of `---` after its last key",
            "最後のキーの後に `---` の行を追加してください"
        ),
        FlawKind::OddFences => {
            say!(
                "write exactly `---` above and below it, with nothing else on those lines",
                "フロントマターの上下は、`---` だけの行にしてください"
            )
        }
        FlawKind::NotAtTop => say!(
            "move the frontmatter to line 1",
            "フロントマターを 1 行目に移動してください"
        ),
        FlawKind::LoneCarriageReturns => say!(
            "save the file with LF or CRLF line endings",
            "改行コードを LF か CRLF にして保存してください"
        ),
        FlawKind::EndsInMidLine => say!(
            "write the value without three dashes in a row",
            "値の中でハイフンを 3 つ続けないでください"
        ),
        FlawKind::OpensWithRule => say!(
            "delete the `---` on line 1",
            "1 行目の `---` を削除してください"
        ),
        FlawKind::FullWidthColon => yaml_remedy(Some(Repair::Colon)).into(),
        FlawKind::NoSpaceAfterColon => say!(
            "put a space after the colon",
            "コロンの後に半角スペースを入れてください"
        ),
        FlawKind::WrongType {
            key: "tools" | "allowed-tools",
            ..
        } => say!(
            "list the tools, or delete the key",
            "ツールを列挙するか、キーを削除してください"
        ),
        FlawKind::WrongType {
            key,
            found: yaml::Kind::Null,
            ..
        } => say!("give `{key}` a value", "`{key}` に値を指定してください"),
        FlawKind::WrongType { wanted, .. } => type_remedy(*wanted),
        FlawKind::EmptyName => say!(
            "give `name` a value, or delete the line",
            "`name` に値を指定するか、この行を削除してください"
        ),
        FlawKind::ScopeAsList { .. } => {
            say!(
                "write the patterns as one string in quotes, with commas between them",
                "パターンをカンマでつなぎ、引用符で囲んだ 1 つの文字列にしてください"
            )
        }
        FlawKind::KeyNotReached => say!(
            "move this key to the top of the frontmatter",
            "このキーをフロントマターの先頭に移動してください"
        ),
        FlawKind::BlankName => say!("rename the file", "ファイル名を変更してください"),
        FlawKind::NothingAtTop => {
            say!(
                "begin it with a `name` and a `description` between two lines of `---`",
                "先頭に、`---` の行で挟んで `name` と `description` を書いてください"
            )
        }
        FlawKind::NotUtf8 => say!("save it as UTF-8", "UTF-8 で保存してください"),
        FlawKind::MissingKey { key: "description" } => {
            say!(
                "write a `description` in its frontmatter that says when to use it",
                "いつ使うものかを、フロントマターの `description` に書いてください"
            )
        }
        FlawKind::MissingKey { key } => say!(
            "write a `{key}` in its frontmatter",
            "フロントマターに `{key}` を書いてください"
        ),
        FlawKind::BadName(_) | FlawKind::BadPathAsName(_) => {
            say!(
                "give it a short `name` of ASCII letters, digits and hyphens",
                "半角の英数字とハイフンで、短い `name` を付けてください"
            )
        }
        FlawKind::LongDescription { .. } => {
            say!(
                "shorten the description, and move the details into the text",
                "説明を短くし、詳細は本文に移してください"
            )
        }
        FlawKind::CutAtHash => say!(
            "put the description in quotes",
            "説明を引用符で囲んでください"
        ),
        FlawKind::InnerKeyWins | FlawKind::InvalidYamlFile(_) => {
            say!(
                "correct the YAML; a value with `: ` in it needs quotes",
                "YAML の誤りを直してください。`: ` を含む値には引用符が必要です"
            )
        }
        FlawKind::NoSuchStyle => say!(
            "write the style's `name`, in the same letter case",
            "スタイルの `name` を、大文字と小文字も同じになるように書いてください"
        ),
        FlawKind::NoPatternLeft => type_remedy(Wanted::Strings),
        FlawKind::ForeignKey {
            working,
            has_patterns: true,
            ..
        } => say!(
            "write `{working}` in its place",
            "代わりに `{working}` と書いてください"
        ),
        FlawKind::ForeignKey { working, .. } => {
            say!(
                "add `{working}` with the files that it is for, or move it out of the rules folder",
                "`{working}` で対象のファイルを指定するか、ルールフォルダーの外に移動してください"
            )
        }
        FlawKind::ScopeUnsupported { key } => say!(
            "delete `{key}` and say in the text which files the rule is for, or make it a skill in .cline/skills/ to load it on demand",
            "`{key}` を削除して対象のファイルを本文に書くか、必要なときだけ読み込まれるよう .cline/skills/ のスキルにしてください"
        ),
        FlawKind::EmptyScopeIsNoSwitch => say!(
            "write `enabled: false` to switch it off",
            "無効にするには `enabled: false` と書いてください"
        ),
        FlawKind::ScopeOfImport => say!(
            "delete the import, and keep the file in .claude/rules/",
            "インポートを削除し、ファイルは .claude/rules/ に置いてください"
        ),
        FlawKind::ScopeOutsideRules { folder } => say!(
            "move the text to a file in {folder}/",
            "内容を {folder}/ のファイルに移してください"
        ),
        FlawKind::NegationMatchesAll => say!(
            "name only the files that the rule is for",
            "ルールの対象にするファイルだけを指定してください"
        ),
        FlawKind::AlwaysOverridesGlobs => say!(
            "set `alwaysApply: false`, or delete `globs`",
            "`alwaysApply: false` にするか、`globs` を削除してください"
        ),
        FlawKind::NotBareTrue => say!(
            "write `true`, without quotes or a comment",
            "引用符やコメントを付けずに `true` と書いてください"
        ),
        FlawKind::GlobsNotBare => {
            say!(
                "write the patterns without quotes, with commas between them",
                "パターンは引用符を付けず、カンマで区切って書いてください"
            )
        }
        FlawKind::LinkSkippedBefore { .. } => {
            say!(
                "for those versions, link the whole folder or keep a copy",
                "それらのバージョンで使うなら、フォルダーごとリンクするか、コピーを置いてください"
            )
        }
        FlawKind::InvalidJson { dialect, .. } => json_remedy(*dialect).into(),
        FlawKind::InvalidToml { .. } => say!("correct the TOML", "TOML の誤りを直してください"),
        FlawKind::NoJsonObject => say!(
            "write at least `{{}}`",
            "少なくとも `{{}}` と書いてください"
        ),
        FlawKind::ByteOrderMark => say!(
            "save it as UTF-8 without a BOM",
            "BOM なしの UTF-8 で保存してください"
        ),
        FlawKind::SettingOfWrongType { wanted, .. } => {
            say!("make it {}", "{} にしてください", of_type(*wanted))
        }
        FlawKind::RetiredSetting { instead, .. } => {
            say!("write {}", "{} と書いてください", code(instead))
        }
        FlawKind::MisspeltSetting { right } => {
            say!("write `{right}`", "`{right}` と書いてください")
        }
        FlawKind::RelativePattern { .. } => say!(
            "begin the pattern with `**/`",
            "パターンを `**/` で始めてください"
        ),
        FlawKind::AbsoluteName { .. } => {
            say!(
                "write the path from the project's root, without a leading `/`",
                "先頭に `/` を付けず、プロジェクトのルートからのパスを書いてください"
            )
        }
        FlawKind::NoFileMatches => {
            say!(
                "name files, not folders, by their path from the repository's root",
                "フォルダーではなくファイルを、リポジトリのルートからのパスで指定してください"
            )
        }
    }
}

pub(super) fn defect(defect: Defect) -> &'static str {
    match defect {
        Defect::Leftovers => pick(
            "quote marks or list brackets have become part of the pattern",
            "引用符やリストの角かっこが、パターンの一部になっています",
        ),
        Defect::DotSlash => pick(
            "a pattern that begins with `./` never matches",
            "`./` で始まるパターンは何にも一致しません",
        ),
        Defect::Outside => pick(
            "a pattern cannot reach outside its base folder",
            "基準フォルダーの外はパターンで指定できません",
        ),
        Defect::OddSlashes => pick(
            "a pattern with `//` or `/./` never matches",
            "`//` や `/./` を含むパターンは何にも一致しません",
        ),
        Defect::Backslash => pick(
            "only `/` separates folders, not a backslash or a line break",
            "フォルダーの区切りに使えるのは `/` だけで、バックスラッシュや改行は使えません",
        ),
        Defect::Comment => pick(
            "a leading `#` makes it a comment",
            "`#` で始まるためコメントとみなされます",
        ),
        Defect::Extglob => pick(
            "`(a|b)` is not supported; `{a,b}` is",
            "`(a|b)` は使えません。`{a,b}` は使えます",
        ),
        Defect::UnclosedBracket => pick("its `[` is never closed", "`[` が閉じられていません"),
        Defect::LeadingSlash => pick(
            "a pattern that begins with `/` never matches",
            "`/` で始まるパターンは何にも一致しません",
        ),
        Defect::TrailingSlash => pick(
            "a pattern that ends in `/` matches no file",
            "`/` で終わるパターンはファイルに一致しません",
        ),
        Defect::BlankInBraces => pick(
            "a space after a comma in braces counts as part of the name",
            "波かっこ内のカンマの後のスペースは、名前の一部とみなされます",
        ),
        Defect::BracketsAsName => pick(
            "`[…]` stands for one character, not for a name in brackets",
            "`[…]` は角かっこ付きの名前ではなく、そのうちの 1 文字を表します",
        ),
    }
}

/// Completes "a name …".
fn name_rule(rule: NameRule) -> String {
    match rule {
        NameRule::Length(most) => say!(
            "can have at most {most} characters",
            "は {most} 文字までです"
        ),
        NameRule::Ascii => {
            say!(
                "must begin with an ASCII letter or digit, and hold only those, spaces and `_-.:`",
                "は半角英数字で始める必要があり、使えるのは半角英数字、スペース、`_-.:` だけです"
            )
        }
        NameRule::NoColonOrDash => say!(
            "cannot hold `:` or begin with `-`",
            "に `:` を含めたり、先頭を `-` にしたりはできません"
        ),
    }
}

fn of_type(wanted: Wanted) -> &'static str {
    match wanted {
        Wanted::String => pick("a string", "文字列"),
        Wanted::Strings => pick("a list of strings", "文字列のリスト"),
        Wanted::OneOrMoreStrings => pick(
            "a string or a list of strings",
            "文字列または文字列のリスト",
        ),
        Wanted::Bool(_) => pick("a boolean", "真偽値"),
        Wanted::WholeNumber => pick("a whole number", "整数"),
        Wanted::Map => pick("a set of keys and values", "キーと値の組"),
    }
}

fn type_remedy(wanted: Wanted) -> String {
    match wanted {
        Wanted::String => say!("put the value in quotes", "値を引用符で囲んでください"),
        Wanted::Strings | Wanted::OneOrMoreStrings => {
            say!(
                "write each pattern as a list item in quotes",
                "パターンを 1 つずつ引用符で囲み、リストの項目として書いてください"
            )
        }
        Wanted::Bool(Some(meant)) => say!(
            "write `{meant}`, without quotes",
            "引用符を付けずに `{meant}` と書いてください"
        ),
        Wanted::Bool(None) => say!(
            "write `true` or `false`",
            "`true` か `false` を書いてください"
        ),
        Wanted::WholeNumber => say!("write a whole number", "整数を書いてください"),
        Wanted::Map => say!(
            "write `key: value` lines under it, or delete it",
            "その下に `key: value` の行を書くか、削除してください"
        ),
    }
}

fn yaml_remedy(repair: Option<Repair>) -> &'static str {
    match repair {
        Some(Repair::Spaces) => pick(
            "indent with plain spaces",
            "半角スペースでインデントしてください",
        ),
        Some(Repair::Colon) => pick(
            "write `: ` in place of the full-width colon",
            "全角のコロンを半角の `: ` に直してください",
        ),
        Some(Repair::Quotes) => pick("put the value in quotes", "値を引用符で囲んでください"),
        Some(Repair::QuotedItems) => pick(
            "put each item in quotes, between `[` and `]`",
            "各項目を引用符で囲み、`[` と `]` の間に書いてください",
        ),
        Some(Repair::Block) => pick(
            "write the description as an indented block of text, after `>-` or `|-`",
            "説明は `>-` か `|-` の次の行から、インデントして書いてください",
        ),
        None => pick(
            "correct the YAML, or delete the frontmatter",
            "YAML の誤りを直すか、フロントマターを削除してください",
        ),
    }
}

fn json_remedy(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Strict => pick(
            "write strict JSON, with no comments and no trailing commas",
            "コメントや末尾のカンマのない、厳密な JSON で書いてください",
        ),
        Dialect::Comments => pick(
            "correct the JSON; comments are allowed, trailing commas are not",
            "JSON の誤りを直してください。コメントは書けますが、末尾のカンマは書けません",
        ),
        Dialect::CommentsAndTrailingCommas => {
            pick("correct the JSON", "JSON の誤りを直してください")
        }
    }
}

pub(super) fn effect(
    who: &Subject,
    noun: &str,
    effect: Effect,
    flaw: &FlawKind,
    is_at_launch: bool,
) -> String {
    let (s, does) = (who.ending(), who.auxiliary());
    match effect {
        Effect::LostScope => say!(
            "{who} lose{s} this {noun}'s scope",
            "{who} では、この{noun}の適用範囲が失われます"
        ),
        Effect::FrontmatterAsText => say!(
            "{who} send{s} this frontmatter as text, and its keys have no effect",
            "{who} はこのフロントマターを本文として送信するため、キーは効きません"
        ),
        Effect::TextAsFrontmatter => say!(
            "{who} never send{s} this text",
            "{who} はこの部分を送信しません"
        ),
        Effect::IgnoredScope if is_at_launch || *flaw == FlawKind::EmptyScopeIsNoSwitch => say!(
            "{who} always send{s} this {noun}",
            "{who} はこの{noun}を常に送信します"
        ),
        Effect::IgnoredScope => say!(
            "{who} ignore{s} this {noun}'s scope",
            "{who} はこの{noun}の適用範囲を無視します"
        ),
        Effect::LostKeys => say!(
            "{who} lose{s} this {noun}'s description and all its other keys",
            "{who} では、この{noun}の説明とほかのキーがすべて失われます"
        ),
        Effect::StandInDescription => say!(
            "{who} describe{s} this {noun} by the first line of its text",
            "{who} は本文の 1 行目をこの{noun}の説明として使います"
        ),
        Effect::ShortDescription => say!(
            "{who} lose{s} the end of this {noun}'s description",
            "{who} では、この{noun}の説明の末尾が失われます"
        ),
        Effect::Misread if flaw.is_hearsay() => say!(
            "{who} may not read this frontmatter as it was meant",
            "{who} はこのフロントマターを意図どおりに解釈しない可能性があります"
        ),
        Effect::Misread => say!(
            "{who} {does} not read this frontmatter as it was meant",
            "{who} はこのフロントマターを意図どおりに解釈しません"
        ),
        Effect::LinkNeedsNewVersion => say!(
            "{who} follow{s} this link only in newer versions",
            "{who} がこのリンクをたどるのは、新しいバージョンだけです"
        ),
    }
}
