//! PowerPC's CPUs and the macros that do not follow from a rule, as the front end reports them.

use anyhow::{Context, Result};

use super::{FrontEnd, Table, names, yes};
use crate::clang::{Clangs, EMPTY_FUNCTION};
use crate::parallel;

/// Names that only the driver may know. Clang lists them nowhere.
const DRIVER_NAMES: [&str; 8] = ["405", "440fp", "G3", "G4", "G4+", "G5", "common", "powerpc32"];

fn table(name: &str, about: &str, columns: &str) -> Table {
    Table::new(&format!("target-info/data/powerpc/{name}.tsv"), about, columns)
}

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut cpus = table(
        "cpus",
        "The front end's CPUs, with their features on a 64-bit target and those that it states as `absent`.
         `power` is the generation of POWER, and `graphics` the optional group of graphics instructions.
         The row without a name is for a line that gives no CPU.",
        "name:key power:u8 graphics:bool features:features absent:features macros:text",
    );
    let mut aliases = table(
        "cpu-aliases",
        "Values of -mcpu and -mtune that the driver rewrites. With no `means`, it takes the target's default.",
        "name:key means:text",
    );
    let mut xl_macros =
        table("xl-macros", "The names of IBM XL C's built-in functions, on Linux and AIX.", "name:text value:text");

    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "powerpc64" };
        let known = front_end.cpus()?;
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        let plain = front_end.baseline()?;
        let plain = plain.macros();

        let or_none = [&known[..], &[""]].concat();
        let rows = parallel::map(&or_none, |cpu| {
            let ir = front_end.compile(&["-target-cpu", cpu])?;
            let output = front_end.preprocess(&["-target-cpu", cpu])?;
            let names_the_cpu = |name: &&str| name.starts_with("_ARCH_") || *name == "__NO_LWSYNC__";
            let macros = output.macros().into_keys().filter(names_the_cpu).filter(|name| !plain.contains_key(name));
            let macros: Vec<&str> = macros.collect();
            let power = macros.iter().filter_map(|name| name.strip_prefix("_ARCH_PWR")?.parse::<u8>().ok()).max();
            Ok([
                cpu.to_string(),
                power.map(|power| power.to_string()).unwrap_or_default(),
                yes(macros.contains(&"_ARCH_PPCGR")).to_owned(),
                names(ir.features('+')),
                names(ir.features('-')),
                names(macros),
            ])
        })?;
        for row in &rows {
            cpus.add(release, &row.each_ref().map(String::as_str));
        }

        // AIX defaults to pwr7, which tells a name that means the default from one that means `ppc64`.
        let spellings = [&known[..], &DRIVER_NAMES].concat();
        let rewritten = parallel::map(&spellings, |name| {
            let flags = ["--target=powerpc64-aix", &format!("-mcpu={name}"), "-###", "-S", EMPTY_FUNCTION];
            let line = clangs.run(release, &flags)?.cc1_lines().pop().context("no front-end job")?;
            line.into_iter().skip_while(|word| word != "-target-cpu").nth(1).context("no CPU")
        })?;
        for (name, means) in spellings.iter().zip(&rewritten).filter(|(name, means)| *name != means) {
            aliases.add(release, &[name, if means == "pwr7" && !name.ends_with('7') { "" } else { means }]);
        }

        for (name, value) in (FrontEnd { triple: "powerpc64-linux", ..front_end }).baseline()?.macros() {
            if value.starts_with("__builtin_") || name.strip_prefix("__") == Some(value) {
                xl_macros.add(release, &[name, value]);
            }
        }
    }
    Ok(vec![cpus, aliases, xl_macros])
}
