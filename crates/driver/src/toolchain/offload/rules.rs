//! The offload rules that changed between releases.

use target_info::Releases;

/// CUDA goes through the new offload driver by default.
pub(super) const NEW_DRIVER_FOR_CUDA: Releases = Releases::since(20);
/// HIP goes through the new offload driver by default.
pub(super) const NEW_DRIVER_FOR_HIP: Releases = Releases::since(23);
/// The device triples follow from the architectures, which are first matched as they are spelled:
/// `--no-offload-arch=fiji` leaves `gfx803`. `--offload` and `-fopenmp-targets` are one option, and add up.
pub(super) const INFERS_TRIPLES: Releases = Releases::since(22);
/// An empty name in a list of architectures is dropped.
pub(super) const DROPS_EMPTY_NAMES: Releases = Releases::since(21);
/// The old driver reads only the first name of `--offload-arch=A,B`.
pub(super) const OLD_DRIVER_READS_ONE_NAME: Releases = Releases::only(21);
/// The new driver checks the architectures even if it compiles for the host alone.
pub(super) const NEW_DRIVER_ALWAYS_CHECKS: Releases = Releases::only(21);
/// `amdgcnspirv` may stand beside other architectures.
pub(super) const MIXES_SPIRV: Releases = Releases::since(20);
/// `-Xarch_` also takes the architecture of a triple, such as `amdgcn`.
pub(super) const XARCH_TAKES_TRIPLE_ARCH: Releases = Releases::since(21);
/// `-Xarch_amdgcn` and `-Xarch_amdgpu` are the same.
pub(super) const XARCH_TAKES_AMDGPU: Releases = Releases::since(23);
/// For OpenMP, `-Xopenmp-target -march=` beats `--offload-arch`.
pub(super) const OPENMP_MARCH_WINS: Releases = Releases::until(20);
/// An OpenMP device learns the host's CPU and features.
pub(super) const OPENMP_KNOWS_HOST_CPU: Releases = Releases::since(23);
/// An OpenMP pass for NVPTX has `-fcuda-is-device` too.
pub(super) const OPENMP_IS_CUDA_DEVICE: Releases = Releases::since(20);
/// A HIP device pass accepts an `-mcpu` that the host does not, and ignores it.
pub(super) const HIP_CLAIMS_MCPU: Releases = Releases::since(20);
/// A HIP device pass takes the host's `-mcpu` for a target ID, and refuses it if it is none.
pub(super) const HIP_CHECKS_HOST_MCPU: Releases = Releases::since(23);
/// The driver defines `__CUDA_ARCH_LIST__`.
pub(super) const HAS_ARCHITECTURE_LIST: Releases = Releases::since(22);
