//! The processors that NVPTX and `--offload-arch` know, and the macros of NVIDIA's.

use anyhow::Result;

use super::{FrontEnd, Table, names};
use crate::clang::Clangs;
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
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "nvptx64" };
        let ask = |cpu: &String| front_end.preprocess(&["-target-cpu", cpu]);
        let (own, others): (Vec<_>, Vec<_>) = front_end.cpus()?.into_iter().partition(|name| name.starts_with("sm_"));
        for (name, output) in own.iter().zip(parallel::map(&own, ask)?) {
            let macros = output.macros().into_iter().filter(|(name, _)| name.starts_with("__CUDA_ARCH"));
            processors.add(release, &[name, name, &names(macros.map(|(name, value)| format!("{name}={value}")))]);
        }
        others.iter().for_each(|name| foreign.add(release, &[name]));
    }
    Ok(vec![processors, foreign])
}
