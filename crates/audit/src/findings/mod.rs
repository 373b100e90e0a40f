//! The eight kinds of finding. Each prefers to miss a fault over raising a false alarm.

mod baseline;
pub mod conventions;
mod cpu;
mod flags;
mod peers;

use std::collections::BTreeMap;

use driver::TargetInfo;
use target_info::{Arch, FeatureSet, Language};

use crate::build::{Files, Unit};
use crate::compilation::Compilation;
use crate::{Error, Finding, Kind, Options};

/// The findings, and notes on the audit itself.
pub fn all<'a>(
    compilations: &[(&Compilation, &'a Files)],
    units: &[Unit<'a>],
    options: &Options,
) -> Result<(Vec<Finding<'a>>, Vec<String>), Error> {
    let mut found = Findings { options, by_cause: BTreeMap::new() };
    for &(compilation, files) in compilations {
        flags::check(compilation, files, &mut found);
    }
    let baselines = baseline::resolve(units, options)?;
    for (unit, baseline) in units.iter().zip(&baselines) {
        baseline::check(unit, baseline.as_ref(), &mut found);
        cpu::check(unit, &mut found);
    }
    peers::check(units, &baselines, &mut found);
    conventions::check(units, &mut found);

    let is_unused = options.baseline.is_some() && baselines.iter().all(Option::is_none);
    let notes = is_unused.then(|| "`--baseline` fits none of this build's architectures".to_owned());
    let mut findings: Vec<Finding> = found.by_cause.into_values().filter(|one| !one.files.is_empty()).collect();
    findings.iter_mut().for_each(|finding| sort_files(&mut finding.files));
    Ok((findings, notes.into_iter().collect()))
}

pub fn sort_files(files: &mut Vec<&str>) {
    files.sort_unstable();
    files.dedup();
}

/// A finding before it has files.
struct Fault {
    kind: Kind,
    /// Faults of one kind and flag are one finding, unless they differ in this.
    scope: String,
    flag: Option<String>,
    message: String,
    consequence: &'static str,
    fix: String,
}

struct Findings<'a, 'o> {
    options: &'o Options,
    by_cause: BTreeMap<(Kind, String, Option<String>), Finding<'a>>,
}

impl<'a> Findings<'a, '_> {
    fn add(&mut self, fault: Fault, compilation: &Compilation, files: &'a Files) {
        let Fault { kind, scope, flag, message, consequence, fix } = fault;
        let allow =
            if matches!(kind, Kind::BeyondBaseline | Kind::WiderThanPeers) { &self.options.allow[..] } else { &[] };
        let finding = self.by_cause.entry((kind, scope, flag.clone())).or_insert_with(|| Finding {
            kind,
            level: kind.level(),
            flag,
            message,
            consequence,
            fix,
            approximate: false,
            files: Vec::new(),
        });
        finding.approximate |= compilation.setting.foreign_compiler.is_some();
        finding.files.extend(files.iter().filter(|file| !allow.iter().any(|pattern| pattern.matches(file))));
    }
}

/// ARM and Thumb code link with each other.
fn architecture(target: &TargetInfo) -> Arch {
    match target.triple.arch() {
        Arch::Thumb => Arch::Arm,
        Arch::Thumbeb => Arch::Armeb,
        arch => arch,
    }
}

/// A name for all the files that could end up in one program.
fn platform(compilation: &Compilation, target: &TargetInfo) -> String {
    let triple = &target.triple;
    let is_freestanding = || compilation.line.words().any(|word| word == "-nostdinc") || target.language.freestanding;
    let system = match triple.environment_name() {
        _ if triple.is_android() => "android",
        _ if triple.is_mingw() => "mingw",
        "code16" | "simulator" | "macabi" => triple.environment_name(),
        _ => triple.os().name(),
    };
    match system {
        "unknown" | "none" => format!("bare-metal {}", architecture(target).name()),
        // A kernel's database also has the tools that build it, under the same triple.
        _ if is_freestanding() => format!("freestanding {} {system}", architecture(target).name()),
        _ => format!("{} {system}", architecture(target).name()),
    }
}

fn is_assembly(target: &TargetInfo) -> bool {
    target.language.language == Language::Assembly
}

/// Names features for a reader: those that no other implies, and a count of the rest.
fn in_words(features: &FeatureSet, target: &TargetInfo) -> String {
    const MOST_NAMED: usize = 6;
    let Ok(backend) = target.backend() else { return String::new() };
    let implied = |feature| *backend.implications().implied(feature, target.release()) - FeatureSet::from(feature);
    let roots = *features - features.iter().fold(FeatureSet::EMPTY, |set, feature| set | implied(feature));
    let ranked = roots.iter().chain((*features - roots).iter());
    let names: Vec<&str> = ranked.take(MOST_NAMED).map(|feature| backend.names().name(feature)).collect();
    match features.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
