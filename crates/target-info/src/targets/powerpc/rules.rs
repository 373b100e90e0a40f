//! The PowerPC rules that changed between releases.

use crate::Releases;

/// The 64-bit data layouts align `i128` to its size.
pub const ALIGNS_INT128: Releases = Releases::since(20);
/// `rop-protect` is refused where pointers have 32 bits.
pub const ROP_PROTECT_IS_64_BIT: Releases = Releases::since(21);
/// Soft float defines `_SOFT_FLOAT` and its kin.
pub const HAS_SOFT_FLOAT_MACROS: Releases = Releases::since(20);
/// An empty `-mcpu` or `-mtune` means the default CPU, and not none.
pub const EMPTY_CPU_IS_DEFAULT: Releases = Releases::since(20);
/// `-maix-shared-lib-tls-model-opt` is refused outside 64-bit AIX.
pub const CHECKS_SHARED_LIB_TLS: Releases = Releases::since(21);
/// On AIX, the driver tells the backend that the integrated assembler knows the newer mnemonics.
pub const ASSUMES_MODERN_AIX_ASSEMBLER: Releases = Releases::since(23);
