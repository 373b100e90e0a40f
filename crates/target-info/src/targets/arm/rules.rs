//! The ARM rules that changed between releases.

use crate::Releases;

/// Atomics are lock-free on any Linux and in ARMv6's Thumb state, where a library call provides them.
pub const COUNTS_ATOMIC_HELPERS: Releases = Releases::since(22);
/// Apple's Mach-O without one of its systems is firmware, which has rules of its own.
pub const HAS_BARE_MACHO: Releases = Releases::since(20);
/// The default ABI on Mach-O follows the profile of the CPU, and not that of the triple.
pub const CPU_DECIDES_MACHO_ABI: Releases = Releases::until(21);
/// Fuchsia has defaults of its own for 32-bit ARM.
pub const HAS_FUCHSIA: Releases = Releases::since(22);
/// Execute-only code has no thread-local variables.
pub const EXECUTE_ONLY_LACKS_TLS: Releases = Releases::since(21);
/// The driver knows which architectures have a thread register, and uses it by default: `-mtp=auto`.
pub const KNOWS_THREAD_REGISTER: Releases = Releases::since(21);
/// Android before ARMv7 does floating point in software.
pub const OLD_ANDROID_IS_SOFT: Releases = Releases::until(19);
/// Android's FPU is `neon` on ARMv8 too, though that has a better one.
pub const ANY_ANDROID_HAS_NEON: Releases = Releases::until(19);
/// On Windows and Apple's systems, the FPU of a generic CPU is `neon` from ARMv7 on.
pub const GENERIC_HAS_NEON: Releases = Releases::since(21);
/// The FPv5 units turn MVE's floating point off.
pub const FPV5_DROPS_MVE_FP: Releases = Releases::since(20);
/// An extension that builds on NEON turns it on.
pub const EXTENSIONS_BRING_NEON: Releases = Releases::since(21);
/// Unless an ABI is named, Native Client gives all but plain `arm` the layout of `le32`, which the backend lacks.
pub const NACL_FALLS_BACK_TO_LE32: Releases = Releases::until(19);
