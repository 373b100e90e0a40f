//! The predefined macros of x86.

use super::{cpus, f, features, rules};
use crate::{FeatureSet, Macros, Os, TargetInfo};

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let (release, triple, has) = (info.release(), &info.triple, |feature| info.features.has(feature));
    macros.define_list("__GCC_ASM_FLAG_OUTPUTS__ __NO_MATH_INLINES __REGISTER_PREFIX__= __SEG_FS __SEG_GS");
    macros.define_list("__seg_gs=__attribute__((address_space(256))) __seg_fs=__attribute__((address_space(257)))");
    macros.define(format!("__code_model_{}__", info.code_model.as_deref().unwrap_or("small")));
    match (triple.is_64_bit(), triple.arch_name()) {
        (false, _) => macros.define_traditional("i386"),
        (true, "x86_64h") => macros.define_list("__amd64 __amd64__ __x86_64 __x86_64__ __x86_64h __x86_64h__"),
        (true, "x86_64_lfi") => macros.define_list("__amd64 __amd64__ __x86_64 __x86_64__ __LFI__"),
        (true, _) => macros.define_list("__amd64 __amd64__ __x86_64 __x86_64__"),
    }
    macros.define_list(cpus::find(info.cpu_name(), release).map_or("", cpus::Row::macros));
    // Only these two of a CPU's macros follow its features.
    if info.cpu_name().starts_with("athlon") && macros.get("__athlon__").is_some() {
        for name in ["__athlon_sse__", "__tune_athlon_sse__"] {
            if has(f::SSE) { macros.define(name) } else { macros.undefine(name) }
        }
    }
    features::rows(release).filter(|row| has(row.name())).for_each(|row| macros.define_list(row.macros()));

    macros.define_if(has(f::EVEX512) && rules::HAS_EVEX512.contains(release), "__EVEX512__");
    macros.define_if(has(f::SSE), "__SSE_MATH__");
    macros.define_if(has(f::SSE2), "__SSE2_MATH__");
    // Every CPU has these two instructions in 32-bit mode.
    macros.define_if(has(f::SAHF) || !triple.is_64_bit(), "__LAHF_SAHF__");
    macros.define_if(has_all_of_apx(info), "__APX_F__");
    macros.define_if(has(f::EGPR) && has(f::INLINE_ASM_USE_GPR32), "__APX_INLINE_ASM_USE_GPR32__");
    if info.language.ms_extensions && !triple.is_64_bit() {
        macros.define_as("_M_IX86_FP", u8::from(has(f::SSE)) + u8::from(has(f::SSE2)));
    }

    if info.cpu_name() != "i386" {
        macros.define_compare_and_swap(32);
    }
    macros.define_if(has(f::CX8), "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8");
    macros.define_if(has(f::CX16) && triple.is_64_bit(), "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_16");
    if info.types.has_float128 {
        macros.define_as("__SIZEOF_FLOAT128__", 16);
    }
    macros.define_list(for_system(info));
}

fn has_all_of_apx(info: &TargetInfo) -> bool {
    let release = info.release();
    let mut needed = FeatureSet::of(&[f::EGPR, f::NDD, f::CCMP, f::NF, f::ZU]);
    if !(rules::WINDOWS_LACKS_PAIRED_PUSH.contains(release) && info.triple.is_windows()) {
        needed |= FeatureSet::of(&[f::PUSH2POP2, f::PPX]);
    }
    if rules::APX_INCLUDES_CF.contains(release) {
        needed.insert(f::CF);
    }
    if rules::EXPANDS_APXF.contains(release) {
        needed.insert(f::JMPABS);
    }
    info.features.on().contains_all(&needed)
}

fn for_system(info: &TargetInfo) -> &'static str {
    let triple = &info.triple;
    match (info.os, triple.is_64_bit()) {
        (Os::Windows, false) if triple.is_mingw() || triple.is_cygwin() => "_X86_",
        (Os::Windows, true) if triple.is_mingw() || triple.is_cygwin() => "",
        (Os::Windows, false) => "_M_IX86=600",
        (Os::Windows, true) => "_M_AMD64=100 _M_X64=100",
        (Os::Haiku | Os::Rtems, false) => "__INTEL__",
        _ => "",
    }
}
