//! `cargo xtask backends`: compares our backend feature sets with libLLVM's, for every CPU of every
//! backend and for random feature strings. `differential --aspect enabled` does so for whole lines.

use anyhow::{Result, ensure};
use fact_tables::Release;
use fastrand::Rng;
use target_info::backend::Backend;
use target_info::{Cause, FeatureMap, Triple};

use crate::clang::Clangs;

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

#[derive(clap::Args)]
pub struct Options {
    /// Random feature strings per triple and release
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
}

/// A function's triple, `"target-cpu"` and `"target-features"`.
pub type Question = [String; 3];

/// The features that libLLVM has on, joined by commas, or `None` where it has no such subtarget.
pub fn ask(clangs: &Clangs, release: Release, questions: &[Question]) -> Result<Vec<Option<String>>> {
    let text: String = questions.iter().map(|question| question.join("\t") + "\n").collect();
    let file = clangs.scratch().join(clangs.source(&text, "tsv")?).display().to_string();
    let answers = clangs.probe(release, "backend.cpp", &["enabled", &file])?;
    ensure!(answers.lines().count() == questions.len(), "LLVM {release} stopped before the last question");
    Ok(answers.lines().map(|line| (line != "!").then(|| line.to_owned())).collect())
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
    let mut random = Rng::with_seed(seed);
    let mut wrong = 0;
    for release in Release::all() {
        let triples = TRIPLES.split(' ').map(|text| Triple::new(text, release));
        let cases: Vec<_> = triples.flat_map(|triple| cases(&triple, options.count, &mut random)).collect();
        let (questions, ours): (Vec<Question>, Vec<String>) = cases.into_iter().unzip();
        let (theirs, before) = (ask(clangs, release, &questions)?, wrong);
        let mut shown = std::collections::BTreeSet::new();
        for ((question, ours), theirs) in questions.iter().zip(&ours).zip(&theirs) {
            let Some(theirs) = theirs.as_ref().filter(|&theirs| theirs != ours) else { continue };
            wrong += 1;
            if shown.insert(&question[0]) {
                let only = |a: &str, b: &str| {
                    a.split(',').filter(|name| !b.split(',').any(|other| other == *name)).collect::<Vec<_>>().join(",")
                };
                println!("  {question:?}: missing [{}], extra [{}]", only(theirs, ours), only(ours, theirs));
            }
        }
        println!("LLVM {release}: {} subtargets, {} differ", theirs.iter().flatten().count(), wrong - before);
    }
    ensure!(wrong == 0, "{wrong} differences with --seed={seed}");
    Ok(())
}

/// Every CPU alone, then random CPUs with random features, each with our answer.
fn cases(triple: &Triple, count: usize, random: &mut Rng) -> Vec<(Question, String)> {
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
        ([triple.to_string(), cpu.to_owned(), written.to_string()], names.join(","))
    };
    (0..cpus.len() + count).map(case).collect()
}
