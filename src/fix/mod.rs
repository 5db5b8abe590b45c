//! Works out which fixes to keep, on an overlay; `write` alone touches the disk.
//!
//! A fix is judged by what every agent in use gets before and after it. Fixes are tried together, and those that are
//! to blame for a failure are dropped, so a run takes a few analyses and not one for each fix.

mod attempt;
mod blame;
mod deliveries;
mod draft;
mod findings;
mod fixer;
mod prose;
mod references;
mod vet;
pub mod write;

pub use self::attempt::Applied;
pub use self::draft::{Change, Draft};
pub use self::fixer::{Outcome, Refused, Request, work_out};
pub use self::references::Reach;
pub use self::vet::{vet, vet_some};
