//! Operating systems, as records that combine with any family.

mod darwin;
mod macros;
mod records;

pub(crate) use macros::define_macros;
pub(crate) use records::{Record, conventions};

use crate::{CxxAbi, Family, FloatFormat, IntType, Releases, Scalar, TargetInfo, Triple};

const MACH_O_ALWAYS_HAS_A_PREFIX: Releases = Releases::since(22);
const HURD_HAS_FLOAT128: Releases = Releases::since(22);
const EMSCRIPTEN_LOWERS_FLOAT128_ALIGNMENT: Releases = Releases::since(21);

/// What the assembler puts before a C name, unless the family says otherwise.
pub(crate) fn label_prefix(triple: &Triple) -> &'static str {
    if triple.is_macho() && MACH_O_ALWAYS_HAS_A_PREFIX.contains(triple.release()) { "_" } else { "" }
}

/// Applies the record of the triple's OS, after the architecture's own description.
pub(crate) fn describe(info: &mut TargetInfo) {
    use Record::*;
    let Some(record) = info.os_record else { return };
    let (release, is_x86) = (info.release(), info.triple.family() == Family::X86);
    let types = &mut info.types;

    types.has_float128 |= match record {
        Dragonfly | Freebsd | Haiku | Linux | Managarm | Netbsd | Ohos | Openbsd | Solaris => is_x86,
        Hurd => is_x86 && HURD_HAS_FLOAT128.contains(release),
        _ => false,
    };
    if info.triple.family() == Family::Wasm {
        (types.has_float128, types.int_least64_t) = (true, Some(IntType::LongLong));
        info.cxx_abi = CxxAbi::WebAssembly;
    }

    let is_wide = types.pointer.size == 64;
    match record {
        Aix => {
            types.wchar_t = if is_wide { IntType::UnsignedInt } else { IntType::UnsignedShort };
            info.cxx_abi = CxxAbi::Xl;
        }
        Cygwin => types.wchar_t = IntType::UnsignedShort,
        Darwin => {
            types.int_least64_t = Some(IntType::LongLong);
            info.tls = darwin::has_tls(&info.triple);
        }
        Emscripten => {
            types.long_double.align = 64;
            if EMSCRIPTEN_LOWERS_FLOAT128_ALIGNMENT.contains(release) {
                types.float128.align = 64;
            }
        }
        Fuchsia => (types.wint_t, info.cxx_abi) = (IntType::UnsignedInt, CxxAbi::Fuchsia),
        Haiku => types.set_pointer_sized(IntType::Long),
        Iamcu | Linux | Ohos | Serenity => types.wint_t = IntType::UnsignedInt,
        Nacl => {
            types.has_int128 = Some(is_wide);
            (types.long, types.pointer) = (Scalar::natural(32), Scalar::natural(32));
            (types.long_long, types.double.align) = (Scalar::natural(64), 64);
            (types.intmax_t, types.int64_t) = (IntType::LongLong, IntType::LongLong);
            types.set_long_double(Scalar::natural(64), FloatFormat::Double);
            types.set_pointer_sized(IntType::Int);
        }
        Openbsd => {
            (types.wchar_t, types.wint_t) = (IntType::Int, IntType::Int);
            (types.intmax_t, types.int64_t) = (IntType::LongLong, IntType::LongLong);
        }
        Ps3 => {
            (types.long, types.pointer) = (Scalar::natural(32), Scalar::natural(32));
            (types.intmax_t, types.int64_t) = (IntType::LongLong, IntType::LongLong);
            types.size_t = IntType::UnsignedInt;
        }
        Ps4 | Ps5 => (types.wchar_t, types.biggest_align, types.new_align) = (IntType::UnsignedShort, 256, Some(256)),
        Solaris => {
            let wide_character = if is_wide { IntType::Int } else { IntType::Long };
            (types.wchar_t, types.wint_t) = (wide_character, wide_character);
        }
        Uefi | Windows => (types.wchar_t, types.wint_t) = (IntType::UnsignedShort, IntType::UnsignedShort),
        Zos => (types.wchar_t, info.cxx_abi) = (IntType::UnsignedInt, CxxAbi::Xl),
        _ => {}
    }
}
