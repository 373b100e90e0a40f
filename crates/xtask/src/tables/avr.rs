//! AVR's microcontrollers, and the macros of the architectures that they belong to.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::{FrontEnd, Table, names};
use crate::clang::Clangs;
use crate::parallel;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut devices = Table::new(
        "target-info/data/avr/devices.tsv",
        "The names that `-mmcu` takes: the architecture of each, its banks of flash memory and the macro that names it.",
        "name:key architecture:text flash_banks:u8 own_macro:text",
    );
    let mut architectures = Table::new(
        "target-info/data/avr/architectures.tsv",
        "The macros of each architecture, by its value of `__AVR_ARCH__`. `none` holds when no device is named.",
        "number:key macros:text",
    );
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "avr" };
        let mut cpus = front_end.cpus()?;
        cpus.push(String::new());
        let mut seen = BTreeMap::new();
        for (cpu, output) in cpus.iter().zip(parallel::map(&cpus, |cpu| front_end.preprocess(&["-target-cpu", cpu]))?) {
            let all = output.definitions();
            let is_own = |name: &&String| ["__AVR_AT", "__AVR_AVR", "__AVR_M"].iter().any(|own| name.starts_with(own));
            let family = |name: &&String| name.contains("AVR");
            let (own, others): (BTreeSet<_>, BTreeSet<_>) = all.iter().filter(family).partition(is_own);
            let number = if cpu.is_empty() { Some("none") } else { output.macros().get("__AVR_ARCH__").copied() };
            let number = number.with_context(|| format!("{cpu} has no architecture"))?;
            let others = names(others);
            let first = seen.entry(number.to_owned()).or_insert_with(|| others.clone());
            ensure!(*first == others, "{cpu} has other macros than the rest of its architecture");
            architectures.add(release, &[number, &others]);
            if !cpu.is_empty() {
                let banks = all.iter().filter(|name| name.starts_with("__flash")).count();
                devices.add(release, &[cpu, number, &banks.to_string(), &names(own)]);
            }
        }
    }
    Ok(vec![devices, architectures])
}
