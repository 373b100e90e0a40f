//! The driver's rules for SPIR, SPIR-V and DirectX, none of which has CPUs or features to choose.

pub(super) mod dxc;

use target_info::targets::amdgpu::{Processor, TargetId};
use target_info::{Arch, DenormalMode, Denormals, Error, ErrorKind, Os, Releases};

use super::{Job, Toolchain};
use crate::Mode;
use crate::args::{Arg, opt};

/// AMD's toolchain takes `-march` for `-mcpu`, and strips the modes of a target ID before it checks it.
const AMD_REWRITES_TARGET_ID: Releases = Releases::since(23);

pub(super) struct Shaders;

impl Toolchain for Shaders {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        if let Some(arg) = amd_processor(job) {
            if arg.value() == "native" {
                return Err(arg.not_modelled("names the GPU of the machine that compiles"));
            }
            let has_modes =
                arg.value().split_once(':').is_some_and(|(name, modes)| name.is_empty() || !modes.is_empty());
            if has_modes && !AMD_REWRITES_TARGET_ID.contains(job.release) {
                return Err(arg.error(ErrorKind::InvalidValue, "a processor has no modes in SPIR-V"));
            }
        }
        if job.triple.os() == Os::Amdhsa {
            super::amdgpu::check_code_object_version(job.args)?;
        }
        if job.context.line.mode() == Mode::Dxc {
            dxc::translate(job)?;
        }
        Ok(())
    }

    /// AMD's SPIR-V is for no one processor, yet `-mcpu` still decides whether f32 denormals are flushed.
    fn default_denormals(&self, job: &Job) -> Option<Denormals> {
        if job.triple.os() != Os::Amdhsa {
            return None;
        }
        let name = amd_processor(job).map(|arg| TargetId::processor_name(arg.value()));
        let processor = name.and_then(|name| Processor::named(name, Arch::Amdgcn, job.release));
        let flushes = processor.is_some_and(Processor::flushes_f32) || job.args.has(opt!("-cl-denorms-are-zero"));
        flushes.then_some(Denormals { f32: DenormalMode::FLUSH, f64: DenormalMode::IEEE })
    }
}

/// The argument that names a GPU, where the triple selects AMD's toolchain.
fn amd_processor<'a>(job: &Job<'a>) -> Option<&'a Arg<'a>> {
    if job.triple.os() != Os::Amdhsa {
        return None;
    }
    let march = AMD_REWRITES_TARGET_ID.contains(job.release).then(|| job.args.last(opt!("-march="))).flatten();
    job.args.last(opt!("-mcpu=")).or(march)
}
