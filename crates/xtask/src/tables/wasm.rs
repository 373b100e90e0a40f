//! The CPUs and features of WebAssembly.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use fact_tables::Release;

use super::{Table, names};
use crate::clang::{Clangs, EMPTY_FUNCTION, Output};

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut cpus = Table::new("target-info/data/wasm/cpus.tsv", "The WebAssembly CPUs.", "name:key features:features");
    let mut features = Table::new(
        "target-info/data/wasm/features.tsv",
        "The features that the front end takes, what it turns on with each, and all the macros that each defines.",
        "feature:feature implies:implies macros:text",
    );
    for release in Release::all() {
        let run = |flags: &[&str]| cc1(clangs, release, "wasm32", flags);
        for name in run(&["-target-cpu", "?"])?.valid_values() {
            cpus.add(release, &[name, &names(run(&["-emit-llvm", "-target-cpu", name])?.features('+'))]);
        }
        // Each feature has a flag, and the front end refuses every other name.
        let baseline = run(&["-dM", "-E"])?;
        for name in super::options::flag_names(release, "wasm-features")? {
            let request = format!("+{name}");
            let (ir, defined) =
                (run(&["-emit-llvm", "-target-feature", &request])?, run(&["-dM", "-E", "-target-feature", &request])?);
            ensure!(ir.accepted(), "clang {release} refuses {request}: {}", ir.stderr);
            let implied = names(ir.features('+').into_iter().filter(|other| *other != name));
            features.add(release, &[&name, &implied, &names(added_macros(&baseline, &defined))]);
        }
    }
    Ok(vec![cpus, features])
}

pub(super) fn cc1(clangs: &Clangs, release: Release, triple: &str, flags: &[&str]) -> Result<Output> {
    clangs.run(release, &[&["-cc1", "-triple", triple, "-o", "-", EMPTY_FUNCTION], flags].concat())
}

/// The macros that are defined as 1, and that the baseline lacks.
pub(super) fn added_macros<'a>(baseline: &Output, output: &'a Output) -> BTreeSet<&'a str> {
    let known = baseline.macros();
    output
        .macros()
        .into_iter()
        .filter(|(name, value)| *value == "1" && !known.contains_key(name))
        .map(|(name, _)| name)
        .collect()
}
