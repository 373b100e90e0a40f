//! The AArch64 rules that changed between releases.

use crate::Releases;

/// `arm64_32` also exists on Apple's bare metal, which has the macros of Apple's systems.
pub const KNOWS_APPLE_BARE_METAL: Releases = Releases::since(20);
/// The data layout has the address spaces of `__ptr32` and `__ptr64`.
pub const HAS_SIZED_POINTERS: Releases = Releases::since(20);
/// The front end takes its data layout from the backend, so the two cannot disagree.
pub const SHARES_DATA_LAYOUT: Releases = Releases::since(22);
/// The `pauthtest` ABI belongs to Linux. Before, it was the environment of that name that did.
pub const PAUTHTEST_ABI_IS_LINUX_ONLY: Releases = Releases::since(22);
/// Signed returns of `-fptrauth-returns` exclude those of branch protection.
pub const PTRAUTH_EXCLUDES_PAC_RET: Releases = Releases::since(20);
/// On Windows, branch protection signs return addresses with key B.
pub const WINDOWS_SIGNS_WITH_B_KEY: Releases = Releases::since(23);
/// A `target` attribute starts from the extensions that the line turns off, as well as on.
pub const ATTRIBUTE_SEES_DISABLED: Releases = Releases::since(21);

/// `sve2-aes` and `sve2-bitperm` are short for `sve2` and an extension that SME can have too.
pub const SPLITS_SVE2_AES: Releases = Releases::since(20);
/// The same holds for `sve2-sha3` and `sve2-sm4`.
pub const SPLITS_SVE2_SHA3: Releases = Releases::since(21);

/// The macros follow ACLE 2024, in which the bridge between Neon and SVE is always declared.
pub const FOLLOWS_ACLE_2024: Releases = Releases::since(20);
/// `__ARM_PREFETCH_RANGE` is defined.
pub const HAS_RANGE_PREFETCH: Releases = Releases::since(22);
/// On Apple's platforms, data that must not share a cache line is kept 128 bytes apart.
pub const KNOWS_APPLE_CACHE_LINES: Releases = Releases::since(23);
/// `arm64e` defines `__PTRAUTH_INTRINSICS__`.
pub const ARM64E_HAS_INTRINSICS_MACRO: Releases = Releases::since(23);
