//! AArch64's extensions, architectures and CPUs, read from libLLVM, and the macros of its features.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::{FrontEnd, Table, names, requests};
use crate::clang::Clangs;
use crate::parallel;

fn table(name: &str, about: &str, columns: &str) -> Table {
    Table::new(&format!("target-info/data/aarch64/{name}.tsv"), about, columns)
}

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut extensions = table(
        "extensions",
        "The features that are extensions of the architecture, and those that each one needs.",
        "feature:feature needs:implies",
    );
    let mut modifiers =
        table("modifiers", "The names that may follow `+` or `+no` in -march and -mcpu.", "name:key feature:feature");
    let mut arm_names =
        table("arm-names", "What Arm's manuals call the features. One name can cover two.", "name:key feature:feature");
    let mut architectures = table(
        "architectures",
        "The values of -march, with the earlier architectures that each contains and its default extensions.",
        "name:key feature:feature major:u8 minor:u8 profile:Profile contains:features extensions:features",
    );
    let mut cpus = table(
        "cpus",
        "The values of -mcpu. An alias repeats the row of the CPU that it `means`.",
        "name:key means:text architecture:text extensions:features",
    );
    let mut macros = table(
        "feature-macros",
        "Macros that any one of the features defines. An architecture counts without its default extensions.",
        "name:key value:text features:features",
    );

    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "aarch64" };
        let dump = clangs.probe(release, "aarch64.cpp", &[])?;
        let rows: Vec<Vec<&str>> = dump.lines().map(|line| line.split('\t').collect()).collect();
        let of_kind = |kind: &'static str| rows.iter().filter(move |row| row[0] == kind).map(|row| &row[1..]);
        // For each feature, the flags that leave it as the only source of macros.
        let mut alone: Vec<(&str, Vec<String>)> = Vec::new();

        for row in of_kind("extension") {
            let [feature, name, alias, manual] = *row else { bail!("unexpected extension {row:?}") };
            let needs = of_kind("needs").filter(|pair| pair[0] == feature).map(|pair| pair[1]);
            extensions.add(release, &[feature, &names(needs)]);
            for name in [name, alias].into_iter().filter(|name| !name.is_empty()) {
                modifiers.add(release, &[name, feature]);
            }
            for name in manual.split([',', ' ']).filter(|name| name.starts_with("FEAT_")) {
                arm_names.add(release, &[name, feature]);
            }
            alone.push((feature, requests('+', [feature])));
        }

        for row in of_kind("architecture") {
            let [name, feature, defaults] = *row else { bail!("unexpected architecture {row:?}") };
            let version = name.trim_start_matches("armv").trim_end_matches(['-', 'a', 'r']);
            let (major, minor) = version.split_once('.').unwrap_or((version, "0"));
            let profile = if name.ends_with('r') { "real-time" } else { "application" };
            let ir = front_end.compile(&requests('+', [feature]))?;
            let is_earlier = |other: &&str| *other != feature && of_kind("architecture").any(|row| row[1] == *other);
            let earlier = names(ir.features('+').into_iter().filter(is_earlier));
            architectures
                .add(release, &[name, feature, major, minor, profile, &earlier, &names(defaults.split_whitespace())]);

            // Turning these two off would also hide the macros of the architecture itself.
            let removed = defaults.split_whitespace().filter(|name| !["fp-armv8", "neon"].contains(name));
            alone.push((feature, [requests('+', [feature]), requests('-', removed)].concat()));
        }

        for row in of_kind("cpu") {
            let [name, architecture, defaults] = *row else { bail!("unexpected CPU {row:?}") };
            let architecture = of_kind("architecture").find(|row| row[1] == architecture).map_or("", |row| row[0]);
            let defaults = names(defaults.split_whitespace());
            cpus.add(release, &[name, "", architecture, &defaults]);
            for alias in of_kind("alias").filter(|alias| alias[1] == name) {
                cpus.add(release, &[alias[0], name, architecture, &defaults]);
            }
        }

        for ((name, value), features) in feature_macros(front_end, &alone)? {
            macros.add(release, &[&name, &value, &names(features)]);
        }
    }
    Ok(vec![extensions, modifiers, arm_names, architectures, cpus, macros])
}

type Definition = (String, String);

/// Each macro beyond those of a line with no feature, with the features that bring it.
fn feature_macros<'a>(
    front_end: FrontEnd,
    alone: &[(&'a str, Vec<String>)],
) -> Result<BTreeMap<Definition, Vec<&'a str>>> {
    let defined = |changes: &[String]| -> Result<BTreeSet<Definition>> {
        let output = front_end.preprocess(changes)?.or_fail()?;
        Ok(output.macros().into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    };
    let always = defined(&[])?;
    let mut sources: BTreeMap<Definition, Vec<&str>> = BTreeMap::new();
    for ((feature, _), definitions) in alone.iter().zip(parallel::map(alone, |(_, changes)| defined(changes))?) {
        // The version and the profile come from the table of architectures.
        for definition in definitions.difference(&always).filter(|(name, _)| !name.starts_with("__ARM_ARCH")) {
            sources.entry(definition.clone()).or_default().push(feature);
        }
    }
    Ok(sources)
}
