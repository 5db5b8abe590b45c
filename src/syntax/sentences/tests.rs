//! Pairs of rules as two people might write them.

use super::read;

const CONFLICTS: &[[&str; 2]] = &[
    ["Write comments in English.", "コメントは日本語で書く"],
    [
        "Code comments must be in English.",
        "Use Japanese for comments.",
    ],
    [
        "All comments should be written in English",
        "コメントは日本語で記述すること。",
    ],
    [
        "Always respond in Japanese.",
        "Reply to the user in English.",
    ],
    ["日本語で回答してください。", "Answer in English."],
    ["ユーザーとの会話は日本語で行う", "応答は英語"],
    [
        "Think in English, but reply in Japanese.",
        "Respond in English.",
    ],
    [
        "Commit messages: English",
        "コミットメッセージは日本語で書いてください",
    ],
    [
        "Write comments and commit messages in English.",
        "Commit messages are in German.",
    ],
    [
        "## Commit messages\n- Write in English.",
        "Write commit messages in Japanese.",
    ],
    ["Write pull requests in English.", "PRは日本語で作成する"],
    [
        "Never write comments in Japanese.",
        "コメントは日本語で書く",
    ],
    ["- インデントはタブ", "- インデントはスペース2つ"],
    ["Indent with 2 spaces.", "Use tabs for indentation."],
    ["- 4 spaces for indentation", "1. Use 2-space indentation"],
    ["**Indentation**: tabs", "インデントは半角スペース4つにする"],
    ["Use tabs, not spaces.", "Indent code with four spaces."],
    ["Never indent with spaces.", "Use 2 spaces."],
    ["## Python\nUse 4 spaces.", "Use tabs for Python."],
    ["Use pnpm.", "Install dependencies with npm."],
    ["Run `npm test`.", "Run tests with pnpm."],
    ["Package manager: yarn", "This project uses pnpm."],
    [
        "Use `pnpm` instead of `npm`.",
        "Always use npm as the package manager.",
    ],
    [
        "Prefer bun over npm or yarn.",
        "パッケージ管理には pnpm を使用する",
    ],
    [
        "npmではなくpnpmを使う",
        "Use npm because it is installed everywhere.",
    ],
    ["Never use npm or yarn.", "Use yarn to install packages."],
    ["Do not use npm, use pnpm.", "Use yarn."],
    [
        "Use uv for Python dependencies.",
        "Manage dependencies with Poetry.",
    ],
    ["pipは使用禁止", "Use pip."],
    ["Avoid default exports.", "Always use default exports."],
    ["No semicolons.", "Semicolons are required."],
    ["セミコロンは付けない", "Use semicolons."],
    ["Don’t use emojis.", "絵文字を使ってください"],
    [
        "Never commit directly to the main branch.",
        "mainブランチに直接コミットする",
    ],
    ["Do not add comments.", "Always write comments."],
    ["Barrel files are forbidden.", "Prefer barrel files."],
    [
        "型注釈を省略しなければならない",
        "型注釈を省略してはいけない",
    ],
];

const NEAR_MISSES: &[[&str; 2]] = &[
    ["Write comments in English.", "Write replies in Japanese."],
    ["Write comments in English.", "コメントは英語で書く"],
    [
        "Write comments in English.",
        "Write PR comments in Japanese.",
    ],
    [
        "Write comments in English.",
        "In legacy/, write comments in Japanese.",
    ],
    [
        "Write error messages in English.",
        "Write commit messages in Japanese.",
    ],
    [
        "Think in English, but reply in Japanese.",
        "日本語で回答する",
    ],
    [
        "Write comments in English or Japanese.",
        "Write comments in Japanese.",
    ],
    [
        "Write comments in English and Japanese.",
        "Write comments in Japanese.",
    ],
    [
        "Never write comments in Japanese.",
        "Write comments in English.",
    ],
    ["API responses are in English.", "Respond in Japanese."],
    ["## Logs\nUse English.", "## Screens\nUse Japanese."],
    ["Languages:\n- English", "Languages:\n- Japanese"],
    [
        "- Japanese documentation",
        "Write documentation in English.",
    ],
    [
        "Should comments be in Japanese?",
        "Write comments in English.",
    ],
    ["Indent with spaces.", "Indent with 2 spaces."],
    ["Never use 4 spaces.", "Indent with spaces."],
    ["Use 2 spaces, not 4 spaces.", "Indent with 2 spaces."],
    ["Use 2 or 4 spaces.", "Indent with 2 spaces."],
    ["Use tabs in Makefiles.", "Use 2 spaces."],
    [
        "## Python\n### Style\nUse 4 spaces.",
        "## YAML\n### Style\nUse 2 spaces.",
    ],
    ["Use spaces around operators.", "Use tabs."],
    ["Use tabs, not spaces.", "Never use spaces."],
    ["Never use npm.", "Use pnpm."],
    ["Never use npm.", "Never use yarn."],
    ["Use pnpm instead of npm.", "Do not use npm."],
    ["Instead of npm, use pnpm.", "Use pnpm."],
    ["npmではなくpnpmを使う", "Use pnpm."],
    ["Use pnpm.", "Use uv."],
    ["Use pnpm.", "Publish packages to npm."],
    ["Use pnpm.", "- npm packages"],
    ["- npm-debug.log", "- yarn-debug.log"],
    ["Install pnpm.", "Use npm."],
    ["pnpmをインストールする", "Use npm."],
    ["In CI, use npm, never use pnpm.", "Use pnpm."],
    ["Never use default exports.", "- Default exports"],
    [
        "Never use default exports.",
        "Use default exports in pages.",
    ],
    [
        "Never use default exports.",
        "## Avoid\n- Use default exports.",
    ],
    ["Semicolons are not required.", "Use semicolons."],
    ["Never push directly to main.", "Push to main."],
    ["Import core from ui.", "Never import ui from core."],
    ["Use `===` to compare.", "Never use `==` to compare."],
    ["Use `string`.", "Never use `String`."],
    ["Use hooks, not classes.", "Use hooks and classes."],
    ["Stop if the tests do not pass.", "Stop if the tests pass."],
    ["Never write the config file.", "Use the config file."],
    ["Do not use it.", "Always use it."],
    ["テストを書かなければならない", "テストを書く"],
];

fn conflict(one: &str, other: &str) -> bool {
    let others = read(other, 0..other.len());
    read(one, 0..one.len()).iter().any(|one| {
        others
            .iter()
            .any(|other| one.topic == other.topic && one.contradicts(other))
    })
}

/// The pairs that are not judged as `expected`, in either order.
fn misjudged(pairs: &[[&'static str; 2]], expected: bool) -> Vec<[&'static str; 2]> {
    let mut pairs = pairs.to_vec();
    pairs.retain(|[one, other]| {
        conflict(one, other) != expected || conflict(other, one) != expected
    });
    pairs
}

#[test]
fn ordinary_conflicts_are_found() {
    let missed = misjudged(CONFLICTS, true);
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn near_misses_are_left_alone() {
    let made_up = misjudged(NEAR_MISSES, false);
    assert!(made_up.is_empty(), "{made_up:#?}");
}

#[test]
fn no_rule_contradicts_itself() {
    for rule in CONFLICTS.iter().chain(NEAR_MISSES).flatten() {
        assert!(!conflict(rule, rule), "{rule}");
    }
}

#[test]
fn a_span_is_one_sentence_without_its_list_marker() {
    let source = "1. Be brief. Use pnpm. テストを書く。";
    let found = read(source, 0..source.len());
    let texts: Vec<&str> = found
        .iter()
        .map(|sentence| &source[sentence.span.clone()])
        .collect();
    assert_eq!(texts, ["Use pnpm.", "テストを書く。"]);
}
