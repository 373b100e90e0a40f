//! The macros of AArch64. Most come from Arm's C Language Extensions (ACLE).

use super::{Architecture, Profile, VERSIONS, f, feature_macros, is_apple, rules};
use crate::{Arch, Feature, Macros, Os, TargetInfo};

const ALWAYS: &str = "__ARM_64BIT_STATE __ARM_ALIGN_MAX_STACK_PWR=4 __ARM_ARCH_ISA_A64 __ARM_FEATURE_CLZ
    __ARM_FEATURE_DIRECTED_ROUNDING __ARM_FEATURE_DIV __ARM_FEATURE_FMA __ARM_FEATURE_IDIV __ARM_FEATURE_LDREX=0xF
    __ARM_FEATURE_NUMERIC_MAXMIN __ARM_FP16_ARGS __ARM_FP16_FORMAT_IEEE __ARM_PCS_AAPCS64 __ARM_STATE_ZA
    __ARM_STATE_ZT0 __FP_FAST_FMA __FP_FAST_FMAF __GCC_ASM_FLAG_OUTPUTS__ __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1
    __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4 __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8
    __GCC_HAVE_SYNC_COMPARE_AND_SWAP_16";

/// Macros that are lost when one of the features is turned off, whichever other feature brought them.
const VETOES: [(&[Feature], &str); 2] = [
    (&[f::FP_ARMV8, f::NEON], "__ARM_NEON __ARM_NEON_FP __ARM_FEATURE_FP16_VECTOR_ARITHMETIC __ARM_FEATURE_FP16_FML"),
    (
        &[f::FP_ARMV8, f::NEON, f::SVE],
        "__ARM_FEATURE_SVE __ARM_FEATURE_SVE_VECTOR_OPERATORS __ARM_FEATURE_SVE_MATMUL_FP32
         __ARM_FEATURE_SVE_MATMUL_FP64 __ARM_NEON_SVE_BRIDGE",
    ),
];

/// Macros that two others define together.
const PAIRS: [(&str, [&str; 2]); 4] = [
    ("__ARM_FEATURE_CRYPTO", ["__ARM_FEATURE_AES", "__ARM_FEATURE_SHA2"]),
    ("__ARM_FEATURE_FP16_VECTOR_ARITHMETIC", ["__ARM_NEON", "__ARM_FEATURE_FP16_SCALAR_ARITHMETIC"]),
    ("__ARM_FEATURE_SVE_BF16", ["__ARM_FEATURE_SVE", "__ARM_FEATURE_BF16"]),
    ("__ARM_FEATURE_SVE_MATMUL_INT8", ["__ARM_FEATURE_SVE", "__ARM_FEATURE_MATMUL_INT8"]),
];

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    macros.define_list(ALWAYS);
    define_for_features(info, macros);
    define_for_options(info, macros);
    define_for_triple(info, macros);
    if rules::FOLLOWS_ACLE_2024.contains(info.release()) {
        macros.define_list("__ARM_ACLE=202420 __FUNCTION_MULTI_VERSIONING_SUPPORT_LEVEL=202430 __ARM_NEON_SVE_BRIDGE");
        macros.define_as("__ARM_ACLE_VERSION(year,quarter,patch)", "(100 * (year) + 10 * (quarter) + (patch))");
    } else {
        macros.define_as("__ARM_ACLE", 200);
    }
    macros.define_if(rules::HAS_RANGE_PREFETCH.contains(info.release()), "__ARM_PREFETCH_RANGE");
}

fn define_for_features(info: &TargetInfo, macros: &mut Macros) {
    let (release, map) = (info.release(), &info.features);
    let is_off = |feature| map.off().contains(feature);

    // Only the latest version counts, and Armv8-R ranks above every Armv8-A.
    let versions = (*map.on() & VERSIONS).iter().filter_map(|feature| Architecture::of_feature(feature, release));
    let latest =
        versions.max_by_key(|version| (version.major(), version.profile() == Profile::RealTime, version.minor()));
    let is_real_time = latest.is_some_and(|version| version.profile() == Profile::RealTime);
    macros.define_as("__ARM_ARCH", latest.map_or(8, Architecture::major));
    macros.define_as("__ARM_ARCH_PROFILE", if is_real_time { "'R'" } else { "'A'" });

    let sources = (*map.on() - VERSIONS) | latest.map(Architecture::feature).into_iter().collect();
    for row in feature_macros::rows(release).filter(|row| row.features().intersects(&sources)) {
        // `__ARM_FEATURE_RCPC` has a row for each level.
        if macros.get(row.name()).is_none_or(|level| level < row.value()) {
            macros.define_as(row.name(), row.value());
        }
    }
    for (_, lost) in VETOES.iter().filter(|(features, _)| features.iter().copied().any(is_off)) {
        lost.split_whitespace().for_each(|name| macros.undefine(name));
    }
    for (name, both) in PAIRS {
        macros.define_if(both.iter().all(|part| macros.get(part).is_some()), name);
    }
    if rules::SPLITS_SVE2_AES.contains(release) && macros.get("__ARM_FEATURE_SVE2").is_some() {
        macros.define_if(map.has(f::SVE_AES), "__ARM_FEATURE_SVE2_AES");
        macros.define_if(map.has(f::SVE_BITPERM), "__ARM_FEATURE_SVE2_BITPERM");
    }

    if !is_off(f::FP_ARMV8) {
        macros.define_as("__ARM_FP", "0xE");
    }
    macros.define_if(!is_off(f::FMV), "__HAVE_FUNCTION_MULTI_VERSIONING");
    macros.define_if(!map.has(f::STRICT_ALIGN), "__ARM_FEATURE_UNALIGNED");
}

fn define_for_options(info: &TargetInfo, macros: &mut Macros) {
    let language = &info.language;
    macros.define(format!("__AARCH64_CMODEL_{}__", info.code_model.as_deref().unwrap_or("small").to_ascii_uppercase()));
    macros.define_if(language.unsafe_math, "__ARM_FP_FAST");
    macros.define_as("__ARM_SIZEOF_WCHAR_T", language.wchar_size.map_or(4, |bits| bits / 8));
    macros.define_as("__ARM_SIZEOF_MINIMAL_ENUM", if language.short_enums { 1 } else { 4 });
    if let Some(mask) = language.branch_protection.pac_default() {
        macros.define_as("__ARM_FEATURE_PAC_DEFAULT", mask);
    }
    macros.define_if(language.branch_protection.bti, "__ARM_FEATURE_BTI_DEFAULT");
    macros.define_if(language.branch_protection.gcs, "__ARM_FEATURE_GCS_DEFAULT");
    if let (least @ 1.., most) = language.vscale
        && least == most
    {
        macros.define_as("__ARM_FEATURE_SVE_BITS", least.wrapping_mul(128));
    }
}

fn define_for_triple(info: &TargetInfo, macros: &mut Macros) {
    let (triple, release) = (&info.triple, info.release());
    let (name, is_big_endian) = (triple.arch_name(), triple.arch() == Arch::Aarch64Be);
    let is_emulation_compatible = name == "arm64ec";
    macros.define_list(match is_emulation_compatible {
        // Types must be laid out as for the x86-64 code that it is linked with.
        true => "__arm64ec__ __amd64 __amd64__ __x86_64 __x86_64__",
        false => "__aarch64__",
    });
    macros.define_list(if is_big_endian {
        "__AARCH64EB__ __AARCH_BIG_ENDIAN __ARM_BIG_ENDIAN"
    } else {
        "__AARCH64EL__"
    });
    macros.define_if(name == "aarch64_lfi", "__LFI__");

    if is_apple(info) {
        macros.define_list("__AARCH64_SIMD__ __ARM_NEON__ __REGISTER_PREFIX__= __arm64 __arm64__");
        macros.define(if triple.is_64_bit() { "__ARM64_ARCH_8__" } else { "__ARM64_ARCH_8_32__" });
        macros.define_if(name == "arm64e", "__arm64e__");
        let has_intrinsics = name == "arm64e" && rules::ARM64E_HAS_INTRINSICS_MACRO.contains(release);
        macros.define_if(has_intrinsics, "__PTRAUTH_INTRINSICS__");
        if rules::KNOWS_APPLE_CACHE_LINES.contains(release) {
            macros.define_as("__GCC_DESTRUCTIVE_SIZE", 128);
        }
    } else if info.os == Os::Windows && !triple.is_mingw() {
        macros.define_list(if is_emulation_compatible { "_M_ARM64EC _M_AMD64=100 _M_X64=100" } else { "_M_ARM64" });
    }
}
