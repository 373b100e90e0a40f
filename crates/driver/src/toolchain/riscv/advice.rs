//! Flags that might turn a feature on.

use target_info::targets::riscv::{extensions, f};
use target_info::{Feature, FeatureSet, TargetInfo};

use crate::args::{Args, opt};

pub(super) fn ways_to_enable(feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
    let own = extensions::rows(target.release()).filter(|row| row.feature() == feature);
    let base = args.peek(opt!("-march=")).map_or_else(|| isa_string(target), |arg| arg.value().to_owned());
    let way = |row: &extensions::Row| {
        let gate = if row.experimental() { " -menable-experimental-extensions" } else { "" };
        format!("-march={base}_{}{gate}", spelled(row))
    };
    own.map(way).collect()
}

/// An experimental extension needs its version.
fn spelled(row: &extensions::Row) -> String {
    if row.experimental() { format!("{}{}p{}", row.name(), row.major(), row.minor()) } else { row.name().to_owned() }
}

/// A short `-march` value for what a CPU or a default has.
fn isa_string(target: &TargetInfo) -> String {
    let (release, on) = (target.release(), target.features.on());
    let graph = target.target().ok().and_then(|family| family.implications());
    let implied = graph.map_or(FeatureSet::EMPTY, |graph| {
        on.iter()
            .fold(FeatureSet::EMPTY, |set, one| set | (*graph.implied(one, release) - *graph.dependents(one, release)))
    });
    let mut isa = format!("rv{}{}", target.triple.arch().bits(), if on.contains(f::E) { 'e' } else { 'i' });
    isa.extend("mafdqcbvh".chars().filter(|letter| target.features.has_named(letter.encode_utf8(&mut [0; 4]))));
    let named = extensions::rows(release).filter(|row| row.name().len() > 1 && (*on - implied).contains(row.feature()));
    named.fold(isa, |isa, row| isa + "_" + &spelled(row))
}
