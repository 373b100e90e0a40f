//! What clang-cl does with `/arch:` beyond choosing an x86 CPU. It does so for every target.

use target_info::targets::x86::rules;
use target_info::{Arch, Cause, Error};

use super::Job;
use crate::args::opt;

/// Runs after the driver has dropped repeated requests, so these beat any `-m` flag.
pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let Some(arch) = job.args.peek(opt!("/arch:")) else { return Ok(()) };
    if let Some(kernel) = job.args.peek(opt!("/kernel")) {
        let uses_vectors = |value: &str| value != "IA32" || job.triple.arch() != Arch::X86;
        if let Some(arg) = job.args.all(&[opt!("/arch:")]).find(|arg| uses_vectors(arg.value())) {
            return Err(arg.conflicts_with(kernel));
        }
    }
    let has_length = job.args.last_of(opt!["/vlen", "/vlen=256", "/vlen=512"]).is_some();
    if rules::CL_AVX10_LACKS_AMX.contains(job.release) && matches!(arch.value(), "AVX10.1" | "AVX10.2") && !has_length {
        job.features.push_named("amx-tile", false, Cause::Rule("AVX10 does not include AMX", arch.position));
        if arch.value() == "AVX10.2" {
            job.features.push_named("avx10.2", true, arch.cause());
        }
    }
    Ok(())
}
