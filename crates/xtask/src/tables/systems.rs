//! What all families share: which systems each architecture has a record for, and the facts behind
//! the macros that every target has.

use anyhow::{Context, Result};

use super::{FrontEnd, Table};
use crate::clang::Clangs;
use crate::data::{self, Arch};

/// The start of the name of a class in clang, and our record. The first that a target derives from wins.
const RECORDS: &[(&str, &str)] = &[
    ("AIX", "aix"),
    ("Cygwin", "cygwin"),
    ("DragonFly", "dragonfly"),
    ("Emscripten", "emscripten"),
    ("FreeBSD", "freebsd"),
    ("Fuchsia", "fuchsia"),
    ("H2", "h2"),
    ("Haiku", "haiku"),
    ("Hurd", "hurd"),
    ("KFreeBSD", "kfreebsd"),
    ("Linux", "linux"),
    ("MCU", "iamcu"),
    ("Managarm", "managarm"),
    ("NaClTarget", "nacl"),
    ("NetBSD", "netbsd"),
    ("OHOS", "ohos"),
    ("OpenBSD", "openbsd"),
    ("PS3", "ps3"),
    ("PS4", "ps4"),
    ("PS5", "ps5"),
    ("QURT", "qurt"),
    ("RTEMS", "rtems"),
    ("Serenity", "serenity"),
    ("Solaris", "solaris"),
    ("UEFI", "uefi"),
    ("WALI", "wali"),
    ("WASIP1", "wasip1"),
    ("WASIP2", "wasip2"),
    ("WASIP3", "wasip3"),
    ("WASI", "wasi"),
    ("WebAssemblyOS", "wasm"),
    ("Windows", "windows"),
    ("ZOS", "zos"),
];

/// The environments that can select another record.
const ENVIRONMENTS: [&str; 3] = ["cygnus", "musl", "ohos"];

/// Each format, with flags that give it to the type whose macros start so.
const FLOAT_FORMATS: [(&str, &str, &str); 6] = [
    ("half", "x86_64", "__FLT16_"),
    ("single", "x86_64", "__FLT_"),
    ("double", "x86_64", "__DBL_"),
    ("x87", "x86_64", "__LDBL_"),
    ("double-double", "powerpc64", "__LDBL_"),
    ("quad", "aarch64", "__LDBL_"),
];

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    Ok(vec![records(clangs)?, architectures(clangs)?, floats(clangs)?])
}

fn records(clangs: &Clangs) -> Result<Table> {
    let mut table = Table::new(
        "target-info/data/os/records.tsv",
        "The systems whose conventions clang applies to each architecture, Apple's aside. It ignores all others.
         A row without a system holds for all. A row with an environment wins over one without.",
        "architecture:key os:Os? environment:Environment? record:Record",
    );
    for release in clangs.asked.iter() {
        let systems = data::systems(release);
        // GPUs take no OS record, and their targets need options that the probe cannot give.
        let is_gpu = |arch: &Arch| matches!(arch.family, "amdgpu" | "directx" | "nvptx" | "spirv");
        for arch in data::architectures(release).filter(|arch| !is_gpu(arch)) {
            let environments = || std::iter::once("").chain(ENVIRONMENTS);
            let triples: Vec<String> = systems
                .iter()
                .flat_map(|(os, _)| environments().map(move |environment| format!("{}--{os}-{environment}", arch.name)))
                .collect();
            let answers =
                clangs.probe(release, "systems.cpp", &triples.iter().map(String::as_str).collect::<Vec<_>>())?;
            let found: Vec<Option<&str>> = answers.lines().map(record).collect();
            if let Some(record) = found[0].filter(|_| found.iter().all(|other| *other == found[0])) {
                table.add(release, &[arch.name, "", "", record]);
                continue;
            }
            for ((_, os), records) in systems.iter().zip(found.chunks(1 + ENVIRONMENTS.len())) {
                for (environment, record) in environments().zip(records) {
                    if let Some(record) = record.filter(|_| environment.is_empty() || *record != records[0]) {
                        table.add(release, &[arch.name, os, environment, record]);
                    }
                }
            }
        }
    }
    Ok(table)
}

fn record(classes: &str) -> Option<&'static str> {
    let derives_from = |start: &str| {
        classes
            .split('\t')
            .filter_map(|class| class.strip_prefix("clang::targets::"))
            .any(|name| name.starts_with(start))
    };
    RECORDS.iter().find(|(start, _)| derives_from(start)).map(|(_, record)| *record)
}

fn architectures(clangs: &Clangs) -> Result<Table> {
    let mut table = Table::new(
        "target-info/data/macros/architectures.tsv",
        "The widest `_BitInt` and the cache line sizes of each architecture that does not have 128, 64 and 64.",
        "architecture:key bitint_width:u32 destructive_size:u16 constructive_size:u16",
    );
    for release in clangs.asked.iter() {
        for arch in data::architectures(release) {
            // This architecture exists on Apple's systems only.
            let triple = if arch.name == "aarch64_32" { "arm64_32-apple-watchos" } else { arch.name };
            let output = FrontEnd { clangs, release, triple }.baseline()?;
            let macros = output.macros();
            let values = ["__BITINT_MAXWIDTH__", "__GCC_DESTRUCTIVE_SIZE", "__GCC_CONSTRUCTIVE_SIZE"];
            match values.map(|name| macros.get(name).copied()) {
                [Some("128"), Some("64"), Some("64")] => {}
                [Some(bitint), Some(destructive), Some(constructive)] => {
                    table.add(release, &[arch.name, bitint, destructive, constructive]);
                }
                _ => {}
            }
        }
    }
    Ok(table)
}

fn floats(clangs: &Clangs) -> Result<Table> {
    let mut table = Table::new(
        "target-info/data/macros/floats.tsv",
        "What `float.h` says of each floating-point format.",
        "format:FloatFormat property:text value:text",
    );
    for release in clangs.asked.iter() {
        for (format, triple, prefix) in FLOAT_FORMATS {
            for (name, value) in (FrontEnd { clangs, release, triple }).baseline()?.macros() {
                let Some(property) = name.strip_prefix(prefix).filter(|property| *property != "RADIX__") else {
                    continue;
                };
                let number = value.split(['F', 'L']).next().context("a macro without a value")?;
                table.add(release, &[format, property.trim_end_matches('_'), number]);
            }
        }
    }
    Ok(table)
}
