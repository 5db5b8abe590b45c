//! Bakes tiktoken's vocabularies and word-splitting patterns into flat tables, so that counting
//! tokens costs nothing at start-up. `src/syntax/tokens/layout.rs` describes the tables.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use regex_automata::Anchored;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use tiktoken_rs::CoreBPE;

#[path = "src/syntax/tokens/layout.rs"]
mod layout;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Dfa = dense::DFA<Vec<u32>>;

/// tiktoken keeps this pattern private. A DFA has no look-ahead, so both patterns lose their last
/// alternatives, `\s+(?!\S)|\s`, which the counter applies to a match of `BLANKS`.
const CL100K: &str = r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s+$|\s*[\r\n]";
const BLANKS: &str = r"\s+";

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/syntax/tokens/layout.rs");
    if env::var("TARGET")?.ends_with("-linux-gnu") {
        link_for_a_quick_start();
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

/// Loading libgcc_s and relocating the program each take a few percent of a small run.
fn link_for_a_quick_start() {
    // The static twin of libgcc_s, which gcc ships beside it.
    println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    // This flag would undo rustc's own for a static program.
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

fn bake_vocabulary(bpe: &CoreBPE, stem: &Path) -> Outcome {
    // Ordinary tokens have consecutive ranks; a gap parts them from the special ones.
    let tokens: Vec<Vec<u8>> = (0..)
        .map_while(|rank| bpe.decode_bytes(&[rank]).ok())
        .collect();
    assert!(tokens.len() < 1 << layout::RANK_BITS);
    assert!(tokens.iter().all(|token| token.len() <= layout::LONGEST));
    bake_slots(&tokens, stem)?;
    bake_pairs(&tokens, stem)?;
    bake_bridges(&tokens, stem)
}

fn bake_slots(tokens: &[Vec<u8>], stem: &Path) -> Outcome {
    let mut slots = vec![0u64; tokens.len() * 2];
    let mut blob = Vec::new();
    for (rank, token) in (0u64..).zip(tokens) {
        let layout::Hashed { mut key, hash } = layout::Hashed::new(token);
        if token.len() > layout::INLINE {
            key |= blob.len() as u64;
            blob.extend(token);
        }
        let mut at = layout::first_slot(hash, slots.len());
        while slots[at] != 0 {
            at = layout::next_slot(at, slots.len());
        }
        slots[at] = key << layout::RANK_BITS | rank;
    }
    assert!(blob.len() as u64 <= layout::OFFSET_MASK);
    let slots: Vec<u8> = slots.into_iter().flat_map(u64::to_le_bytes).collect();
    fs::write(stem.with_extension("slots"), slots)?;
    Ok(fs::write(stem.with_extension("blob"), blob)?)
}

fn bake_pairs(tokens: &[Vec<u8>], stem: &Path) -> Outcome {
    let mut pairs = vec![layout::NO_RANK; 1 << 16];
    for (rank, token) in (0u32..).zip(tokens) {
        if let [first, second] = token[..] {
            pairs[usize::from(u16::from_le_bytes([first, second]))] = rank;
        }
    }
    let pairs: Vec<u8> = pairs.into_iter().flat_map(u32::to_le_bytes).collect();
    Ok(fs::write(stem.with_extension("pairs"), pairs)?)
}

fn bake_bridges(tokens: &[Vec<u8>], stem: &Path) -> Outcome {
    let mut bridges = vec![0u8; layout::BRIDGE_BYTES];
    for token in tokens {
        let padded = [&[0; 3], &token[..], &[0; 2]].concat();
        for (at, around) in padded.array_windows().enumerate().skip(1) {
            if !layout::begins_wide(token[at]) {
                continue;
            }
            let shape = layout::BRIDGE_SHAPES
                .into_iter()
                .find(|shape| shape.before <= at && shape.after <= token.len() - at)
                .ok_or("the last shape fits every token")?;
            let bit = layout::bridge_bit(around, shape);
            bridges[bit.byte] |= bit.mask;
        }
    }
    Ok(fs::write(stem.with_extension("bridges"), bridges)?)
}

/// Copies the DFA into a table of our own: regex-automata would validate all of its own at each start.
fn bake_splitter(words: &str, stem: &Path) -> Outcome {
    let config = dense::Config::new().start_kind(StartKind::Anchored);
    let dfa = dense::Builder::new()
        .configure(config)
        .build_many(&[words, BLANKS])?;
    let classes: Vec<u8> = (0..=255).map(|byte| dfa.byte_classes().get(byte)).collect();
    // One byte of each class.
    let mut samples: Vec<u8> = (0..=255).collect();
    samples.dedup_by_key(|byte| classes[usize::from(*byte)]);
    assert!(samples.len() < layout::COLUMNS);

    let moves = moves(&dfa, &samples)?;
    let moves: Vec<u8> = moves.into_iter().flat_map(u16::to_le_bytes).collect();
    fs::write(stem.with_extension("classes"), classes)?;
    Ok(fs::write(stem.with_extension("moves"), moves)?)
}

/// A row for each state, in the order in which they are first reached.
fn moves(dfa: &Dfa, samples: &[u8]) -> Outcome<Vec<u16>> {
    let first = dfa.start_state(&start::Config::new().anchored(Anchored::Yes))?;
    let mut states = vec![first];
    let mut rows = HashMap::from([(first, 0)]);
    let mut table = Vec::new();
    while let Some(&state) = states.get(table.len() / layout::COLUMNS) {
        for column in 0..layout::COLUMNS {
            let next = match samples.get(column) {
                Some(&byte) => dfa.next_state(state, byte),
                None => dfa.next_eoi_state(state),
            };
            let row = if let Some(&row) = rows.get(&next) {
                row
            } else if is_stuck(dfa, next, samples) {
                rows.insert(next, layout::DEAD);
                layout::DEAD
            } else {
                let row = states.len() as u16;
                rows.insert(next, row);
                states.push(next);
                row
            };
            table.push(row | what_ended(dfa, next));
        }
    }
    assert!(states.len() < usize::from(layout::DEAD));
    Ok(table)
}

fn what_ended(dfa: &Dfa, state: StateID) -> u16 {
    if !dfa.is_match_state(state) {
        0
    } else if dfa.match_pattern(state, 0).as_usize() == 0 {
        layout::WORD_ENDED
    } else {
        layout::BLANKS_ENDED
    }
}

/// Whether no further match can follow, which saves the counter a step for each word.
fn is_stuck(dfa: &Dfa, state: StateID, samples: &[u8]) -> bool {
    let mut successors = samples.iter().map(|&byte| dfa.next_state(state, byte));
    successors.all(|next| dfa.is_dead_state(next)) && !dfa.is_match_state(dfa.next_eoi_state(state))
}
