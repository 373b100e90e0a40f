//! The type layout of each architecture, read from the constants of one compiled array.

use anyhow::{Context, Result};

use super::{ARCHITECTURES, FrontEnd};
use crate::clang::Clangs;
use crate::tables::{Table, yes};

const SCALARS: [(&str, &str); 10] = [
    ("short", "short"),
    ("int", "int"),
    ("long", "long"),
    ("long_long", "long long"),
    ("int128", "__int128"),
    ("pointer", "void *"),
    ("half", "__fp16"),
    ("float", "float"),
    ("double", "double"),
    ("long_double", "long double"),
];

const TYPEDEFS: [&str; 10] =
    ["size", "ptrdiff", "intptr", "intmax", "int16", "int64", "wchar", "wint", "char16", "char32"];

/// The names of `IntType`'s variants, and C's.
const INTEGERS: [(&str, &str); 10] = [
    ("signed-char", "signed char"),
    ("unsigned-char", "unsigned char"),
    ("short", "short"),
    ("unsigned-short", "unsigned short"),
    ("int", "int"),
    ("unsigned-int", "unsigned"),
    ("long", "long"),
    ("unsigned-long", "unsigned long"),
    ("long-long", "long long"),
    ("unsigned-long-long", "unsigned long long"),
];

/// What a target leaves undefined: `int64_t` if no type is that wide, and `sig_atomic_t`'s name.
const PRELUDE: &str = "
    #ifndef __INT64_TYPE__
    #define __INT64_TYPE__ long long
    #endif
    #define WIDTH_IF_LOCK_FREE(bytes) __atomic_always_lock_free(bytes, 0) ? bytes * 8
";

/// Each column, with the C expression whose value goes into it.
fn questions() -> Vec<(String, String)> {
    let mut questions = Vec::new();
    for (name, spelling) in SCALARS {
        questions.push((format!("{name}_size:u16"), format!("sizeof({spelling}) * 8")));
        questions.push((format!("{name}_align:u16"), format!("_Alignof({spelling}) * 8")));
    }
    let ranks: Vec<String> = INTEGERS.iter().enumerate().map(|(rank, (_, name))| format!("{name}: {rank}")).collect();
    for name in TYPEDEFS {
        let expression = format!("_Generic((__{}_TYPE__)0, {})", name.to_uppercase(), ranks.join(", "));
        questions.push((format!("{name}_t:IntType"), expression));
    }
    let others = [
        ("sig_atomic_t:IntType", "__SIG_ATOMIC_WIDTH__ == 8 ? 0 : __SIG_ATOMIC_WIDTH__ == __INT_WIDTH__ ? 4 : 6"),
        ("double_format:FloatFormat", "__DBL_MANT_DIG__"),
        ("long_double_format:FloatFormat", "__LDBL_MANT_DIG__"),
        ("biggest_align:u16", "__BIGGEST_ALIGNMENT__ * 8"),
        ("lock_free_width:u16", "WIDTH_IF_LOCK_FREE(16) : WIDTH_IF_LOCK_FREE(8) : WIDTH_IF_LOCK_FREE(4) : 0"),
        ("big_endian:bool", "__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__"),
        ("has_float16:bool", "0\n#ifdef __FLT16_DIG__\n+ 1\n#endif\n"),
        ("tls:bool", "__has_feature(tls)"),
    ];
    questions.extend(others.map(|(column, expression)| (column.to_owned(), expression.to_owned())));
    questions
}

fn cell<'a>(column: &str, value: &'a str) -> Option<&'a str> {
    Some(match (column.split_once(':')?.1, value) {
        ("IntType", _) => INTEGERS.get(value.parse::<usize>().ok()?)?.0,
        ("FloatFormat", "24") => "single",
        ("FloatFormat", "53") => "double",
        ("FloatFormat", "113") => "quad",
        ("bool", _) => yes(value == "1"),
        _ => value,
    })
}

pub(super) fn table(clangs: &Clangs) -> Result<Table> {
    let (columns, expressions): (Vec<_>, Vec<_>) = questions().into_iter().unzip();
    let mut table = Table::new(
        "target-info/data/plain/layouts.tsv",
        "The types of each architecture, with no operating system and no CPU. Sizes and alignments are in bits.",
        &format!("architecture:key {} data_layout:text", columns.join(" ")),
    );
    let source = clangs.source(&format!("{PRELUDE} short facts[] = {{{}}};", expressions.join(", ")), "c")?;
    for release in clangs.asked.iter() {
        for architecture in ARCHITECTURES {
            let front_end = FrontEnd { clangs, release, triple: architecture.triple() };
            let output = front_end.run(&["-fforce-enable-int128"], &["-emit-llvm", "-o", "-", &source])?;
            if output.stderr.contains("unknown target triple") {
                continue;
            }
            let between = |start: &str, end: char| output.stdout.split_once(start)?.1.split(end).next();
            let row = || {
                let values = between("] [i16 ", ']')?.split(", i16 ");
                let facts: Option<Vec<_>> = columns.iter().zip(values).map(|(name, value)| cell(name, value)).collect();
                Some([vec![architecture.name], facts?, vec![between("datalayout = \"", '"')?]].concat())
            };
            table.add(release, &row().with_context(|| format!("{}: {}", architecture.name, output.stderr))?);
        }
    }
    Ok(table)
}
