//! The time of one line in `batch`, which uses one core, against clang's libraries in a warm process.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use answers::{Line, Mode};
use anyhow::{Context, Result, ensure};

use super::{Bench, RELEASE, race};
use crate::clang::stdout_of;
use crate::differential::lines::Family;

const DRAWN: usize = 500;
/// The drawn lines come round again until there are this many, each with a `-D` of its own.
const LINES: usize = 50_000;
const FILE: &str = "lines.txt";

pub(super) fn families(bench: &Bench) -> Result<()> {
    println!("{:20} {:>8} {:>8} {:>8} {:>9}", "batch (µs a line)", "drawn", "ours", "peer", "faster");
    let arguments = ["batch", &format!("--clang={RELEASE}"), FILE];
    let write = |lines: &[String]| fs::write(bench.clangs.scratch().join(FILE), lines.concat());
    for family in Family::chosen(&[]) {
        // The peer takes only a driver's flags, and splits them at spaces.
        let is_plain =
            |line: &Line| line.mode() == Mode::Gcc && line.compiler().is_none() && !line.text().contains('\'');
        let drawn: Vec<Line> = family.lines(1, &[RELEASE]).take(DRAWN).collect::<Result<_>>()?;
        let drawn: BTreeSet<String> = drawn.into_iter().filter(is_plain).map(|line| line.text() + "\n").collect();
        let drawn = Vec::from_iter(drawn);
        write(&drawn)?;
        let answers = stdout_of(bench.command(&bench.tool, arguments).stdout(Stdio::piped()))?;
        let accepted = drawn.iter().zip(answers.lines()).filter(|(_, answer)| !answer.starts_with("error: "));
        let accepted: Vec<&str> = accepted.map(|(line, _)| line.trim_end()).collect();
        if accepted.is_empty() {
            continue;
        }

        let numbered = accepted.iter().cycle().zip(0..LINES).map(|(line, number)| format!("{line} -DN{number}\n"));
        let lines: Vec<String> = numbered.collect();
        write(&lines)?;
        let ours = race([bench.command(&bench.tool, arguments)], 5)?[0] * 1e6 / LINES as f64;
        write(&lines[..accepted.len()])?;
        let peer = match bench.options.peer.as_ref().map(|peer| peer_time(bench, peer)) {
            Some(Ok(peer)) => format!(" {peer:8.1} {:8.1}x", peer / ours),
            Some(Err(error)) => format!("  {}", error.to_string().lines().next().unwrap_or_default()),
            None => "  (no --peer)".to_owned(),
        };
        println!("{:20} {:8} {ours:8.2}{peer}", family.0, accepted.len());
    }
    Ok(())
}

fn peer_time(bench: &Bench, peer: &Path) -> Result<f64> {
    let mut command = bench.command(&std::path::absolute(peer)?, [""; 0]);
    let output = command.stdin(File::open(bench.clangs.scratch().join(FILE))?).stdout(Stdio::piped()).output()?;
    ensure!(output.status.success(), "the peer failed: {}", output.status);
    let text = String::from_utf8_lossy(&output.stdout);
    let time = text.split_whitespace().skip_while(|word| *word != "driver").nth(1).and_then(|time| time.parse().ok());
    time.filter(|time: &f64| *time < 1e9).context("the peer resolved no line")
}
