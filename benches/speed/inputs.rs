//! Generated repositories. The same shape always gives the same bytes.

use std::path::Path;
use std::{fs, io};

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub name: &'static str,
    pub rules: usize,
    pub files: usize,
    pub rule_bytes: usize,
    pub is_japanese: bool,
    /// Every rule has a flaw, or imports another.
    pub is_flawed: bool,
}

const VERBS: &str = "Use Prefer Keep Write Validate Return Wrap Document Rename Log Test Cache Avoid Split Review Export";
const WORDS: &str = "the a each every public internal async small typed shared request response handler migration schema \
    component hook query index error message token session fixture snapshot dependency interface boundary transaction \
    timeout retry payload config flag metric before after with without when unless inside across `Result` `useEffect` \
    `package.json` idempotent deprecated serialization authentication Kubernetes PostgreSQL changelog refactoring";
const NOUNS: &str = "関数 変数名 戻り値 エラー処理 テスト コンポーネント データベース 設定ファイル 依存関係 型定義 コミット \
    レビュー 認証情報 ログ出力 非同期処理 入力値 例外 ドキュメント 環境変数 トランザクション 画面 仕様 命名規則 `Result` API";
const PARTICLES: &str = "の は と では から について のために として";
const ENDINGS: &str = "を必ず明記する。 を確認してください。 を使用すること。 を分割する。 を省略しない。 を更新する。";

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick(&mut self, words: &'static str) -> &'static str {
        let words: Vec<&str> = words.split(' ').collect();
        words[self.below(words.len())]
    }

    fn sentence(&mut self, is_japanese: bool) -> String {
        if is_japanese {
            let mut sentence = String::new();
            for _ in 0..2 + self.below(3) {
                sentence += self.pick(NOUNS);
                sentence += self.pick(PARTICLES);
                sentence += ["", "、"][self.below(2)];
            }
            return sentence + self.pick(NOUNS) + self.pick(ENDINGS);
        }
        let mut words = Vec::new();
        for _ in 0..6 + self.below(10) {
            words.push(self.pick(WORDS));
        }
        format!("{} {}.", self.pick(VERBS), words.join(" "))
    }

    fn body(&mut self, shape: Shape) -> String {
        let mut text = String::new();
        while text.len() < shape.rule_bytes {
            text += &match self.below(16) {
                0 => format!(
                    "\n## {}\n\n",
                    self.pick(if shape.is_japanese { NOUNS } else { VERBS })
                ),
                1 => format!(
                    "\n```ts\nconst value{} = await load({{ id: {} }});\n```\n\n",
                    self.below(100),
                    self.below(10_000)
                ),
                _ => format!("- {}\n", self.sentence(shape.is_japanese)),
            };
        }
        text
    }
}

/// Ten files to a folder, and ten folders to a package.
pub(crate) fn source_file(number: usize) -> String {
    format!(
        "packages/p{}/src/m{}/file{}.{}",
        number / 100,
        number / 10 % 10,
        number,
        ["ts", "tsx", "json", "css", "py"][number % 5]
    )
}

/// Half the rules are Cline's and half Claude Code's, of which every other one is scoped.
pub(crate) fn rule_file(number: usize) -> String {
    format!(
        "{}/rule{number}.md",
        [".clinerules", ".claude/rules"][number % 2]
    )
}

pub(crate) fn generate(root: &Path, shape: Shape) -> io::Result<()> {
    let ignored = "node_modules/\ndist/\n*.log\n.env*\n*.py[cod]\n/coverage\n";
    write(&root.join(".gitignore"), ignored)?;
    for number in 0..shape.files {
        write(&root.join(source_file(number)), "export {};\n")?;
    }
    let mut random = Random(shape.rules as u64);
    for number in 0..shape.rules {
        let package = random.below(shape.files / 100);
        let top = if shape.is_flawed {
            flawed_top(number, package, shape)
        } else {
            sound_top(number, package)
        };
        write(&root.join(rule_file(number)), &(top + &random.body(shape)))?;
    }
    Ok(())
}

fn sound_top(number: usize, package: usize) -> String {
    match number % 8 {
        1 => format!("---\npaths:\n  - \"packages/p{package}/src/**/*.ts\"\n---\n"),
        5 => format!("---\npaths:\n  - \"**/p{package}/**/*.{{tsx,css}}\"\n---\n"),
        _ => String::new(),
    }
}

fn flawed_top(number: usize, package: usize, shape: Shape) -> String {
    let group = number / 8;
    match number % 8 {
        0 | 4 => format!("---\ndescription: Part {number}: rules\n---\n"),
        1 => format!("---\npaths: \"**/gone{number}/**/*.ts\"\n---\n"),
        2 => format!("Never use helper{group}.\n"),
        3 => format!("---\nglobs: packages/p{package}/**\n---\n"),
        5 => format!("@rule{}.md @gone{number}.md\n", (number + 8) % shape.rules),
        6 => format!("Always use helper{group}. See [more](gone{number}.md).\n"),
        _ => String::new(),
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, text)
}
