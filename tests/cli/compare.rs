//! What different agents get.
