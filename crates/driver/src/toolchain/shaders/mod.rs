//! The driver's rules for SPIR, SPIR-V and DirectX, none of which has CPUs or features to choose.

pub(super) mod dxc;

use target_info::targets::amdgpu::{Processor, TargetId};
use target_info::{Arch, DenormalMode, Denormals, Error, Os, Releases};

use super::{Job, Toolchain};
use crate::Mode;
use crate::args::opt;

/// AMD's runtime takes `-march` for `-mcpu`.
const AMD_READS_MARCH: Releases = Releases::since(23);

pub(super) struct Shaders;

impl Toolchain for Shaders {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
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
        let march = AMD_READS_MARCH.contains(job.release).then(|| job.args.value(opt!("-march="))).flatten();
        let name = job.args.value(opt!("-mcpu=")).or(march).map(TargetId::processor_name);
        let processor = name.and_then(|name| Processor::named(name, Arch::Amdgcn, job.release));
        let flushes = processor.is_some_and(Processor::flushes_f32) || job.args.has(opt!("-cl-denorms-are-zero"));
        flushes.then_some(Denormals { f32: DenormalMode::FLUSH, f64: DenormalMode::IEEE })
    }
}
