//! The x86 rules that changed between releases.

use crate::Releases;

/// 512-bit vectors are a feature of their own, `evex512`, and AVX10 comes in two widths.
pub const HAS_EVEX512: Releases = Releases::until(21);
/// The front end takes its data layout from the backend, so the two cannot disagree.
pub const SHARES_DATA_LAYOUT: Releases = Releases::since(22);
/// UEFI on x86-64 has Microsoft's types and a COFF data layout.
pub const HAS_UEFI: Releases = Releases::since(20);
/// Cygwin's `wint_t` is an `unsigned int`.
pub const CYGWIN_HAS_WIDE_WINT: Releases = Releases::since(21);
