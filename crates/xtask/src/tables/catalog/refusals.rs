//! The builtins that clang declares and still refuses, whatever the features.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fact_tables::Release;

use crate::builtins::calls::{CRASH, Compiler};
use crate::builtins::dump::{ANY_TARGET, Builtin};
use crate::builtins::reference::{NO_CODE, judge};
use crate::builtins::subjects::by_own_names;
use crate::clang::Clangs;

/// What a refusal says about a builtin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    /// It is for this variant of the architecture.
    Only(&'static str),
    DoubleDouble,
    /// No target of the family has code for it.
    Stub,
}

/// A list of builtins, the line to call them on, and what it means if the error has some words.
type Question = (&'static str, &'static str, &'static [(&'static str, Limit)]);

const STUB: (&str, Limit) = (NO_CODE, Limit::Stub);
/// Clang crashes on a builtin whose types the target lacks: 8-bit floats on ARM, accumulators on 32-bit PowerPC.
const QUESTIONS: &[Question] = &[
    ("aarch64", "--target=aarch64", &[STUB]),
    ("amdgcn", "--target=amdgcn -mcpu=gfx1030 -nogpulib", &[(NO_CODE, Limit::Only("r600"))]),
    ("amdgcn", "--target=r600", &[(NO_CODE, Limit::Only("amdgcn"))]),
    ("arm", "--target=armv8a-none-eabihf", &[STUB, (CRASH, Limit::Stub)]),
    ("nvptx64", "--target=nvptx64", &[STUB]),
    (
        "powerpc64",
        "--target=powerpc -mcpu=pwr10",
        &[("-bit targets", Limit::Only("bits64")), (CRASH, Limit::Only("bits64"))],
    ),
    ("powerpc64", "--target=powerpc64-ibm-aix -mcpu=pwr10", &[STUB, ("requires", Limit::DoubleDouble)]),
    ("x86_64", "--target=x86_64 -fms-extensions", &[STUB, ("-bit targets", Limit::Only("bits32"))]),
    (ANY_TARGET, "--target=x86_64", &[STUB]),
];

/// By the triple of the list, and the builtin's name.
pub type Limits = BTreeMap<(&'static str, String), BTreeSet<Limit>>;

pub fn observe(clangs: &Clangs, release: Release, lists: &BTreeMap<String, Vec<Builtin>>) -> Result<Limits> {
    let mut limits = Limits::new();
    for &(triple, line, meanings) in QUESTIONS {
        let compiler = Compiler::new(clangs, release, line).with_features_of(&lists[triple]);
        let subjects = by_own_names(clangs, release, &lists[triple])?;
        for (name, judgement) in judge(&compiler, &subjects)? {
            let refusal = judgement.refusal.unwrap_or_default();
            let found = meanings.iter().filter(|(words, _)| refusal.contains(words)).map(|&(_, limit)| limit);
            limits.entry((triple, name.to_owned())).or_default().extend(found);
        }
    }
    Ok(limits)
}
