//! What recent commits have deleted and moved.

pub struct History;
pub struct Removal;
