//! What the driver does differently for each operating system.

mod apple;
mod dialect;
mod relocation;
mod runtime;
mod selection;
mod windows;
mod zos;

pub(super) use apple::{Deployment, apply_last_architecture, bind_architectures};
pub(super) use selection::Platform;
use target_info::{Arch, DenormalMode, Denormals, Environment, Error, ErrorKind, Family, Os, Releases, Triple};

use super::{Job, amdgpu, arm};
use crate::args::{Args, opt};

const UEFI_IS_ONLY_X86_64: Releases = Releases::since(21);

/// Checks the triple as it was named, before `-m32` and its kin change it.
pub(super) fn check_named(triple: &Triple) -> Result<(), Error> {
    // The driver is done with a TCE triple before it comes to this check.
    let is_exempt = matches!(triple.arch(), Arch::X86_64 | Arch::Tce);
    if triple.os() == Os::Uefi && !is_exempt && UEFI_IS_ONLY_X86_64.contains(triple.release()) {
        return Err(target_info::targets::unknown_triple(triple).with_help("UEFI is only for `x86_64`"));
    }
    Ok(())
}

/// Finishes and checks the triple that selects a toolchain.
pub(super) fn select_triple(triple: &mut Triple, args: &Args) -> Result<(), Error> {
    if triple.os() == Os::Zos {
        zos::select_level(triple, args)?;
    }
    // WebAssembly uses the last part for names of its own, such as `threads`.
    let suffix = if triple.family() == Family::Wasm { "" } else { triple.environment_suffix() };
    if !suffix.is_empty() && suffix != triple.object_format().name() && triple.environment_version().is_empty() {
        let message = format!("`{suffix}` at the end of `{triple}` is neither an environment nor its version");
        return Err(Error::new(ErrorKind::UnknownTriple, message));
    }
    Ok(())
}

/// Finishes the triple, after the family has adjusted it.
pub(super) fn effective_triple(job: &mut Job, deployment: Option<Deployment>) -> Result<(), Error> {
    read_foreign_flags(job)?;
    match (job.triple.os(), deployment) {
        (_, Some(deployment)) => deployment.write_into(&mut job.triple),
        (Os::Windows, _) => windows::add_compiler_version(job)?,
        (Os::Nacl, _) if job.triple.arch() == Arch::Arm && job.triple.environment() == Environment::Unknown => {
            job.triple.set_environment(Environment::GnuEabiHf);
        }
        _ => {}
    }
    Ok(())
}

/// Passes on the options that the OS sets or implies.
pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    if job.triple.os() == Os::Elfiamcu && job.language.is_cxx() {
        return Err(Error::new(ErrorKind::Unsupported, "clang has no C++ for Intel's MCU").at(job.triple_argument));
    }
    // A device must agree with its host on what the source means.
    let host = job.device.and_then(|device| device.host);
    dialect::translate(job, host);
    windows::translate(job, host)?;
    runtime::translate(job)?;
    relocation::translate(job)
}

/// Some toolchains look at the flags of their usual architecture, whichever one the triple has.
fn read_foreign_flags(job: &Job) -> Result<(), Error> {
    let (args, family) = (job.args, job.triple.family());
    match Platform::of(&job.triple) {
        // These two choose their libraries by them.
        Platform::OpenHarmony => {
            args.claim(opt!["-mcpu=", "-mfpu="]);
            arm::requested_float_abi(args)?;
        }
        Platform::MipsLlvm => {
            args.claim(opt!["-mabi=", "-march=", "-mcpu=", "-mfloat-abi=", "-mhard-float", "-mnan="]);
            args.claim(opt!["-mips16", "-mno-mips16", "-mmicromips", "-mno-micromips"]);
        }
        Platform::AmdGpu if !matches!(family, Family::Amdgpu | Family::Spirv) => amdgpu::read_for_other_family(job)?,
        _ if job.triple.os() == Os::Cuda => args.claim(&[opt!("-march=")]),
        _ => {}
    }
    Ok(())
}

pub(super) fn default_denormals(job: &Job) -> Denormals {
    let mode = if matches!(job.triple.os(), Os::Ps4 | Os::Ps5) { DenormalMode::FLUSH } else { DenormalMode::IEEE };
    Denormals { f32: mode, f64: mode }
}
