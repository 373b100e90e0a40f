//! The options of clang-cl that are no aliases of the other driver's.

use target_info::targets::x86::rules;
use target_info::{Arch, Cause, Error, Releases};

use super::Job;
use crate::args::opt;

const HAS_CXX23_PREVIEW: Releases = Releases::since(20);
const HAS_CLATEST: Releases = Releases::since(21);

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    if let Some(arg) = job.args.last(opt!("/kernel")) {
        job.pass_flag(opt!("-fms-kernel"), arg.position);
    }
    if let Some(arg) = job.args.enabling(opt!["/Zc:wchar_t-", "/Zc:wchar_t"]) {
        job.pass_flag(opt!("-fno-wchar"), arg.position);
    }
    if let Some(arg) = job.args.last(opt!("/std:")).filter(|_| job.triple.is_msvc()) {
        let standard = match (job.language.is_cxx(), arg.value()) {
            (false, name @ ("c11" | "c17")) | (true, name @ ("c++14" | "c++17" | "c++20")) => Some(name),
            (false, "clatest") if HAS_CLATEST.contains(job.release) => Some("c23"),
            (true, "c++23preview") if HAS_CXX23_PREVIEW.contains(job.release) => Some("c++23"),
            (true, "c++latest") => Some("c++26"),
            _ => None,
        };
        standard.into_iter().for_each(|standard| job.pass(opt!("-std="), standard, arg.position));
    }
    translate_arch(job)
}

/// What `/arch:` does for every target, beyond choosing an x86 CPU. The driver has dropped repeated
/// requests by now, so these beat any `-m` flag.
fn translate_arch(job: &mut Job) -> Result<(), Error> {
    let Some(arch) = job.args.peek(opt!("/arch:")) else { return Ok(()) };
    if rules::CL_HAS_AVX10.contains(job.release) {
        job.args.claim(&[opt!("/arch:")]);
    }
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
