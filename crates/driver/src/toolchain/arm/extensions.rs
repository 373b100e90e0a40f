//! The `+ext` and `+noext` of `-march` and `-mcpu`.

use target_info::targets::arm::{Architecture, Defaults, GENERIC, extensions, f, fpus, precisions};
use target_info::{Error, ErrorKind, Release, ascii};

use crate::args::Arg;
use crate::toolchain::Job;

pub(super) type Fpu = fpus::Row;

pub(super) const NO_FPU: &str = "none";

fn names<'a>(arg: &'a Arg) -> impl Iterator<Item = &'a str> {
    ascii::split(arg.value(), b'+').skip(1).filter(|name| !name.is_empty())
}

/// The FPU that the argument's `+fp`, `+fp.dp` and their negations select, starting from that of the CPU.
pub(super) fn fpu(
    arg: &Arg,
    cpu: &str,
    architecture: Option<&'static Architecture>,
    release: Release,
) -> Result<Option<&'static Fpu>, Error> {
    let mut chosen: Option<&Fpu> = None;
    for name in names(arg).filter(|name| matches!(*name, "fp" | "nofp" | "fp.dp" | "nofp.dp")) {
        let usual = Defaults::of(if cpu.is_empty() { GENERIC } else { cpu }, architecture, release);
        let variants = usual.and_then(|usual| precisions::find(usual.fpu, release));
        let is_double = chosen.map(|fpu| fpu.on().contains(f::FP64));
        let selected = match (name, is_double) {
            ("fp", _) => usual.map_or("", |usual| usual.fpu),
            ("nofp", _) => NO_FPU,
            ("fp.dp", Some(true)) | ("nofp.dp", Some(false)) => continue,
            ("nofp.dp", _) => variants.map_or(NO_FPU, precisions::Row::single),
            _ => variants.map(precisions::Row::double).filter(|double| !double.is_empty()).ok_or_else(|| {
                let owner = usual.map_or(cpu, |usual| usual.name);
                arg.error(ErrorKind::InvalidValue, format!("`+fp.dp` needs an FPU to widen, and `{owner}` has none"))
            })?,
        };
        chosen = fpus::find(selected, release);
    }
    Ok(chosen)
}

pub(super) fn request(job: &mut Job, arg: &Arg) -> Result<(), Error> {
    let release = job.release;
    for name in names(arg) {
        let extension = extensions::find(name, release).ok_or_else(|| {
            let message = format!("clang {release} has no extension `+{name}` for 32-bit ARM");
            arg.error(ErrorKind::InvalidValue, message)
                .suggest(name, extensions::rows(release).map(extensions::Row::name))
        })?;
        job.features.push_all(extension.on(), true, arg.cause());
        job.features.push_all(extension.off(), false, arg.cause());
    }
    Ok(())
}
