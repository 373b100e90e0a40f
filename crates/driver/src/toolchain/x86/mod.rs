//! The driver's rules for x86.

mod cpu;
mod features;

use target_info::{Error, Os};

use super::{Job, Toolchain};
use crate::args::opt;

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
        // Clang takes `-mabi` only where it names the convention that the target has anyway.
        let convention = if job.triple.is_windows() || job.triple.os() == Os::Uefi { "ms" } else { "sysv" };
        if let Some(arg) = job.args.last(opt!("-mabi=")).filter(|arg| arg.value() != convention) {
            return Err(arg.unsupported(&job.triple));
        }
        job.args.claim(opt!["-mskip-rax-setup", "-mno-skip-rax-setup", "-msoft-float", "-mno-soft-float"]);
        Ok(())
    }
}
