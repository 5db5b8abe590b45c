//! Skills, commands and subagents in each command.
