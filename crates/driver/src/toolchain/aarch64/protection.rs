//! Branch protection and pointer authentication.

use target_info::targets::aarch64::rules;
use target_info::{BranchProtection, Environment, Error, ErrorKind, Os, SignedReturns};

use crate::args::{Arg, Opt, opt};
use crate::toolchain::platform::Platform;
use crate::toolchain::{Job, both_arms};

const INTRINSICS: &[Opt; 2] = opt!["-fptrauth-intrinsics", "-fno-ptrauth-intrinsics"];
const RETURNS: &[Opt; 2] = opt!["-fptrauth-returns", "-fno-ptrauth-returns"];

/// The other options that both `arm64e` and `pauthtest` turn on.
#[rustfmt::skip]
const OF_EVERY_SCHEME: &[Opt] = opt![
    "-fptrauth-auth-traps", "-fno-ptrauth-auth-traps",
    "-fptrauth-calls", "-fno-ptrauth-calls",
    "-fptrauth-indirect-gotos", "-fno-ptrauth-indirect-gotos",
    "-fptrauth-vtable-pointer-address-discrimination", "-fno-ptrauth-vtable-pointer-address-discrimination",
    "-fptrauth-vtable-pointer-type-discrimination", "-fno-ptrauth-vtable-pointer-type-discrimination",
];
#[rustfmt::skip]
const OPTIONAL: &[Opt] = opt![
    "-fptrauth-function-pointer-type-discrimination", "-fno-ptrauth-function-pointer-type-discrimination",
    "-fptrauth-type-info-vtable-pointer-discrimination", "-fno-ptrauth-type-info-vtable-pointer-discrimination",
];
#[rustfmt::skip]
const OF_ELF: &[Opt] = opt![
    "-fptrauth-init-fini", "-fno-ptrauth-init-fini",
    "-fptrauth-init-fini-address-discrimination", "-fno-ptrauth-init-fini-address-discrimination",
];
#[rustfmt::skip]
const UNRESTRICTED: &[Opt] = opt![
    "-faarch64-jump-table-hardening", "-fno-aarch64-jump-table-hardening",
    "-fptrauth-objc-class-ro", "-fno-ptrauth-objc-class-ro",
    "-fptrauth-objc-interface-sel", "-fno-ptrauth-objc-interface-sel",
    "-fptrauth-objc-isa", "-fno-ptrauth-objc-isa",
];

pub(super) fn translate(job: &mut Job, has_pauth_lr: bool) -> Result<(), Error> {
    let authenticates_returns = authenticate_pointers(job);
    let is_protected = job.triple.os() == Os::Openbsd && rules::OPENBSD_PROTECTS_BRANCHES.contains(job.release);
    let default = BranchProtection { bti: is_protected, ..BranchProtection::default() };
    let Some(arg) = job.args.last_of(opt!["-mbranch-protection=", "-msign-return-address="]) else {
        if is_protected {
            both_arms::pass_branch_protection(
                job,
                BranchProtection { returns: SignedReturns::NonLeaf, ..default },
                None,
            );
        }
        return Ok(());
    };

    let protection = if arg.opt == opt!("-msign-return-address=") {
        SignedReturns::parse(arg.value()).map(|returns| BranchProtection { returns, ..default })
    } else {
        let needs_b_key = job.triple.is_windows() && rules::WINDOWS_SIGNS_WITH_B_KEY.contains(job.release);
        let protection = BranchProtection::parse(arg.value(), has_pauth_lr);
        protection.map(|protection| BranchProtection { b_key: protection.b_key || needs_b_key, ..protection })
    };
    let protection = protection.map_err(|error| error.at(arg.position))?;
    if guards_returns_already(job, authenticates_returns)
        && (protection.returns != SignedReturns::None || protection.gcs)
    {
        return Err(second_guard(arg));
    }
    both_arms::pass_branch_protection(job, protection, arg.position);
    Ok(())
}

/// Which pointer authentication counts as a rival of branch protection has changed twice.
fn guards_returns_already(job: &Job, authenticates_returns: bool) -> bool {
    let is_pauthtest = job.triple.environment() == Environment::Pauthtest;
    if rules::RESTRICTS_PTRAUTH.contains(job.release) {
        job.args.enabling(RETURNS).is_some() || is_pauthtest
    } else if rules::PTRAUTH_EXCLUDES_PAC_RET.contains(job.release) {
        authenticates_returns
    } else {
        is_pauthtest
    }
}

fn second_guard(arg: &Arg) -> Error {
    let message = format!("`{}` guards return addresses, which pointer authentication does here", arg.text());
    arg.error(ErrorKind::Conflict, message)
        .with_help("only `bti` goes with `-fptrauth-returns` and the `pauthtest` ABI")
}

/// Accepts the `-fptrauth` options that the target has, and says whether returns are authenticated.
fn authenticate_pointers(job: &mut Job) -> bool {
    let (triple, args) = (&job.triple, job.args);
    let is_open = !rules::RESTRICTS_PTRAUTH.contains(job.release);
    let is_pauthtest = triple.environment() == Environment::Pauthtest && (is_open || triple.os() == Os::Linux);
    let is_arm64e = triple.arch_name() == "arm64e"
        && Platform::of(triple).is_for_mach_o()
        && rules::ARM64E_AUTHENTICATES.contains(job.release);
    let (is_default, is_passed_on) = (is_pauthtest || is_arm64e, is_open || is_pauthtest || triple.is_darwin());

    args.claim(UNRESTRICTED);
    if !is_default && !is_passed_on {
        return false;
    }
    args.claim(OF_EVERY_SCHEME);
    if is_passed_on {
        args.claim(OPTIONAL);
    }
    if is_open || is_pauthtest {
        args.claim(OF_ELF);
    }
    if !is_open && is_pauthtest {
        args.claim(opt!["-fptrauth-elf-got", "-fno-ptrauth-elf-got"]);
    }
    let [_, authenticates_returns] = [INTRINSICS, RETURNS].map(|pair| {
        let arg = args.last_of(pair);
        let is_on = arg.map_or(is_default, |arg| arg.opt == pair[0] && is_passed_on);
        if is_on {
            job.pass_flag(pair[0], arg.and_then(|arg| arg.position));
        }
        is_on
    });
    authenticates_returns
}
