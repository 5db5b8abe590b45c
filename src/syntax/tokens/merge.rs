//! Byte-pair merging of one word: the adjacent pair with the lowest rank is joined first, leftmost on a tie.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Tables;
use super::layout::NO_RANK;

/// Up to this length, scanning an array for the lowest rank beats a heap.
const SHORT: usize = 128;
const GONE: u32 = u32::MAX;

pub(super) fn count(tables: &Tables, word: &[u8]) -> usize {
    match word.len() {
        0..16 => count_short::<16>(tables, word),
        16..SHORT => count_short::<SHORT>(tables, word),
        _ => count_long(tables, word),
    }
}

/// A pair's position sits below its rank, so that one vectorised minimum finds both.
const NO_PAIR: i32 = i32::MAX;

#[inline]
fn packed_pair(tables: &Tables, word: &[u8], start: usize, end: usize) -> i32 {
    match tables.rank(&word[start..end]) {
        NO_RANK => NO_PAIR,
        rank => (rank << 8 | start as u32) as i32,
    }
}

/// The arrays are indexed by the byte at which a part begins.
fn count_short<const ROOM: usize>(tables: &Tables, word: &[u8]) -> usize {
    let length = word.len();
    let mut pairs = [NO_PAIR; ROOM];
    let mut next = [0u8; ROOM];
    let mut previous = [0u8; ROOM];
    for at in 0..length {
        next[at] = at as u8 + 1;
        previous[at + 1] = at as u8;
        if at + 1 < length {
            pairs[at] = packed_pair(tables, word, at, at + 2);
        }
    }
    let mut parts = length;
    loop {
        let lowest = pairs[..length.next_multiple_of(8)]
            .iter()
            .fold(NO_PAIR, |low, &pair| low.min(pair));
        if lowest == NO_PAIR {
            return parts;
        }
        let left = (lowest & 0xff) as usize;
        let right = usize::from(next[left]);
        let end = usize::from(next[right]);
        next[left] = end as u8;
        previous[end] = left as u8;
        pairs[right] = NO_PAIR;
        pairs[left] = if end < length {
            packed_pair(tables, word, left, usize::from(next[end]))
        } else {
            NO_PAIR
        };
        if left > 0 {
            let before = usize::from(previous[left]);
            pairs[before] = packed_pair(tables, word, before, end);
        }
        parts -= 1;
    }
}

/// Ordered as pairs are joined.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    rank: u32,
    left: u32,
}

/// The parts of a long word as a linked list, indexed by the byte at which a part begins.
struct Parts<'a> {
    tables: &'a Tables,
    word: &'a [u8],
    next: Vec<u32>,
    previous: Vec<u32>,
}

impl Parts<'_> {
    /// The part at `left` and the next one, if they make a token.
    fn pair_at(&self, left: u32) -> Option<Pair> {
        let right = self.next[left as usize];
        let end = *self.next.get(right as usize)?;
        let rank = self.tables.rank(&self.word[left as usize..end as usize]);
        (rank != NO_RANK).then_some(Pair { rank, left })
    }

    fn join(&mut self, left: u32) {
        let right = self.next[left as usize];
        let end = std::mem::replace(&mut self.next[right as usize], GONE);
        self.next[left as usize] = end;
        self.previous[end as usize] = left;
    }
}

fn count_long(tables: &Tables, word: &[u8]) -> usize {
    let length = word.len() as u32;
    let mut parts = Parts {
        tables,
        word,
        next: (1..=length).collect(),
        previous: (0..=length).map(|at| at.saturating_sub(1)).collect(),
    };
    let pairs = (0..length).filter_map(|left| parts.pair_at(left));
    let mut heap: BinaryHeap<_> = pairs.map(Reverse).collect();
    let mut count = word.len();
    while let Some(Reverse(pair)) = heap.pop() {
        let left = pair.left;
        // A join leaves the pairs that it broke in the heap.
        if parts.pair_at(left) != Some(pair) {
            continue;
        }
        parts.join(left);
        heap.extend(parts.pair_at(left).map(Reverse));
        if left > 0 {
            heap.extend(parts.pair_at(parts.previous[left as usize]).map(Reverse));
        }
        count -= 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::super::CL100K;
    use super::*;

    #[test]
    fn the_heap_and_the_array_agree() {
        for word in ["aaaaaaaaa", "unbelievableness", "設定ファイル", "x9$q#z"] {
            let bytes = word.as_bytes();
            assert_eq!(
                count_long(&CL100K, bytes),
                count_short::<SHORT>(&CL100K, bytes),
                "{word}"
            );
        }
    }
}
