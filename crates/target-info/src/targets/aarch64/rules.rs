//! The AArch64 rules that changed between releases.

use crate::Releases;

/// The data layout has the address spaces of `__ptr32` and `__ptr64`.
pub const HAS_SIZED_POINTERS: Releases = Releases::since(20);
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

/// The driver asks for the zero-cycle moves and zeroing of Apple's CPUs.
pub const PASSES_ZERO_CYCLE_FEATURES: Releases = Releases::until(20);
/// The default CPU of iOS and watchOS is the oldest that the deployment target runs on.
pub const APPLE_CPU_FOLLOWS_VERSION: Releases = Releases::since(22);
/// Code for a Mac is tuned for a recent one by default.
pub const TUNES_FOR_RECENT_MAC: Releases = Releases::since(23);
/// `-mtune` takes capitals, as `-mcpu` always has.
pub const TUNE_IGNORES_CASE: Releases = Releases::since(23);
/// `-mexecute-only` has an effect.
pub const HAS_EXECUTE_ONLY: Releases = Releases::since(21);
/// The Cortex-A53's erratum 835769 is only worked around by default if the code can run on one.
pub const ERRATUM_NEEDS_ARMV8_0: Releases = Releases::since(22);
/// The BSDs that ship compiler-rt, Haiku, the Hurd and Managarm outline atomics by default.
pub const MORE_SYSTEMS_OUTLINE_ATOMICS: Releases = Releases::since(22);
/// Fuchsia and OpenHarmony take `--rtlib=platform`.
pub const TAKES_PLATFORM_RUNTIME: Releases = Releases::since(23);
/// OpenBSD protects returns and indirect branches by default.
pub const OPENBSD_PROTECTS_BRANCHES: Releases = Releases::since(21);
/// `arm64e` in Mach-O authenticates pointers by default.
pub const ARM64E_AUTHENTICATES: Releases = Releases::since(21);
/// Most `-fptrauth` options are only for Apple's systems and for Linux with the `pauthtest` ABI.
pub const RESTRICTS_PTRAUTH: Releases = Releases::since(22);
