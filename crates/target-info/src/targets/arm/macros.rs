//! The macros of the Arm C Language Extensions, and GCC's and MSVC's for ARM.

use fact_tables::table;

use super::feature_map::{VFP4, has_fpu};
use super::{Architecture, f, is_thumb, is_watch_abi, rules};
use crate::{Arch, Environment, FloatAbi, Macros, Os, SignedReturns, TargetInfo, Vendor};

table!(of_architectures = "arm/architecture-macros");
table!(of_features = "arm/feature-macros");

/// The bit of `__ARM_FP` for double precision.
const DOUBLE_PRECISION: u32 = 0x8;

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let architecture = Architecture::in_force(info);
    macros.define_list("__arm __arm__ __REGISTER_PREFIX__= __ARM_32BIT_STATE __ARM_ACLE=200 __APCS_32__ __VFP_FP__");
    macros.define_list("__ARM_FP16_FORMAT_IEEE __ARM_FP16_ARGS");
    define_architecture(info, architecture, macros);
    define_features(info, architecture, macros);
    define_abi(info, macros);
    define_language(info, macros);
    if info.os == Os::Windows {
        define_windows(info, macros);
    }
}

fn define_architecture(info: &TargetInfo, architecture: &Architecture, macros: &mut Macros) {
    let (triple, version) = (&info.triple, architecture.visible_version());
    for row in of_architectures::rows(info.release()).filter(|row| row.architectures().contains(architecture.feature()))
    {
        macros.define_as(row.name(), row.value());
    }
    // Apple's targets have no big-endian variant, whatever the triple says.
    let is_firmware =
        triple.vendor() == Vendor::Apple && triple.is_macho() && rules::HAS_BARE_MACHO.contains(info.release());
    let is_big = triple.arch().is_big_endian() && !info.os.is_darwin() && !is_firmware;
    macros.define_list(if is_big { "__ARMEB__ __ARM_BIG_ENDIAN" } else { "__ARMEL__" });
    if is_watch_abi(triple) && architecture.feature() != f::ARMV7K {
        macros.define_as("__ARM_ARCH_7K__", 2);
    }
    macros.define_if((5..=8).contains(&version) && !triple.is_windows(), "__THUMB_INTERWORK__");
    if is_thumb(triple) {
        macros.define_list("__THUMBEL__ __thumb__");
        match architecture.has_thumb2() {
            true => macros.define("__thumb2__"),
            false => macros.define_as("__ARM_FEATURE_COPROC", "0x0"),
        }
    }
    if architecture.is_m_profile() && version == 8 {
        macros.define_as("__ARM_FEATURE_CMSE", if info.language.cmse { 3 } else { 1 });
    }
}

fn mask(value: &str) -> Option<u32> {
    u32::from_str_radix(value.strip_prefix("0x")?, 16).ok()
}

fn define_features(info: &TargetInfo, architecture: &Architecture, macros: &mut Macros) {
    let (features, version) = (&info.features, architecture.visible_version());
    for row in of_features::rows(info.release()).filter(|row| row.features().intersects(features.on())) {
        match mask(row.value()).zip(macros.get(row.name()).and_then(mask)) {
            Some((bits, earlier)) => macros.define_as(row.name(), format_args!("{:#x}", bits | earlier)),
            None => macros.define_as(row.name(), row.value()),
        }
    }

    if version >= 8 {
        macros.define_if(features.has(f::AES), "__ARM_FEATURE_AES");
        macros.define_if(features.has(f::SHA2), "__ARM_FEATURE_SHA2");
        macros.define_if(features.has(f::AES) && features.has(f::SHA2), "__ARM_FEATURE_CRYPTO");
        macros.define_if(features.has(f::CRC), "__ARM_FEATURE_CRC32");
    }
    macros.define_if(!features.has(f::STRICT_ALIGN), "__ARM_FEATURE_UNALIGNED");
    macros.define_if(version >= 7 && features.on().intersects(&VFP4), "__ARM_FEATURE_FMA");
    macros.define_if(macros.get("__ARM_FEATURE_SAT").is_some(), "__ARM_FEATURE_QBIT");
    let has_simd32 = if architecture.is_m_profile() { features.has(f::DSP) } else { version >= 6 };
    macros.define_if(has_simd32, "__ARM_FEATURE_SIMD32");
    if features.has(if is_thumb(&info.triple) { f::HWDIV } else { f::HWDIV_ARM }) {
        macros.define_list("__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__");
    }

    if features.has(f::NEON) && info.float_abi != Some(FloatAbi::Soft) && version >= 7 {
        let precisions = macros.get("__ARM_FP").and_then(mask).unwrap_or_default() & !DOUBLE_PRECISION;
        macros.define_list("__ARM_NEON __ARM_NEON__");
        macros.define_as("__ARM_NEON_FP", format_args!("{precisions:#x}"));
    }
    let has_half_arithmetic = features.has(f::FULLFP16) || features.has(f::MVE_FP);
    macros.define_if(features.has(f::NEON) && has_half_arithmetic, "__ARM_FEATURE_FP16_VECTOR_ARITHMETIC");
    if architecture.feature() == f::ARMV8_1_M_MAIN && (features.has(f::MVE) || features.has(f::MVE_FP)) {
        macros.define_as("__ARM_FEATURE_MVE", if features.has(f::MVE_FP) { 3 } else { 1 });
    }
}

fn define_abi(info: &TargetInfo, macros: &mut Macros) {
    if matches!(info.abi, Some("aapcs" | "aapcs-linux" | "aapcs-vfp")) {
        macros.define("__ARM_PCS");
        macros.define_if(!info.triple.is_macho() && !info.triple.is_windows(), "__ARM_EABI__");
    }
    let is_hard = info.float_abi == Some(FloatAbi::Hard);
    macros.define_if(is_hard || matches!(info.abi, Some("aapcs-vfp" | "aapcs16")), "__ARM_PCS_VFP");
    macros.define_if(info.float_abi == Some(FloatAbi::Soft) || (!is_hard && !has_fpu(info)), "__SOFTFP__");
}

fn define_language(info: &TargetInfo, macros: &mut Macros) {
    let language = &info.language;
    macros.define_as("__ARM_SIZEOF_WCHAR_T", language.wchar_size.map_or(4, |bits| bits / 8));
    macros.define_as("__ARM_SIZEOF_MINIMAL_ENUM", if language.short_enums { 1 } else { 4 });
    macros.define_if(language.ropi, "__ARM_ROPI");
    macros.define_if(language.rwpi, "__ARM_RWPI");
    macros.define_if(language.unsafe_math, "__ARM_FP_FAST");
    macros.define_if(language.branch_protection.bti, "__ARM_FEATURE_BTI_DEFAULT");
    match language.branch_protection.returns {
        SignedReturns::None => {}
        SignedReturns::NonLeaf => macros.define_as("__ARM_FEATURE_PAC_DEFAULT", 1),
        SignedReturns::All => macros.define_as("__ARM_FEATURE_PAC_DEFAULT", 5),
    }
}

fn define_windows(info: &TargetInfo, macros: &mut Macros) {
    match info.triple.environment() {
        Environment::Gnu | Environment::Cygnus => macros.define("_ARM_"),
        Environment::Itanium if !info.language.ms_compatibility => {}
        _ => {
            macros.define_list("_M_ARM_NT _M_ARMT=_M_ARM _M_THUMB=_M_ARM _M_ARM_FP=31");
            // Clang cuts the name where it expects the `v` to end.
            let prefix = if info.triple.arch() == Arch::Arm { "armv" } else { "thumbv" };
            macros.define_as("_M_ARM", info.triple.arch_name().get(prefix.len()..).unwrap_or_default());
        }
    }
}
