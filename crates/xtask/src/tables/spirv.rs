//! The features of AMD's flavour of SPIR-V.

use anyhow::{Result, ensure};
use fact_tables::Release;

use super::Table;
use crate::clang::{Clangs, EMPTY_FUNCTION};

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let about = "The features that `spirv64-amd-amdhsa` turns on.";
    let mut table = Table::new("target-info/data/spirv/amd-features.tsv", about, "feature:feature");
    for release in Release::all() {
        let output =
            clangs.run(release, &["-cc1", "-triple", "spirv64-amd-amdhsa", "-emit-llvm", "-o", "-", EMPTY_FUNCTION])?;
        ensure!(output.accepted(), "clang {release} refuses AMD's SPIR-V: {}", output.stderr);
        output.features('+').into_iter().for_each(|feature| table.add(release, &[feature]));
    }
    Ok(vec![table])
}
