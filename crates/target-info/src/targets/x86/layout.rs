//! The type layout and data layout of x86 on each OS.

use super::{f, rules};
use crate::{CxxAbi, Environment, Error, FloatFormat, IntType, ObjectFormat, Os, Scalar, TargetInfo, Triple};

pub(super) fn is_x32(triple: &Triple) -> bool {
    triple.is_64_bit() && matches!(triple.environment(), Environment::GnuX32 | Environment::MuslX32)
}

pub(super) fn describe(info: &mut TargetInfo) {
    let types = &mut info.types;
    types.biggest_align = 128;
    types.set_long_double(Scalar::natural(128), FloatFormat::X87);
    types.lock_free_width = 64;
    if !info.triple.is_64_bit() {
        (types.double.align, types.long_long.align, types.lock_free_width) = (32, 32, 32);
        types.long_double = Scalar::new(96, 32);
        types.set_pointer_sized(IntType::Int);
    } else if is_x32(&info.triple) {
        types.set_pointer_sized(IntType::Int);
        types.has_int128 = Some(true);
    } else {
        types.make_lp64();
    }
    info.address_spaces = &[("ptr32_sptr", 270), ("ptr32_uptr", 271), ("ptr64", 272)];
    info.data_layout = data_layout(&info.triple).into();
}

pub(super) fn describe_on_os(info: &mut TargetInfo) {
    let (release, is_64_bit) = (info.release(), info.triple.is_64_bit());
    let (triple, types) = (&info.triple, &mut info.types);
    let is_mangled =
        triple.is_macho() || (!is_64_bit && triple.is_windows() && triple.object_format() == ObjectFormat::Coff);
    info.label_prefix = if is_mangled { "_" } else { "" };
    match (info.os, is_64_bit) {
        (os, true) if os.is_darwin() || triple.is_macho() => types.int64_t = IntType::LongLong,
        (os, false) if os.is_darwin() => {
            types.long_double = Scalar::natural(128);
            (types.size_t, types.intptr_t) = (IntType::UnsignedLong, IntType::Long);
        }
        (Os::Linux, false) if triple.is_android() => {
            types.biggest_align = 32;
            (types.long_double.size, types.long_double_format) = (64, FloatFormat::Double);
        }
        (Os::Linux, true) if triple.is_android() || triple.is_ohos() => types.long_double_format = FloatFormat::Quad,
        (Os::Openbsd, true) => (types.intmax_t, types.int64_t) = (IntType::LongLong, IntType::LongLong),
        (Os::Openbsd | Os::Haiku | Os::Rtems, false) => types.set_pointer_sized(IntType::Long),
        (Os::Elfiamcu, false) => {
            (types.long_double.size, types.long_double_format) = (64, FloatFormat::Double);
            types.wint_t = IntType::UnsignedInt;
        }
        (Os::Windows, _) if triple.is_cygwin() => {
            let wint_t =
                if rules::CYGWIN_HAS_WIDE_WINT.contains(release) { IntType::UnsignedInt } else { IntType::Int };
            (types.wchar_t, types.wint_t) = (IntType::UnsignedShort, wint_t);
            (types.double.align, types.long_long.align) = (64, 64);
            info.tls = !is_64_bit || rules::CYGWIN_64_HAS_TLS.contains(release);
        }
        (Os::Windows, _) => describe_windows(info),
        (Os::Uefi, true) if rules::HAS_UEFI.contains(release) => {
            if rules::UEFI_HAS_WINDOWS_TYPES.contains(release) {
                describe_windows(info);
            }
            info.cxx_abi = CxxAbi::Microsoft;
        }
        _ => {}
    }
}

fn describe_windows(info: &mut TargetInfo) {
    let types = &mut info.types;
    (types.long, types.double.align, types.long_long.align) = (Scalar::natural(32), 64, 64);
    if info.triple.is_64_bit() {
        (types.intmax_t, types.int64_t) = (IntType::LongLong, IntType::LongLong);
        types.set_pointer_sized(IntType::LongLong);
    }
    if info.triple.is_mingw() {
        types.has_float128 = true;
    } else {
        types.set_long_double(Scalar::natural(64), FloatFormat::Double);
    }
}

pub(super) fn follow_features(info: &mut TargetInfo) {
    let (types, features) = (&mut info.types, &info.features);
    (types.has_float16, types.has_bfloat16) = (features.has(f::SSE2), features.has(f::SSE2));
    let (wider, width) = if info.triple.is_64_bit() { (f::CX16, 128) } else { (f::CX8, 64) };
    if features.has(wider) {
        types.lock_free_width = width;
    }
}

fn data_layout(triple: &Triple) -> String {
    let (is_64_bit, os) = (triple.is_64_bit(), triple.os());
    let mangling = match triple.object_format() {
        ObjectFormat::MachO => "o",
        ObjectFormat::Coff if matches!(os, Os::Windows | Os::Uefi) => ["x", "w"][usize::from(is_64_bit)],
        ObjectFormat::Goff => "l",
        ObjectFormat::Xcoff => "a",
        _ => "e",
    };
    let pointer = if !is_64_bit || is_x32(triple) || os == Os::Nacl { "-p:32:32" } else { "" };
    let integers = match os {
        _ if is_64_bit || matches!(os, Os::Windows | Os::Nacl) => "-i64:64-i128:128",
        Os::Elfiamcu => "-i64:32-f64:32",
        _ => "-i128:128-f64:32:64",
    };
    let floats = match os {
        Os::Nacl => "",
        Os::Elfiamcu => "-f128:32",
        _ if is_64_bit || triple.is_darwin() || triple.is_msvc() => "-f80:128",
        _ => "-f80:32",
    };
    let registers = if is_64_bit { "-n8:16:32:64" } else { "-n8:16:32" };
    let stack = if os == Os::Elfiamcu || (os == Os::Windows && !is_64_bit) { "-a:0:32-S32" } else { "-S128" };
    ["e-m:", mangling, pointer, "-p270:32:32-p271:32:32-p272:64:64", integers, floats, registers, stack].concat()
}

/// An older front end has a fixed data layout for each OS, and stops where the backend's differs.
pub(super) fn dispute_with_backend(triple: &Triple) -> Option<Error> {
    use ObjectFormat::*;
    let (format, is_64_bit) = (triple.object_format(), triple.is_64_bit());
    let differs = match triple.os() {
        _ if matches!(format, Goff | Xcoff) => true,
        _ if triple.is_darwin() => format != MachO || is_x32(triple),
        Os::Elfiamcu if is_64_bit => true,
        Os::Nacl | Os::Elfiamcu => format == MachO,
        _ if is_64_bit && format == MachO => is_x32(triple),
        Os::Windows if is_64_bit => format == Coff && is_x32(triple),
        Os::Windows => format == MachO || (triple.is_cygwin() && format != Coff),
        Os::Uefi if is_64_bit && rules::HAS_UEFI.contains(triple.release()) => format != Coff || is_x32(triple),
        Os::Uefi => format == Coff,
        _ => false,
    };
    (differs && !crate::targets::SHARES_DATA_LAYOUT.contains(triple.release()))
        .then(|| crate::targets::layouts_disagree(triple))
}
