//! The time of one line in `batch`, which uses one core, against clang's libraries in a warm process.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use answers::{Line, Mode};
use anyhow::{Context, Result, ensure};

use super::{Bench, RELEASE, race};
use crate::clang::stdout_of;
use crate::differential::lines::Family;

/// So many that the processor cannot learn their branches by heart.
const DRAWN: usize = 5000;
/// The peer gets only the first of them, since it is that much slower.
const FOR_PEER: usize = 300;
/// The drawn lines come round again until there are this many, each with a `-D` of its own.
const LINES: usize = 50_000;
const ROUNDS: usize = 5;
const FILE: &str = "lines.txt";

pub(super) fn families(bench: &Bench) -> Result<()> {
    println!("{:20} {:>8} {:>8} {:>8} {:>9}", "batch (µs a line)", "drawn", "ours", "peer", "faster");
    let mut all = Vec::new();
    for family in Family::chosen(&[]) {
        // The peer takes only a driver's flags, and splits them at spaces.
        let is_plain =
            |line: &Line| line.mode() == Mode::Gcc && line.compiler().is_none() && !line.text().contains('\'');
        let drawn: Vec<Line> = family.lines(bench.options.seed, &[RELEASE]).take(DRAWN).collect::<Result<_>>()?;
        let mut seen = BTreeSet::new();
        let mut lines: Vec<String> = drawn.into_iter().filter(is_plain).map(|line| line.text()).collect();
        lines.retain(|line| seen.insert(line.clone()));
        write(bench, lines.iter().cloned())?;
        let answers = stdout_of(batch(bench).stdout(Stdio::piped()))?;
        let mut answers = answers.lines();
        lines.retain(|_| answers.next().is_some_and(|answer| !answer.starts_with("error: ")));
        if !lines.is_empty() {
            measure(bench, family.0, &lines)?;
            all.append(&mut lines);
        }
    }
    fastrand::Rng::with_seed(bench.options.seed).shuffle(&mut all);
    measure(bench, "all, shuffled", &all)
}

fn batch(bench: &Bench) -> Command {
    bench.command(&bench.tool, ["batch", &format!("--clang={RELEASE}"), FILE])
}

fn write(bench: &Bench, lines: impl Iterator<Item = String>) -> Result<()> {
    Ok(fs::write(bench.clangs.scratch().join(FILE), lines.map(|line| line + "\n").collect::<String>())?)
}

fn numbered(lines: &[String]) -> impl Iterator<Item = String> {
    lines.iter().cycle().zip(0..LINES).map(|(line, number)| format!("{line} -DN{number}"))
}

fn measure(bench: &Bench, name: &str, lines: &[String]) -> Result<()> {
    let sample = &lines[..lines.len().min(FOR_PEER)];
    let peer = bench.options.peer.as_deref();
    let mut sample = peer.map(|peer| safe_for_peer(bench, peer, sample)).transpose()?.unwrap_or_default();
    // The peer reports the best of its rounds, so both sides count with their best.
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        write(bench, numbered(lines))?;
        ours = ours.min(race([batch(bench)], 1)?[0] * 1e6 / LINES as f64);
        if let Some(peer) = peer {
            write(bench, numbered(&sample).take(sample.len()))?;
            match peer_time(bench, peer) {
                Ok(time) => theirs = theirs.min(time),
                // On a few lines clang crashes only now and then, or only after others. A time for all of them stands.
                Err(_) if theirs == f64::MAX => sample.truncate(sample.len() / 2),
                Err(_) => {}
            }
        }
    }
    let peer = if theirs < f64::MAX {
        format!(" {theirs:8.1} {:8.1}x", theirs / ours)
    } else {
        "  (no time from --peer)".to_owned()
    };
    println!("{name:20} {:8} {ours:8.2}{peer}", lines.len());
    Ok(())
}

/// The lines less those on which clang's libraries crash.
fn safe_for_peer(bench: &Bench, peer: &Path, lines: &[String]) -> Result<Vec<String>> {
    write(bench, numbered(lines).take(lines.len()))?;
    Ok(match lines.split_at(lines.len() / 2) {
        _ if peer_time(bench, peer).is_ok() => lines.to_vec(),
        ([], _) => Vec::new(),
        (first, second) => [safe_for_peer(bench, peer, first)?, safe_for_peer(bench, peer, second)?].concat(),
    })
}

fn peer_time(bench: &Bench, peer: &Path) -> Result<f64> {
    let mut command = bench.command(&std::path::absolute(peer)?, [""; 0]);
    let output = command.stdin(File::open(bench.clangs.scratch().join(FILE))?).stdout(Stdio::piped()).output()?;
    ensure!(output.status.success(), "the peer failed: {}", output.status);
    let text = String::from_utf8_lossy(&output.stdout);
    let time = text.split_whitespace().skip_while(|word| *word != "driver").nth(1).and_then(|time| time.parse().ok());
    time.filter(|time: &f64| *time < 1e9).context("the peer resolved no line")
}
