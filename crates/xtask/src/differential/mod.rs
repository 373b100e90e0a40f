//! `cargo xtask differential`: puts random lines to real clang and to targetopts, and compares.

mod draw;
pub mod lines;
mod offload;
pub mod reference;
mod shrink;
mod types;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use answers::{Answer, Aspect, Line, Reply, Tool};
use anyhow::{Context, Result, ensure};
use fact_tables::Release;

use crate::clang::Clangs;
use crate::parallel;
use lines::Family;

#[derive(clap::Args)]
pub struct Options {
    /// The families to draw lines for [default: all]
    #[arg(value_parser = Family::name_parser())]
    families: Vec<String>,
    /// Repeats an earlier run [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// How many lines to draw for each family
    #[arg(long, default_value_t = 200)]
    lines: usize,
    /// The releases to spread the lines over [default: all]
    #[arg(long, value_delimiter = ',')]
    clang: Vec<Release>,
    /// What to compare: target, macros, enabled or types
    #[arg(long, default_value = "target")]
    aspect: Aspect,
    /// The binary to test [default: a debug build]
    #[arg(long)]
    tool: Option<PathBuf>,
    /// How many distinct failures to shrink and print for each family
    #[arg(long, default_value_t = 8)]
    show: usize,
    /// Put each line of this file to every chosen release, and draw none
    #[arg(long, conflicts_with_all = ["families", "seed", "lines"])]
    file: Option<PathBuf>,
    /// Print the lines and ask nothing
    #[arg(long)]
    print_lines: bool,
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let releases = if options.clang.is_empty() { Release::all().collect() } else { options.clang.clone() };
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let sets: Vec<(String, Vec<Line>)> = match &options.file {
        Some(path) => vec![(path.display().to_string(), lines_of_file(path, &releases)?)],
        None => Family::chosen(&options.families)
            .map(|family| {
                let lines = family.lines(seed, &releases).take(options.lines).collect::<Result<_>>()?;
                Ok((format!("{} --seed {seed}", family.0), lines))
            })
            .collect::<Result<_>>()?,
    };
    if options.print_lines {
        sets.iter().flat_map(|(_, lines)| lines).for_each(|line| println!("{}", line.text()));
        return Ok(());
    }

    let tool = Tool(options.tool.clone().map_or_else(|| crate::build("targetopts", "dev"), Ok)?);
    let judge = Judge { clangs, tool, aspect: options.aspect };
    let mut failures = 0;
    for (title, lines) in &sets {
        failures += judge.report(title, lines, options.show)?;
    }
    ensure!(failures == 0, "{failures} lines differ");
    Ok(())
}

fn lines_of_file(path: &Path, releases: &[Release]) -> Result<Vec<Line>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let rows = text.lines().filter(|row| !row.trim().is_empty() && !row.starts_with('#'));
    rows.flat_map(|row| releases.iter().map(|&release| Line::parse(release, row))).collect()
}

struct Judge<'a> {
    clangs: &'a Clangs,
    tool: Tool,
    aspect: Aspect,
}

struct Replies {
    clang: Reply,
    ours: Reply,
}

impl Replies {
    fn differ(&self) -> bool {
        self.clang.answer != self.ours.answer
    }

    fn verbs(&self) -> [&str; 2] {
        [self.clang.answer.verb(), self.ours.answer.verb()]
    }
}

impl Judge<'_> {
    fn ask(&self, line: &Line) -> Result<Option<Replies>> {
        if self.aspect == Aspect::Types {
            return Ok(types::ask(self.clangs, &self.tool, line)?.map(|(clang, ours)| Replies { clang, ours }));
        }
        let clang = reference::ask(self.clangs, line, self.aspect)?;
        clang.map(|clang| Ok(Replies { clang, ours: self.tool.ask(line, self.aspect)? })).transpose()
    }

    /// Prints a tally and the first distinct failures, and returns the number of all failures.
    fn report(&self, title: &str, lines: &[Line], show: usize) -> Result<usize> {
        let replies = parallel::map(lines, |line| self.ask(line))?;
        let judged = lines.iter().zip(&replies).filter_map(|(line, replies)| Some((line, replies.as_ref()?)));
        let (failures, agreed): (Vec<_>, Vec<_>) = judged.partition(|(_, replies)| replies.differ());
        ensure!(failures.len() + agreed.len() > 0, "{title}: clang answered none of the lines");

        // Failures often share a cause, so a few more are tried than are shown.
        let mut shown = HashSet::new();
        for (line, original) in failures.iter().take(show * 3) {
            let fails_alike = |replies: Replies| replies.differ() && replies.verbs() == original.verbs();
            let line = shrink::shrink(line, |line| Ok(self.ask(line)?.is_some_and(fails_alike)))?;
            if shown.insert(line.text()) {
                print_failure(&line, self.ask(&line)?.as_ref().unwrap_or(original));
            }
            if shown.len() == show {
                break;
            }
        }

        let count = |set: &[(&Line, &Replies)], answer| set.iter().filter(|(_, r)| r.ours.answer == answer).count();
        let declined = count(&failures, Answer::Declined);
        println!(
            "{title}: {} agree ({} of them rejections), {} wrong, {declined} declined, {} left out",
            agreed.len(),
            count(&agreed, Answer::Rejected),
            failures.len() - declined,
            lines.len() - agreed.len() - failures.len(),
        );
        Ok(failures.len())
    }
}

fn print_failure(line: &Line, Replies { clang, ours }: &Replies) {
    const MOST_DIFFERENCES: usize = 8;
    println!("{line}");
    let mut rows = clang.answer.differences(&ours.answer);
    if rows.len() > MOST_DIFFERENCES {
        let more = rows.drain(MOST_DIFFERENCES..).count();
        rows.push(format!("and {more} more"));
    }
    let errors = [("clang", clang), ("targetopts", ours)].into_iter().filter(|(_, reply)| !reply.error.is_empty());
    rows.extend(errors.map(|(program, reply)| format!("{program}: {}", reply.error)));
    rows.iter().for_each(|row| println!("    {row:.400}"));
}
