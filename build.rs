//! Bakes tiktoken's vocabularies and word-splitting patterns into flat tables, so that counting
//! tokens costs nothing at start-up. `src/syntax/tokens/layout.rs` describes the tables.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use regex_automata::Anchored;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::start;
use tiktoken_rs::CoreBPE;

#[path = "src/syntax/tokens/layout.rs"]
mod layout;

type Outcome = Result<(), Box<dyn Error>>;

/// tiktoken keeps this pattern private. A DFA has no look-ahead, so both patterns lose their last
/// alternatives, `\s+(?!\S)|\s`, which the counter applies to a match of `BLANKS`.
const CL100K: &str = r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s+$|\s*[\r\n]";
const BLANKS: &str = r"\s+";

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/syntax/tokens/layout.rs");
    // Loading libgcc_s at each start takes a few percent of a small run. This is its static twin, which gcc ships beside it.
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let o200k = tiktoken_rs::O200K_BASE_PAT_STR
        .strip_suffix(r"|\s+(?!\S)|\s+")
        .ok_or("tiktoken-rs changed its o200k pattern")?;
    bake_vocabulary(&tiktoken_rs::cl100k_base()?, &out.join("cl100k"))?;
    bake_vocabulary(&tiktoken_rs::o200k_base()?, &out.join("o200k"))?;
    bake_splitter(CL100K, &out.join("cl100k"))?;
    bake_splitter(o200k, &out.join("o200k"))
}

fn bake_vocabulary(bpe: &CoreBPE, stem: &Path) -> Outcome {
    // Ordinary tokens have consecutive ranks; a gap parts them from the special ones.
    let tokens: Vec<Vec<u8>> = (0..)
        .map_while(|rank| bpe.decode_bytes(&[rank]).ok())
        .collect();
    let mut slots = vec![0u64; (tokens.len() * 2).next_power_of_two()];
    let mut pairs = vec![layout::NO_RANK; 1 << 16];
    let (mut blob, mut bridges) = (Vec::new(), vec![0u8; layout::BRIDGE_BYTES]);
    for (rank, token) in (0u32..).zip(&tokens) {
        if let [first, second] = token[..] {
            pairs[usize::from(u16::from_le_bytes([first, second]))] = rank;
        }
        for at in (1..token.len()).filter(|&at| layout::begins_wide(token[at])) {
            let around = std::array::from_fn(|index| {
                (at + index)
                    .checked_sub(3)
                    .and_then(|at| token.get(at))
                    .copied()
                    .unwrap_or(0)
            });
            let shape = layout::BRIDGE_SHAPES
                .into_iter()
                .find(|&(before, after)| before <= at && after <= token.len() - at);
            let (byte, bit) =
                layout::bridge_bit(&around, shape.ok_or("the last shape fits every token")?);
            bridges[byte] |= bit;
        }
        let (mut key, hash) = layout::key_and_hash(token);
        if token.len() > layout::INLINE {
            key |= blob.len() as u64;
            blob.extend(token);
        }
        let mut at = layout::first_slot(hash, slots.len());
        while slots[at] != 0 {
            at = (at + 1) % slots.len();
        }
        slots[at] = key << layout::RANK_BITS | u64::from(rank);
    }
    assert!(blob.len() as u64 <= layout::OFFSET_MASK && tokens.len() < 1 << layout::RANK_BITS);
    assert!(tokens.iter().all(|token| token.len() <= layout::LONGEST));
    let slots: Vec<u8> = slots.into_iter().flat_map(u64::to_le_bytes).collect();
    let pairs: Vec<u8> = pairs.into_iter().flat_map(u32::to_le_bytes).collect();
    fs::write(stem.with_extension("slots"), slots)?;
    fs::write(stem.with_extension("pairs"), pairs)?;
    fs::write(stem.with_extension("bridges"), bridges)?;
    Ok(fs::write(stem.with_extension("blob"), blob)?)
}

/// Copies the DFA into a table of our own: regex-automata would validate all of its own at each start.
fn bake_splitter(words: &str, stem: &Path) -> Outcome {
    let config = dense::Config::new().start_kind(StartKind::Anchored);
    let dfa = dense::Builder::new()
        .configure(config)
        .build_many(&[words, BLANKS])?;
    let classes: Vec<u8> = (0..=255).map(|byte| dfa.byte_classes().get(byte)).collect();
    let mut samples: Vec<u8> = (0..=255).collect();
    samples.dedup_by_key(|byte| classes[usize::from(*byte)]);
    assert!(samples.len() < layout::COLUMNS);

    let mut states = vec![dfa.start_state(&start::Config::new().anchored(Anchored::Yes))?];
    let mut rows = HashMap::from([(states[0], 0)]);
    let mut table = Vec::new();
    while let Some(&state) = states.get(table.len() / layout::COLUMNS) {
        for column in 0..layout::COLUMNS {
            let next = match samples.get(column) {
                Some(&byte) => dfa.next_state(state, byte),
                None => dfa.next_eoi_state(state),
            };
            let ended = match dfa
                .is_match_state(next)
                .then(|| dfa.match_pattern(next, 0).as_usize())
            {
                None => 0,
                Some(0) => layout::WORD_ENDED,
                Some(_) => layout::BLANKS_ENDED,
            };
            let stuck = samples
                .iter()
                .all(|&byte| dfa.is_dead_state(dfa.next_state(next, byte)))
                && !dfa.is_match_state(dfa.next_eoi_state(next));
            let row = if stuck {
                layout::DEAD
            } else {
                *rows.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u16 - 1
                })
            };
            table.push(row | ended);
        }
    }
    assert!(states.len() < usize::from(layout::DEAD));
    let table: Vec<u8> = table.into_iter().flat_map(u16::to_le_bytes).collect();
    fs::write(stem.with_extension("classes"), classes)?;
    Ok(fs::write(stem.with_extension("moves"), table)?)
}
