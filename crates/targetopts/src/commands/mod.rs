//! The subcommands, and the plain answer for a line.

mod answer;
mod batch;
mod builtin;
mod check;
mod diff;
mod explain;
mod generated;
mod list;
mod lookup;
mod node;
mod verify;

use std::ffi::OsString;

use driver::{Line, Resolution, Resolver};

use crate::options::Request;
use crate::outcome::{Failure, Outcome, Status};
use crate::report;

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Say why a feature is on or off, or what each flag did
    Explain(explain::Options),
    /// Show what differs between two lines, or between two releases
    Diff(diff::Options),
    /// List targets, CPUs, features, builtins or releases
    List(list::Options),
    /// Compare a compiler's own answer with ours
    Verify(verify::Options),
    /// Answer one shell-quoted line after another, each on one line
    Batch(batch::Options),
    /// Audit the target flags of a whole build, from its compile_commands.json
    Check(check::Options),
    /// Look up a builtin, an intrinsic or an x86 header function, and whether a line can call it
    Builtin(builtin::Options),
    /// Look up an AMDGPU SelectionDAG node, and check types against its profile
    Node(node::Options),
    /// Print a completion script for a shell
    Completions(generated::Completions),
    /// Print the manual page
    Man,
}

pub fn run(request: Request) -> Outcome {
    match request {
        Request::Answer(options, words) => answer::run(&options, words),
        Request::Subcommand(Subcommand::Explain(options)) => explain::run(&options),
        Request::Subcommand(Subcommand::Diff(options)) => diff::run(&options),
        Request::Subcommand(Subcommand::List(options)) => list::run(&options),
        Request::Subcommand(Subcommand::Verify(options)) => verify::run(&options),
        Request::Subcommand(Subcommand::Batch(options)) => batch::run(&options),
        Request::Subcommand(Subcommand::Check(options)) => check::run(&options),
        Request::Subcommand(Subcommand::Builtin(options)) => builtin::run(&options),
        Request::Subcommand(Subcommand::Node(options)) => node::run(&options),
        Request::Subcommand(Subcommand::Completions(options)) => generated::completions(&options),
        Request::Subcommand(Subcommand::Man) => generated::man(),
    }
}

/// Resolves a line for a subcommand, and reports its error or its warnings.
fn resolve(resolver: &Resolver, words: &[OsString]) -> Result<(Line, Resolution), Failure> {
    let line = Line::read(words, resolver.host)?;
    match resolver.resolve(&line) {
        Ok(resolution) => {
            report::remarks(&resolution, &line);
            Ok((line, resolution))
        }
        Err(error) => {
            let error = resolver.advise(&line, error);
            report::error(&error, Some(&line));
            Err(Failure::Reported(Status::of(&error)))
        }
    }
}
