//! Shared options that clang ignores on some targets, with a warning.

use target_info::{Arch, Error, Family, Releases, WarningGroup};

use crate::args::opt;
use crate::toolchain::Job;
use crate::{Role, warnings};

const MORE_TARGETS_OUTLINE: Releases = Releases::since(23);

pub(super) fn warn(job: &mut Job) -> Result<(), Error> {
    let (args, family) = (job.args, job.triple.family());
    let outlines = match family {
        Family::Riscv | Family::X86 => MORE_TARGETS_OUTLINE.contains(job.release),
        _ => matches!(family, Family::Aarch64 | Family::Arm),
    };
    let outlining =
        args.peek_last_of(opt!["-moutline", "-mno-outline"]).filter(|arg| arg.opt == opt!("-moutline") && !outlines);
    let atomics =
        args.peek_last_of(opt!["-moutline-atomics", "-mno-outline-atomics"]).filter(|_| family != Family::Aarch64);
    let protectors =
        opt!["-fno-stack-protector", "-fstack-protector", "-fstack-protector-all", "-fstack-protector-strong"];
    let protector = args.peek_last_of(protectors).filter(|arg| family == Family::Bpf && arg.opt != protectors[0]);
    let is_kernel = || args.peek(opt!("-mcmodel=")).is_some_and(|model| model.value() == "kernel");
    let fixed_address = job
        .last_pic_option()
        .filter(|arg| job.triple.is_playstation() && arg.name().starts_with("-fno-") && !is_kernel());
    for arg in [outlining, atomics, protector, fixed_address].into_iter().flatten() {
        job.warn_ignored(WarningGroup::IgnoredOption, arg);
    }

    let has_large_data =
        || args.peek(opt!("-mcmodel=")).is_some_and(|model| matches!(model.value(), "medium" | "large"));
    if let Some(arg) =
        args.peek(opt!("-mlarge-data-threshold=")).filter(|_| job.triple.arch() == Arch::X86_64 && !has_large_data())
    {
        job.warn(
            WarningGroup::UnusedArgument,
            "only the code models `medium` and `large` have large data",
            arg.position,
        );
    }

    if job.role == Role::Device
        && family == Family::Amdgpu
        && let Some(arg) = args.peek(opt!("-fsanitize="))
        && warnings::fatal_by(args, WarningGroup::IgnoredOption).or(job.context.usage.as_ref().map(|_| arg)).is_some()
    {
        return Err(arg.not_modelled("may draw a warning for an AMD GPU, which this line would make an error"));
    }
    Ok(())
}
