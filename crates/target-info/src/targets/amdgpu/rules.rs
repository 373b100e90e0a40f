//! The AMDGPU front-end rules that changed between releases.

use crate::Releases;

/// The feature string lists only what differs from the processor's defaults.
pub const LISTS_DIFFERENCES: Releases = Releases::since(23);
/// `-wavefrontsize32` rules that size out. Earlier, either sign counts as choosing it.
pub const WAVE_SIGNS_COUNT: Releases = Releases::since(23);
/// R600 goes through the choice of a wavefront size too, and so gets `+wavefrontsize64`.
pub const R600_HAS_WAVE_FEATURE: Releases = Releases::until(21);
/// Some features are read-only even when no processor is named.
pub const ALWAYS_READ_ONLY: Releases = Releases::until(21);
/// On Mesa and R600, a plain pointer starts out in the private address space, which has 32 bits.
pub const PRIVATE_BY_DEFAULT: Releases = Releases::until(22);
/// The data layout names ELF's mangling.
pub const LAYOUT_HAS_MANGLING: Releases = Releases::since(22);
/// The data layout gives buffer resources an index of 48 bits.
pub const LAYOUT_HAS_BUFFER_INDEX: Releases = Releases::since(21);
/// The macros for FMA, `ldexp`, `double` and CU mode are defined without a processor too.
pub const MACROS_NEED_NO_PROCESSOR: Releases = Releases::since(23);
/// `FP_FAST_FMA_HALF` is defined.
pub const HAS_FAST_HALF_MACRO: Releases = Releases::since(23);
/// `__AMDGCN_WAVEFRONT_SIZE__` is defined.
pub const HAS_WAVE_MACROS: Releases = Releases::until(21);
/// With no processor, OpenCL on HSA is taken to have flat addressing.
pub(super) const HSA_IMPLIES_FLAT: Releases = Releases::since(22);
