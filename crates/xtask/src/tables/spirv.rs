//! SPIR-V: the features of AMD's flavour, and the extensions that the backend knows.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::Result;
use fact_tables::Releases;

use super::{FrontEnd, Table};
use crate::clang::{Clangs, EMPTY_FUNCTION, stdout_of};
use crate::parallel;

const HAS_EXTENSION_OPTION: Releases = Releases::since(21);

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    Ok(vec![amd_features(clangs)?, extensions(clangs)?])
}

fn amd_features(clangs: &Clangs) -> Result<Table> {
    let about = "The features that `spirv64-amd-amdhsa` turns on.";
    let mut table = Table::new("target-info/data/spirv/amd-features.tsv", about, "feature:feature");
    for release in clangs.asked.iter() {
        let output = FrontEnd { clangs, release, triple: "spirv64-amd-amdhsa" }.compile(&[""; 0])?;
        output.features('+').into_iter().for_each(|feature| table.add(release, &[feature]));
    }
    Ok(table)
}

/// Nothing lists them, so each likely string in libLLVM is put to the backend's option.
fn extensions(clangs: &Clangs) -> Result<Table> {
    let about = "The extensions that -fspv-extension takes.";
    let mut table = Table::new("driver/data/shaders/spirv-extensions.tsv", about, "name:key");
    for release in clangs.asked.iter().filter(|&release| HAS_EXTENSION_OPTION.contains(release)) {
        let library = clangs.prefix(release)?.join(format!("lib/libLLVM.so.{release}.1"));
        let strings =
            stdout_of(Command::new("grep").env("LC_ALL", "C").args(["-aoE", "SPV_[A-Z]+_[A-Za-z0-9_]+"]).arg(library))?;
        let names = Vec::from_iter(BTreeSet::from_iter(strings.lines()));
        let answers = parallel::map(&names, |name| {
            clangs.run(release, &["-cc1", "-mllvm", &format!("-spirv-ext=+{name}"), "-E", EMPTY_FUNCTION])
        })?;
        let known = names.iter().zip(answers).filter(|(_, answer)| answer.accepted());
        known.for_each(|(name, _)| table.add(release, &[name]));
    }
    Ok(table)
}
