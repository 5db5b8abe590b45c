//! What the parsers find.
