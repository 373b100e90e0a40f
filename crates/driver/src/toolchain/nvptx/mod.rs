//! The driver's rules for NVIDIA GPUs.

use target_info::targets::nvptx::f;
use target_info::{Cause, Error, Feature, Os, Releases, Remark, Severity, TargetInfo};

use super::{Job, Toolchain};
use crate::args::{Args, opt};
use crate::frontend::offload::SHORT_POINTERS;

/// With no CUDA installed, the driver asks for PTX 4.2. Later, it asks for no version.
const HAS_FALLBACK_PTX: Releases = Releases::until(22);
/// The backend hears of `-fcuda-short-ptr` only when the device library is linked.
const SHORT_POINTERS_NEED_LIBRARY: Releases = Releases::until(19);

pub(super) struct Nvptx;

impl Toolchain for Nvptx {
    fn ways_to_enable(&self, feature: Feature, target: &TargetInfo, _: &Args) -> Vec<String> {
        let name = target.features.names().name(feature);
        name.starts_with("ptx").then(|| format!("--cuda-feature=+{name}")).into_iter().collect()
    }

    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        if let Some(arg) = job.args.last(opt!("-march=")) {
            match (job.triple.os(), arg.value()) {
                (Os::Cuda, "native") => return Err(arg.not_modelled("names the GPU of the machine that compiles")),
                (Os::Cuda, "generic") if job.device.is_none() => {}
                (_, name) => job.pass(opt!("-target-cpu"), name, arg.position),
            }
        }
        request_ptx_version(job);

        let has_library = !SHORT_POINTERS_NEED_LIBRARY.contains(job.release) || !job.args.has(opt!("-nogpulib"));
        let short = job
            .device
            .filter(|_| has_library)
            .and_then(|_| job.args.enabling(opt!["-fcuda-short-ptr", "-fno-cuda-short-ptr"]));
        if let Some(arg) = short {
            job.pass(opt!("-mllvm"), SHORT_POINTERS[0], arg.position);
        }
        for arg in job.args.all(&[opt!("-mllvm")]).filter(|arg| SHORT_POINTERS.contains(&arg.value())) {
            job.pass(arg.opt, arg.value(), arg.value_position);
        }
        Ok(())
    }
}

/// Only the last `--cuda-feature` counts, and it replaces the version that CUDA's installation gives.
fn request_ptx_version(job: &mut Job) {
    if let Some(arg) = job.args.last(opt!("--cuda-feature=")) {
        return job.pass(opt!("-target-feature"), arg.value(), arg.position);
    }
    if HAS_FALLBACK_PTX.contains(job.release) {
        job.features.push(f::PTX42, true, Cause::Rule("it is the PTX version when no CUDA is installed", None));
    }
    let message =
        "an installed CUDA would set the PTX version; this answer is for none. `--cuda-feature=+ptxNN` sets it";
    job.remarks.push(Remark::new(Severity::Assumption, message, None));
}
