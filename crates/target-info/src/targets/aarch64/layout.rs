//! The type layout and data layout of AArch64 on each OS.

use super::rules;
use crate::{Arch, CxxAbi, Environment, FloatFormat, IntType, ObjectFormat, Os, Scalar, TargetInfo};

/// A data layout without and with the address spaces of sized pointers.
macro_rules! data_layouts {
    ($head:literal, $middle:literal) => {
        [
            concat!($head, $middle, "-i64:64-i128:128-n32:64-S128-Fn32"),
            concat!($head, "-p270:32:32-p271:32:32-p272:64:64", $middle, "-i64:64-i128:128-n32:64-S128-Fn32"),
        ]
    };
}

pub(super) fn describe(info: &mut TargetInfo) {
    let (triple, types) = (&info.triple, &mut info.types);
    if triple.is_64_bit() {
        types.make_lp64();
    }
    (types.int64_t, types.intmax_t) = (IntType::Long, IntType::Long);
    match triple.os() {
        Os::Openbsd => (types.int64_t, types.intmax_t) = (IntType::LongLong, IntType::LongLong),
        os if triple.is_darwin() || os == Os::Netbsd => {}
        _ => types.wchar_t = IntType::UnsignedInt,
    }
    types.set_long_double(Scalar::natural(128), FloatFormat::Quad);
    (types.biggest_align, types.lock_free_width) = (128, 128);
    (types.has_int128, types.has_float16, types.has_bfloat16) = (Some(true), true, true);

    info.cxx_abi = CxxAbi::Aarch64;
    info.label_prefix = if triple.is_macho() { "_" } else { "" };
    if rules::HAS_SIZED_POINTERS.contains(triple.release()) {
        info.address_spaces = &[("ptr32_sptr", 270), ("ptr32_uptr", 271), ("ptr64", 272)];
    }
    set_data_layout(info);
}

pub(super) fn describe_on_os(info: &mut TargetInfo) {
    let (triple, types) = (&info.triple, &mut info.types);
    if info.os.is_darwin() {
        (types.int64_t, types.biggest_align) = (IntType::LongLong, 64);
        types.set_long_double(Scalar::natural(64), FloatFormat::Double);
        if !triple.is_64_bit() {
            types.intmax_t = IntType::LongLong;
        }
        info.cxx_abi = if triple.is_64_bit() { CxxAbi::AppleArm64 } else { CxxAbi::WatchOs };
    } else if info.os == Os::Windows {
        (types.long, types.int64_t, types.intmax_t) = (Scalar::natural(32), IntType::LongLong, IntType::LongLong);
        types.set_pointer_sized(IntType::LongLong);
        types.set_long_double(Scalar::natural(64), FloatFormat::Double);
        info.cxx_abi = if triple.is_mingw() { CxxAbi::Aarch64 } else { CxxAbi::Microsoft };
    }
}

fn set_data_layout(info: &mut TargetInfo) {
    let (triple, is_windows) = (&info.triple, info.os == Os::Windows);
    let (is_big_endian, is_ilp32) = (triple.arch() == Arch::Aarch64Be, triple.environment() == Environment::GnuIlp32);
    // With each layout of the backend, whether a front end that has its own agrees.
    let (layouts, agrees) = match (triple.object_format(), is_big_endian, is_ilp32) {
        (ObjectFormat::MachO, ..) if !triple.is_64_bit() => (data_layouts!("e-m:o-p:32:32", ""), true),
        (ObjectFormat::MachO, ..) => (data_layouts!("e-m:o", ""), !is_big_endian),
        (ObjectFormat::Coff, ..) => (data_layouts!("e-m:w", "-p:64:64-i32:32"), is_windows),
        (_, false, false) => (data_layouts!("e-m:e", "-i8:8:32-i16:16:32"), !is_windows),
        (_, true, false) => (data_layouts!("E-m:e", "-i8:8:32-i16:16:32"), true),
        (_, false, true) => (data_layouts!("e-m:e-p:32:32", "-i8:8:32-i16:16:32"), false),
        (_, true, true) => (data_layouts!("E-m:e-p:32:32", "-i8:8:32-i16:16:32"), false),
    };
    let release = triple.release();
    if !agrees && !crate::targets::SHARES_DATA_LAYOUT.contains(release) {
        info.layout_dispute = Some(crate::targets::layouts_disagree(triple));
    }
    info.data_layout = layouts[usize::from(rules::HAS_SIZED_POINTERS.contains(release))].into();
}
