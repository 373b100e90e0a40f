//! The limits of the floating-point and fixed-point types.

use fact_tables::table;

use crate::{FloatFormat, Macros, TargetInfo};

table!(floats = "macros/floats");

/// Each fixed-point type's name, literal suffix, and bits before and after the point, less the sign.
const FIXED_POINT_TYPES: [(&str, &str, u32, u32); 6] = [
    ("SFRACT", "HR", 0, 7),
    ("FRACT", "R", 0, 15),
    ("LFRACT", "LR", 0, 31),
    ("SACCUM", "HK", 8, 7),
    ("ACCUM", "K", 16, 15),
    ("LACCUM", "LK", 32, 31),
];

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let types = &info.types;
    // HLSL's `half` can be a `float`.
    let half_format = if types.half.size == 32 { FloatFormat::Single } else { FloatFormat::Half };
    let half = types.has_float16.then_some(("FLT16", half_format, "F16"));
    let standard =
        [("FLT", types.float_format, "F"), ("DBL", types.double_format, ""), ("LDBL", types.long_double_format, "L")];
    for (prefix, format, suffix) in half.into_iter().chain(standard) {
        for row in floats::rows(info.release()).filter(|row| row.format() == format) {
            let suffix = if row.value().contains('.') { suffix } else { "" };
            macros.define_text(&["__", prefix, "_", row.property(), "__"], &[row.value(), suffix]);
        }
    }
    macros.define_list("__FLT_RADIX__=2 __DECIMAL_DIG__=__LDBL_DECIMAL_DIG__");
    if info.language.fixed_point {
        define_fixed_point(info.language.pad_unsigned_fixed_point, macros);
    }
}

fn define_fixed_point(is_padded: bool, macros: &mut Macros) {
    for (name, suffix, whole_bits, fraction_bits) in FIXED_POINT_TYPES {
        let half = if whole_bits == 0 { decimal(1, 1) } else { decimal(1 << (whole_bits - 1), 0) };
        macros.define_as(format!("__{name}_MIN__"), format_args!("(-{half}{suffix}-{half}{suffix})"));
        // An unsigned type spends the sign's bit on precision, unless that bit is padding.
        for (unsigned, scale) in [("", fraction_bits), ("U", fraction_bits + u32::from(!is_padded))] {
            let mut define = |property: &str, value: String| {
                macros.define_as(format!("__{unsigned}{name}_{property}__"), value);
            };
            define("FBIT", scale.to_string());
            define("EPSILON", format!("{}{unsigned}{suffix}", decimal(1, scale)));
            define("MAX", format!("{}{unsigned}{suffix}", decimal((1 << (whole_bits + scale)) - 1, scale)));
            if whole_bits != 0 {
                define("IBIT", whole_bits.to_string());
            }
        }
    }
}

/// All the decimal digits of `units / 2^scale`.
fn decimal(units: u128, scale: u32) -> String {
    let fraction = (units & ((1 << scale) - 1)) * 5u128.pow(scale);
    format!("{}.{fraction:0digits$}", units >> scale, digits = scale as usize)
}
