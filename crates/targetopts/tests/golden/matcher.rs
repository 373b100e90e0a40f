//! The part of LLVM's FileCheck that the golden files use.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use crate::checks::{self, Check, Kind, Options};
use crate::pattern;

pub fn check(file: &str, options: &[&str], input: &str) -> Result<()> {
    let options = Options::parse(options)?;
    ensure!(options.allow_empty || !input.is_empty(), "the output is empty");
    let input = pattern::squeeze(input);

    // Each label ends a block, and the checks before it cannot look beyond it.
    let mut start = 0;
    for block in checks::parse(file, &options)?.split_inclusive(|check| check.kind == Kind::Label) {
        let label = block.last().filter(|check| check.kind == Kind::Label);
        let end = label.map_or(Ok(input.len()), |label| find(label, &input, start).map(|found| found.end))?;
        check_block(block, &input[start..end])?;
        start = end;
    }
    Ok(())
}

fn check_block(checks: &[Check], input: &str) -> Result<()> {
    let (mut position, mut forbidden) = (0, &[][..]);
    for group in checks.chunk_by(|a, b| a.kind == b.kind && matches!(a.kind, Kind::Not | Kind::Dag)) {
        let found = match group[0].kind {
            Kind::Not => {
                forbidden = group;
                continue;
            }
            Kind::Dag => find_in_any_order(group, input, position)?,
            _ => find_next(&group[0], input, position)?,
        };
        forbid(std::mem::take(&mut forbidden), &input[position..found.start])?;
        position = found.end;
    }
    forbid(forbidden, &input[position..])
}

fn find(check: &Check, input: &str, start: usize) -> Result<Range<usize>> {
    let found = check.pattern.find(&input[start..]).with_context(|| format!("{}: not found", check.source))?;
    Ok(start + found.start()..start + found.end())
}

fn find_next(check: &Check, input: &str, start: usize) -> Result<Range<usize>> {
    let found = find(check, input, start)?;
    match (check.kind, input[start..found.start].matches('\n').count()) {
        (Kind::Plain | Kind::Label, _) | (Kind::Next, 1) | (Kind::Same | Kind::Empty, 0) => Ok(found),
        (_, lines) => bail!("{}: found {lines} lines after the previous match", check.source),
    }
}

/// The stretch that covers one match of each check. No two of them overlap.
fn find_in_any_order(checks: &[Check], input: &str, start: usize) -> Result<Range<usize>> {
    let mut taken: Vec<Range<usize>> = Vec::new();
    for check in checks {
        let mut found = find(check, input, start)?;
        while let Some(other) = taken.iter().find(|other| other.start < found.end && found.start < other.end) {
            found = find(check, input, other.end)?;
        }
        taken.push(found);
    }
    Ok(taken.into_iter().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(start..start))
}

fn forbid(checks: &[Check], input: &str) -> Result<()> {
    checks.iter().find(|check| check.pattern.is_match(input)).map_or(Ok(()), |check| bail!("{}: found", check.source))
}
