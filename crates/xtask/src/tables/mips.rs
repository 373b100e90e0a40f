//! What the front end and the driver know of each MIPS CPU.

use anyhow::{Context, Result};

use super::plain::feature_macros;
use super::{FrontEnd, Table, names, yes};
use crate::clang::{Clangs, EMPTY_FUNCTION};
use crate::parallel;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut cpus = Table::new(
        "target-info/data/mips/cpus.tsv",
        "Each CPU. `is_2008`: its NaNs and `abs` follow IEEE 754-2008 by default; `has_2008`, `has_legacy`: the driver
         lets it have that kind. `is_fpxx`, `is_msa`: the driver's defaults. `vendor_abi`: its ABI in a triple of
         MIPS Technologies or Imagination, if it chooses one.",
        "name:key features:features revision:u8 is_64_bit:bool has_atomics:bool is_2008:bool has_2008:bool \
         has_legacy:bool is_fpxx:bool is_msa:bool has_hazard_barrier:bool has_compact_branches:bool \
         vendor_abi:Abi? macros:text",
    );
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "mips" };
        for row in parallel::map(&front_end.cpus()?, |cpu| describe(front_end, cpu))? {
            cpus.add(release, &row.each_ref().map(String::as_str));
        }
    }
    Ok(vec![cpus, feature_macros(clangs, "mips", "mips", "dsp dspr2 micromips mips16 nomadd4")?])
}

fn describe(front_end: FrontEnd, cpu: &str) -> Result<[String; 14]> {
    let drive = |flags: &[&str]| {
        let line = [flags, &["-###", "-S", EMPTY_FUNCTION]].concat();
        let output = front_end.clangs.run(front_end.release, &[&[&*format!("-march={cpu}")], &line[..]].concat())?;
        anyhow::Ok(output.cc1_lines().concat())
    };
    let narrow = drive(&["--target=mips-mti-linux", "-mnan=2008", "-mabs=legacy", "-mcompact-branches=never"])?;
    let wide = drive(&["--target=mips64-mti-linux"])?;
    let o32 = drive(&["--target=mips", "-mindirect-jump=hazard"])?;
    let defaults = drive(&["--target=mips"])?;
    let has = |words: &[String], word: &str| words.iter().any(|other| other == word);
    let vendor_abi = ["o32", "n64"].into_iter().find(|abi| has(&narrow, abi) && has(&wide, abi));

    // The backend stops at MIPS V, unless it is told to leave that part out.
    let without_mips5: &[&str] = if cpu == "mips5" { &["-target-feature", "-mips5_32r2"] } else { &[] };
    let preprocessed = front_end.preprocess(&["-target-cpu", cpu])?;
    let macros = preprocessed.macros();
    let is_own = |name: &String| name.starts_with("_MIPS_ARCH") || name.starts_with("__OCTEON");
    let cells = [
        cpu,
        &names(front_end.compile(&[&["-target-cpu", cpu], without_mips5].concat())?.features('+')),
        macros.get("__mips_isa_rev").with_context(|| format!("{cpu} has no revision"))?,
        yes(front_end.preprocess(&["-target-cpu", cpu, "-target-abi", "n64"])?.accepted()),
        yes(macros.contains_key("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4")),
        yes(macros.contains_key("__mips_nan2008")),
        yes(has(&narrow, "+nan2008")),
        yes(has(&narrow, "-abs2008")),
        yes(has(&defaults, "+fpxx")),
        yes(has(&defaults, "+msa")),
        yes(has(&o32, "+use-indirect-jump-hazard")),
        yes(narrow.iter().any(|word| word.ends_with("compact-branches=never") || word.ends_with("-compact-branches"))),
        vendor_abi.unwrap_or_default(),
        &names(preprocessed.definitions().into_iter().filter(is_own)),
    ];
    Ok(cells.map(str::to_owned))
}
