//! The values of LoongArch's `-march`, and the macros of its features.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::{FrontEnd, Table, names, requests, yes};
use crate::clang::{Clangs, EMPTY_FUNCTION};

/// Versions of the instruction set, which `-march` takes and clang does not list.
const VERSIONS: [&str; 4] = ["la32rv1.0", "la32v1.0", "la64v1.0", "la64v1.1"];

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut archs = Table::new(
        "target-info/data/loongarch/archs.tsv",
        "The values of -march: CPUs, and versions of the instruction set.",
        "name:key is_cpu:bool features:features",
    );
    let mut features = Table::new(
        "target-info/data/loongarch/features.tsv",
        "The features that define macros by themselves.",
        "feature:feature macros:text",
    );
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "loongarch64" };
        let (cpus, mut known) = (front_end.cpus()?, BTreeSet::new());
        for name in cpus.iter().map(String::as_str).chain(VERSIONS) {
            let line = ["--target=loongarch64", &format!("-march={name}"), "-mno-relax", "-###", "-c", EMPTY_FUNCTION];
            let job = clangs.run(release, &line)?.cc1_lines().pop().context("the driver has no job")?;
            let own: Vec<String> = job.iter().filter_map(|word| word.strip_prefix('+')).map(str::to_owned).collect();
            if !own.is_empty() {
                archs.add(release, &[name, yes(!VERSIONS.contains(&name)), &names(&own)]);
            }
            known.extend(own);
        }
        let baseline = front_end.baseline()?;
        for name in known {
            let macros = names(front_end.preprocess(&requests('+', [&name]))?.switches_beyond(&baseline));
            if !macros.is_empty() {
                features.add(release, &[&name, &macros]);
            }
        }
    }
    Ok(vec![archs, features])
}
