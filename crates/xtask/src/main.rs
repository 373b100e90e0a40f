//! Development tasks: `cargo xtask --help`.

mod backends;
mod builtins;
mod clang;
mod parallel;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, Subcommand};

use clang::Clangs;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Options {
    /// A folder with the reference clangs as N/bin/clang-N; missing ones are installed there with
    /// micromamba [default: ~/.cache/reference-clangs]
    #[arg(long, global = true, env = "CLANGS")]
    clangs: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Regenerate the data tables from the reference clangs
    Tables(tables::Options),
    /// Compare the backends' feature sets with libLLVM's
    Backends(backends::Options),
}

/// The root of the checkout.
fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask lies two folders below the root")
}

fn main() -> Result<()> {
    let options = Options::parse();
    let clangs = Clangs::new(options.clangs)?;
    match options.task {
        Task::Tables(task) => tables::run(&task, &clangs),
        Task::Backends(task) => backends::run(&task, &clangs),
    }
}
