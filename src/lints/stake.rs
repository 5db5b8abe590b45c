//! How much it matters that an agent drops a skill.
