//! The ARM rules that changed between releases.

use crate::Releases;

/// The front end builds its data layout as the backend does.
pub const SHARES_DATA_LAYOUT: Releases = Releases::since(22);
/// Atomics are lock-free on any Linux and in ARMv6's Thumb state, where a library call provides them.
pub const COUNTS_ATOMIC_HELPERS: Releases = Releases::since(22);
/// Mach-O without one of Apple's systems is a target of its own, with the standard C++ ABI.
pub const HAS_BARE_MACHO: Releases = Releases::since(20);
/// The default ABI on Mach-O follows the profile of the CPU, and not that of the triple.
pub const CPU_DECIDES_MACHO_ABI: Releases = Releases::until(20);
/// Fuchsia has defaults of its own for 32-bit ARM.
pub const HAS_FUCHSIA: Releases = Releases::since(22);
/// Execute-only code has no thread-local variables.
pub const EXECUTE_ONLY_LACKS_TLS: Releases = Releases::since(20);
