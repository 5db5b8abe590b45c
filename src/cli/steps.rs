//! The steps of a conversation, as options.
