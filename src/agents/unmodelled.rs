//! Agents that rulelint knows only by their files.
