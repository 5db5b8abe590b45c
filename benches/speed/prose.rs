//! Text that reads like rules. The same seed always gives the same bytes.

use crate::inputs::{Shape, source_file};

const VERBS: &str = "Use Prefer Keep Write Validate Return Wrap Document Rename Log Test Cache Avoid Split Review Export";
const WORDS: &str = "the a each every public internal async small typed shared request response handler migration schema \
    component hook query index error message token session fixture snapshot dependency interface boundary transaction \
    timeout retry payload config flag metric before after with without when unless inside across `Result` `useEffect` \
    `package.json` idempotent deprecated serialization authentication Kubernetes PostgreSQL changelog refactoring";
const NOUNS: &str = "関数 変数名 戻り値 エラー処理 テスト コンポーネント データベース 設定ファイル 依存関係 型定義 コミット \
    レビュー 認証情報 ログ出力 非同期処理 入力値 例外 ドキュメント 環境変数 トランザクション 画面 仕様 命名規則 `Result` API";
const PARTICLES: &str = "の は と では から について のために として";
const ENDINGS: &str = "を必ず明記する。 を確認してください。 を使用すること。 を分割する。 を省略しない。 を更新する。";

pub(crate) struct Random(pub u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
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

    pub(crate) fn sentence(&mut self, is_japanese: bool) -> String {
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

    /// Headings, list items and a little code.
    pub(crate) fn body(&mut self, shape: Shape) -> String {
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

    /// As [`Self::body`], with tables, links, paths, commands and typography. One path in ten leads nowhere.
    pub(crate) fn document(&mut self, bytes: usize, shape: Shape) -> String {
        let mut text = String::new();
        while text.len() < bytes {
            text += &match self.below(6) {
                0 => self.table(shape),
                1 => format!(
                    "\n{} See [the source](/{}) — or `{}`.\n\n",
                    self.sentence(false),
                    source_file(self.below(shape.files)),
                    self.path(shape)
                ),
                2 => format!("\n```sh\nnpm run test -- {}\n```\n\n", self.path(shape)),
                _ => self.body(Shape {
                    rule_bytes: 300,
                    ..shape
                }),
            };
        }
        text
    }

    fn table(&mut self, shape: Shape) -> String {
        let mut table = String::from("\n| file | rule |\n| --- | --- |\n");
        for _ in 0..4 {
            table += &format!("| `{}` | {} |\n", self.path(shape), self.sentence(false));
        }
        table + "\n"
    }

    fn path(&mut self, shape: Shape) -> String {
        source_file(self.below(shape.files + shape.files / 9))
    }
}
