//! The first part of the effective triple: the state, the byte order and the architecture.

use target_info::targets::arm::{bare_name, rules};
use target_info::{Error, ErrorKind, Os};

use super::Choice;
use crate::args::opt;
use crate::toolchain::Job;

pub(super) fn name_architecture(job: &mut Job) -> Result<(), Error> {
    let triple = &job.triple;
    // On Mach-O the architecture is that of the slice, whichever CPU it is compiled for.
    let choice = if triple.is_macho() { Choice::with_cpu(job, None)? } else { Choice::read(job)? };
    let architecture = choice.architecture.filter(|architecture| !architecture.suffix().is_empty());
    let is_m_profile = architecture.is_some_and(|architecture| architecture.is_m_profile());

    let state = job.args.last_of(opt!["-mthumb", "-mno-thumb"]);
    let is_thumb = match (state, architecture) {
        (Some(arg), Some(architecture)) if is_m_profile && arg.opt == opt!("-mno-thumb") => {
            let message = format!("`{}` has no ARM state: the M profile runs only Thumb code", architecture.name());
            return Err(arg.error(ErrorKind::Conflict, message));
        }
        _ if is_m_profile || triple.is_windows() => true,
        (Some(arg), _) => arg.opt == opt!("-mthumb"),
        (None, _) if triple.os() == Os::Fuchsia && rules::HAS_FUCHSIA.contains(job.release) => true,
        (None, _) => triple.is_macho() && architecture.is_some_and(|architecture| architecture.version() == 7),
    };
    let is_big = job.args.switch(opt!["-mbig-endian", "-mlittle-endian"]).unwrap_or(triple.arch().is_big_endian());

    let parts = [
        if is_thumb { "thumb" } else { "arm" },
        if is_big { "eb" } else { "" },
        architecture.map_or("", |architecture| architecture.suffix()),
    ];
    if triple.is_windows() && !is_big && architecture.is_none_or(|architecture| architecture.version() < 7) {
        choice.check(triple)?;
        let message = format!("Windows needs ARMv7 or later, and `{}` is older", choice.cpu);
        return Err(Error::new(ErrorKind::Unsupported, message).at(choice.argument()));
    }
    if choice.named.is_none()
        && choice.argument().is_none()
        && bare_name(triple.arch_name()).is_some_and(|bare| bare.starts_with('v'))
    {
        let message =
            format!("clang knows no architecture `{}`, and compiles for the CPU `{}`", triple.arch_name(), choice.cpu);
        job.caution(message, job.triple_argument);
    }
    job.triple.set_arch_name(&parts.concat());
    Ok(())
}
