//! The WebAssembly rules that changed between releases.

use crate::Releases;

/// The data layout aligns `i128` to its size.
pub const ALIGNS_INT128: Releases = Releases::since(20);
/// Threads on WASI 0.3 are cooperative: they need no atomics, and find their context through a library.
pub const HAS_COOPERATIVE_THREADS: Releases = Releases::since(23);
