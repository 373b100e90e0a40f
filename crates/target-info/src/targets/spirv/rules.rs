//! The SPIR and SPIR-V rules that changed between releases.

use crate::Releases;

/// LLVM has a SPIR-V backend, and the data layout names the native integers that it wants.
pub const HAS_BACKEND: Releases = Releases::since(20);
/// HLSL has address spaces of its own, and Vulkan's globals live in the private one.
pub const HAS_HLSL_SPACES: Releases = Releases::since(21);
/// The data layout for Vulkan aligns every vector as its elements.
pub const ALIGNS_VECTORS_AS_ELEMENTS: Releases = Releases::since(23);
/// `spirv` needs Vulkan in any language, and `spirv32` and `spirv64` may have it.
pub const KNOWS_VULKAN: Releases = Releases::since(23);
/// Intel's SPIR-V has an address space for code.
pub const HAS_INTEL_FLAVOR: Releases = Releases::since(22);
/// `__bf16` exists.
pub const HAS_BFLOAT16: Releases = Releases::since(22);
/// `spirv32` and `spirv64` have lock-free atomics.
pub const SPIRV_HAS_ATOMICS: Releases = Releases::since(20);
/// `spir` and `spir64` have lock-free atomics.
pub const SPIR_HAS_ATOMICS: Releases = Releases::since(22);
/// AMD's SPIR-V has lock-free atomics.
pub const AMD_HAS_ATOMICS: Releases = Releases::since(21);
/// Lock-free atomics are 64 bits wide even where pointers are not.
pub const HAS_WIDE_ATOMICS: Releases = Releases::since(23);
/// Plain pointers of AMD's SPIR-V are generic in every language.
pub const AMD_IS_ALWAYS_GENERIC: Releases = Releases::since(20);
/// OpenCL's address spaces keep their numbers where plain pointers are generic.
pub const GENERIC_MAP_HAS_OPENCL: Releases = Releases::since(21);
/// HLSL has `__spirv__`.
pub const HAS_HLSL_MACRO: Releases = Releases::since(21);
