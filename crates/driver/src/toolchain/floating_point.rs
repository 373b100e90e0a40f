//! The driver's denormal modes. `-ffast-math` and its kin leave them alone in every known release.

use target_info::{DenormalMode, Denormals, Error};

use super::{Job, platform};
use crate::args::opt;
use crate::frontend::codegen::denormal_mode;

pub(super) fn translate(job: &mut Job, family_default: Option<Denormals>) -> Result<(), Error> {
    let (mut modes, mut because) = (family_default.unwrap_or_else(|| platform::default_denormals(job)), None);
    for arg in job.args.all(&[opt!("-fdenormal-fp-math=")]) {
        let mode = denormal_mode(arg)?;
        (modes, because) = (Denormals { f32: mode, f64: mode }, arg.position);
    }
    if modes.f64 != DenormalMode::IEEE {
        job.pass(opt!("-fdenormal-fp-math="), modes.f64.to_string(), because);
    }
    if modes.f32 != modes.f64 {
        job.pass(opt!("-fdenormal-fp-math-f32="), modes.f32.to_string(), because);
    }
    Ok(())
}
