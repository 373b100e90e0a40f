//! The sanitizers: what each group holds, which exclude each other, and where each one works.

use anyhow::Result;

use super::coverage::{self, Pair, SYSTEMS};
use super::{Answer, Driver, Table};
use crate::tables::names;

/// Clang lists these nowhere. Each release says which of them it has.
const NAMES: &str = "address alignment alloc-token array-bounds bool bounds builtin cfi cfi-cast-strict cfi-derived-cast \
    cfi-icall cfi-mfcall cfi-nvcall cfi-unrelated-cast cfi-vcall dataflow enum float-cast-overflow float-divide-by-zero \
    function fuzzer fuzzer-no-link hwaddress implicit-bitfield-conversion implicit-conversion \
    implicit-integer-arithmetic-value-change implicit-integer-conversion implicit-integer-sign-change \
    implicit-integer-truncation implicit-signed-integer-truncation implicit-unsigned-integer-truncation integer \
    integer-divide-by-zero kcfi kernel-address kernel-hwaddress kernel-memory leak local-bounds memory memtag \
    memtag-globals memtag-heap memtag-stack nonnull-attribute null nullability nullability-arg nullability-assign \
    nullability-return numerical objc-cast object-size pointer-compare pointer-overflow pointer-subtract realtime return \
    returns-nonnull-attribute safe-stack scudo shadow-call-stack shift shift-base shift-exponent \
    signed-integer-overflow thread type undefined undefined-trap unreachable unsigned-integer-overflow \
    unsigned-shift-base vla-bound vptr";

/// Between them, these targets have every sanitizer, and these flags meet what some need.
const HOSTS: [&str; 2] = ["--target=x86_64-linux-gnu", "--target=aarch64-linux-gnu -march=armv8-a+memtag -ffixed-x18"];
const NEEDS: &str = "-O1 -flto -fvisibility=hidden -fno-sanitize-ignorelist";

pub fn name_table() -> Table {
    Table::new(
        "driver/data/restrictions/sanitizers.tsv",
        "Every name that `-fsanitize` takes: the members of a group, and the sanitizers that one cannot be used with.",
        "name:key members:text excludes:text",
    )
}

pub fn support_table() -> Table {
    Table::new(
        "driver/data/restrictions/sanitizer-targets.tsv",
        "Sanitizers that work only for these architectures on these systems. The others work everywhere.",
        "name:key architectures:features systems:features",
    )
}

/// Tries each list of sanitizers on each of the hosts.
fn try_on_hosts(driver: &Driver, lists: &[String]) -> Result<Vec<Answer>> {
    let lines = lists.iter().flat_map(|list| HOSTS.map(|host| format!("{host} {NEEDS} -fsanitize={list}")));
    driver.run(&lines.collect::<Vec<_>>())
}

fn enabled(answer: &Answer) -> impl Iterator<Item = &str> {
    let lists = answer.front_end_words.split(' ').filter_map(|word| word.strip_prefix("-fsanitize="));
    lists.flat_map(|list| list.split(','))
}

/// Returns the release's sanitizers, less the groups.
pub fn add_names(driver: &Driver, table: &mut Table) -> Result<Vec<String>> {
    let candidates: Vec<String> = NAMES.split_whitespace().map(str::to_owned).collect();
    let alone = try_on_hosts(driver, &candidates)?;
    let (mut singles, mut grouped) = (Vec::new(), Vec::new());
    for (name, answers) in candidates.iter().zip(alone.chunks(HOSTS.len())) {
        if answers[0].errors.iter().any(|error| error.starts_with("unsupported argument")) {
            continue;
        }
        let members: Vec<&str> = answers.iter().flat_map(enabled).collect();
        match members.is_empty() || members.contains(&name.as_str()) {
            true => singles.push(name.as_str()),
            false => {
                table.add(driver.release, &[name, &names(&members), ""]);
                grouped.extend(members);
            }
        }
    }

    // Groups hold the checks that go with each other, which spares half of the trials.
    let pairs = singles.iter().enumerate().flat_map(|(index, a)| singles[..index].iter().map(move |b| (*a, *b)));
    let pairs: Vec<(&str, &str)> = pairs.filter(|(a, b)| !grouped.contains(a) || !grouped.contains(b)).collect();
    let together = try_on_hosts(driver, &pairs.iter().map(|(a, b)| format!("{a},{b}")).collect::<Vec<_>>())?;
    let clashes = |answers: &[Answer]| {
        answers.iter().flat_map(|answer| &answer.errors).any(|error| error.contains("not allowed with"))
    };
    let clashing: Vec<_> =
        pairs.iter().zip(together.chunks(HOSTS.len())).filter(|(_, answers)| clashes(answers)).collect();
    for &name in &singles {
        let others = clashing.iter().filter_map(|&(&(a, b), _)| (a == name).then_some(b).or((b == name).then_some(a)));
        table.add(driver.release, &[name, "", &names(others)]);
    }
    Ok(singles.into_iter().map(str::to_owned).collect())
}

pub fn add_support(driver: &Driver, known: &[String], table: &mut Table) -> Result<()> {
    let (pairs, list) = (Pair::all(driver.release, SYSTEMS), known.join(","));
    let lines: Vec<String> = pairs.iter().map(|pair| format!("{} {NEEDS} -fsanitize={list}", pair.flags())).collect();
    let answers = driver.run(&lines)?;
    let refused: Vec<Vec<&str>> = answers
        .iter()
        .map(|answer| {
            let lists = answer.errors.iter().filter_map(|error| error.strip_prefix("unsupported option '-fsanitize="));
            lists.filter_map(|rest| rest.split('\'').next()).flat_map(|list| list.split(',')).collect()
        })
        .collect();
    for name in known {
        let verdicts =
            pairs.iter().zip(&answers).zip(&refused).filter(|((_, answer), _)| !answer.front_end_words.is_empty());
        let rows = coverage::rows(verdicts.map(|((pair, _), refused)| (*pair, !refused.contains(&name.as_str()))));
        for [architectures, systems] in rows.iter().filter(|row| *row != &["all", "all"]) {
            table.add(driver.release, &[name, architectures, systems]);
        }
    }
    Ok(())
}
