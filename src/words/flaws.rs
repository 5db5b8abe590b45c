//! The cause and the remedy of each flaw in a file, and of each defect in a pattern.

use super::english::{Subject, code, grouped};
use super::syntax::{yaml_kind, yaml_problem};
use crate::agents::conversation::{Defect, Effect, FlawKind, NameRule, Repair, Wanted};
use crate::syntax::json::Dialect;
use crate::syntax::yaml;

pub(super) fn cause(flaw: &FlawKind) -> String {
    match flaw {
        FlawKind::InvalidYaml { problem, .. } => format!(
            "its frontmatter is not valid YAML ({})",
            yaml_problem(problem)
        ),
        FlawKind::YamlPastLimit(problem) => yaml_problem(problem),
        FlawKind::ImportsPastLimit => "its imports expand past rulelint's limit of 32 MiB".into(),
        FlawKind::NoFrontmatter | FlawKind::NothingAtTop => "it has no frontmatter".into(),
        FlawKind::Unclosed => "the frontmatter is never closed".into(),
        FlawKind::OddFences => "the lines around the frontmatter are not exactly `---`".into(),
        FlawKind::NotAtTop => "frontmatter must begin on line 1".into(),
        FlawKind::LoneCarriageReturns => "its lines end in CR without LF".into(),
        FlawKind::EndsInMidLine => "this `---` ends the frontmatter in the middle of a line".into(),
        FlawKind::OpensWithRule => "the `---` on line 1 makes it frontmatter".into(),
        FlawKind::FullWidthColon => "YAML does not accept a full-width colon after a key".into(),
        FlawKind::NoSpaceAfterColon => "YAML needs a space after a key's colon".into(),
        FlawKind::WrongType { key, wanted, found } => {
            format!(
                "`{key}` must be {}, and YAML reads this as {}",
                of_type(*wanted),
                yaml_kind(*found)
            )
        }
        FlawKind::EmptyName => "its `name` is empty".into(),
        FlawKind::ScopeAsList { key } => format!("a list under `{key}` counts as no pattern"),
        FlawKind::KeyNotReached => "it stops reading the frontmatter above this key".into(),
        FlawKind::BlankName => "its name is blank".into(),
        FlawKind::NotUtf8 => "it is not UTF-8".into(),
        FlawKind::MissingKey { key } => format!("it has no `{key}`"),
        FlawKind::BadName(rule) => format!("a name {}", name_rule(*rule)),
        FlawKind::BadPathAsName(rule) => format!("with no `name` its folder or file names it, and a name {}", name_rule(*rule)),
        FlawKind::LongDescription { most } => format!("its description is longer than {} characters", grouped(*most)),
        FlawKind::CutAtHash => "in YAML, ` #` begins a comment".into(),
        FlawKind::InnerKeyWins => "the YAML is not valid, so it is read line by line, and this indented key replaces the real one".into(),
        FlawKind::InvalidYamlFile(problem) => format!("it is not valid YAML ({})", yaml_problem(problem)),
        FlawKind::NoSuchStyle => "no output style has exactly this name".into(),
        FlawKind::NoPatternLeft => "YAML reads no pattern from this `paths`".into(),
        FlawKind::ForeignKey {
            written, working, ..
        } => format!("it reads `{working}`, not `{written}`"),
        FlawKind::ScopeUnsupported { key } => format!("`{key}` has no effect"),
        FlawKind::EmptyScopeIsNoSwitch => "an empty `paths` does not switch a rule off".into(),
        FlawKind::ScopeOfImport => {
            "an imported file loads with the file that imports it, whatever its `paths`".into()
        }
        FlawKind::ScopeOutsideRules { folder } => format!("`paths` works only in {folder}/"),
        FlawKind::NegationMatchesAll => {
            "`!` excludes nothing, and makes the rule match nearly every file".into()
        }
        FlawKind::AlwaysOverridesGlobs => "`alwaysApply: true` overrides `globs`".into(),
        FlawKind::NotBareTrue => "only a plain `true` counts for `alwaysApply`".into(),
        FlawKind::GlobsNotBare => {
            "it is not read as YAML, so quotes, brackets or a list can spoil `globs`".into()
        }
        FlawKind::LinkSkippedBefore { version } => {
            format!(
                "before SDK {version}, as in extension 4.1.21 and CLI 3.0.65, a link in a rules folder is skipped"
            )
        }
        FlawKind::InvalidJson { problem, .. } => format!("it is not valid JSON ({problem})"),
        FlawKind::InvalidToml {
            problem: Some(problem),
        } => format!("it is not valid TOML ({problem})"),
        FlawKind::InvalidToml { problem: None } => "it is not valid TOML".into(),
        FlawKind::NoJsonObject => "it holds no JSON object".into(),
        FlawKind::ByteOrderMark => "it begins with a byte-order mark (BOM)".into(),
        FlawKind::SettingOfWrongType { key, .. } => format!("`{key}` has the wrong type"),
        FlawKind::RetiredSetting { key, .. } => format!("`{key}` is no longer read"),
        FlawKind::MisspeltSetting { right } => format!("the key must be spelt exactly `{right}`"),
        FlawKind::RelativePattern { key } => format!("`{key}` is compared with absolute paths"),
        FlawKind::AbsoluteName { key } => format!("`{key}` takes file names, not absolute paths"),
        FlawKind::NoFileMatches => {
            "no file matches it from the start folder or any folder above".into()
        }
    }
}

pub(super) fn remedy(flaw: &FlawKind) -> String {
    match flaw {
        FlawKind::InvalidYaml { repair, .. } => yaml_remedy(*repair).into(),
        FlawKind::YamlPastLimit(_) => "shorten the frontmatter".into(),
        FlawKind::ImportsPastLimit => "import each file once".into(),
        FlawKind::NoFrontmatter => {
            "begin it with frontmatter, such as `alwaysApply: true` between `---` lines".into()
        }
        FlawKind::Unclosed => "add a line of `---` after its last key".into(),
        FlawKind::OddFences => {
            "write exactly `---` above and below it, with nothing else on those lines".into()
        }
        FlawKind::NotAtTop => "move it to line 1".into(),
        FlawKind::LoneCarriageReturns => "save the file with LF or CRLF line endings".into(),
        FlawKind::EndsInMidLine => "write the value without three dashes in a row".into(),
        FlawKind::OpensWithRule => "delete the `---` on line 1".into(),
        FlawKind::FullWidthColon => yaml_remedy(Some(Repair::Colon)).into(),
        FlawKind::NoSpaceAfterColon => "put a space after the colon".into(),
        FlawKind::WrongType {
            key: "tools" | "allowed-tools",
            ..
        } => "list the tools, or delete the key".into(),
        FlawKind::WrongType {
            key,
            found: yaml::Kind::Null,
            ..
        } => format!("give `{key}` a value"),
        FlawKind::WrongType { wanted, .. } => type_remedy(*wanted),
        FlawKind::EmptyName => "give `name` a value, or delete the line".into(),
        FlawKind::ScopeAsList { .. } => {
            "write the patterns as one string in quotes, with commas between them".into()
        }
        FlawKind::KeyNotReached => "move this key to the top of the frontmatter".into(),
        FlawKind::BlankName => "rename the file".into(),
        FlawKind::NothingAtTop => {
            "begin it with a `name` and a `description` between two lines of `---`".into()
        }
        FlawKind::NotUtf8 => "save it as UTF-8".into(),
        FlawKind::MissingKey { key: "description" } => {
            "write a `description` in its frontmatter that says when to use it".into()
        }
        FlawKind::MissingKey { key } => format!("write a `{key}` in its frontmatter"),
        FlawKind::BadName(_) | FlawKind::BadPathAsName(_) => {
            "give it a short `name` of ASCII letters, digits and hyphens".into()
        }
        FlawKind::LongDescription { .. } => {
            "shorten the description, and move the details into the text".into()
        }
        FlawKind::CutAtHash => "put the description in quotes".into(),
        FlawKind::InnerKeyWins | FlawKind::InvalidYamlFile(_) => {
            "correct the YAML; a value with `: ` in it needs quotes".into()
        }
        FlawKind::NoSuchStyle => "write the style's `name`, in the same letter case".into(),
        FlawKind::NoPatternLeft => type_remedy(Wanted::Strings),
        FlawKind::ForeignKey {
            working,
            has_patterns: true,
            ..
        } => format!("write `{working}` in its place"),
        FlawKind::ForeignKey { working, .. } => {
            format!(
                "add `{working}` with the files that it is for, or move it out of the rules folder"
            )
        }
        FlawKind::ScopeUnsupported { key } => format!(
            "delete `{key}` and say in the text which files the rule is for, or make it a skill in .cline/skills/ to load it on demand"
        ),
        FlawKind::EmptyScopeIsNoSwitch => "write `enabled: false` to switch it off".into(),
        FlawKind::ScopeOfImport => "delete the import, and keep the file in .claude/rules/".into(),
        FlawKind::ScopeOutsideRules { folder } => format!("move the text to a file in {folder}/"),
        FlawKind::NegationMatchesAll => "name only the files that the rule is for".into(),
        FlawKind::AlwaysOverridesGlobs => "set `alwaysApply: false`, or delete `globs`".into(),
        FlawKind::NotBareTrue => "write `true`, without quotes or a comment".into(),
        FlawKind::GlobsNotBare => {
            "write the patterns without quotes, with commas between them".into()
        }
        FlawKind::LinkSkippedBefore { .. } => {
            "for those versions, link the whole folder or keep a copy".into()
        }
        FlawKind::InvalidJson { dialect, .. } => json_remedy(*dialect).into(),
        FlawKind::InvalidToml { .. } => "correct the TOML".into(),
        FlawKind::NoJsonObject => "write at least `{}`".into(),
        FlawKind::ByteOrderMark => "save it as UTF-8 without a BOM".into(),
        FlawKind::SettingOfWrongType { wanted, .. } => format!("make it {}", of_type(*wanted)),
        FlawKind::RetiredSetting { instead, .. } => format!("write {}", code(instead)),
        FlawKind::MisspeltSetting { right } => format!("write `{right}`"),
        FlawKind::RelativePattern { .. } => "begin the pattern with `**/`".into(),
        FlawKind::AbsoluteName { .. } => {
            "write the path from the project's root, without a leading `/`".into()
        }
        FlawKind::NoFileMatches => {
            "name files, not folders, by their path from the repository's root".into()
        }
    }
}

pub(super) fn defect(defect: Defect) -> &'static str {
    match defect {
        Defect::Leftovers => "quote marks or list brackets have become part of the pattern",
        Defect::DotSlash => "a pattern that begins with `./` never matches",
        Defect::Outside => "a pattern cannot reach outside its base folder",
        Defect::OddSlashes => "a pattern with `//` or `/./` never matches",
        Defect::Backslash => "only `/` separates folders, not a backslash or a line break",
        Defect::Comment => "a leading `#` makes it a comment",
        Defect::Extglob => "`(a|b)` is not supported; `{a,b}` is",
        Defect::UnclosedBracket => "its `[` is never closed",
        Defect::LeadingSlash => "a pattern that begins with `/` never matches",
        Defect::TrailingSlash => "a pattern that ends in `/` matches no file",
        Defect::BlankInBraces => "a space after a comma in braces counts as part of the name",
        Defect::BracketsAsName => "`[…]` stands for one character, not for a name in brackets",
    }
}

/// Completes "a name …".
fn name_rule(rule: NameRule) -> String {
    match rule {
        NameRule::Length(most) => format!("can have at most {most} characters"),
        NameRule::Ascii => {
            "must begin with an ASCII letter or digit, and hold only those, spaces and `_-.:`"
                .into()
        }
        NameRule::NoColonOrDash => "cannot hold `:` or begin with `-`".into(),
    }
}

fn of_type(wanted: Wanted) -> &'static str {
    match wanted {
        Wanted::String => "a string",
        Wanted::Strings => "a list of strings",
        Wanted::OneOrMoreStrings => "a string or a list of strings",
        Wanted::Bool(_) => "a boolean",
        Wanted::WholeNumber => "a whole number",
        Wanted::Map => "a set of keys and values",
    }
}

fn type_remedy(wanted: Wanted) -> String {
    match wanted {
        Wanted::String => "put the value in quotes".into(),
        Wanted::Strings | Wanted::OneOrMoreStrings => {
            "write each pattern as a list item in quotes".into()
        }
        Wanted::Bool(Some(meant)) => format!("write `{meant}`, without quotes"),
        Wanted::Bool(None) => "write `true` or `false`".into(),
        Wanted::WholeNumber => "write a whole number".into(),
        Wanted::Map => "write `key: value` lines under it, or delete it".into(),
    }
}

fn yaml_remedy(repair: Option<Repair>) -> &'static str {
    match repair {
        Some(Repair::Spaces) => "indent with plain spaces",
        Some(Repair::Colon) => "write `: ` in place of the full-width colon",
        Some(Repair::Quotes) => "put the value in quotes",
        Some(Repair::QuotedItems) => "put each item in quotes, between `[` and `]`",
        Some(Repair::Block) => {
            "write the description as an indented block of text, after `>-` or `|-`"
        }
        None => "correct the YAML, or delete the frontmatter",
    }
}

fn json_remedy(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Strict => "write strict JSON, with no comments and no trailing commas",
        Dialect::Comments => "correct the JSON; comments are allowed, trailing commas are not",
        Dialect::CommentsAndTrailingCommas => "correct the JSON",
    }
}

pub(super) fn effect(
    who: &Subject,
    this: &str,
    effect: Effect,
    flaw: &FlawKind,
    is_at_launch: bool,
) -> String {
    match effect {
        Effect::LostScope => who.does("lose", &format!("{this}'s scope")),
        Effect::FrontmatterAsText => who.does(
            "send",
            "this frontmatter as text, and its keys have no effect",
        ),
        Effect::TextAsFrontmatter => who.does("never send", "this text"),
        Effect::IgnoredScope if is_at_launch || *flaw == FlawKind::EmptyScopeIsNoSwitch => {
            who.does("always send", this)
        }
        Effect::IgnoredScope => who.does("ignore", &format!("{this}'s scope")),
        Effect::LostKeys => who.does(
            "lose",
            &format!("{this}'s description and all its other keys"),
        ),
        Effect::StandInDescription => {
            who.does("describe", &format!("{this} by the first line of its text"))
        }
        Effect::ShortDescription => who.does("lose", &format!("the end of {this}'s description")),
        Effect::Misread => who.does_not("read this frontmatter as it was meant"),
        Effect::LinkNeedsNewVersion => who.does("follow", "this link only in newer versions"),
    }
}
