//! The options and sanitizers that clang's driver takes on some targets only.

mod coverage;
mod options;
mod sanitizers;
mod users;

use anyhow::{Result, ensure};
use fact_tables::Release;

use super::Table;
use crate::clang::{Clangs, EMPTY_FUNCTION};
use crate::parallel;

/// The probe never frees what a line allocates.
const LINES_PER_RUN: usize = 1000;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let (mut options, mut support, mut names) =
        (options::table(), sanitizers::support_table(), sanitizers::name_table());
    let (mut pic, mut users) = (options::pic_table(), users::table());
    for release in clangs.asked.iter() {
        let driver = Driver { clangs, release };
        let pairs = options::add_rows(&driver, &mut options, &mut pic)?;
        users::add_rows(&driver, &pairs, &mut users)?;
        let known = sanitizers::add_names(&driver, &mut names)?;
        sanitizers::add_support(&driver, &known, &mut support)?;
    }
    Ok(vec![options, pic, support, names, users])
}

/// One release's driver, run in-process: a line costs a thirtieth of what a process does.
struct Driver<'a> {
    clangs: &'a Clangs,
    release: Release,
}

#[derive(Default)]
struct Answer {
    errors: Vec<String>,
    /// The arguments that it warns of as unused.
    unused: Vec<String>,
    front_end_words: String,
}

impl Driver<'_> {
    fn run(&self, lines: &[String]) -> Result<Vec<Answer>> {
        let program = self.clangs.program(self.release)?.display().to_string();
        let source = self.clangs.scratch().join(EMPTY_FUNCTION).display().to_string();
        let chunks: Vec<&[String]> = lines.chunks(LINES_PER_RUN).collect();
        let outputs = parallel::map(&chunks, |chunk| {
            // A root that does not exist spares the driver its search for installations.
            let complete = |line| format!("{program} --sysroot=/nonexistent -nogpulib {line} {source}\n");
            self.clangs.probe_on(self.release, "refusals.cpp", &[], &chunk.iter().map(complete).collect::<String>())
        })?;

        let (mut answers, mut answer) = (Vec::new(), Answer::default());
        for line in outputs.iter().flat_map(|output| output.lines()) {
            if let Some(words) = line.strip_prefix('=') {
                answer.front_end_words = words.to_owned();
                answers.push(std::mem::take(&mut answer));
            } else if let Some((_, error)) = line.split_once("error: ") {
                answer.errors.push(error.to_owned());
            } else if line.contains("warning: argument unused") {
                answer.unused.extend(line.split('\'').nth(1).map(str::to_owned));
            }
        }
        ensure!(answers.len() == lines.len(), "clang {} left lines unanswered", self.release);
        Ok(answers)
    }
}
