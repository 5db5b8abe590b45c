//! The layout of the baked tables, shared by `build.rs` and the counter. Numbers are little-endian.
//!
//! - `slots`: an open-addressed hash table of `key << RANK_BITS | rank`. A short token is its own key,
//!   which saves a second page of memory a look-up; a long one's key ends in its offset in `blob`.
//! - `pairs`: the rank of each two-byte token.
//! - `bridges`: a Bloom filter of the bytes around each place inside a token at which a CJK character begins.
//! - `moves`: the splitting DFA, a row for each state and a column for each of the byte `classes`.
//!   The last column is the end of the text. An entry is the next row, and says if a match ended before this byte.

pub const RANK_BITS: u32 = 18;
pub const NO_RANK: u32 = u32::MAX;
pub const INLINE: usize = 5;
pub const LONGEST: usize = 255;
pub const OFFSET_MASK: u64 = (1 << 22) - 1;

pub const COLUMNS: usize = 160;
pub const DEAD: u16 = (1 << 14) - 1;
pub const WORD_ENDED: u16 = 1 << 14;
pub const BLANKS_ENDED: u16 = 1 << 15;

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

fn four_at(token: &[u8], at: usize) -> u64 {
    token[at..]
        .first_chunk()
        .map_or(0, |four| u32::from_le_bytes(*four).into())
}

/// `token` has 1 to `LONGEST` bytes. There is no loop over them, whose end the processor could not predict.
#[inline]
pub fn key_and_hash(token: &[u8]) -> (u64, u64) {
    let (length, last) = (token.len(), u64::from(token[token.len() - 1]));
    if length <= INLINE {
        let start = if length < 4 {
            u64::from(token[0]) | u64::from(token[length / 2]) << 8
        } else {
            four_at(token, 0)
        };
        let key = (length as u64) << 40 | last << 32 | start;
        return (key, key.wrapping_mul(MIX));
    }
    let ends = (four_at(token, 0) | four_at(token, length - 4) << 32).wrapping_mul(MIX);
    let hash = (ends.rotate_left(29) ^ four_at(token, length / 2 - 2) ^ (length as u64) << 32)
        .wrapping_mul(MIX);
    (
        1 << 45 | (hash >> 20 & 0x7fff) << 30 | (length as u64) << 22,
        hash,
    )
}

/// `slots` is a power of two.
#[inline]
pub fn first_slot(hash: u64, slots: usize) -> usize {
    (hash >> (64 - slots.trailing_zeros())) as usize
}

pub const BRIDGE_BYTES: usize = 1 << 16;
/// How many bytes before and after a place the filter knows. A token is stored under the first shape that it fills.
pub const BRIDGE_SHAPES: [(usize, usize); 5] = [(3, 3), (3, 2), (3, 1), (1, 2), (1, 1)];

/// Whether a character of three bytes or more begins with this byte.
pub fn begins_wide(byte: u8) -> bool {
    byte >= 0xe0
}

/// The byte and the bit for the six bytes `around` a place, of which only those in `shape` count.
#[inline]
pub fn bridge_bit(around: &[u8; 6], (before, after): (usize, usize)) -> (usize, u8) {
    let mask = ((1u64 << (8 * (before + after))) - 1) << (8 * (3 - after));
    let packed = around
        .iter()
        .fold(0, |word, &byte| word << 8 | u64::from(byte));
    let hash = (packed & mask | ((before * 4 + after) as u64) << 48).wrapping_mul(MIX);
    ((hash >> 48) as usize, 1 << (hash >> 45 & 7))
}
