//! Which intrinsic a call of each AMDGPU builtin becomes. LLVM records that only where the two have
//! the same types, which leaves out most of the overloaded ones.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fact_tables::Release;

use crate::builtins::calls::{Call, Compiler};
use crate::builtins::dump::Builtin;
use crate::clang::Clangs;

/// The full name of the one intrinsic of the target that each builtin calls, where there is one.
pub fn observe(clangs: &Clangs, release: Release, builtins: &[Builtin]) -> Result<BTreeMap<String, String>> {
    // This processor has the features that no flag can turn on, and both sizes of wavefront.
    let compiler =
        Compiler::new(clangs, release, "--target=amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib").with_features_of(builtins);

    // A made-up argument has no type of its own.
    let builtins: Vec<&Builtin> = builtins.iter().filter(|builtin| !builtin.checks_own_types).collect();
    let guarded =
        |builtin: &&Builtin| builtin.call((0, 0)).behind(&format!("if constexpr (__has_builtin({}))", builtin.name));
    let calls: Vec<Call> = builtins.iter().map(guarded).collect();
    let mut called = BTreeMap::new();
    for wave in ["-mwavefrontsize64", "-mno-wavefrontsize64"] {
        let ir = compiler.with(&[wave]).emit_ir(&calls.iter().collect::<Vec<_>>())?;
        for function in ir.split("\ndefine ").filter_map(|text| text.split("\n}").next()) {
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
