//! The rules of the RISC-V driver that changed between releases.

use target_info::Releases;

/// `-march=unset` cancels an earlier `-march`.
pub(super) const HAS_MARCH_UNSET: Releases = Releases::since(22);
/// `-march=native` means `-mcpu=native`.
pub(super) const HAS_MARCH_NATIVE: Releases = Releases::since(23);
/// Fuchsia's default is a profile with vectors.
pub(super) const FUCHSIA_HAS_VECTORS: Releases = Releases::since(21);
/// The alignment flags also decide how `zilsd` may be aligned on RV32.
pub(super) const HAS_ZILSD_ALIGNMENT: Releases = Releases::since(23);
/// `-mtune` takes directives after a colon.
pub(super) const HAS_TUNE_DIRECTIVES: Releases = Releases::since(23);
/// Split debug information is refused while the linker relaxes.
pub(super) const RELAXING_EXCLUDES_SPLIT_DWARF: Releases = Releases::until(21);
