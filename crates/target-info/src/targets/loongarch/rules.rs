//! The LoongArch rules that changed between releases.

use crate::Releases;

/// `_Float16` and `__bf16` exist.
pub const HAS_HALF_TYPES: Releases = Releases::since(21);
/// The 32-bit architecture has a CPU of its own, and a macro for its ABIs.
pub const DESCRIBES_LA32: Releases = Releases::since(22);
