//! What `probe` says.
