//! `cargo xtask tables`: asks the reference clangs for the facts in each crate's `data` folder.

mod aarch64;
mod amdgpu;
mod arm;
mod avr;
mod backend;
pub mod catalog;
mod csky;
mod front_end;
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
use fact_tables::build::Tsv;
use fact_tables::{Release, Releases};

use crate::clang::Clangs;
use crate::data;
use front_end::{FrontEnd, requests};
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
    /// Ask only these releases, and keep the rows of the others [default: all]
    #[arg(long, value_delimiter = ',')]
    clang: Vec<Release>,
    /// The generators to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(GENERATORS.iter().map(|(name, _)| name)))]
    generators: Vec<String>,
}

pub fn run(options: &Options, mut clangs: Clangs) -> Result<()> {
    if !options.clang.is_empty() {
        clangs.asked = options.clang.iter().copied().collect();
    }
    let is_chosen =
        |name: &str| options.generators.is_empty() || options.generators.iter().any(|chosen| chosen == name);
    let mut failed = Vec::new();
    for &(name, generate) in GENERATORS.iter().filter(|(name, _)| is_chosen(name)) {
        // A new release tends to break several generators, and one run should show them all.
        if let Err(error) = generate(&clangs).and_then(|tables| store(name, tables, options, &clangs)) {
            println!("FAILED {name}: {error:#}");
            failed.push(name);
        }
    }
    let only: String = options.clang.iter().map(|release| format!("--clang {release} ")).collect();
    ensure!(failed.is_empty(), "not up to date; run `cargo xtask tables {only}{}`", failed.join(" "));
    Ok(())
}

fn store(generator: &str, tables: Vec<Table>, options: &Options, clangs: &Clangs) -> Result<()> {
    let mut stale = Vec::new();
    for mut table in tables {
        let path = data::path(&table.path);
        if !options.clang.is_empty() {
            table.keep_others(&Tsv::read(&path)?, clangs.asked)?;
        }
        let text = table.text(generator);
        if fs::read_to_string(&path).is_ok_and(|current| current == text) {
            println!("fresh  {}", table.path);
        } else if options.check {
            stale.push(table.path.clone());
        } else {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(&path, text)?;
            println!("wrote  {}", table.path);
        }
        // Either the release lacks the thing, or the generator no longer understands its answer.
        let lacking: Releases = clangs.asked.iter().filter(|&release| !table.releases().contains(release)).collect();
        if !lacking.is_empty() && !options.check {
            println!("empty  {} for {lacking}", table.path);
        }
    }
    ensure!(stale.is_empty(), "stale: {}", stale.join(", "));
    Ok(())
}
