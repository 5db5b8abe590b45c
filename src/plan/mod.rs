//! What one agent sends, and what becomes of every file that might be meant for it. All of it is derived here from
//! the agent's simulation and description, so lints and reports read it without knowing which agent they speak of.

mod choice;
mod derive;
mod in_use;
mod item;
mod items;
mod landmarks;
mod libraries;
mod near_misses;
mod outlook;
#[expect(clippy::module_inception)]
mod plan;
mod samples;
mod unreached;

pub use self::choice::{Choice, ChoiceError};
pub use self::derive::derive;
pub use self::in_use::in_use;
pub use self::item::{Delivery, Fate, Item};
pub use self::landmarks::Landmarks;
pub use self::outlook::{Compaction, Outlook};
pub use self::plan::{Plan, Share, StepError, Totals};
pub use self::samples::{home_folder, is_sample};
