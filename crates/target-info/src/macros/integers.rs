//! The limits, types and `printf` formats of the integers, all derived from the type layout.

use crate::{IntType, Macros, Releases, TargetInfo, TypeLayout};

const BOOL_HAS_ONE_BIT: Releases = Releases::since(20);
const HAS_CONSTANT_MACROS: Releases = Releases::since(20);
const HAS_MINIMUMS: Releases = Releases::since(23);

const SIGNED: [IntType; 5] = [IntType::SignedChar, IntType::Short, IntType::Int, IntType::Long, IntType::LongLong];

/// One of the macros that describe a typedef, such as `__INTPTR_MAX__` for `Max`.
#[derive(Clone, Copy)]
enum Trait {
    Type,
    Max,
    Min,
    Width,
    Formats,
    Constants,
}

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    use Trait::*;
    let (types, release) = (&info.types, info.release());
    let mut describe = |name: &str, integer: IntType, traits: &[Trait]| {
        traits.iter().for_each(|&wanted| define_trait(info, macros, name, integer, wanted));
    };

    describe("SCHAR", IntType::SignedChar, &[Max]);
    describe("SHRT", IntType::Short, &[Max, Width]);
    describe("INT", IntType::Int, &[Max, Width]);
    describe("LONG", IntType::Long, &[Max, Width]);
    describe("LONG_LONG", IntType::LongLong, &[Max]);
    describe("LLONG", IntType::LongLong, &[Width]);
    describe("CHAR16", types.char16_t, &[Type]);
    describe("CHAR32", types.char32_t, &[Type]);
    if info.language.is_c23() {
        describe("CHAR8", IntType::UnsignedChar, &[Type]);
    }
    for (name, integer) in [("WCHAR", types.wchar_t), ("WINT", types.wint_t)] {
        describe(name, integer, &[Type, Max, Width]);
    }
    describe("SIG_ATOMIC", types.sig_atomic_t, &[Max, Width]);
    if HAS_MINIMUMS.contains(release) {
        describe("WCHAR", types.wchar_t, &[Min]);
        describe("WINT", types.wint_t, &[Min]);
        describe("SIG_ATOMIC", types.sig_atomic_t, &[Min, Type]);
    }
    describe("SIZE", types.size_t, &[Type, Max, Width, Formats]);
    describe("PTRDIFF", types.ptrdiff_t, &[Type, Max, Width, Formats]);
    describe("INTPTR", types.intptr_t, &[Type, Max, Width, Formats]);
    describe("UINTPTR", types.intptr_t.unsigned(), &[Type, Max, Width, Formats]);
    describe("INTMAX", types.intmax_t, &[Type, Max, Width, Formats, Constants]);
    describe("UINTMAX", types.intmax_t.unsigned(), &[Type, Max, Width, Formats, Constants]);

    for width in SIGNED.map(|integer| types.of(integer).size) {
        let exact = match width {
            16 => Some(types.int16_t),
            64 => Some(types.int64_t),
            _ => narrowest(types, width),
        };
        let Some(exact) = exact else { continue };
        describe(&format!("INT{width}"), exact, &[Type, Formats, Constants]);
        describe(&format!("UINT{width}"), exact.unsigned(), &[Type, Formats, Constants]);
        // Where `int16_t` is an `int`, its limits are still written as those of a `short`.
        let limited = if width == 16 { IntType::Short } else { exact };
        describe(&format!("INT{width}"), limited, &[Max]);
        describe(&format!("UINT{width}"), limited.unsigned(), &[Max]);
    }
    for width in [8, 16, 32, 64] {
        let least = match width {
            16 => Some(types.int16_t),
            64 => types.int_least64_t.or(narrowest(types, width)),
            _ => narrowest(types, width),
        };
        let Some(least) = least else { continue };
        for kind in ["LEAST", "FAST"] {
            describe(&format!("INT_{kind}{width}"), least, &[Type, Max, Width, Formats]);
            describe(&format!("UINT_{kind}{width}"), least.unsigned(), &[Type, Max, Formats]);
        }
    }

    macros.define_as("__CHAR_BIT__", 8);
    macros.define_as("__BOOL_WIDTH__", if BOOL_HAS_ONE_BIT.contains(release) { 1 } else { types.bool.size });
    macros.define_if(info.language.unsigned_char, "__CHAR_UNSIGNED__");
    macros.define_if(!types.wchar_t.is_signed(), "__WCHAR_UNSIGNED__");
    macros.define_if(!types.wint_t.is_signed(), "__WINT_UNSIGNED__");
}

fn narrowest(types: &TypeLayout, width: u16) -> Option<IntType> {
    SIGNED.into_iter().find(|&integer| types.of(integer).size >= width)
}

#[inline(never)]
fn define_trait(info: &TargetInfo, macros: &mut Macros, name: &str, integer: IntType, wanted: Trait) {
    let (width, suffix) = (info.types.of(integer).size, literal_suffix(&info.types, integer));
    match wanted {
        Trait::Type => macros.define_text(&["__", name, "_TYPE__"], &[spelling(integer)]),
        Trait::Width => macros.define_value(&["__", name, "_WIDTH__"], &width),
        Trait::Max => {
            let largest = u128::MAX >> (128 - width + u16::from(integer.is_signed()));
            macros.define_value(&["__", name, "_MAX__"], &format_args!("{largest}{suffix}"));
        }
        Trait::Min if integer.is_signed() => {
            macros.define_text(&["__", name, "_MIN__"], &["(-__", name, "_MAX__ - 1)"])
        }
        Trait::Min => macros.define_text(&["__", name, "_MIN__"], &["0", suffix]),
        Trait::Formats => {
            let conversions: &[&str] = match integer.is_signed() {
                true => &["d", "i"],
                false if info.language.is_c23() => &["o", "u", "x", "X", "b", "B"],
                false => &["o", "u", "x", "X"],
            };
            for conversion in conversions {
                macros.define_text(
                    &["__", name, "_FMT", conversion, "__"],
                    &["\"", length_modifier(integer), conversion, "\""],
                );
            }
        }
        Trait::Constants => {
            macros.define_text(&["__", name, "_C_SUFFIX__"], &[suffix]);
            if HAS_CONSTANT_MACROS.contains(info.release()) {
                macros.define_text(&["__", name, "_C(c)"], &["c", if suffix.is_empty() { "" } else { "##" }, suffix]);
            }
        }
    }
}

fn spelling(integer: IntType) -> &'static str {
    match integer {
        IntType::SignedChar => "signed char",
        IntType::UnsignedChar => "unsigned char",
        IntType::Short => "short",
        IntType::UnsignedShort => "unsigned short",
        IntType::Int => "int",
        IntType::UnsignedInt => "unsigned int",
        IntType::Long => "long int",
        IntType::UnsignedLong => "long unsigned int",
        IntType::LongLong => "long long int",
        IntType::UnsignedLongLong => "long long unsigned int",
    }
}

/// The suffix that gives a literal the type that the integer is promoted to.
fn literal_suffix(types: &TypeLayout, integer: IntType) -> &'static str {
    match integer {
        IntType::Long => "L",
        IntType::UnsignedLong => "UL",
        IntType::LongLong => "LL",
        IntType::UnsignedLongLong => "ULL",
        _ if integer.is_signed() || types.of(integer).size < types.int.size => "",
        _ => "U",
    }
}

fn length_modifier(integer: IntType) -> &'static str {
    match integer.unsigned() {
        IntType::UnsignedChar => "hh",
        IntType::UnsignedShort => "h",
        IntType::UnsignedInt => "",
        IntType::UnsignedLong => "l",
        _ => "ll",
    }
}
