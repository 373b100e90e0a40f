//! The type layout and data layout of PowerPC.

use super::{elf_abi, f, rules};
use crate::{FloatFormat, IntType, ObjectFormat, Os, Scalar, TargetInfo, Triple};

pub(super) fn describe(info: &mut TargetInfo) {
    let (triple, types) = (&info.triple, &mut info.types);
    let (os, is_64_bit) = (triple.os(), triple.is_64_bit());
    (types.biggest_align, types.lock_free_width) = (128, if is_64_bit { 64 } else { 32 });
    if is_64_bit {
        types.make_lp64();
    } else if matches!(os, Os::Linux | Os::Freebsd | Os::Netbsd) {
        types.set_pointer_sized(IntType::Int);
    }

    if os == Os::Aix {
        (types.double.align, types.long_double.align) = (32, 32);
    }
    if triple.is_musl() || matches!(os, Os::Freebsd | Os::Openbsd) || (os == Os::Netbsd && !is_64_bit) {
        types.set_long_double(Scalar::natural(64), FloatFormat::Double);
    } else if os != Os::Aix {
        types.set_long_double(Scalar::natural(128), FloatFormat::DoubleDouble);
    }

    if crate::targets::SHARES_DATA_LAYOUT.contains(triple.release()) {
        info.label_prefix = if triple.is_macho() { "_" } else { "" };
    } else if !front_end_agrees(triple) {
        info.layout_dispute = Some(crate::targets::layouts_disagree(triple));
    }
    info.data_layout = data_layout(triple, false).into();
}

/// Whether a front end with its own data layout, which knows only ELF and big-endian AIX, has the backend's.
fn front_end_agrees(triple: &Triple) -> bool {
    match triple.os() {
        Os::Aix => mangling(triple) == "a" && triple.arch().is_big_endian(),
        Os::Lv2 if elf_abi(triple) == Some("elfv2") => false,
        _ => mangling(triple) == "e",
    }
}

fn mangling(triple: &Triple) -> &'static str {
    match triple.object_format() {
        ObjectFormat::MachO => "o",
        ObjectFormat::Xcoff => "a",
        ObjectFormat::Goff => "l",
        ObjectFormat::Coff if matches!(triple.os(), Os::Windows | Os::Uefi) => "w",
        _ => "e",
    }
}

pub(super) fn data_layout(triple: &Triple, asks_for_elfv2: bool) -> String {
    let (os, is_64_bit, release) = (triple.os(), triple.is_64_bit(), triple.release());
    let order = if triple.arch().is_big_endian() { "E-m:" } else { "e-m:" };
    let pointer = if !is_64_bit || os == Os::Lv2 { "-p:32:32" } else { "" };
    // Under the first ELF ABI and on AIX, a function's address is that of its descriptor.
    let function = match os {
        _ if elf_abi(triple) == Some("elfv1") && !asks_for_elfv2 => "-Fi64",
        Os::Aix if is_64_bit => "-Fi64",
        Os::Aix => "-Fi32",
        _ => "-Fn32",
    };
    let integers = match is_64_bit {
        true if rules::ALIGNS_INT128.contains(release) => "-i64:64-i128:128-n32:64",
        true => "-i64:64-n32:64",
        false => "-i64:64-n32",
    };
    let double = if os == Os::Aix && crate::targets::SHARES_DATA_LAYOUT.contains(release) { "-f64:32:64" } else { "" };
    let vectors = if is_64_bit && matches!(os, Os::Aix | Os::Linux) { "-S128-v256:256:256-v512:512:512" } else { "" };
    [order, mangling(triple), pointer, function, integers, double, vectors].concat()
}

pub(super) fn follow_features(info: &mut TargetInfo) {
    let (types, features, is_aix) = (&mut info.types, &info.features, info.triple.os() == Os::Aix);
    types.has_float128 = features.has(f::FLOAT128) && !is_aix;
    if features.has(f::SPE) || features.has(f::EFPU2) {
        types.set_long_double(Scalar::natural(64), FloatFormat::Double);
    }
    if features.has(f::QUADWORD_ATOMICS) && info.triple.is_64_bit() && (!is_aix || info.language.quadword_atomics) {
        types.lock_free_width = 128;
    }
}

/// A `long double` that is wider than `double` has the format of the ABI, whichever option widened it.
pub(super) fn adjust_for_language(info: &mut TargetInfo) {
    if info.types.long_double_format != FloatFormat::Double {
        info.types.long_double_format =
            if info.language.ieee_long_double { FloatFormat::Quad } else { FloatFormat::DoubleDouble };
    }
}
