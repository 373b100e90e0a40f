//! How floating-point numbers too small to be normal are treated.

use std::fmt;

/// What happens to a denormal value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Denormal {
    /// It is kept.
    #[default]
    Ieee,
    /// It becomes a zero with its sign.
    PreserveSign,
    /// It becomes `+0`.
    PositiveZero,
    /// The mode is set at run time.
    Dynamic,
}

impl Denormal {
    /// Every treatment.
    pub const ALL: [Denormal; 4] = [Denormal::Ieee, Denormal::PreserveSign, Denormal::PositiveZero, Denormal::Dynamic];

    /// The spelling of `-fdenormal-fp-math`.
    pub fn name(self) -> &'static str {
        match self {
            Denormal::Ieee => "ieee",
            Denormal::PreserveSign => "preserve-sign",
            Denormal::PositiveZero => "positive-zero",
            Denormal::Dynamic => "dynamic",
        }
    }
}

/// The treatment of denormal results and operands. It prints as `output,input`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DenormalMode {
    /// For results.
    pub output: Denormal,
    /// For operands.
    pub input: Denormal,
}

impl DenormalMode {
    /// Denormals are kept.
    pub const IEEE: DenormalMode = DenormalMode { output: Denormal::Ieee, input: Denormal::Ieee };
    /// Denormals are flushed to zero.
    pub const FLUSH: DenormalMode = DenormalMode { output: Denormal::PreserveSign, input: Denormal::PreserveSign };
}

impl fmt::Display for DenormalMode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.output.name(), self.input.name())
    }
}

/// The denormal modes of a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Denormals {
    /// For `float`.
    pub f32: DenormalMode,
    /// For `double` and every other type.
    pub f64: DenormalMode,
}
