//! The macros of MIPS.

use super::floats::{Registers, has_odd_singles};
use super::{Abi, cpus, f};
use crate::targets::plain::include_feature_macros;
use crate::{Macros, Os, TargetInfo};

include_feature_macros!("mips/feature-macros");

pub(super) fn define(info: &TargetInfo, cpu: &cpus::Row, macros: &mut Macros) {
    let (features, types, abi) = (&info.features, &info.types, Abi::of(info));
    let order = if types.big_endian { "MIPSEB" } else { "MIPSEL" };
    macros.define_traditional(order);
    macros.define(format!("_{order}"));
    macros.define_traditional("mips");
    macros.define_list("_mips __REGISTER_PREFIX__=");
    macros.define_list(cpu.macros());
    macros.define_as("__mips_isa_rev", cpu.revision());
    define_feature_macros(info, macros);

    macros.define_list(match abi {
        Abi::O32 => "__mips_o32 _ABIO32=1 _MIPS_SIM=_ABIO32",
        Abi::N32 => "__mips_n32 _ABIN32=2 _MIPS_SIM=_ABIN32",
        Abi::N64 => "__mips_n64 _ABI64=3 _MIPS_SIM=_ABI64",
    });
    macros.define_list(match abi {
        Abi::O32 => "__mips=32 _MIPS_ISA=_MIPS_ISA_MIPS32",
        _ => "__mips=64 _MIPS_ISA=_MIPS_ISA_MIPS64 __mips64 __mips64__",
    });
    for (name, scalar) in [("_MIPS_SZINT", types.int), ("_MIPS_SZLONG", types.long), ("_MIPS_SZPTR", types.pointer)] {
        macros.define_as(name, scalar.size);
    }
    if cpu.has_atomics() {
        macros.define_compare_and_swap(types.lock_free_width);
    }
    if !features.has(f::NOABICALLS) {
        macros.define("__mips_abicalls");
        macros.define_if(matches!(info.triple.os(), Os::Freebsd | Os::Openbsd), "__ABICALLS__");
    }
    if info.os == Os::Windows {
        macros.define_list(if info.triple.is_mingw() { "_MIPS_" } else { "_M_MRX000=4000" });
    }
    define_floats(info, cpu, macros);
}

fn define_floats(info: &TargetInfo, cpu: &cpus::Row, macros: &mut Macros) {
    let (features, registers) = (&info.features, Registers::of(info, cpu));
    macros.define(if features.has(f::SOFT_FLOAT) { "__mips_soft_float" } else { "__mips_hard_float" });
    macros.define_if(features.has(f::SINGLE_FLOAT), "__mips_single_float");
    macros.define_if(features.has(f::MSA), "__mips_msa");
    macros.define_if(features.get(f::NAN2008).unwrap_or(cpu.is_2008()), "__mips_nan2008");
    macros.define_if(features.get(f::ABS2008).unwrap_or(cpu.is_2008()), "__mips_abs2008");
    macros.define_list(match registers {
        Registers::Narrow => "__mips_fpr=32",
        Registers::Either => "__mips_fpr=0",
        Registers::Wide => "__mips_fpr=64",
    });
    let count = |has_all| if has_all { 32 } else { 16 };
    macros.define_as("_MIPS_FPSET", count(registers == Registers::Wide || features.has(f::SINGLE_FLOAT)));
    if macros.get("_MIPS_SPFPSET").is_none() {
        macros.define_as("_MIPS_SPFPSET", count(has_odd_singles(info, cpu)));
    }
}
