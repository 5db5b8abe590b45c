//! The parsers against their references, on fixed and on generated input.

mod yaml;
