//! Which intrinsic a call of each AMDGPU builtin becomes. LLVM records that only where the two have
//! the same types, which leaves out most of the overloaded ones.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fact_tables::Release;

use crate::builtins::calls::{Calls, EMIT_IR, call, deferred};
use crate::builtins::dump::Builtin;
use crate::clang::Clangs;

/// The full name of the one intrinsic of the target that each builtin calls, where there is one.
pub fn observe(clangs: &Clangs, release: Release, builtins: &[Builtin]) -> Result<BTreeMap<String, String>> {
    let features: BTreeSet<&str> =
        builtins.iter().flat_map(|builtin| builtin.needs.split([',', '|', '(', ')'])).collect();
    let features = features.into_iter().filter(|name| !name.is_empty() && !name.starts_with("wavefrontsize"));
    let features: Vec<String> = features.map(|name| format!("+{name}")).collect();

    // A made-up argument is no string literal, and has no type of its own.
    let takes_any = |builtin: &&Builtin| !builtin.checks_own_types && !builtin.types.contains("cC*");
    let builtins: Vec<&Builtin> = builtins.iter().filter(takes_any).collect();
    let mut called = BTreeMap::new();
    for wave in ["-mwavefrontsize64", "-mno-wavefrontsize64"] {
        // This processor has the features that no flag can turn on, and both sizes of wavefront.
        let mut flags = vec!["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-nogpulib", wave];
        flags.extend(features.iter().flat_map(|feature| ["-Xclang", "-target-feature", "-Xclang", feature]));
        let calls = Calls { clangs, release, flags };
        let define = |(number, builtin): (usize, &Builtin)| {
            let (name, call) = (&builtin.name, call(&builtin.name, builtin.parameter_count(), 0));
            deferred(number, &format!("if constexpr (__has_builtin({name})) {call}"))
        };
        let (output, _) = calls.compile(EMIT_IR, builtins.iter().copied().enumerate().map(define).collect())?;
        for function in output.stdout.split("\ndefine ").filter_map(|text| text.split("\n}").next()) {
            let number = function.split_once("@call").and_then(|(_, name)| name.split('(').next());
            let builtin = number.and_then(|number| builtins.get(number.parse::<usize>().ok()?));
            let uses = function.split('@').filter(|text| text.starts_with("llvm.amdgcn."));
            let uses: BTreeSet<&str> = uses.filter_map(|text| text.split('(').next()).collect();
            if let (Some(builtin), Some(only), 1) = (builtin, uses.first(), uses.len()) {
                called.insert(builtin.name.clone(), (*only).to_owned());
            }
        }
    }
    Ok(called)
}
