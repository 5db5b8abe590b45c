//! Skills, written anew with nothing that an agent would run.
