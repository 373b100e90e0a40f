//! The target's facts in the text of an LLVM module.

use std::collections::BTreeSet;

use serde::Serialize;

/// Each fact, with the text before its value and the character after it.
const FACTS: [(&str, &str, char); 10] = [
    ("triple", "target triple = \"", '"'),
    ("data layout", "target datalayout = \"", '"'),
    ("abi", "!\"target-abi\", !\"", '"'),
    ("soft float", "\"use-soft-float\"=\"", '"'),
    ("cpu", "\"target-cpu\"=\"", '"'),
    ("tuning", "\"tune-cpu\"=\"", '"'),
    ("features", "\"target-features\"=\"", '"'),
    ("denormals", "\"denormal-fp-math\"=\"", '"'),
    ("f32 denormals", "\"denormal-fp-math-f32\"=\"", '"'),
    ("denormal modes", "denormal_fpenv(", ')'),
];

#[derive(Serialize)]
pub struct Mismatch {
    pub name: &'static str,
    pub compiler: String,
    pub ours: String,
}

fn value<'a>(module: &'a str, before: &str, end: char) -> &'a str {
    module.split_once(before).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default()
}

/// What the two modules disagree on. Of two feature strings, only the names that differ are kept.
pub fn mismatches(compiler: &str, ours: &str) -> Vec<Mismatch> {
    let differing = FACTS.iter().filter_map(|&(name, before, end)| {
        let values = [compiler, ours].map(|module| value(module, before, end));
        let sets = values.map(|value| value.split(',').collect::<BTreeSet<_>>());
        let only = |side: usize| sets[side].difference(&sets[1 - side]).copied().collect::<Vec<_>>().join(" ");
        let [compiler, ours] =
            if name == "features" && sets[0] != sets[1] { [0, 1].map(only) } else { values.map(String::from) };
        (values[0] != values[1]).then_some(Mismatch { name, compiler, ours })
    });
    differing.collect()
}
