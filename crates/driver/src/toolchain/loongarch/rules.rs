//! The rules of the LoongArch driver that changed between releases.

use target_info::Releases;

/// `-mrelax` and `-mno-relax` become a feature.
pub(super) const HAS_RELAXATION: Releases = Releases::since(20);
/// The linker relaxes 64-bit code unless it is told not to.
pub(super) const RELAXES_BY_DEFAULT: Releases = Releases::since(22);
/// Split debug information is refused while the linker relaxes.
pub(super) const RELAXING_EXCLUDES_SPLIT_DWARF: Releases = Releases::until(21);
/// `-mno-lsx` also turns `lasx` off.
pub(super) const NO_LSX_ENDS_LASX: Releases = Releases::since(20);
