//! The CPUs and features of WebAssembly.

use anyhow::Result;

use super::{FrontEnd, Table, names, requests};
use crate::clang::Clangs;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut cpus = Table::new("target-info/data/wasm/cpus.tsv", "The WebAssembly CPUs.", "name:key features:features");
    let mut features = Table::new(
        "target-info/data/wasm/features.tsv",
        "The features that the front end takes, what it turns on with each, and all the macros that each defines.",
        "feature:feature implies:implies macros:text",
    );
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "wasm32" };
        for name in front_end.cpus()? {
            cpus.add(release, &[&name, &names(front_end.compile(&["-target-cpu", &name])?.features('+'))]);
        }
        // Each feature has a flag, and the front end refuses every other name.
        let baseline = front_end.baseline()?;
        for name in super::options::flag_names(release, "wasm-features")? {
            let request = requests('+', [&name]);
            let (ir, defined) = (front_end.compile(&request)?.or_fail()?, front_end.preprocess(&request)?);
            let implied = names(ir.features('+').into_iter().filter(|other| *other != name));
            features.add(release, &[&name, &implied, &names(defined.switches_beyond(&baseline))]);
        }
    }
    Ok(vec![cpus, features])
}
