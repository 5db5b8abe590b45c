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

fn count_short<const ROOM: usize>(tables: &Tables, word: &[u8]) -> usize {
    // The position sits below the rank, so that one vectorised minimum finds both.
    const NONE: i32 = i32::MAX;
    let pair = |start: usize, end: usize| match tables.rank(&word[start..end]) {
        NO_RANK => NONE,
        rank => (rank << 8 | start as u32) as i32,
    };
    let length = word.len();
    let (mut pairs, mut next, mut previous) = ([NONE; ROOM], [0u8; ROOM], [0u8; ROOM]);
    for at in 0..length {
        (next[at], previous[at + 1]) = (at as u8 + 1, at as u8);
        if at + 1 < length {
            pairs[at] = pair(at, at + 2);
        }
    }
    let mut parts = length;
    loop {
        let lowest = pairs[..length.next_multiple_of(8)]
            .iter()
            .fold(NONE, |low, &pair| low.min(pair));
        if lowest == NONE {
            return parts;
        }
        let left = (lowest & 0xff) as usize;
        let right = usize::from(next[left]);
        let end = usize::from(next[right]);
        (next[left], previous[end], pairs[right]) = (end as u8, left as u8, NONE);
        pairs[left] = if end < length {
            pair(left, usize::from(next[end]))
        } else {
            NONE
        };
        if left > 0 {
            let before = usize::from(previous[left]);
            pairs[before] = pair(before, end);
        }
        parts -= 1;
    }
}

fn count_long(tables: &Tables, word: &[u8]) -> usize {
    let length = word.len() as u32;
    let mut next: Vec<u32> = (1..=length).collect();
    let mut previous: Vec<u32> = (0..=length).map(|at| at.saturating_sub(1)).collect();
    let rank_at = |next: &[u32], left: u32| match next.get(next[left as usize] as usize) {
        Some(&end) => tables.rank(&word[left as usize..end as usize]),
        None => NO_RANK,
    };
    let ranked = |next: &[u32], left: u32| {
        Some(Reverse((rank_at(next, left), left))).filter(|pair| pair.0.0 != NO_RANK)
    };
    let mut heap: BinaryHeap<_> = (0..length).filter_map(|left| ranked(&next, left)).collect();
    let mut parts = word.len();
    while let Some(Reverse((rank, left))) = heap.pop() {
        if rank_at(&next, left) != rank {
            continue;
        }
        let right = next[left as usize] as usize;
        let end = std::mem::replace(&mut next[right], GONE);
        (next[left as usize], previous[end as usize]) = (end, left);
        heap.extend(ranked(&next, left));
        if left > 0 {
            heap.extend(ranked(&next, previous[left as usize]));
        }
        parts -= 1;
    }
    parts
}
