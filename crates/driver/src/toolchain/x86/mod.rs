//! The driver's rules for x86.

mod cpu;
mod features;

use target_info::targets::x86::rules;
use target_info::{Error, Os};

use super::{Job, Toolchain};
use crate::args::{Args, opt};

pub(super) struct X86;

impl Toolchain for X86 {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        cpu::translate(job)?;
        features::translate(job)?;
        if let Some(arg) = job.args.enabling(opt!["-miamcu", "-mno-iamcu"]) {
            job.pass(opt!("-mfloat-abi"), "soft", arg.position);
        }
        if let Some(arg) = job.args.last(opt!("-masm=")).filter(|arg| !matches!(arg.value(), "att" | "intel")) {
            return Err(arg.invalid_value(["att", "intel"]));
        }
        check_branch_alignment(job.args)?;
        // Clang takes `-mabi` only where it names the convention that the target has anyway.
        let is_like_windows = job.triple.os() == Os::Uefi && rules::UEFI_CALLS_AS_WINDOWS.contains(job.release);
        let convention = if job.triple.is_windows() || is_like_windows { "ms" } else { "sysv" };
        if let Some(arg) = job.args.last(opt!("-mabi=")).filter(|arg| arg.value() != convention) {
            return Err(arg.unsupported(&job.triple));
        }
        job.args.claim(opt!["-mskip-rax-setup", "-mno-skip-rax-setup", "-msoft-float", "-mno-soft-float"]);
        Ok(())
    }
}

/// These flags only steer the assembler's padding.
fn check_branch_alignment(args: &Args) -> Result<(), Error> {
    const KINDS: [&str; 6] = ["call", "fused", "indirect", "jcc", "jmp", "ret"];
    args.claim(&[opt!("-mbranches-within-32B-boundaries")]);
    let is_boundary = |bytes: u32| bytes >= 16 && bytes.is_power_of_two();
    if let Some(arg) =
        args.last(opt!("-malign-branch-boundary=")).filter(|arg| !arg.value().parse().is_ok_and(is_boundary))
    {
        return Err(arg.invalid_value([]).with_help("it takes a power of two, 16 or more"));
    }
    if let Some(arg) = args.last(opt!("-malign-branch=")).filter(|arg| !arg.values().all(|kind| KINDS.contains(&kind)))
    {
        return Err(arg.invalid_value(KINDS));
    }
    let size = args.last(opt!("-mpad-max-prefix-size=")).filter(|arg| arg.value().parse::<u32>().is_err());
    size.map_or(Ok(()), |arg| Err(arg.invalid_value([])))
}
