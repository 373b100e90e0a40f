//! The architectures that tables describe almost in full: their layouts, CPUs and macros.

mod features;
mod layouts;
mod macros;

use anyhow::Result;

use super::{FrontEnd, Table};
use crate::clang::Clangs;

pub(super) use features::feature_macros;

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
