//! C-SKY's CPUs and floating-point units.

use anyhow::{Result, bail};

use super::plain::feature_macros;
use super::{Table, names};
use crate::clang::{Clangs, EMPTY_FUNCTION};

/// Clang has no list of them.
const FPUS: [&str; 8] = ["auto", "fpv2", "fpv2_divd", "fpv2_sf", "fpv3", "fpv3_hf", "fpv3_hsf", "fpv3_sdf"];

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut cpus = Table::new(
        "target-info/data/csky/cpus.tsv",
        "Each CPU, with its architecture and the features that the driver gives it.",
        "name:key architecture:text features:features",
    );
    let mut fpus = Table::new("target-info/data/csky/fpus.tsv", "The values of `-mfpu`.", "name:key features:features");
    for release in clangs.asked.iter() {
        for line in clangs.probe(release, "csky.cpp", &[])?.lines() {
            let [name, architecture, features] = line.split('\t').collect::<Vec<_>>()[..] else {
                bail!("unexpected CPU row {line:?}");
            };
            cpus.add(release, &[name, architecture, &names(features.replace('+', "").split_whitespace())]);
        }
        for fpu in FPUS {
            let flag = format!("-mfpu={fpu}");
            let output = clangs.run(release, &["--target=csky", &flag, "-S", "-emit-llvm", "-o-", EMPTY_FUNCTION])?;
            // The default CPU has no feature that starts with an `f`, and a unit has no other.
            fpus.add(release, &[fpu, &names(output.features('+').iter().filter(|name| name.starts_with('f')))]);
        }
    }
    Ok(vec![cpus, fpus, feature_macros(clangs, "csky", "csky", "3e3r1 dspv2 vdspv1 vdspv2")?])
}
