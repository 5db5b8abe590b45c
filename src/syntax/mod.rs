//! Parsers that keep byte spans. Nothing here knows an agent or touches a file.

pub mod braces;
pub mod glob;
pub mod header;
pub mod json;
pub mod markdown;
pub mod matcher;
pub mod secrets;
pub mod sentences;
pub mod text;
pub mod tokens;
pub mod yaml;

/// Byte offsets into a file's decoded text.
pub type Span = std::ops::Range<usize>;
