//! `probe` against stand-ins for an agent. scripts/probe-trial runs the real agents.
//!
//! Most stand-ins are shell scripts that need Linux. That of `portable` runs on every system.

#[cfg(target_os = "linux")]
mod copy;
mod portable;
#[cfg(target_os = "linux")]
mod running;
mod stand_in;
#[cfg(target_os = "linux")]
mod trial;
#[cfg(target_os = "linux")]
mod verdicts;
