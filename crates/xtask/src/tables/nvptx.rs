//! The processors that NVPTX and `--offload-arch` know, and the macros of NVIDIA's.

use anyhow::Result;
use fact_tables::Release;

use super::{Table, names};
use crate::clang::{Clangs, EMPTY_FUNCTION};
use crate::parallel;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut processors = Table::new(
        "target-info/data/nvptx/processors.tsv",
        "NVIDIA's processors. Each has a feature of its own name, and defines these macros in device code.",
        "name:key feature:feature macros:text",
    );
    let mut foreign = Table::new(
        "target-info/data/nvptx/foreign-processors.tsv",
        "The other names in clang's list of offload architectures, which NVPTX takes for its list of CPUs.",
        "name:key",
    );
    for release in Release::all() {
        let ask = |cpu: &str| {
            clangs.run(release, &["-cc1", "-triple", "nvptx64", "-target-cpu", cpu, "-dM", "-E", EMPTY_FUNCTION])
        };
        let listing = ask("?")?;
        let (own, others): (Vec<&str>, _) =
            listing.valid_values().into_iter().partition(|name| name.starts_with("sm_"));
        for (name, output) in own.iter().zip(parallel::map(&own, |name| ask(name))?) {
            let macros = output.macros().into_iter().filter(|(name, _)| name.starts_with("__CUDA_ARCH"));
            processors.add(release, &[name, name, &names(macros.map(|(name, value)| format!("{name}={value}")))]);
        }
        others.iter().for_each(|name| foreign.add(release, &[name]));
    }
    Ok(vec![processors, foreign])
}
