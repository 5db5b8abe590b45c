//! Wall times of whole programs.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::Outcome;

pub(crate) fn time(command: &mut Command) -> Outcome<Duration> {
    let start = Instant::now();
    match command.status()?.code() {
        Some(0 | 1) => Ok(start.elapsed()),
        _ => Err(format!("{command:?} failed").into()),
    }
}

pub(crate) fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// Each command's median in milliseconds. They take turns, so that a slow moment hits all alike; the first round warms up.
pub(crate) fn in_turns(commands: &mut [Command]) -> Outcome<Vec<f64>> {
    const FEWEST_ROUNDS: usize = 9;
    const MOST_ROUNDS: usize = 300;
    const ENOUGH: Duration = Duration::from_secs(4);
    let start = Instant::now();
    for command in commands.iter_mut() {
        time(command)?;
    }
    let mut times = vec![Vec::new(); commands.len()];
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && start.elapsed() >= ENOUGH {
            break;
        }
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(time(command)?);
        }
    }
    Ok(times.into_iter().map(median).collect())
}
