//! The macros of RISC-V.

use super::{Isa, Xlen, extensions, f, rules};
use crate::{Feature, Macros, TargetInfo};

/// The bits in one unit of `vscale`.
pub const BITS_PER_VSCALE: u32 = 64;
/// The longest vector that the specification allows, in bits.
pub const MAX_VECTOR_LENGTH: u32 = 65536;

/// Macros from before each extension had one of its own.
const TRADITIONAL: [(Feature, &str); 6] = [
    (f::ZMMUL, "__riscv_mul"),
    (f::M, "__riscv_div __riscv_muldiv"),
    (f::A, "__riscv_atomic"),
    (f::F, "__riscv_fdiv __riscv_fsqrt"),
    (f::C, "__riscv_compressed"),
    (f::ZVE32X, "__riscv_vector"),
];

fn version(major: u8, minor: u8) -> u32 {
    u32::from(major) * 1_000_000 + u32::from(minor) * 1_000
}

/// The width that goes with the first of these extensions that is present, or 0.
fn widest(isa: &Isa, widths: &[(Feature, u32)]) -> u32 {
    widths.iter().find(|(extension, _)| isa.has(*extension)).map_or(0, |(_, width)| *width)
}

pub(super) fn define(info: &TargetInfo, isa: &Isa, macros: &mut Macros) {
    macros.define_list("__riscv __riscv_arch_test");
    macros.define_as("__riscv_xlen", isa.xlen.bits());
    for row in extensions::rows(isa.release).filter(|row| isa.has(row.feature())) {
        macros.define_as(format!("__riscv_{}", row.name()), version(row.major(), row.minor()));
    }
    TRADITIONAL.iter().filter(|(extension, _)| isa.has(*extension)).for_each(|(_, list)| macros.define_list(list));
    macros.define_if(isa.has(f::E), if isa.xlen == Xlen::Rv64 { "__riscv_64e" } else { "__riscv_32e" });
    if isa.has(f::F) {
        macros.define_as("__riscv_flen", widest(isa, &[(f::Q, 128), (f::D, 64), (f::F, 32)]));
    }
    if isa.is_lock_free() {
        macros.define_compare_and_swap(isa.xlen.bits().into());
    }
    let is_fast = info.features.has(f::UNALIGNED_SCALAR_MEM);
    macros.define(if is_fast { "__riscv_misaligned_fast" } else { "__riscv_misaligned_avoid" });

    match info.code_model.as_deref() {
        None | Some("small") => macros.define("__riscv_cmodel_medlow"),
        Some("medium") => macros.define("__riscv_cmodel_medany"),
        Some(model) => {
            macros.define_if(model == "large" && rules::HAS_LARGE_MODEL.contains(isa.release), "__riscv_cmodel_large")
        }
    }
    macros.define_list(match info.abi.and_then(|abi| abi.chars().last()) {
        Some('f') => "__riscv_float_abi_single",
        Some('d') => "__riscv_float_abi_double",
        Some('e') => "__riscv_float_abi_soft __riscv_abi_rve",
        _ => "__riscv_float_abi_soft",
    });
    define_vectors(info, isa, macros);
}

fn define_vectors(info: &TargetInfo, isa: &Isa, macros: &mut Macros) {
    let least = isa.min_vector_length();
    if least > 0 {
        macros.define_as("__riscv_v_min_vlen", least);
        macros.define_as("__riscv_v_elen", widest(isa, &[(f::ZVE64X, 64), (f::ZVE32X, 32)]));
        macros.define_as("__riscv_v_elen_fp", widest(isa, &[(f::ZVE64D, 64), (f::ZVE32F, 32)]));
    }
    if rules::HAS_FINAL_VECTOR_INTRINSICS.contains(isa.release) {
        macros.define_as("__riscv_v_intrinsic", version(1, 0));
    } else if isa.has(f::ZVE32X) {
        macros.define_as("__riscv_v_intrinsic", version(0, 12));
    }

    // The ISA's least length overrides a lower bound that the options give.
    let (asked_min, asked_max) = info.language.vscale;
    let lowest = (least / BITS_PER_VSCALE).max(asked_min).max(1);
    let is_fixed =
        if (asked_min, asked_max) == (0, 0) { least == MAX_VECTOR_LENGTH } else { (1..=lowest).contains(&asked_max) };
    if is_fixed {
        macros.define_as("__riscv_v_fixed_vlen", lowest.wrapping_mul(BITS_PER_VSCALE));
    }
}
