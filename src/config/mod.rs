//! What users store: `.rulelint.yaml` and the baseline.

mod baseline;
mod file;
mod mistake;
mod names;
mod reading;

pub use self::baseline::Baseline;
pub use self::file::{Config, FailOn};
pub use self::mistake::{Mistake, MistakeKind, Stored};
pub use self::reading::find;

pub const CONFIG_NAME: &str = ".rulelint.yaml";
pub const BASELINE_NAME: &str = ".rulelint-baseline.yaml";
