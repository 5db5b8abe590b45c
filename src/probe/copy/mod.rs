//! The scratch copy of a project and a home folder: rule files, their imports, skills and the like, stand-ins for the
//! files to read, and the settings that steer loading.
//!
//! Every file in it is written anew, so none is executable, and every link in it leads to a place within it.

mod contents;
mod entries;
mod gather;
mod links;
mod mirror;
mod policy;
mod settings;

pub(super) use contents::{Contents, RuleText};
pub(super) use gather::gather;
pub(super) use mirror::{Mirror, with_original_paths};
pub(super) use policy::{holds_home, is_prose, steers_agents};
