//! The parsers against their references, on fixed and on generated input.

mod formats;
mod globs;
mod loaders;
mod parsers;
mod projects;
mod tokens;
mod yaml;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, unless `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others.
fn seeded(cases: u32) -> Config {
    let from_environment = Config::default();
    let is_exploring = from_environment.rng_seed != RngSeed::Random;
    let seeded = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        ..from_environment.clone()
    };
    Config {
        failure_persistence: None,
        ..if is_exploring {
            from_environment
        } else {
            seeded
        }
    }
}

/// Text made of up to `most` of `parts`.
fn mix(parts: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..=most).prop_map(|parts| parts.concat())
}
