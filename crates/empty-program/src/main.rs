//! Does nothing, for `cargo xtask bench` to compare with.

fn main() {}
