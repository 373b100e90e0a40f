//! The `targetopts` command.
// Doc comments here are also the text of `--help`, where brackets are no links.
#![allow(rustdoc::broken_intra_doc_links)]

mod commands;
mod excerpt;
mod options;
mod outcome;
mod report;
mod text;
mod views;

use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    outcome::exit_code(commands::run(options::parse(&words)))
}
