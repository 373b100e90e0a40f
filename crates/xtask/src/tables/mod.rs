//! `cargo xtask tables`: asks the reference clangs for the facts in each crate's `data` folder.

mod aarch64;
mod amdgpu;
mod arm;
mod avr;
mod backend;
pub mod catalog;
mod csky;
mod loongarch;
mod mips;
mod nvptx;
mod opencl;
mod options;
mod plain;
mod powerpc;
mod restrictions;
mod riscv;
mod spirv;
mod systems;
mod table;
mod wasm;
mod x86;
mod x86_host;

use std::fs;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::clang::Clangs;
use table::{Table, names, yes};

type Generator = fn(&Clangs) -> Result<Vec<Table>>;

/// A generator may read the tables of those before it.
#[rustfmt::skip]
const GENERATORS: &[(&str, Generator)] = &[
    ("options", options::tables),
    ("systems", systems::tables),
    ("restrictions", restrictions::tables),
    ("aarch64", aarch64::tables),
    ("powerpc", powerpc::tables),
    ("x86", x86::tables),
    ("x86-host", x86_host::tables),
    ("riscv", riscv::tables),
    ("wasm", wasm::tables),
    ("loongarch", loongarch::tables),
    ("amdgpu", amdgpu::tables),
    ("nvptx", nvptx::tables),
    ("opencl", opencl::tables),
    ("plain", plain::tables),
    ("mips", mips::tables),
    ("avr", avr::tables),
    ("csky", csky::tables),
    ("backend", backend::tables),
    ("catalog", catalog::tables),
    ("arm", arm::tables),
    ("spirv", spirv::tables),
];

#[derive(clap::Args)]
pub struct Options {
    /// Write nothing, and fail if a table is stale
    #[arg(long)]
    check: bool,
    /// The generators to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(GENERATORS.iter().map(|(name, _)| name)))]
    generators: Vec<String>,
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let is_chosen =
        |name: &str| options.generators.is_empty() || options.generators.iter().any(|chosen| chosen == name);
    let mut stale = Vec::new();
    for (name, generate) in GENERATORS.iter().filter(|(name, _)| is_chosen(name)) {
        for table in generate(clangs)? {
            let (path, text) = (crate::workspace().join("crates").join(&table.path), table.text(name));
            if fs::read_to_string(&path).is_ok_and(|current| current == text) {
                println!("fresh  {}", table.path);
            } else if options.check {
                stale.push(table.path);
            } else {
                path.parent().map(fs::create_dir_all).transpose()?;
                fs::write(&path, text)?;
                println!("wrote  {}", table.path);
            }
        }
    }
    ensure!(stale.is_empty(), "stale tables, run `cargo xtask tables`: {}", stale.join(", "));
    Ok(())
}
