//! What the language server says.
