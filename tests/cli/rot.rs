//! Rules that have gone stale.
