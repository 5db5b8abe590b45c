//! Generated repositories. The same shape always gives the same bytes.

use std::path::Path;
use std::{fs, io};

#[derive(Clone, Copy)]
pub struct Shape {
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
        words
            .split(' ')
            .nth(self.below(words.split(' ').count()))
            .unwrap_or_default()
    }

    fn sentence(&mut self, is_japanese: bool) -> String {
        if is_japanese {
            let phrases: String = (0..2 + self.below(3))
                .map(|_| {
                    [
                        self.pick(NOUNS),
                        self.pick(PARTICLES),
                        ["", "、"][self.below(2)],
                    ]
                    .concat()
                })
                .collect();
            return [&phrases, self.pick(NOUNS), self.pick(ENDINGS)].concat();
        }
        let words: Vec<&str> = (0..6 + self.below(10)).map(|_| self.pick(WORDS)).collect();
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
pub fn source_file(number: usize) -> String {
    format!(
        "packages/p{}/src/m{}/file{}.{}",
        number / 100,
        number / 10 % 10,
        number,
        ["ts", "tsx", "json", "css", "py"][number % 5]
    )
}

/// Half the rules are Cline's and half Claude Code's, of which every other one is scoped.
pub fn rule_file(number: usize) -> String {
    format!(
        "{}/rule{number}.md",
        [".clinerules", ".claude/rules"][number % 2]
    )
}

pub fn generate(root: &Path, shape: Shape) -> io::Result<()> {
    let write = |path: &str, text: &str| {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root)).and_then(|()| fs::write(path, text))
    };
    let mut random = Random(shape.rules as u64);
    write(
        ".gitignore",
        "node_modules/\ndist/\n*.log\n.env*\n*.py[cod]\n/coverage\n",
    )?;
    (0..shape.files).try_for_each(|number| write(&source_file(number), "export {};\n"))?;
    for number in 0..shape.rules {
        let package = random.below(shape.files / 100);
        let top = match (shape.is_flawed, number % 8) {
            (false, 1) => format!("---\npaths:\n  - \"packages/p{package}/src/**/*.ts\"\n---\n"),
            (false, 5) => format!("---\npaths:\n  - \"**/p{package}/**/*.{{tsx,css}}\"\n---\n"),
            (true, 0 | 4) => format!("---\ndescription: Part {number}: rules\n---\n"),
            (true, 1) => format!("---\npaths: \"**/gone{number}/**/*.ts\"\n---\n"),
            (true, 3) => format!("---\nglobs: packages/p{package}/**\n---\n"),
            (true, 5) => format!("@rule{}.md @gone{number}.md\n", (number + 8) % shape.rules),
            (true, 2) => format!("Never use helper{}.\n", number / 8),
            (true, 6) => format!(
                "Always use helper{}. See [more](gone{number}.md).\n",
                number / 8
            ),
            _ => String::new(),
        };
        write(&rule_file(number), &(top + &random.body(shape)))?;
    }
    Ok(())
}
