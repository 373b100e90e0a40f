//! `targetopts completions`.

use clap::CommandFactory;

use crate::outcome::{Outcome, Status, print};

#[derive(clap::Args)]
pub struct Options {
    shell: clap_complete::Shell,
}

pub fn run(options: &Options) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut crate::options::Options::command(), "targetopts", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(Status::Answer)
}
