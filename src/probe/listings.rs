//! Listings in a form that can be compared line by line.
