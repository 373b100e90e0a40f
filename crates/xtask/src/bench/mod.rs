//! `cargo xtask bench`: speed as ratios, with both sides measured in turn in one run.

mod batch;
mod check;
mod process;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fact_tables::Release;

use crate::clang::Clangs;

/// The release that the peer is built on.
const RELEASE: Release = Release::new(22).expect("a known release");

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Section {
    /// One process against clang's and an empty program
    Process,
    /// Each view and subcommand against an empty program
    Commands,
    /// A line in `batch`, for each family
    Batch,
    /// `check` against `jq length`
    Check,
    /// `check` on a million entries, which take a gigabyte of disk
    Scale,
}

#[derive(clap::Args)]
pub struct Options {
    /// What to measure [default: all]
    sections: Vec<Section>,
    /// A program that resolves lines with clang's libraries in one process: it reads driver flags,
    /// a list on each line, and prints `lines N driver MICROSECONDS ...`
    #[arg(long)]
    peer: Option<PathBuf>,
    /// How often each process is started
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Chooses the random lines for `batch`
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The binary to measure [default: a release build]
    #[arg(long)]
    tool: Option<PathBuf>,
}

struct Bench<'a> {
    clangs: &'a Clangs,
    tool: PathBuf,
    options: &'a Options,
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let tool = options.tool.clone().map_or_else(|| crate::build("targetopts", "release"), Ok)?;
    let bench = Bench { clangs, tool: std::path::absolute(tool)?, options };
    let all = <Section as clap::ValueEnum>::value_variants();
    for section in if options.sections.is_empty() { all } else { &options.sections } {
        match section {
            Section::Process => process::against_clang(&bench)?,
            Section::Commands => process::commands(&bench)?,
            Section::Batch => batch::families(&bench)?,
            Section::Check => check::against_jq(&bench)?,
            Section::Scale => check::scale(&bench)?,
        }
        println!();
    }
    Ok(())
}

impl Bench<'_> {
    /// A command that runs in the scratch folder, without the library paths that Cargo sets.
    fn command(&self, program: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.clangs.scratch()).env_remove("LD_LIBRARY_PATH");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}

/// The median seconds of each command. They take turns, so that a slow moment hits all alike.
fn race<const N: usize>(mut commands: [Command; N], rounds: u32) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let start = Instant::now();
            let status = command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
            times.push(start.elapsed().as_secs_f64());
            // Our subcommands exit 1 when they find something.
            let may_find = command.get_args().any(|word| word == "check" || word == "diff");
            ensure!(status.success() || (may_find && status.code() == Some(1)), "{command:?} failed: {status}");
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    }))
}
