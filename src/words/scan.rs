//! Failures of the disk and of git.
