//! The offload rules that changed between releases.

use target_info::Releases;

/// CUDA goes through the new offload driver by default.
pub(super) const NEW_DRIVER_FOR_CUDA: Releases = Releases::since(20);
/// HIP goes through the new offload driver by default.
pub(super) const NEW_DRIVER_FOR_HIP: Releases = Releases::since(23);
/// The device triples follow from the architectures, which are first matched as they are spelled:
/// `--no-offload-arch=fiji` leaves `gfx803`. `--offload` and `-fopenmp-targets` are one option, and add up.
pub(super) const INFERS_TRIPLES: Releases = Releases::since(22);
/// The driver itself splits the value of `--offload-arch` and `--no-offload-arch` at commas.
pub(super) const DRIVER_SPLITS_NAMES: Releases = Releases::until(21);
/// The same for `--offload-arch` in the new driver.
pub(super) const NEW_DRIVER_SPLITS_NAMES: Releases = Releases::until(20);
/// The new driver counts `--offload-arch` and its negation as used only if they leave some device to compile for.
pub(super) const NEW_DRIVER_OVERLOOKS_ARCHITECTURES: Releases = Releases::until(20);
/// The new driver checks the architectures even if it compiles for the host alone.
pub(super) const NEW_DRIVER_ALWAYS_CHECKS: Releases = Releases::only(21);
/// `amdgcnspirv` may stand beside other architectures.
pub(super) const MIXES_SPIRV: Releases = Releases::since(20);
/// HIP's SPIR-V pass is bound to `amdgcnspirv` even if no argument names that.
pub(super) const SPIRV_HAS_A_DEFAULT: Releases = Releases::since(21);
/// `-Xarch_` also takes the architecture of a triple, such as `amdgcn`.
pub(super) const XARCH_TAKES_TRIPLE_ARCH: Releases = Releases::since(21);
/// An `-Xarch_` option that reaches a pass counts as used, whether or not the pass wants what it holds.
pub(super) const XARCH_IS_USED_ON_ARRIVAL: Releases = Releases::since(21);
/// `-Xarch_amdgcn` and `-Xarch_amdgpu` are the same, on a triple that names no version.
pub(super) const XARCH_TAKES_AMDGPU: Releases = Releases::since(23);
/// An offload architecture beats `-Xopenmp-target -march=`, and reaches devices that are no GPUs too.
pub(super) const BINDS_OVER_MARCH: Releases = Releases::since(21);
/// OpenMP names an AMD GPU with `-mcpu`, whatever the host is.
pub(super) const OPENMP_BINDS_AS_HIP_DOES: Releases = Releases::since(23);
/// OpenMP takes `amdgcnspirv` for an architecture.
pub(super) const OPENMP_HAS_AMD_SPIRV: Releases = Releases::only(20).or(Releases::since(22));
/// OpenMP takes an NVIDIA GPU to mean `nvptx64`, even if the host has 32 bits.
pub(super) const OPENMP_INFERS_64_BITS: Releases = Releases::only(21);
/// OpenMP can offload to SPIR-V and LoongArch.
pub(super) const OPENMP_HAS_NEWER_DEVICES: Releases = Releases::since(20);
/// An OpenMP device learns the host's CPU and features, and follows its conventions.
pub(super) const OPENMP_KNOWS_HOST_CPU: Releases = Releases::since(23);
/// An OpenMP pass for NVPTX has `-fcuda-is-device` too.
pub(super) const OPENMP_IS_CUDA_DEVICE: Releases = Releases::since(20);
/// A HIP device pass accepts an `-mcpu` that the host does not, and ignores it.
pub(super) const HIP_CLAIMS_MCPU: Releases = Releases::since(20);
/// A HIP device pass takes the host's `-mcpu` for a target ID, and refuses it if it is none.
pub(super) const HIP_CHECKS_HOST_MCPU: Releases = Releases::since(23);
/// The driver defines `__CUDA_ARCH_LIST__`.
pub(super) const HAS_ARCHITECTURE_LIST: Releases = Releases::since(22);
/// A Darwin host's toolchain gives its GPUs the `TARGET_OS_` macros.
pub(super) const DARWIN_REACHES_DEVICES: Releases = Releases::until(22);
/// A CUDA device pass looks at an AArch64 host's `-mabi`, so a line with no host pass accepts it.
pub(super) const CUDA_READS_AARCH64_ABI: Releases = Releases::since(22);
/// The same for HIP.
pub(super) const HIP_READS_AARCH64_ABI: Releases = Releases::only(22);
/// A HIP device pass accepts an `-march` that nothing else uses.
pub(super) const HIP_CLAIMS_MARCH: Releases = Releases::until(22);
/// The new driver leaves the linking of HIP's devices to a later program.
pub(super) const NEW_DRIVER_LINKS_HIP_LATER: Releases = Releases::only(21);
