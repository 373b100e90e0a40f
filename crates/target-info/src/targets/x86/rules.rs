//! The x86 rules that changed between releases.

use crate::Releases;

/// 512-bit vectors are a feature of their own, `evex512`, and AVX10 comes in two widths.
pub const HAS_EVEX512: Releases = Releases::until(21);
/// The flags that name a width are still there, but deprecated.
pub const DEPRECATES_WIDTHS: Releases = Releases::only(21);
/// UEFI on x86-64 has Microsoft's C++ ABI and a COFF data layout.
pub const HAS_UEFI: Releases = Releases::since(20);
/// UEFI has the type sizes of Windows, with a 32-bit `long`.
pub const UEFI_HAS_WINDOWS_TYPES: Releases = Releases::since(21);
/// The driver knows that UEFI's calling convention is Microsoft's.
pub const UEFI_CALLS_AS_WINDOWS: Releases = Releases::since(21);
/// Cygwin's `wint_t` is an `unsigned int`.
pub const CYGWIN_HAS_WIDE_WINT: Releases = Releases::since(21);
/// Windows cannot unwind APX's paired pushes, so no CPU or `-mapxf` turns them on there.
pub const WINDOWS_LACKS_PAIRED_PUSH: Releases = Releases::only(22);
/// The front end expands `apxf` into its parts.
pub const EXPANDS_APXF: Releases = Releases::since(23);
/// The driver refuses APX and user interrupts for a 32-bit target.
pub const CHECKS_64_BIT_FLAGS: Releases = Releases::since(20);
/// `/arch:` knows AVX10.
pub const CL_HAS_AVX10: Releases = Releases::since(22);
/// `/arch:AVX10.x` is Sapphire Rapids without AMX, whatever the version.
pub const CL_AVX10_LACKS_AMX: Releases = Releases::since(23);
/// `__APX_F__` needs conditional faulting too.
pub const APX_INCLUDES_CF: Releases = Releases::until(21);
/// FreeBSD's default 32-bit CPU has no SSE.
pub const FREEBSD_STARTS_AT_I686: Releases = Releases::until(22);

/// `-ffixed-r8` and its kin keep the compiler from using a register.
pub const RESERVES_REGISTERS: Releases = Releases::since(23);
/// 64-bit Cygwin has thread-local variables.
pub const CYGWIN_64_HAS_TLS: Releases = Releases::since(21);
