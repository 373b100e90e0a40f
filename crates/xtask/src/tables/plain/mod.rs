//! The architectures that tables describe almost in full: their layouts, CPUs and macros.

mod features;
mod layouts;
mod macros;

use anyhow::Result;
use fact_tables::Release;

use super::Table;
use crate::clang::{Clangs, EMPTY_FUNCTION, Output};

pub(super) use features::feature_macros;
pub(super) use macros::definitions;

struct Architecture {
    /// LLVM's name for it.
    name: &'static str,
    /// CPUs to try, where clang does not list them.
    candidates: &'static [&'static str],
    /// Flags that separate a CPU's own macros from those of its features.
    flags: &'static [&'static str],
}

const fn plain(name: &'static str) -> Architecture {
    Architecture { name, candidates: &[], flags: &[] }
}

const ARCHITECTURES: &[Architecture] = &[
    plain("arc"),
    plain("avr"),
    plain("bpfeb"),
    plain("bpfel"),
    plain("csky"),
    Architecture { flags: &["-mqdsp6-compat", "-target-feature", "-audio"], ..plain("hexagon") },
    Architecture { candidates: &["generic", "v11"], ..plain("lanai") },
    plain("le32"),
    plain("le64"),
    Architecture {
        candidates: &["generic", "M68000", "M68010", "M68020", "M68030", "M68040", "M68060"],
        ..plain("m68k")
    },
    plain("msp430"),
    Architecture {
        flags: &["-target-feature", "-vector", "-target-feature", "-transactional-execution"],
        ..plain("s390x")
    },
    plain("sparc"),
    plain("sparcel"),
    plain("sparcv9"),
    plain("tce"),
    plain("tcele"),
    plain("tcele64"),
    plain("ve"),
    plain("xcore"),
    Architecture { candidates: &["generic", "esp32", "esp32s2", "esp32s3", "esp8266"], ..plain("xtensa") },
];

impl Architecture {
    fn triple(&self) -> &'static str {
        if self.name == "le32" { "le32-nacl" } else { self.name }
    }
}

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut tables = vec![layouts::table(clangs)?];
    tables.extend(macros::tables(clangs)?);
    tables.extend(features::tables(clangs)?);
    Ok(tables)
}

/// Asks one release's front end about one triple.
#[derive(Clone, Copy)]
pub(super) struct FrontEnd<'a> {
    pub clangs: &'a Clangs,
    pub release: Release,
    pub triple: &'a str,
}

impl FrontEnd<'_> {
    fn run(self, flags: &[&str], action: &[&str]) -> Result<Output> {
        self.clangs.run(self.release, &[&["-cc1", "-triple", self.triple], flags, action].concat())
    }

    pub fn preprocess(self, flags: &[&str]) -> Result<Output> {
        self.run(flags, &["-dM", "-E", EMPTY_FUNCTION])
    }

    pub fn compile(self, flags: &[&str]) -> Result<Output> {
        self.run(flags, &["-emit-llvm", "-disable-llvm-passes", "-o", "-", EMPTY_FUNCTION])
    }

    /// The CPUs that clang lists after an unknown one.
    pub fn cpus(self) -> Result<Vec<String>> {
        Ok(self.preprocess(&["-target-cpu", "?"])?.valid_values().into_iter().map(str::to_owned).collect())
    }
}
