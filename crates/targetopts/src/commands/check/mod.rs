//! `targetopts check`: audits a compilation database.

mod progress;
mod text;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use audit::{Build, Level, Pattern};

use crate::options::Clang;
use crate::outcome::{Failure, Outcome, Status, print_styled};
use progress::Progress;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    clang: Clang,
    /// Flags for the least capable machine that must run the build, such as -march=x86-64-v2
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    baseline: Option<String>,
    /// Files that may use wider instruction sets. The glob must match the whole path, and * crosses /
    #[arg(long, value_name = "GLOB")]
    allow: Vec<Pattern>,
    /// Exit 1 for warnings too
    #[arg(long, value_name = "warnings", value_parser = ["warnings"], hide_possible_values = true)]
    deny: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// A compile_commands.json, or the folder that holds one
    database: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
}

pub fn run(options: &Options) -> Outcome {
    let given = &options.database;
    let path = if given.is_dir() { given.join("compile_commands.json") } else { given.clone() };
    let resolver = options.clang.resolver()?;
    let audit = audit::Options {
        release: resolver.release,
        default_release: resolver.default_release,
        folder: path.parent().map(Path::to_owned).unwrap_or_default(),
        baseline: options.baseline.clone(),
        allow: options.allow.clone(),
    };
    let failure = |error| match error {
        audit::Error::Baseline(cause) => {
            let error = driver::Error::new(
                driver::ErrorKind::Unreadable,
                format!("`--baseline` fits no architecture: {cause}"),
            );
            Failure::Error(cause.help().iter().fold(error, driver::Error::with_help))
        }
        audit::Error::Malformed { line, column, problem } => {
            Failure::usage(format!("line {line}, column {column} of `{}`: {problem}", path.display()))
        }
        audit::Error::Unreadable(error) => Failure::usage(format!("cannot read `{}`: {error}", path.display())),
    };
    let file = File::open(&path).map_err(|error| failure(error.into()))?;
    let build = Build::read(Progress::new(file), &audit).map_err(failure)?;
    let report = build.audit(&audit).map_err(failure)?;

    let printed = match options.format {
        Format::Text => print_styled(&text::report(&report)),
        Format::Json => print_json(&report),
        Format::Sarif => print_json(&report.sarif()),
    };
    let denied = report.count(Level::Error) + if options.deny.is_some() { report.count(Level::Warning) } else { 0 };
    match printed {
        // `check | head` must still fail a build that has errors.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(Status::found_if(denied > 0)),
        printed => printed.map(|()| Status::found_if(denied > 0)),
    }
}

/// A report names every file, so it is written as it is serialised.
fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
    written.and_then(|()| writeln!(out)).and_then(|()| out.flush()).map_err(Failure::Output)
}
