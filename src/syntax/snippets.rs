//! The paths and commands that a text sets in code.
