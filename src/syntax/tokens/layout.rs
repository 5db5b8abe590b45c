//! The layout of the baked tables, shared by `build.rs` and the counter. Numbers are little-endian.
//!
//! - `slots`: an open-addressed hash table of `key << RANK_BITS | rank`. A short token is its own key,
//!   which saves a second page of memory a look-up; a long one's key ends in its offset in `blob`.
//! - `pairs`: the rank of each two-byte token.
//! - `bridges`: a Bloom filter of the bytes around each place inside a token at which a CJK character begins.
//! - `moves`: the splitting DFA, a row for each state and a column for each of the byte `classes`.
//!   The last column is the end of the text. An entry is the next row, and says if a match ended before this byte.

pub(crate) const RANK_BITS: u32 = 18;
pub(crate) const NO_RANK: u32 = u32::MAX;
pub(crate) const INLINE: usize = 5;
pub(crate) const LONGEST: usize = 255;
pub(crate) const OFFSET_MASK: u64 = (1 << 22) - 1;

pub(crate) const COLUMNS: usize = 160;
pub(crate) const DEAD: u16 = (1 << 14) - 1;
pub(crate) const WORD_ENDED: u16 = 1 << 14;
pub(crate) const BLANKS_ENDED: u16 = 1 << 15;

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

fn four_at(token: &[u8], at: usize) -> u64 {
    token[at..]
        .first_chunk()
        .map_or(0, |four| u32::from_le_bytes(*four).into())
}

pub(crate) struct Hashed {
    pub key: u64,
    pub hash: u64,
}

impl Hashed {
    /// `token` has 1 to `LONGEST` bytes. There is no loop over them, whose end the processor could not predict.
    #[inline]
    pub(crate) fn new(token: &[u8]) -> Self {
        let length = token.len();
        if length <= INLINE {
            let start = if length < 4 {
                u64::from(token[0]) | u64::from(token[length / 2]) << 8
            } else {
                four_at(token, 0)
            };
            let key = (length as u64) << 40 | u64::from(token[length - 1]) << 32 | start;
            let hash = key.wrapping_mul(MIX);
            return Self { key, hash };
        }
        let ends = (four_at(token, 0) | four_at(token, length - 4) << 32).wrapping_mul(MIX);
        let middle = four_at(token, length / 2 - 2);
        let hash = (ends.rotate_left(29) ^ middle ^ (length as u64) << 32).wrapping_mul(MIX);
        let key = 1 << 45 | (hash >> 20 & 0x7fff) << 30 | (length as u64) << 22;
        Self { key, hash }
    }
}

#[inline]
pub(crate) fn first_slot(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

#[inline]
pub(crate) fn next_slot(at: usize, slots: usize) -> usize {
    if at + 1 == slots { 0 } else { at + 1 }
}

pub(crate) const BRIDGE_BYTES: usize = 1 << 16;

/// How many bytes before and after a place the filter knows.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub before: usize,
    pub after: usize,
}

/// A token is stored under the first shape that it fills.
pub(crate) const BRIDGE_SHAPES: [Shape; 5] = [
    shape(3, 3),
    shape(3, 2),
    shape(3, 1),
    shape(1, 2),
    shape(1, 1),
];

const fn shape(before: usize, after: usize) -> Shape {
    Shape { before, after }
}

/// Whether a character of three bytes or more begins with this byte.
pub(crate) fn begins_wide(byte: u8) -> bool {
    byte >= 0xe0
}

pub(crate) struct Bit {
    pub byte: usize,
    pub mask: u8,
}

/// The bit of the filter for the six bytes `around` a place, of which only those in `shape` count.
#[inline]
pub(crate) fn bridge_bit(around: &[u8; 6], shape: Shape) -> Bit {
    let Shape { before, after } = shape;
    let mask = ((1u64 << (8 * (before + after))) - 1) << (8 * (3 - after));
    let packed = around
        .iter()
        .fold(0, |word, &byte| word << 8 | u64::from(byte));
    let hash = (packed & mask | ((before * 4 + after) as u64) << 48).wrapping_mul(MIX);
    Bit {
        byte: (hash >> 48) as usize,
        mask: 1 << (hash >> 45 & 7),
    }
}
