//! Each backend's features and CPUs, read from libLLVM.

use anyhow::{Result, bail};

use super::Table;
use crate::clang::Clangs;
use crate::parallel;

/// A triple of each backend, and where its tables go.
const BACKENDS: &[(&str, &str)] = &[
    ("aarch64", "aarch64/"),
    ("amdgcn", "amdgpu/"),
    ("arm", "arm/"),
    ("avr", "avr/"),
    ("bpfel", "bpf/"),
    ("hexagon", "hexagon/"),
    ("lanai", "lanai/"),
    ("loongarch64", "loongarch/"),
    ("mips", "mips/"),
    ("msp430", "msp430/"),
    ("nvptx64", "nvptx/"),
    ("powerpc", "powerpc/"),
    ("r600", "amdgpu/r600-"),
    ("riscv64", "riscv/"),
    ("s390x", "systemz/"),
    ("sparc", "sparc/"),
    ("spirv64", "spirv/"),
    ("ve", "ve/"),
    ("wasm32", "wasm/"),
    ("x86_64", "x86/"),
    ("xcore", "xcore/"),
];

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let pairs = parallel::map(BACKENDS, |(triple, place)| tables_of(clangs, triple, place))?;
    Ok(pairs.into_iter().flatten().collect())
}

fn tables_of(clangs: &Clangs, triple: &str, place: &str) -> Result<[Table; 2]> {
    let mut features = Table::new(
        &format!("target-info/data/{place}backend-features.tsv"),
        "The features that LLVM's backend knows, and what each turns on there.",
        "feature:feature implies:implies",
    );
    let mut cpus = Table::new(
        &format!("target-info/data/{place}backend-cpus.tsv"),
        "The CPUs that LLVM's backend knows: what each has, and what tuning for it adds, both before implications.",
        "name:key features:features tuning:features",
    );
    for release in clangs.asked.iter() {
        let dump = clangs.probe(release, "backend.cpp", &["tables", triple])?;
        for line in dump.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["feature", name, implies] => features.add(release, &[name, implies]),
                ["cpu", name, has, tuning] => cpus.add(release, &[name, has, tuning]),
                _ => bail!("unexpected backend row {line:?}"),
            }
        }
    }
    Ok([features, cpus])
}
