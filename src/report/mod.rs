//! Output: the layout of what `words` says. Each function returns text, with colour codes that the command line
//! strips where they are not wanted. Whatever came from a user's file or file name goes through [`safe`].

mod check;
pub mod compare;
mod concise;
pub mod diff;
mod drawing;
mod effects;
mod excerpt;
pub mod explain;
pub mod fixes;
mod folding;
mod format;
mod github;
mod gitlab;
mod human;
mod json;
pub mod lines;
pub mod list;
mod markdown;
pub mod probe;
pub mod safe;
mod sarif;
mod summary;
mod table;
pub mod trace;
pub mod why;
pub mod wrap;

pub use self::check::{Detail, Report};
pub use self::drawing::mistake;
pub use self::format::{Format, render};
