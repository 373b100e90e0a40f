//! `cargo xtask builtins`: compares what targetopts says of every builtin with what real clang
//! accepts, and tries the flags and processors that it suggests.

pub mod calls;
mod compare;
pub mod dump;
mod lines;
pub mod reference;
mod riscv_vector;
pub mod subjects;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fact_tables::Release;

use crate::clang::Clangs;
use crate::parallel;
use calls::Compiler;
use compare::{Line, Tally};

const MOST_FAULTS_SHOWN: usize = 40;

#[derive(clap::Args)]
pub struct Options {
    /// The families to check [default: all]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(lines::families()))]
    families: Vec<String>,
    /// The releases to check [default: all]
    #[arg(long, value_delimiter = ',')]
    clang: Vec<Release>,
    /// The binary to test [default: a debug build]
    #[arg(long)]
    tool: Option<PathBuf>,
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let tool = options.tool.clone().map_or_else(|| crate::build("targetopts", "dev"), Ok)?;
    let releases = if options.clang.is_empty() { Release::all().collect() } else { options.clang.clone() };
    let is_wanted = |triple: &str| options.families.is_empty() || options.families.iter().any(|name| name == triple);
    let mut faults = 0;
    for triple in lines::families().filter(|triple| is_wanted(triple)) {
        let mut total = Tally::default();
        for &release in &releases {
            let lists = dump::read(clangs, release, &[triple])?;
            let own = subjects::of_family(clangs, release, triple, &lists[triple])?;
            let shared = &lists[dump::ANY_TARGET];
            let lines = lines::of(triple, release);
            let tallies = parallel::map(&lines, |flags| {
                let line = Line { compiler: Compiler::new(clangs, release, flags), tool: &tool };
                line.compare(&own, shared).with_context(|| format!("clang {release} {flags}"))
            })?;
            for (flags, tally) in lines.iter().zip(tallies) {
                if !tally.faults.is_empty() {
                    println!("clang {release} {flags}: {} wrong", tally.faults.len());
                    tally.faults.iter().take(MOST_FAULTS_SHOWN).for_each(|fault| println!("    {fault:.200}"));
                }
                total.add(tally);
            }
        }
        println!("{triple}: {total}");
        faults += total.faults.len();
    }
    ensure!(faults == 0, "{faults} answers differ");
    Ok(())
}
