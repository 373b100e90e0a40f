//! `-mcmodel`: each architecture's names for the front end's code models.

use target_info::{Arch, Error, ErrorKind, Family, Os, Releases, Triple};

use crate::args::opt;
use crate::toolchain::Job;

const RISCV_HAS_LARGE_MODEL: Releases = Releases::since(20);
const LANAI_HAS_MODELS: Releases = Releases::since(22);

const SMALL: (&str, &str) = ("small", "small");
const MEDIUM: (&str, &str) = ("medium", "medium");
const LARGE: (&str, &str) = ("large", "large");

/// Each name that the target takes, with the front end's name for it.
fn models(triple: &Triple) -> &'static [(&'static str, &'static str)] {
    const RISCV: &[(&str, &str)] = &[("medlow", "small"), ("medany", "medium"), SMALL, MEDIUM, LARGE];
    match triple.family() {
        Family::Aarch64 if triple.is_64_bit() => &[("tiny", "tiny"), SMALL, LARGE],
        Family::Loongarch => &[("normal", "small"), MEDIUM, ("extreme", "large")],
        _ if triple.os() == Os::Aix => &[SMALL, ("medium", "large"), LARGE],
        Family::Powerpc if triple.is_64_bit() => &[SMALL, MEDIUM, LARGE],
        Family::Riscv if triple.is_64_bit() && RISCV_HAS_LARGE_MODEL.contains(triple.release()) => RISCV,
        Family::Riscv => &RISCV[..4],
        Family::X86 if triple.is_64_bit() => &[SMALL, ("kernel", "kernel"), MEDIUM, LARGE],
        Family::Sparc if triple.is_64_bit() => {
            &[("medlow", "small"), ("medmid", "medium"), ("medany", "large"), SMALL, MEDIUM, LARGE]
        }
        Family::Lanai if LANAI_HAS_MODELS.contains(triple.release()) => &[SMALL, MEDIUM, LARGE],
        _ => &[],
    }
}

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let (args, triple) = (job.args, &job.triple);
    let Some(arg) = args.last(opt!("-mcmodel=")) else { return Ok(()) };
    // A GPU has no code models, and takes whatever its host's is.
    let is_spirv = matches!(triple.arch(), Arch::Spirv | Arch::Spirv32 | Arch::Spirv64);
    if (is_spirv || matches!(triple.family(), Family::Amdgpu | Family::Nvptx)) && triple.os() != Os::Aix {
        return Ok(());
    }
    let models = models(triple);
    let Some(&(_, model)) = models.iter().find(|(name, _)| *name == arg.value()) else {
        return Err(if models.is_empty() {
            arg.unsupported(triple)
        } else {
            arg.invalid_value(models.iter().map(|model| model.0))
        });
    };

    let is_static_only = triple.family() == Family::Riscv || (triple.family() == Family::Aarch64 && !triple.is_macho());
    if model == "large" && is_static_only && job.is_pic() {
        let message = format!("`{}` does not go with position-independent code", arg.text());
        return Err(arg.error(ErrorKind::Conflict, message).with_help("add `-fno-pic`"));
    }
    if let ("extreme", Some(plt)) = (arg.value(), args.enabling(opt!["-fplt", "-fno-plt"])) {
        return Err(arg.conflicts_with(plt));
    }
    job.pass(opt!("-mcmodel="), model, arg.position);
    Ok(())
}
