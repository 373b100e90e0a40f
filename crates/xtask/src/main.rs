//! Development tasks: `cargo xtask --help`.

mod backends;
mod bench;
mod builtins;
mod clang;
mod data;
mod differential;
mod dist;
mod parallel;
mod record;
mod tables;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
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
    /// Compare what targetopts says of every builtin with what the reference clangs accept
    Builtins(builtins::Options),
    /// Compare targetopts with the reference clangs on random lines
    Differential(differential::Options),
    /// Refresh the answers of real clang that `cargo test` replays
    Record(record::Options),
    /// Measure speed against clang, an empty program and jq
    Bench(bench::Options),
    /// Build the release archive, and print its path
    Dist,
}

/// The root of the checkout.
fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask lies two folders below the root")
}

/// Builds a program of the workspace with a Cargo profile, and returns its path.
fn build(name: &str, profile: &str) -> Result<PathBuf> {
    // Building the same packages as a plain `cargo build` keeps their features, and so its cache.
    let packages: &[&str] = if profile == "dev" { &["--workspace"] } else { &["--package", name] };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace()).args(["build", "--quiet", "--profile", profile, "--bin", name]);
    ensure!(cargo.args(packages).status()?.success(), "{name} does not build");
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| workspace().join("target"), PathBuf::from);
    Ok(target.join(if profile == "dev" { "debug" } else { profile }).join(name))
}

fn main() -> ExitCode {
    let outcome = run(Options::parse()).inspect_err(|error| eprintln!("error: {error:#}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(options: Options) -> Result<()> {
    let clangs = Clangs::new(options.clangs)?;
    match options.task {
        Task::Tables(task) => tables::run(&task, clangs),
        Task::Backends(task) => backends::run(&task, &clangs),
        Task::Builtins(task) => builtins::run(&task, &clangs),
        Task::Differential(task) => differential::run(&task, &clangs),
        Task::Bench(task) => bench::run(&task, &clangs),
        Task::Record(task) => record::run(&task, &clangs),
        Task::Dist => dist::run(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// They need the reference clangs, so only their options are checked.
    #[test]
    fn the_tasks_that_the_docs_show_exist() {
        let pages = ["testing", "extending"].map(|page| workspace().join(format!("docs/{page}.md")));
        let text = pages.map(|page| std::fs::read_to_string(page).unwrap()).concat();
        let examples: Vec<&str> = text.lines().filter_map(|line| line.trim().strip_prefix("cargo xtask ")).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let example =
                format!("xtask {example}").replace("--clang N", &format!("--clang {}", fact_tables::Release::NEWEST));
            Options::try_parse_from(example.split(' ')).unwrap_or_else(|error| panic!("{example}: {error}"));
        }
    }
}
