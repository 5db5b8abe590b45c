//! Token counts equal to tiktoken's `encode_ordinary`, from tables that `build.rs` bakes; and an estimate for Claude.

mod claude;
mod layout;
mod merge;

use layout::{
    BLANKS_ENDED, COLUMNS, DEAD, Hashed, INLINE, LONGEST, NO_RANK, OFFSET_MASK, RANK_BITS,
    WORD_ENDED,
};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    clap::ValueEnum,
    serde::Deserialize,
    serde::Serialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Tokenizer {
    #[default]
    Cl100k,
    O200k,
    Claude,
}

struct Tables {
    slots: &'static [[u8; 8]],
    pairs: &'static [[u8; 4]],
    blob: &'static [u8],
    bridges: &'static [u8; layout::BRIDGE_BYTES],
    classes: &'static [u8; 256],
    moves: &'static [[u8; 2]],
}

macro_rules! baked {
    ($name:literal) => {
        Tables {
            slots: baked!($name, "slots").as_chunks().0,
            pairs: baked!($name, "pairs").as_chunks().0,
            blob: baked!($name, "blob"),
            bridges: baked!($name, "bridges"),
            classes: baked!($name, "classes"),
            moves: baked!($name, "moves").as_chunks().0,
        }
    };
    ($name:literal, $table:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".", $table))
    };
}

static CL100K: Tables = baked!("cl100k");
static O200K: Tables = baked!("o200k");

impl Tokenizer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cl100k => "cl100k",
            Self::O200k => "o200k",
            Self::Claude => "claude",
        }
    }

    pub fn count(self, text: &str) -> usize {
        let tables = match self {
            Self::Cl100k => &CL100K,
            Self::O200k => &O200K,
            Self::Claude => return claude::estimate(text),
        };
        let mut rest = text;
        let mut count = 0;
        while !rest.is_empty() {
            let (word, after) = rest.split_at(tables.first_word(rest));
            count += if word.is_ascii() {
                tables.count(word.as_bytes())
            } else {
                tables.count_in_parts(word.as_bytes())
            };
            rest = after;
        }
        count
    }
}

impl Tables {
    /// The length of the first of the words that tiktoken encodes one by one.
    fn first_word(&self, text: &str) -> usize {
        let mut row = 0;
        let mut end = text.len();
        let mut blanks = false;
        for (at, byte) in text.bytes().enumerate() {
            let entry = self.step(row, usize::from(self.classes[usize::from(byte)]));
            if entry & (WORD_ENDED | BLANKS_ENDED) != 0 {
                end = at;
                blanks = entry & BLANKS_ENDED != 0;
            }
            row = entry & DEAD;
            if row == DEAD {
                break;
            }
        }
        if row != DEAD && self.step(row, COLUMNS - 1) & (WORD_ENDED | BLANKS_ENDED) != 0 {
            return text.len();
        }
        // The last of several blanks goes with the word that follows.
        match blanks.then(|| text.floor_char_boundary(end - 1)) {
            Some(last) if last > 0 => last,
            _ => end,
        }
    }

    #[inline]
    fn step(&self, row: u16, column: usize) -> u16 {
        u16::from_le_bytes(self.moves[usize::from(row) * COLUMNS + column])
    }

    fn count(&self, word: &[u8]) -> usize {
        if word.len() == 1 || self.rank(word) != NO_RANK {
            1
        } else {
            merge::count(self, word)
        }
    }

    /// A Japanese "word" is a whole clause. No merge crosses a place that no token spans, and most places between
    /// characters are such, so the parts between them are counted one by one, mostly by a single look-up.
    fn count_in_parts(&self, word: &[u8]) -> usize {
        let mut start = 0;
        let mut count = 0;
        for (at, around) in (3..).zip(word.array_windows()) {
            if layout::begins_wide(around[3]) && !self.is_bridged(around) {
                count += self.count(&word[start..at]);
                start = at;
            }
        }
        count + self.count(&word[start..])
    }

    /// Whether a token may span the middle of `around`. All shapes are tried, since a branch costs more.
    #[inline]
    fn is_bridged(&self, around: &[u8; 6]) -> bool {
        let mut found = 0;
        for shape in layout::BRIDGE_SHAPES {
            let bit = layout::bridge_bit(around, shape);
            found |= self.bridges[bit.byte] & bit.mask;
        }
        found != 0
    }

    #[inline]
    fn rank(&self, bytes: &[u8]) -> u32 {
        if let [first, second] = *bytes {
            return u32::from_le_bytes(
                self.pairs[usize::from(u16::from_le_bytes([first, second]))],
            );
        }
        if bytes.len() > LONGEST {
            return NO_RANK;
        }
        let Hashed { key, hash } = Hashed::new(bytes);
        let mut at = layout::first_slot(hash, self.slots.len());
        loop {
            let slot = u64::from_le_bytes(self.slots[at]);
            if slot == 0 {
                return NO_RANK;
            }
            let stored = slot >> RANK_BITS;
            let found = if bytes.len() <= INLINE {
                stored == key
            } else {
                stored & !OFFSET_MASK == key
                    && self.blob[(stored & OFFSET_MASK) as usize..].starts_with(bytes)
            };
            if found {
                return (slot & ((1 << RANK_BITS) - 1)) as u32;
            }
            at = layout::next_slot(at, self.slots.len());
        }
    }
}
