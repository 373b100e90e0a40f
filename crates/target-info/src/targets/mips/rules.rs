//! The MIPS rules that changed between releases.

use crate::Releases;

/// The data layout of the 64-bit ABIs states the alignment of `i128`.
pub const ALIGNS_I128: Releases = Releases::since(20);
/// `intptr_t` is an `int` where pointers have 32 bits.
pub const INTPTR_FOLLOWS_ABI: Releases = Releases::since(21);
/// Android on MIPS32 release 6 defaults to 64-bit floating-point registers with no odd singles.
pub const ANDROID_HAS_FP64A: Releases = Releases::until(19);
/// `-mabi` names the ABI in the environment of a musl triple, as it does in a GNU one.
pub const MUSL_NAMES_ABI: Releases = Releases::since(20);
