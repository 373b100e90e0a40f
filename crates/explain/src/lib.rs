//! Why a target is what it is.
//!
//! [`why`] follows a feature back through the record that the resolver kept while it worked.
//! [`effects`] finds what each flag did by resolving the line without it. Neither has rules of its own.

mod differences;
mod effects;
mod names;
mod why;

pub use differences::{Aspect, Difference, differences};
pub use effects::{Effect, FlagEffect, effects};
pub use names::{cpus_with, find_feature, known_features};
pub use why::{Link, Reason, Why, why};
