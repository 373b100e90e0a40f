//! The macros of CUDA and HIP, which tell source code what pass it is in.

use crate::{Language, Macros, Releases, TargetInfo};

/// Interposed allocation has a macro with a version.
const VERSIONS_INTERPOSITION: Releases = Releases::since(21);

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let (language, offload) = (info.language.language, &info.language.offload);
    macros.define_if(offload.approximate_transcendentals, "__CLANG_GPU_APPROX_TRANSCENDENTALS__");
    // NVPTX has already defined this as its processor's number, if it has one.
    if info.language.cuda_device && language != Language::Hip && macros.get("__CUDA_ARCH__").is_none() {
        macros.define("__CUDA_ARCH__");
    }
    if !matches!(language, Language::Cuda | Language::Hip) {
        return;
    }
    macros.define_if(offload.relocatable, "__CLANG_RDC__");
    macros.define_if(offload.stream_per_thread, "CUDA_API_PER_THREAD_DEFAULT_STREAM");
    if let Some(list) = &offload.architecture_list {
        macros.define_as("__CUDA_ARCH_LIST__", list);
    }
    if language == Language::Cuda {
        return macros.define("__CUDA__");
    }

    macros.define_list("__HIP__ __HIPCC__");
    macros.define_if(info.language.cuda_device, "__HIP_DEVICE_COMPILE__");
    if offload.stream_per_thread {
        macros.define_list("HIP_API_PER_THREAD_DEFAULT_STREAM __HIP_API_PER_THREAD_DEFAULT_STREAM__");
    }
    macros.define_if(offload.standard_parallelism, "__HIPSTDPAR__");
    if offload.standard_parallelism && offload.interposes_allocation {
        macros.define("__HIPSTDPAR_INTERPOSE_ALLOC__");
        macros.define_if(VERSIONS_INTERPOSITION.contains(info.release()), "__HIPSTDPAR_INTERPOSE_ALLOC_V1__");
    }
}
