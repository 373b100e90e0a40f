//! AMD GPU processors: their names, features and abilities.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use fact_tables::Release;

use super::{FrontEnd, Table, names, requests, yes};
use crate::clang::{Clangs, EMPTY_FUNCTION, Output};
use crate::parallel;

/// Accepted by some releases, though none lists them.
const UNLISTED_NAMES: [&str; 2] = ["generic", "generic-hsa"];

struct Processor<'a> {
    name: &'a str,
    arch: &'static str,
    features: Vec<&'a str>,
}

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut processors = Table::new(
        "target-info/data/amdgpu/processors.tsv",
        "AMD GPU processors. `waves` are the wavefront sizes that the front end accepts, `xnack` and `sramecc` the
         modes that a target ID may set, and `flushes_f32` whether the driver flushes f32 denormals by default.
         `features` is the whole default feature map, less the wavefront size.",
        "name:key r600:bool generation:text waves:Waves xnack:bool sramecc:bool flushes_f32:bool \
         workgroup_processor:bool fmaf:bool fast_fmaf:bool atomics:bool features:features",
    );
    let mut aliases =
        Table::new("target-info/data/amdgpu/aliases.tsv", "Other names of processors.", "name:key processor:text");
    let mut subarchs = Table::new(
        "target-info/data/amdgpu/subarchs.tsv",
        "The versions that may follow `amdgpu` in a triple, the processor that each stands for, and those it admits.",
        "version:key processor:text members:text",
    );
    let mut read_only = Table::new(
        "target-info/data/amdgpu/read-only.tsv",
        "Features that follow from the processor alone: flags cannot set them, and the feature string omits them.",
        "name:feature",
    );

    for release in clangs.asked.iter() {
        let [gcn, r600] = ["amdgcn", "r600"].map(|triple| FrontEnd { clangs, release, triple }.cpus());
        let (gcn, r600) = (gcn?, r600?);
        let spellings: Vec<&str> = gcn.iter().chain(&r600).map(String::as_str).chain(UNLISTED_NAMES).collect();
        let dump = clangs.probe(release, "amdgpu.cpp", &spellings)?;

        let mut found = Vec::new();
        for line in dump.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["processor", _, "", _] => {}
                ["processor", name, canonical, _] if name != canonical => aliases.add(release, &[name, canonical]),
                ["processor", name, _, features] => {
                    let features = features.split_whitespace().filter(|name| !name.starts_with("wavefrontsize"));
                    let arch = if r600.iter().any(|other| other == name) { "r600" } else { "amdgcn" };
                    found.push(Processor { name, arch, features: features.collect() });
                }
                ["subarch", version, processor, members] => {
                    let is_canonical = |name: &&str| found.iter().any(|processor| processor.name == *name);
                    subarchs.add(release, &[version, processor, &names(members.split(' ').filter(is_canonical))]);
                }
                _ => bail!("unexpected line from the AMDGPU probe: {line}"),
            }
        }
        for row in parallel::map(&found, |processor| describe(clangs, release, processor))? {
            processors.add(release, &row.iter().map(String::as_str).collect::<Vec<_>>());
        }

        let features: BTreeSet<&str> = found.iter().flat_map(|processor| processor.features.clone()).collect();
        let output = opencl_macros(FrontEnd { clangs, release, triple: "amdgcn" }, "gfx900", features.iter().copied())?;
        for feature in features.iter().filter(|feature| output.stderr.contains(&format!("'+{feature}'"))) {
            read_only.add(release, &[feature]);
        }
    }
    Ok(vec![processors, aliases, subarchs, read_only])
}

fn describe(clangs: &Clangs, release: Release, processor: &Processor) -> Result<Vec<String>> {
    let Processor { name, arch, features } = processor;
    // A failure to set a wavefront size is the only one that these features can cause.
    let ask = |waves| opencl_macros(FrontEnd { clangs, release, triple: arch }, name, ["xnack", "sramecc", waves]);
    let (wide, narrow) = (ask("wavefrontsize64")?, ask("wavefrontsize32")?);
    let (waves, output) = match (narrow.accepted() && *arch == "amdgcn", wide.accepted()) {
        (true, true) => ("either", wide),
        (true, false) => ("only-32", narrow),
        (false, true) => ("only-64", wide),
        (false, false) => bail!("clang {release} accepts no wavefront size on {name}"),
    };
    let macros = output.macros();
    let target_id = macros.get("__amdgcn_target_id__").unwrap_or(&"");
    let generation = macros.keys().find(|name| name.starts_with("__GFX")).map_or("", |name| name.trim_matches('_'));

    let target = format!("--target={arch}-mesa-mesa3d");
    let driver = clangs.run(release, &[&target, &format!("-mcpu={name}"), "-###", "-c", EMPTY_FUNCTION])?;
    ensure!(driver.accepted(), "the driver of clang {release} refuses {name}");

    let row = [
        name,
        yes(*arch == "r600"),
        generation,
        waves,
        yes(target_id.contains(":xnack")),
        yes(target_id.contains(":sramecc")),
        yes(driver.stderr.contains("-fdenormal-fp-math-f32=preserve-sign")),
        yes(macros.get("__AMDGCN_CUMODE__") == Some(&"0")),
        yes(macros.contains_key("__HAS_FMAF__")),
        yes(macros.contains_key("FP_FAST_FMAF")),
        yes(macros.contains_key("cl_khr_global_int32_base_atomics")),
        &names(features),
    ];
    Ok(row.map(str::to_owned).to_vec())
}

fn opencl_macros<'a>(front_end: FrontEnd, cpu: &str, features: impl IntoIterator<Item = &'a str>) -> Result<Output> {
    front_end.run(&requests('+', features), &["-target-cpu", cpu, "-x", "cl", "-dM", "-E", EMPTY_FUNCTION])
}
