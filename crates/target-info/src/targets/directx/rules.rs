//! The DirectX rules that changed between releases.

use crate::Releases;

/// Names are mangled as Microsoft's compilers do.
pub const MANGLES_AS_MICROSOFT: Releases = Releases::until(19);
/// Constant buffers have an address space.
pub const HAS_CONSTANT_SPACE: Releases = Releases::since(20);
/// The data layout aligns vectors of three elements, size by size.
pub const LAYOUT_LISTS_TRIPLES: Releases = Releases::only(22);
/// The data layout aligns every vector as its elements.
pub const ALIGNS_VECTORS_AS_ELEMENTS: Releases = Releases::since(23);
