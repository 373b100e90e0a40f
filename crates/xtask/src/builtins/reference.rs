//! Which names real clang lets a line call.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::calls::{CRASH, Call, Compiler};
use super::subjects::Subject;

/// What clang says of a builtin that it declares but has no code for, at least with these arguments.
pub const NO_CODE: &str = "cannot compile this builtin";

/// Parts of the errors that are about the target. Others are about our made-up arguments.
const ABOUT_THE_TARGET: &[&str] = &[
    "target feature",
    "-bit targets",
    "builtin requires",
    "builtin is not supported",
    "undeclared identifier",
    "changes the ABI",
    NO_CODE,
    CRASH,
    "cannot compile this __builtin",
    "unknown type name",
    "header refuses",
    "target does not support",
    "requires the '",
    "cannot be invoked in the current context",
    "not supported on this target",
    "not supported for the current target",
    "only available on",
    "only supported on",
    "can only be called from",
    "cannot be used in a",
    "requires 'sme",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// It said no; or it said yes, and no made-up arguments suit the builtin.
    HasBuiltin,
    Call,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub judge: Judge,
    /// `None` if clang accepts the name.
    pub refusal: Option<String>,
}

/// Lacks the header functions that no made-up arguments suit.
pub type Judgements<'a> = BTreeMap<&'a str, Judgement>;

/// `__has_builtin` applies the same test of features as code generation. Where it says yes, a call decides.
pub fn judge<'a>(
    compiler: &Compiler,
    subjects: impl IntoIterator<Item = (&'a String, &'a Subject)>,
) -> Result<Judgements<'a>> {
    let subjects: Vec<(&str, &Subject)> = subjects.into_iter().map(|(name, subject)| (&**name, subject)).collect();
    let builtins = || subjects.iter().filter(|(_, subject)| subject.is_builtin).map(|(name, _)| *name);
    let tests = builtins().map(|name| format!("#if __has_builtin({name})\n{name}\n#endif\n"));
    let known = compiler.preprocess(&tests.collect::<String>())?;
    let known: BTreeSet<&str> = known.split_whitespace().collect();
    let refusal = |name| (!known.contains(name)).then(|| "__has_builtin is 0".to_owned());
    let mut judgements: Judgements =
        builtins().map(|name| (name, Judgement { judge: Judge::HasBuiltin, refusal: refusal(name) })).collect();

    let mut by_header: BTreeMap<Option<&str>, Vec<(&str, &Subject)>> = BTreeMap::new();
    for (name, subject) in subjects.iter().filter(|(name, subject)| !subject.is_builtin || known.contains(name)) {
        by_header.entry(subject.header.as_deref()).or_default().push((name, subject));
    }
    for (header, subjects) in by_header {
        let compiler = header.map_or_else(|| compiler.clone(), |header| compiler.with(&["-include", header]));
        let called = call(&compiler, &subjects)?;
        judgements.extend(called.into_iter().map(|(name, refusal)| (name, Judgement { judge: Judge::Call, refusal })));
    }
    Ok(judgements)
}

/// Tries each name's calls until one compiles. Clang's refusal, or `None` for a call that compiles;
/// no entry if all that is wrong is the arguments.
fn call<'a>(compiler: &Compiler, subjects: &[(&'a str, &Subject)]) -> Result<BTreeMap<&'a str, Option<String>>> {
    let refusal = |errors: &[String]| {
        errors.iter().find(|error| ABOUT_THE_TARGET.iter().any(|part| error.contains(part))).cloned()
    };
    let mut verdicts: BTreeMap<&str, Option<String>> = BTreeMap::new();
    // Most names need one try. The few that need many get more at a time.
    for round in [0..1, 1..4, 4..usize::MAX] {
        let mut tries: Vec<(&str, &Call)> = Vec::new();
        for &(name, subject) in subjects {
            // Other arguments will not make up for a missing feature, and crashes are slow.
            let is_final =
                |refusal: &String| !subject.is_builtin || refusal.contains("target feature") || refusal == CRASH;
            if verdicts.get(name).is_none_or(|verdict| verdict.as_ref().is_some_and(|refusal| !is_final(refusal))) {
                tries.extend(subject.calls.iter().take(round.end).skip(round.start).map(|call| (name, call)));
            }
        }
        let errors = compiler.errors(&tries.iter().map(|&(_, call)| call).collect::<Vec<_>>())?;
        for (number, (name, _)) in tries.into_iter().enumerate() {
            match errors.get(&number).map(|errors| refusal(errors)) {
                None => _ = verdicts.insert(name, None),
                Some(Some(refusal)) => _ = verdicts.entry(name).or_insert(Some(refusal)),
                Some(None) => {}
            }
        }
    }
    Ok(verdicts)
}
