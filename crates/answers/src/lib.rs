//! Treats clang and the `targetopts` binary as two black boxes that answer the same question.
//!
//! `cargo xtask differential` compares them live. `cargo xtask record` keeps clang's side as a
//! [`Recording`], which `cargo test` replays. Nothing here shares code with the product, so a fault
//! in the product cannot hide in the comparison too.

mod answer;
mod line;
mod macros;
mod recording;
mod tool;

pub use answer::{Answer, Aspect, Facts, Reply};
pub use line::{Line, Mode};
pub use recording::Recording;
pub use tool::Tool;
