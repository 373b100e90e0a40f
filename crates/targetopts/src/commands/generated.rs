//! `targetopts completions` and `targetopts man`, which clap generates from our options.

use clap::CommandFactory;

use crate::outcome::{Failure, Outcome, Status, print};

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

pub fn completions(options: &Completions) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut crate::options::Options::command(), "targetopts", &mut script);
    print(&String::from_utf8_lossy(&script)).map(|()| Status::Answer)
}

pub fn man() -> Outcome {
    let mut page = Vec::new();
    clap_mangen::Man::new(crate::options::Options::command()).render(&mut page).map_err(Failure::Output)?;
    print(&String::from_utf8_lossy(&page)).map(|()| Status::Answer)
}
