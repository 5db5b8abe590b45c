//! The English and Japanese words that have a meaning here. Japanese verbs are listed by their stems.

use std::sync::LazyLock;

use super::sets::{Area, Choice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    /// Says nothing about the topic: `always`, `the`.
    Filler,
    Negation,
    /// A negation that holds its own verb: `avoid` is "do not use".
    Ban,
    Use,
    Write,
    /// Like `Use`, but its negation forbids nothing.
    Required,
    /// Ties a subject to what is said of it: `is`, `は`, a colon.
    Is,
    /// A preposition or a particle.
    Link,
    /// Changes an instruction, but not which choice is made: `only`.
    Emphasis,
    /// Joins the items of a list, or two clauses.
    And,
    Or,
    /// Opens a clause whose negation is not the sentence's.
    Condition,
    /// What follows is no part of the instruction.
    Because,
    /// Turns down the choices after it.
    InsteadOf,
    /// Turns down the choices before it.
    ButRather,
    /// Stands for something in another sentence.
    Pronoun,
    Choice(Choice),
    /// A number, and the choice that it makes of spaces.
    Width(Choice),
    /// Names what a choice is about: `indent`.
    Names(Area),
    /// Goes without saying in that area: `dependencies`.
    Implied(Area),
    Concept(Concept),
    /// A programming language or a part of a project, which can have an indentation of its own.
    Technology,
    Unknown,
}

impl Meaning {
    pub(super) fn is_choice(self) -> bool {
        matches!(self, Self::Choice(..))
    }
}

/// A thing that rules often speak of, in whichever word or language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Concept {
    Code,
    Comment,
    Commit,
    Default,
    Direct,
    Documentation,
    Emoji,
    Export,
    Force,
    MainBranch,
    Message,
    PullRequest,
    Push,
    Reply,
    Semicolon,
    Test,
    Think,
    User,
}

/// Each meaning, and its spellings with spaces between them.
#[rustfmt::skip]
const ENTRIES: &[(Meaning, &str)] = {
    use Meaning::*;
    use self::Choice as O;
    use self::Concept as C;
    &[
        (Filler, "always must should shall do please you we our your the a an ever important note"),
        (Filler, "必ず かならず 常に 絶対に 絶対 決して を が このプロジェクトでは 本プロジェクトでは このリポジトリでは"),
        (Filler, "「 」 （ ） \u{3000} — – ✅"),
        (Negation, "not never don't dont mustn't shouldn't"),
        (Ban, "no avoid omit forbidden prohibited banned disallowed"),
        (Use, "use uses using used prefer preferred allowed 使用 利用 採用 使 使っ 使い 用い"),
        (Write, "write writing written add adding include 書 書く 書い 記述 記載 付け つけ 追加"),
        (Required, "required mandatory 必須"),
        (Is, "is are be は ："),
        (Link, "in into for with to on of as by via than の で に へ"),
        (Emphasis, "only all exclusively everywhere everything throughout keep stick"),
        (Emphasis, "のみ だけ すべて 全て 統一 行 作成 出力"),
        (And, "and but と や 、 ， ・ および 及び"),
        (Or, "or nor または"),
        (Condition, "if when whenever unless that which"),
        (Because, "because"),
        (InsteadOf, "instead rather over"),
        (ButRather, "ではなく でなく の代わりに のかわりに"),
        (Pronoun, "it them this these those これ それ"),

        (Choice(O::English), "english 英語"),
        (Choice(O::Japanese), "japanese 日本語"),
        (Choice(O::Chinese), "chinese 中国語"),
        (Choice(O::Korean), "korean 韓国語"),
        (Choice(O::French), "french フランス語"),
        (Choice(O::German), "german ドイツ語"),
        (Choice(O::Spanish), "spanish スペイン語"),
        (Choice(O::Portuguese), "portuguese ポルトガル語"),
        (Choice(O::Russian), "russian ロシア語"),
        (Implied(Area::Language), "language 言語"),

        (Choice(O::Tabs), "tabs tab タブ"),
        (Choice(O::Spaces), "spaces space スペース 半角スペース"),
        (Width(O::TwoSpaces), "2 two ２"),
        (Width(O::FourSpaces), "4 four ４"),
        (Names(Area::Indentation), "indent indents indented indenting indentation インデント 字下げ"),
        (Implied(Area::Indentation), "style per level characters つ 個 文字 幅"),

        (Choice(O::Npm), "npm"),
        (Choice(O::Pnpm), "pnpm"),
        (Choice(O::Yarn), "yarn"),
        (Choice(O::Bun), "bun"),
        (Choice(O::Pip), "pip"),
        (Choice(O::Uv), "uv"),
        (Choice(O::Poetry), "poetry"),
        (Choice(O::Pipenv), "pipenv"),
        (Names(Area::Packages), "manager manage managed managing management install installing installed"),
        (Names(Area::Packages), "マネージャー マネージャ 管理 インストール"),
        (Implied(Area::Packages), "package packages dependency dependencies deps パッケージ 依存関係 依存"),

        (Concept(C::Code), "code コード ソースコード コード内"),
        (Concept(C::Comment), "comment comments コメント"),
        (Concept(C::Commit), "commit commits committing コミット"),
        (Concept(C::Default), "default デフォルト"),
        (Concept(C::Direct), "direct directly 直接"),
        (Concept(C::Documentation), "docs documentation documents ドキュメント"),
        (Concept(C::Emoji), "emoji emojis 絵文字"),
        (Concept(C::Export), "export exports エクスポート"),
        (Concept(C::Force), "force 強制"),
        (Concept(C::MainBranch), "main メインブランチ"),
        (Concept(C::Message), "message messages メッセージ"),
        (Concept(C::PullRequest), "pr prs プルリクエスト プルリク"),
        (Concept(C::Push), "push pushes pushing プッシュ"),
        (Concept(C::Reply), "reply replies respond response responses answer answers speak talk"),
        (Concept(C::Reply), "communicate communication conversation conversations"),
        (Concept(C::Reply), "回答 応答 返答 返信 返事 会話 対話 答え 話 やり取り やりとり やりと やり取"),
        (Concept(C::Semicolon), "semicolon semicolons セミコロン"),
        (Concept(C::Test), "test tests テスト"),
        (Concept(C::Think), "think thinking 思考 考え"),
        (Concept(C::User), "user me ユーザー ユーザ"),

        (Technology, "python go golang rust java kotlin swift ruby php c# c++ dart lua sql shell bash"),
        (Technology, "javascript typescript js ts html css json yaml toml xml markdown makefile makefiles"),
        (Technology, "terraform frontend backend フロントエンド バックエンド"),
    ]
};

/// The bytes of a word in lower case, as one number. Those before the last eight are folded in.
pub(super) const fn code(word: &str) -> u64 {
    let mut code = 0u64;
    let mut rest = word.as_bytes();
    while let [byte, later @ ..] = rest {
        code = extend_code(code, *byte);
        rest = later;
    }
    code
}

pub(super) const fn extend_code(code: u64, byte: u8) -> u64 {
    code.rotate_left(8) ^ (byte | 0x20) as u64
}

pub(super) struct Spelling {
    pub text: &'static str,
    pub code: u64,
    pub meaning: Meaning,
}

/// Every word of every rule is looked up, and most are not here. So many slots let nearly each
/// of those end at an empty one, which is faster than a hash map's probe.
const SLOTS: usize = 1 << 12;

pub(super) struct Lexicon {
    /// An English word is filed under its code. A Japanese one is filed under its first character,
    /// since no space says where it ends. A slot holds an index into `groups`.
    slots: [u16; SLOTS],
    /// The spellings that share a slot, longest first. The first group is empty.
    groups: Vec<Vec<Spelling>>,
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::new);

fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOTS.ilog2())) as usize
}

impl Lexicon {
    fn new() -> Self {
        let mut lexicon = Self {
            slots: [0; SLOTS],
            groups: vec![Vec::new()],
        };
        for &(meaning, spellings) in ENTRIES {
            for text in spellings.split(' ') {
                lexicon.add(text, meaning);
            }
        }
        lexicon
    }

    fn add(&mut self, text: &'static str, meaning: Meaning) {
        let code = code(text);
        let wide = text.chars().next().filter(|first| !first.is_ascii());
        let slot = &mut self.slots[slot(wide.map_or(code, u64::from))];
        if *slot == 0 {
            *slot = self.groups.len() as u16;
            self.groups.push(Vec::new());
        }
        let group = &mut self.groups[usize::from(*slot)];
        let place = group.partition_point(|other| other.text.len() > text.len());
        group.insert(
            place,
            Spelling {
                text,
                code,
                meaning,
            },
        );
    }

    #[inline]
    fn group(&self, key: u64) -> &[Spelling] {
        &self.groups[usize::from(self.slots[slot(key)])]
    }

    #[inline]
    pub(super) fn english(&self, code: u64) -> Meaning {
        let found = self
            .group(code)
            .iter()
            .find(|spelling| spelling.code == code);
        found.map_or(Meaning::Unknown, |spelling| spelling.meaning)
    }

    /// The longest word that `rest` begins with. `first` is its first character.
    #[inline]
    pub(super) fn japanese(&self, first: char, rest: &str) -> Option<&Spelling> {
        let group = self.group(first.into());
        group
            .iter()
            .find(|spelling| rest.starts_with(spelling.text))
    }
}
