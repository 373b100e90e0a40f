//! What the drivers for 32-bit ARM and for AArch64 share.

use target_info::{BranchProtection, Error, Feature, Os, Position, SignedReturns, Vendor, WarningGroup};

use super::Job;
use crate::args::{Arg, opt};

/// Gives the front end the options that spell out a branch protection.
pub(super) fn pass_branch_protection(job: &mut Job, protection: BranchProtection, because: Option<Position>) {
    job.pass(opt!("-msign-return-address="), protection.returns.name(), because);
    if protection.returns != SignedReturns::None {
        job.pass(opt!("-msign-return-address-key="), if protection.b_key { "b_key" } else { "a_key" }, because);
    }
    let flags = opt!["-mbranch-protection-pauth-lr", "-mbranch-target-enforce", "-mguarded-control-stack"];
    for (&flag, is_set) in flags.iter().zip([protection.with_pc, protection.bti, protection.gcs]) {
        if is_set {
            job.pass_flag(flag, because);
        }
    }
}

/// Follows `-mharden-sls`, against straight-line speculation. The features are those for returns, for
/// calls, and for keeping the thunks out of COMDATs. Returns the argument if it hardens anything.
pub(super) fn request_speculation_barriers<'a>(
    job: &mut Job<'a>,
    features: [Feature; 3],
) -> Result<Option<&'a Arg<'a>>, Error> {
    let Some(arg) = job.args.last(opt!("-mharden-sls=")).filter(|arg| arg.value() != "none") else { return Ok(None) };
    let (mut returns, mut calls, mut no_comdat) = (false, false, false);
    for scope in arg.value().split(',').map(str::trim_ascii) {
        match scope {
            "all" => (returns, calls) = (true, true),
            "retbr" => returns = true,
            "blr" => calls = true,
            "comdat" | "nocomdat" => no_comdat = scope == "nocomdat",
            _ => return Err(arg.invalid_value(["none", "all", "retbr", "blr", "comdat", "nocomdat"])),
        }
    }
    for (feature, _) in features.into_iter().zip([returns, calls, no_comdat]).filter(|(_, is_wanted)| *is_wanted) {
        job.features.push(feature, true, arg.cause());
    }
    Ok((returns || calls).then_some(arg))
}

/// Warns if a bare-metal triple ends as those of the other architecture do.
pub(super) fn warn_of_foreign_environment(job: &mut Job, foreign: &[&str], own: &str) {
    let triple = &job.triple;
    if triple.os() == Os::Unknown && triple.vendor() == Vendor::Unknown && foreign.contains(&triple.environment_name())
    {
        let message = format!("a bare-metal triple for `{}` ends in `{own}`", triple.arch_name());
        job.warn(WarningGroup::InvalidArgument, message, job.triple_argument);
    }
}
