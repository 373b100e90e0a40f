//! What can be called on a target: clang's builtins, the functions of x86's intrinsic headers,
//! LLVM's intrinsics, and AMDGPU's SelectionDAG nodes.
//!
//! The crate knows features only by name. Whoever has resolved a target describes it as a [`Caller`].
//!
//! ```
//! use catalog::{Builtin, Caller, Family, Variant};
//! use fact_tables::Release;
//!
//! let add = Builtin::named("_mm256_add_epi32").find(|add| add.releases().contains(Release::NEWEST)).unwrap();
//! let (family, variant) = (Some(Family::X86), Variant::Bits64);
//! let has = |feature: &str| feature == "sse2";
//! let caller = Caller { family, variant, microsoft_extensions: false, special_type: None, has: &has };
//! assert_eq!(add.obstacle(&caller).unwrap().to_string(), "needs avx2");
//! ```

#![warn(missing_docs)]

mod builtin;
mod intrinsic;
mod node;
mod pattern;
mod requirement;
mod signature;
mod value_type;

use std::fmt;

pub use builtin::{Builtin, Caller, Conditions, Form, Obstacle, SpecialType, Variant};
pub use intrinsic::Intrinsic;
pub use node::{Constraint, Glue, Node, Place, Profile, Rule, Violation};
pub use pattern::Name;
pub use requirement::Requirement;
pub use signature::{Class, Instance, Mismatch, Signature};
pub use value_type::{UnknownType, ValueType};

/// The architectures whose builtins and intrinsics are catalogued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Family {
    Aarch64,
    Amdgpu,
    Arm,
    Loongarch,
    Nvptx,
    Powerpc,
    Riscv,
    Systemz,
    Wasm,
    X86,
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Family::Aarch64 => "AArch64",
            Family::Amdgpu => "AMDGPU",
            Family::Arm => "ARM",
            Family::Loongarch => "LoongArch",
            Family::Nvptx => "NVPTX",
            Family::Powerpc => "PowerPC",
            Family::Riscv => "RISC-V",
            Family::Systemz => "SystemZ",
            Family::Wasm => "WebAssembly",
            Family::X86 => "x86",
        })
    }
}

/// The part of `wide(T0)` between the brackets, if the text starts with this name.
fn argument_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')')
}
