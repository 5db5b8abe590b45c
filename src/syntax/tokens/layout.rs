//! The layout of the baked tables, shared by `build.rs` and the counter. Numbers are little-endian.
//!
//! - `slots`: an open-addressed hash table of `key << RANK_BITS | rank`. A short token is its own key,
//!   which saves a second page of memory a look-up; a long one's key ends in its offset in `blob`.
//! - `pairs`: the rank of each two-byte token.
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

fn packed(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// `token` has at most `LONGEST` bytes.
#[inline]
pub fn key_and_hash(token: &[u8]) -> (u64, u64) {
    let length = token.len() as u64;
    if token.len() <= INLINE {
        let key = length << 40 | packed(token);
        return (key, key.wrapping_mul(MIX));
    }
    let hash = token.chunks(8).fold(length, |hash, chunk| (hash.rotate_left(29) ^ packed(chunk)).wrapping_mul(MIX));
    (1 << 45 | (hash >> 20 & 0x7fff) << 30 | length << 22, hash)
}

/// `slots` is a power of two.
#[inline]
pub fn first_slot(hash: u64, slots: usize) -> usize {
    (hash >> (64 - slots.trailing_zeros())) as usize
}
