//! `backend-cases RELEASE COUNT SEED` prints our side of `cargo xtask backends`, one case a line: the
//! triple, the CPU, the feature string and the features that are on, separated by tabs.
//!
//! It is a program of its own so that xtask builds even when `target-info`'s tables do not.

use anyhow::{Result, bail};
use fastrand::Rng;
use target_info::backend::Backend;
use target_info::{Cause, FeatureMap, Triple};

/// Each backend, with the parts of a triple that it looks at.
const TRIPLES: &str = "aarch64-unknown-linux-gnu arm64e-apple-macosx arm64_32-apple-watchos arm64ec-pc-windows-msvc \
    amdgcn-amd-amdhsa amdgpu9.0a-amd-amdhsa amdgpu10-amd-amdpal amdgpu12.50-amd-amdhsa r600-unknown-unknown \
    arm-unknown-none-eabi armv4t-unknown-none-eabi armv5e-unknown-none-eabi thumbv6m-unknown-none-eabi \
    armebv7-unknown-linux-gnueabi thumbv7-pc-windows-msvc armv7-unknown-nacl thumbv7k-apple-watchos \
    thumbv8.1m.main-unknown-none-eabi armv9.2a-unknown-none-eabi xscale-unknown-none-eabi avr bpfel hexagon lanai \
    loongarch32 loongarch64 mips mips64el mipsisa32r6el mipsisa64r6 mipsn32r6 msp430 nvptx64 powerpc powerpc64le \
    powerpc64-ibm-aix riscv32 riscv64 s390x sparc sparcel sparcv9 spirv64 ve wasm32 wasm64 i386 \
    i386-unknown-linux-code16 i386-unknown-linux-gnux32 x86_64 x86_64-unknown-linux-gnux32 \
    x86_64-unknown-linux-muslx32 xcore";

fn main() -> Result<()> {
    let [release, count, seed] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: backend-cases RELEASE COUNT SEED");
    };
    let (release, count, mut random) = (release.parse()?, count.parse()?, Rng::with_seed(seed.parse()?));
    for triple in TRIPLES.split(' ') {
        for case in cases(&Triple::new(triple, release), count, &mut random) {
            println!("{}", case.join("\t"));
        }
    }
    Ok(())
}

/// Every CPU alone, then random CPUs with random features, each with our answer.
fn cases(triple: &Triple, count: usize, random: &mut Rng) -> Vec<[String; 4]> {
    let Ok(backend) = Backend::of(triple) else { return Vec::new() };
    let mut cpus = backend.cpus(triple.release());
    cpus.extend(target_info::targets::for_triple(triple).map_or(Vec::new(), |target| target.cpus(triple)));
    cpus.extend(["", "generic"]);
    cpus.sort();
    cpus.dedup();
    let features: Vec<_> = backend.names().all().collect();

    let case = |number: usize| {
        let mut written = FeatureMap::new(backend.names(), false);
        let cpu = cpus.get(number).copied().unwrap_or_else(|| {
            // Features with neighbouring names tend to have rules between them.
            let start = random.usize(..=features.len());
            let pool = if random.bool() { &features[start..features.len().min(start + 12)] } else { &features[..] };
            for _ in 0..random.usize(1..8) {
                if let Some(&feature) = random.choice(pool) {
                    written.set(feature, random.u8(..4) != 0, Cause::Earlier);
                }
            }
            if random.u8(..4) == 0 { "" } else { cpus[random.usize(..cpus.len())] }
        });
        let enabled = backend.enabled(triple, cpu, None, &written);
        let names: Vec<&str> = enabled.names_on().collect();
        [triple.to_string(), cpu.to_owned(), written.to_string(), names.join(",")]
    };
    (0..cpus.len() + count).map(case).collect()
}
