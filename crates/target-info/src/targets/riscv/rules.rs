//! The RISC-V rules that changed between releases.

use crate::Releases;

/// `g` counts as naming `zicsr` and `zifencei`, so that an ISA string cannot name them again.
pub const G_NAMES_CSR_AND_FENCE: Releases = Releases::until(19);
/// `c` brings `zcf` and `zcd` along where there is floating point for them to compress.
pub const C_BRINGS_FLOAT_FORMS: Releases = Releases::since(21);
/// `c` and `zce` are added when all their parts are present.
pub const COMPRESSED_PARTS_COMBINE: Releases = Releases::since(22);
/// The base `i` is a feature like any other, and shows as `+i`.
pub const LISTS_BASE: Releases = Releases::since(22);
/// `zalrsc` is enough for lock-free atomics.
pub const ZALRSC_IS_LOCK_FREE: Releases = Releases::since(22);
/// The front end has the big-endian architectures.
pub const HAS_BIG_ENDIAN: Releases = Releases::since(23);
/// A Mach-O triple has Mach-O's symbol names in its data layout.
pub const HAS_MACHO_LAYOUT: Releases = Releases::since(22);

/// The vector intrinsics are at version 1.0, and their macro is defined even without vectors.
pub const HAS_FINAL_VECTOR_INTRINSICS: Releases = Releases::since(20);
/// The large code model has a macro.
pub const HAS_LARGE_MODEL: Releases = Releases::since(20);
/// `-fcf-protection` is taken.
pub const HAS_PROTECTION: Releases = Releases::since(20);
/// Returns can be protected wherever the shadow stack's instructions are at least harmless.
pub const SHADOW_STACK_NEEDS_ONLY_ZIMOP: Releases = Releases::since(22);
/// Landing pads with labels, which are the default, are refused.
pub const HAS_ONLY_UNLABELED_PADS: Releases = Releases::since(23);
/// `-fcf-protection` shows in macros.
pub const HAS_PROTECTION_MACROS: Releases = Releases::since(21);

/// The names in a `target` attribute are checked, and one bad name voids the attribute.
pub const CHECKS_ATTRIBUTE_NAMES: Releases = Releases::since(20);
/// A `target` attribute takes `+zbb` as well as `arch=+zbb`.
pub const ATTRIBUTE_TAKES_BARE_LIST: Releases = Releases::since(20);
