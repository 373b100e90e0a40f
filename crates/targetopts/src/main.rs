//! The `targetopts` command.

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
