//! The driver's rules for families with few flags, and the mechanisms that such families share.

mod csky;
mod devices;
mod m68k;

use target_info::targets::plain::ve;
use target_info::{Cause, Error, Feature};

pub(super) use csky::CSKY;
pub(super) use devices::{AVR, MSP430};
pub(super) use m68k::M68K;

use super::{Job, Toolchain};
use crate::args::{Arg, Opt, opt};

/// A toolchain that leaves the triple alone.
pub(super) struct Plain(pub fn(&mut Job) -> Result<(), Error>);

impl Toolchain for Plain {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        (self.0)(job)
    }
}

/// A family with no flag of its own.
pub(super) const BARE: Plain = Plain(|_| Ok(()));

/// A family whose only flag is `-mcpu`.
pub(super) const WITH_CPUS: Plain = Plain(pass_mcpu);

pub(super) const ARC: Plain = Plain(|job| match job.args.enabling(opt!["-mlittle-endian", "-mbig-endian"]) {
    Some(arg) => Err(arg.not_modelled("makes clang switch from ARC to an unrelated architecture, by mistake")),
    None => Ok(()),
});

pub(super) const LANAI: Plain = Plain(|job| {
    // The count is fixed at 4. Clang means to refuse any other, but only checks that it is a number.
    match job.args.last(opt!("-mregparm=")) {
        Some(arg) if arg.value().starts_with(['+', '-']) || arg.value().parse::<i32>().is_err() => {
            Err(arg.invalid_value(["4"]))
        }
        _ => pass_mcpu(job),
    }
});

pub(super) const VE: Plain = Plain(|job| {
    request_by_default(job, ve::VPU, "the vector unit is on by default");
    job.switch_feature(opt!["-mvevpu", "-mno-vevpu"], ve::VPU);
    Ok(())
});

fn pass_mcpu(job: &mut Job) -> Result<(), Error> {
    if let Some(arg) = job.args.last(opt!("-mcpu=")) {
        job.pass(opt!("-target-cpu"), arg.value(), arg.position);
    }
    Ok(())
}

pub(super) fn request_by_default(job: &mut Job, feature: Feature, rule: &'static str) {
    job.features.push(feature, true, Cause::Rule(rule, job.triple_argument));
}

/// The last argument of an option that names a CPU, on a family where `native` means this machine's.
pub(super) fn named_cpu<'a>(job: &Job<'a>, opt: Opt) -> Result<Option<&'a Arg<'a>>, Error> {
    match job.args.last(opt) {
        Some(arg) if arg.value() == "native" => Err(job.foreign_native(arg)),
        arg => Ok(arg),
    }
}

/// Passes on `-mtune`.
pub(super) fn tune(job: &mut Job) -> Result<(), Error> {
    if let Some(arg) = named_cpu(job, opt!("-mtune="))? {
        job.pass(opt!("-tune-cpu"), arg.value(), arg.position);
    }
    Ok(())
}

/// Whether the last of these options, which choose the float ABI, asks for the soft one.
pub(super) fn asks_for_soft_float<'a>(job: &Job<'a>, opts: &[Opt]) -> Result<Option<(bool, &'a Arg<'a>)>, Error> {
    let Some(arg) = job.args.last_of(opts) else { return Ok(None) };
    match (arg.name(), arg.value()) {
        ("-msoft-float" | "-mno-fpu", _) | (_, "soft") => Ok(Some((true, arg))),
        ("-mhard-float" | "-mfpu", _) | (_, "hard") => Ok(Some((false, arg))),
        (_, "") => Ok(None),
        _ => Err(arg.invalid_value(["hard", "soft"])),
    }
}

/// Asks for soft float, both as a feature and as the front end's own option.
pub(super) fn use_soft_float(job: &mut Job, feature: Feature, cause: Cause) {
    job.features.push(feature, true, cause);
    job.pass_flag(opt!("-msoft-float"), cause.argument());
}
