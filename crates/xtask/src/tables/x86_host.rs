//! How each release reads CPUID for `-march=native`, learnt by running it against made-up CPUs.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use fact_tables::Release;

use super::Table;
use crate::clang::Clangs;
use crate::parallel;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut features = Table::new(
        "target-info/data/x86/host-features.tsv",
        "The CPUID bits behind each feature of `-march=native`. `7.0.b5` is bit 5 of EBX in leaf 7, subleaf 0.
         A feature is on with all of `needs` and one of `needs_one`, and not mentioned without all of `asked_if`.",
        "name:feature needs:text needs_one:text asked_if:text",
    );
    let mut cpus = Table::new(
        "target-info/data/x86/host-cpus.tsv",
        "The CPU that `-march=native` names for the models `first` to `last` of a family.
         Of the rows whose CPUID bits are all set, the one with the lowest rank counts.",
        "vendor:text family:u32 first:u32 last:u32 rank:u8 cpu:text needs:text",
    );
    let mut order = Table::new(
        "target-info/data/x86/host-order.tsv",
        "The order in which the driver asks for the features of `-march=native`.",
        "names:text",
    );
    let releases: Vec<Release> = clangs.asked.iter().collect();
    let dumps = parallel::map(&releases, |&release| clangs.probe(release, "x86-host.cpp", &[]))?;
    for (&release, dump) in releases.iter().zip(&dumps) {
        let mut models: BTreeMap<[&str; 5], Vec<u32>> = BTreeMap::new();
        for line in dump.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["order", names] => order.add(release, &[names]),
                ["feature", ref cells @ ..] => features.add(release, cells),
                ["cpu", vendor, family, model, rank, cpu, needs] => {
                    models.entry([vendor, family, rank, cpu, needs]).or_default().push(model.parse()?);
                }
                _ => bail!("unexpected line `{line}`"),
            }
        }
        for ([vendor, family, rank, cpu, needs], models) in models {
            for run in models.chunk_by(|a, b| a + 1 == *b) {
                let [first, last] = [run[0], run[run.len() - 1]].map(|model| model.to_string());
                cpus.add(release, &[vendor, family, &first, &last, rank, cpu, needs]);
            }
        }
    }
    Ok(vec![features, cpus, order])
}
