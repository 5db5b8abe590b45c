//! Parsers that keep byte spans. Nothing here knows an agent or touches a file.

pub mod braces;
pub mod changes;
pub mod glob;
pub mod header;
pub mod json;
pub mod manifests;
pub mod markdown;
pub mod matcher;
pub mod passages;
pub mod secrets;
pub mod sentences;
pub mod snippets;
pub mod text;
pub mod tokens;
pub mod yaml;

/// Byte offsets into a file's decoded text.
pub type Span = std::ops::Range<usize>;
