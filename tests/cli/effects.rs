//! What skills, subagents and compaction do to the prompt.
