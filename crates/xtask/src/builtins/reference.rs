//! Which names real clang lets a line call.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::calls::{CHECK_SYNTAX, Calls, EMIT_IR, call, deferred};
use super::dump::Builtin;
use crate::tables::catalog::x86_headers;

/// Clang's reason to refuse each name, or `None` where it accepts a call.
pub type Refusals = BTreeMap<String, Option<String>>;

/// Parts of the errors that are about the target. Others are about our made-up arguments.
const ABOUT_THE_TARGET: [&str; 6] = [
    "target feature",
    "-bit targets",
    "builtin requires",
    "builtin is not supported",
    "undeclared identifier",
    "changes the ABI",
];

/// One of these suits nearly every immediate: a rounding mode, a lane, a scale.
const CONSTANTS: [i32; 4] = [4, 0, 1, 8];

fn refusal(errors: Option<&Vec<String>>) -> Option<String> {
    errors?.iter().find(|error| ABOUT_THE_TARGET.iter().any(|part| error.contains(part))).cloned()
}

/// `__has_builtin` applies the same test of features as code generation. A call finds the rest.
pub fn of_builtins(calls: &Calls, builtins: &[Builtin]) -> Result<Refusals> {
    let tests = builtins.iter().map(|builtin| format!("#if __has_builtin({0})\n{0}\n#endif\n", builtin.name));
    let source = calls.clangs.source(&tests.collect::<String>(), "c")?;
    let output = calls.clangs.run(calls.release, &[&calls.flags[..], &["-E", "-P", &source]].concat())?;
    ensure!(output.accepted(), "{}", output.stderr);
    let known: BTreeSet<&str> = output.stdout.split_whitespace().collect();

    // Scalable vectors cannot be made up, and a builtin without types cannot be called by its name.
    let is_callable = |builtin: &Builtin| {
        known.contains(&*builtin.name) && !builtin.types.is_empty() && !builtin.types.contains(['q', 'Q'])
    };
    let line = |(number, builtin): (usize, &Builtin)| match is_callable(builtin) {
        true => deferred(number, &call(&builtin.name, builtin.parameter_count(), 0)),
        false => String::new(),
    };
    let (_, errors) = calls.compile(CHECK_SYNTAX, builtins.iter().enumerate().map(line).collect())?;
    let verdict = |(number, builtin): (usize, &Builtin)| match known.contains(&*builtin.name) {
        true => (builtin.name.clone(), refusal(errors.get(&number))),
        false => (builtin.name.clone(), Some("__has_builtin is 0".into())),
    };
    Ok(builtins.iter().enumerate().map(verdict).collect())
}

/// Leaves out the few macros that no made-up arguments suit.
pub fn of_header_functions(calls: &Calls) -> Result<Refusals> {
    let definitions = x86_headers::read(calls.clangs, calls.release, "x86_64")?;
    let counted = definitions.iter().filter_map(|(name, definition)| Some((name, definition.parameter_count?)));
    let mut pending: Vec<(&String, usize)> = counted.filter(|(name, _)| x86_headers::is_public(name)).collect();
    let calls = Calls { flags: [&calls.flags[..], &["-ffreestanding", "-include", "x86intrin.h"]].concat(), ..*calls };

    let mut refusals = Refusals::new();
    for constant in CONSTANTS {
        // Clang folds some calls with only constant arguments, and then checks no feature.
        let unfolded = |name, count| match count > 1 || constant == CONSTANTS[0] {
            true => call(name, count, constant).replacen(&format!("Any<{constant}>"), "Unknown", 1),
            false => call(name, count, constant),
        };
        let lines = pending.iter().enumerate().map(|(number, (name, count))| deferred(number, &unfolded(name, *count)));
        let (_, errors) = calls.compile(EMIT_IR, lines.collect())?;
        for (number, &(name, _)) in pending.iter().enumerate() {
            let refusal = refusal(errors.get(&number));
            if refusal.is_some() || !errors.contains_key(&number) {
                refusals.insert(name.clone(), refusal);
            }
        }
        pending.retain(|(name, _)| !refusals.contains_key(*name));
    }
    Ok(refusals)
}
