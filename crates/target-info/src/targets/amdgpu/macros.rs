//! The macros of the architecture and the processor.

use super::rules::{HAS_FAST_HALF_MACRO, HAS_WAVE_MACROS, MACROS_NEED_NO_PROCESSOR};
use super::{Processor, TargetId, f, feature_map};
use crate::{Arch, Language, Macros, TargetInfo};

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let (release, language) = (info.release(), &info.language);
    let is_gcn = info.triple.arch() == Arch::Amdgcn;
    let processor = Processor::of(&info.triple, info.cpu.as_deref());
    let is_hip = language.language == Language::Hip;
    // HIP's host pass sees the device's macros too, though it has no one processor.
    let is_hip_host = is_hip && !language.cuda_device;
    let has_processor_macros = processor.is_some() || is_hip_host;

    macros.define_list("__AMD__ __AMDGPU__");
    macros.define(if is_gcn { "__AMDGCN__" } else { "__R600__" });
    if is_hip && language.cuda_device && !info.features.has(f::IMAGE_INSTS) {
        macros.define_list("__HIP_NO_IMAGE_SUPPORT __HIP_NO_IMAGE_SUPPORT__");
    }

    if has_processor_macros || MACROS_NEED_NO_PROCESSOR.contains(release) {
        if is_gcn {
            macros.define_list("__HAS_FMAF__ __HAS_LDEXPF__ __HAS_FP64__ FP_FAST_FMA");
        }
        macros.define_if(processor.is_some_and(Processor::fmaf), "__HAS_FMAF__");
        macros.define_if(processor.is_some_and(Processor::fast_fmaf), "FP_FAST_FMAF");
        macros.define_if(HAS_FAST_HALF_MACRO.contains(release), "FP_FAST_FMA_HALF");
        let cu_mode = info.features.get(f::CUMODE).unwrap_or(!processor.is_some_and(Processor::workgroup_processor));
        macros.define_as("__AMDGCN_CUMODE__", u8::from(cu_mode));
    }
    if !has_processor_macros {
        return;
    }

    // With no processor, this is the bare `____`, as in clang.
    let name = processor.map_or("", Processor::name).replace('-', "_");
    macros.define(format!("__{name}__"));
    macros.define_if(language.offload.unsafe_fp_atomics, "__AMDGCN_UNSAFE_FP_ATOMICS__");
    if HAS_WAVE_MACROS.contains(release) {
        for name in ["__AMDGCN_WAVEFRONT_SIZE", "__AMDGCN_WAVEFRONT_SIZE__"] {
            macros.define_as(name, feature_map::wavefront_size(info));
        }
    }

    if let Some(processor) = processor.filter(|_| is_gcn && !is_hip_host) {
        let id = TargetId::with_features(processor, &info.features);
        macros.define(format!("__{}__", processor.generation()));
        macros.define_as("__amdgcn_processor__", format_args!("\"{name}\""));
        macros.define_as("__amdgcn_target_id__", format_args!("\"{id}\""));
        // Clang looks the modes up under the name with underscores, and so finds none for a generic processor.
        for (mode, on) in id.settings().filter(|_| !processor.is_generic()) {
            macros.define_as(format!("__amdgcn_feature_{}__", f::NAMES.name(mode)), u8::from(on));
        }
    }
}
