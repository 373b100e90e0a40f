//! Why a feature was turned on or off.

use crate::{Feature, FeatureSet};

/// The index of a word in a command line, once its response files are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u32);

/// Why a feature was turned on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The argument asks for it by name: `-mavx2`, the `+sve` of `-march`, `-target-feature +xnack`.
    Argument(Position),
    /// It is part of a CPU, architecture version, FPU or profile with this name. There is no
    /// argument if that is the target's default.
    Preset(&'static str, Option<Position>),
    /// A rule of clang's, as a sentence without a full stop: "Android on x86-64 requires it".
    Rule(&'static str, Option<Position>),
    /// Clang adds or removes it along with another feature, outside the table of implications.
    Follows(Feature),
    /// An earlier stage decided it, and that stage's record says why.
    Earlier,
}

impl Cause {
    /// The argument behind it, if it has one.
    pub fn argument(self) -> Option<Position> {
        match self {
            Cause::Argument(position) => Some(position),
            Cause::Preset(_, position) | Cause::Rule(_, position) => position,
            Cause::Follows(_) | Cause::Earlier => None,
        }
    }
}

/// One recorded change to a [`super::FeatureMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Why it was made.
    pub cause: Cause,
    /// Whether the features were turned on or off.
    pub on: bool,
    /// The features that the cause names.
    pub named: FeatureSet,
    /// Those that came with them: implied when turned on, dependent when turned off.
    pub carried: FeatureSet,
}
