//! Byte order, sizes, alignment and atomics.

use fact_tables::table;

use crate::{Macros, Releases, Scalar, TargetInfo};

table!(architectures = "macros/architectures");

const CHAR8_OPTION_APPLIES_TO_C: Releases = Releases::until(20);

/// The widest `_BitInt` on an architecture that does not set its own limit.
const USUAL_BITINT_WIDTH: u32 = 128;

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let (types, language) = (&info.types, &info.language);
    macros.define_list("__ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412");
    macros.define_list(match types.big_endian {
        true => "__BIG_ENDIAN__ __BYTE_ORDER__=__ORDER_BIG_ENDIAN__",
        false => "__LITTLE_ENDIAN__ __BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__",
    });
    macros.define_list(match (types.int.size, types.long.size, types.pointer.size) {
        (32, 64, 64) => "_LP64 __LP64__",
        (32, 32, 32) => "_ILP32 __ILP32__",
        _ => "",
    });

    let int128 = (language.force_int128 || types.has_int128.unwrap_or(types.pointer.size >= 64))
        .then_some(("INT128", types.int128));
    let scalars = [
        ("SHORT", types.short),
        ("INT", types.int),
        ("LONG", types.long),
        ("LONG_LONG", types.long_long),
        ("FLOAT", types.float),
        ("DOUBLE", types.double),
        ("LONG_DOUBLE", types.long_double),
        ("POINTER", types.pointer),
        ("PTRDIFF_T", types.of(types.ptrdiff_t)),
        ("SIZE_T", types.of(types.size_t)),
        ("WCHAR_T", types.of(types.wchar_t)),
        ("WINT_T", types.of(types.wint_t)),
    ];
    for (name, scalar) in scalars.into_iter().chain(int128) {
        macros.define_value(&["__SIZEOF_", name, "__"], &(scalar.size / 8));
    }
    macros.define_as("__POINTER_WIDTH__", types.pointer.size);
    macros.define_as("__BIGGEST_ALIGNMENT__", types.biggest_align / 8);
    macros.define_as("__USER_LABEL_PREFIX__", info.label_prefix);

    let row = architectures::find(info.triple.arch().name(), info.release());
    let bitint_width = match row.map_or(USUAL_BITINT_WIDTH, architectures::Row::bitint_width) {
        USUAL_BITINT_WIDTH => language.max_bitint_width.unwrap_or(USUAL_BITINT_WIDTH),
        own => own,
    };
    macros.define_as("__BITINT_MAXWIDTH__", bitint_width);
    macros.define_as("__GCC_DESTRUCTIVE_SIZE", row.map_or(64, architectures::Row::destructive_size));
    macros.define_as("__GCC_CONSTRUCTIVE_SIZE", row.map_or(64, architectures::Row::constructive_size));
    define_atomics(info, macros);
}

fn define_atomics(info: &TargetInfo, macros: &mut Macros) {
    let (types, language) = (&info.types, &info.language);
    let has_char8 = match language.language.is_cxx() {
        true => language.char8.unwrap_or(language.year >= 2020),
        false => {
            language.is_c23() || (language.char8 == Some(true) && CHAR8_OPTION_APPLIES_TO_C.contains(info.release()))
        }
    };
    let char8 = has_char8.then_some(("CHAR8_T", Scalar::natural(8)));
    let scalars = [
        ("BOOL", types.bool),
        ("CHAR", Scalar::natural(8)),
        ("CHAR16_T", types.of(types.char16_t)),
        ("CHAR32_T", types.of(types.char32_t)),
        ("WCHAR_T", types.of(types.wchar_t)),
        ("SHORT", types.short),
        ("INT", types.int),
        ("LONG", types.long),
        ("LLONG", types.long_long),
        ("POINTER", types.pointer),
    ];
    for (name, scalar) in scalars.into_iter().chain(char8) {
        // 2 is "always"; 1 is "sometimes", since a library may do better than inline code.
        let lock_free = if scalar.size <= types.lock_free_width { "2" } else { "1" };
        for compiler in std::iter::once("CLANG").chain(language.gnuc.then_some("GCC")) {
            macros.define_text(&["__", compiler, "_ATOMIC_", name, "_LOCK_FREE"], &[lock_free]);
        }
    }
    macros.define_if(language.gnuc, "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL");
}
