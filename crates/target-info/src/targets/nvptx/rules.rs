//! The NVPTX front-end rules that changed between releases.

use crate::Releases;

/// The PTX version is 3.2 unless one is asked for. Later, the backend takes the oldest that the processor allows.
pub const HAS_DEFAULT_PTX: Releases = Releases::until(21);
/// The data layout has the address spaces of tensor memory and of a cluster's shared memory.
pub const LAYOUT_HAS_TENSOR_MEMORY: Releases = Releases::since(21);
/// The data layout aligns `i256`.
pub const LAYOUT_HAS_I256: Releases = Releases::since(22);
