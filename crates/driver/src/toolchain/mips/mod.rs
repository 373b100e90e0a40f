//! The driver's rules for MIPS.

mod features;
mod floats;
mod selection;

use target_info::targets::mips::{Abi, rules};
use target_info::{Environment, Error, ErrorKind, Triple, WarningGroup};

use super::{Job, Toolchain};
use crate::args::{Args, opt};
use selection::Selection;

pub(super) struct Mips;

impl Toolchain for Mips {
    /// GCC's names for the ABIs also change the triple. LLVM's own, `o32` and `n64`, do not.
    fn select_triple(&self, triple: &mut Triple, args: &Args) -> Result<(), Error> {
        use Environment::*;
        let Some(abi @ ("32" | "n32" | "64")) = args.value(opt!("-mabi=")) else { return Ok(()) };
        let arch = if abi == "32" { triple.arch().narrow() } else { triple.arch().wide() };
        if let Some(arch) = arch.filter(|&arch| arch != triple.arch()) {
            triple.set_arch(arch);
        }
        let musl_names_abi = rules::MUSL_NAMES_ABI.contains(triple.release());
        triple.set_environment(match (abi, triple.environment()) {
            ("32", GnuAbi64 | GnuAbiN32) => Gnu,
            ("n32", Gnu | GnuT64 | GnuAbi64) => GnuAbiN32,
            ("64", Gnu | GnuT64 | GnuAbiN32) => GnuAbi64,
            ("n32", Musl | MuslAbi64) if musl_names_abi => MuslAbiN32,
            ("64", Musl | MuslAbiN32) if musl_names_abi => MuslAbi64,
            _ => return Ok(()),
        });
        Ok(())
    }

    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        let selection = Selection::of(job)?;
        job.pass(opt!("-target-cpu"), selection.cpu.name(), selection.cpu_argument);
        job.pass(opt!("-target-abi"), selection.abi.name(), selection.abi_argument);
        features::request(job, &selection)?;
        floats::request(job, &selection)?;
        check_backend_options(job, &selection)
    }
}

/// Flags that reach the backend as options of its own, and so change no feature.
fn check_backend_options(job: &mut Job, selection: &Selection) -> Result<(), Error> {
    let args = job.args;
    args.claim(opt!["-mldc1-sdc1", "-mno-ldc1-sdc1", "-mcheck-zero-division", "-mno-check-zero-division", "-mfix4300"]);
    if let Some(arg) = args.last(opt!("-G")).filter(|arg| !is_unsigned(arg.value())) {
        return Err(arg.error(ErrorKind::InvalidValue, format!("`{}` is not a size in bytes", arg.value())));
    }

    // Small data needs static code. Under n64, even an overridden `-mno-abicalls` makes it so.
    let abicalls = opt!["-mabicalls", "-mno-abicalls"];
    let is_static = args.switch(abicalls) == Some(false) || (selection.abi == Abi::N64 && args.has(abicalls[1]));
    if args.switch(opt!["-mgpopt", "-mno-gpopt"]) != Some(false) && is_static {
        args.claim(opt!["-mlocal-sdata", "-mno-local-sdata", "-mextern-sdata", "-mno-extern-sdata"]);
        args.claim(opt!["-membedded-data", "-mno-embedded-data"]);
    } else if let Some(arg) = args.enabling(opt!["-mgpopt", "-mno-gpopt"]) {
        job.warn(WarningGroup::UnsupportedGpOpt, "`-mgpopt` does nothing without `-mno-abicalls`", arg.position);
    }

    const POLICIES: [&str; 3] = ["never", "optimal", "always"];
    match args.last(opt!("-mcompact-branches=")) {
        Some(arg) if !selection.cpu.has_compact_branches() => {
            job.warn(WarningGroup::UnsupportedCompactBranches, "this CPU has no compact branches", arg.position)
        }
        Some(arg) if !POLICIES.contains(&arg.value()) => return Err(arg.invalid_value(POLICIES)),
        _ => {}
    }
    Ok(())
}

/// Whether LLVM reads the text as an `unsigned`, in the base that its prefix names.
fn is_unsigned(text: &str) -> bool {
    let prefixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0B", 2), ("0o", 8), ("0", 8)];
    let prefixed = prefixes.into_iter().find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((text, 10));
    text == "0" || (!digits.starts_with('+') && u32::from_str_radix(digits, radix).is_ok())
}
