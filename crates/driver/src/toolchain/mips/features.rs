//! The features for calls, jumps and instruction-set extensions.

use target_info::targets::mips::{Abi, f};
use target_info::{Cause, Error, ErrorKind, Feature, WarningGroup};

use super::Selection;
use crate::args::{Opt, opt};
use crate::toolchain::Job;

const MIPS16: &[Opt; 2] = opt!["-mips16", "-mno-mips16"];
const MICROMIPS: &[Opt; 2] = opt!["-mmicromips", "-mno-micromips"];

const SWITCHES: [(&[Opt; 2], Feature); 12] = [
    (opt!["-mxgot", "-mno-xgot"], f::XGOT),
    (MIPS16, f::MIPS16),
    (MICROMIPS, f::MICROMIPS),
    (opt!["-mdsp", "-mno-dsp"], f::DSP),
    (opt!["-mdspr2", "-mno-dspr2"], f::DSPR2),
    (opt!["-mmsa", "-mno-msa"], f::MSA),
    (opt!["-mno-madd4", "-mmadd4"], f::NOMADD4),
    (opt!["-mmt", "-mno-mt"], f::MT),
    (opt!["-mcrc", "-mno-crc"], f::CRC),
    (opt!["-mvirt", "-mno-virt"], f::VIRT),
    (opt!["-mginv", "-mno-ginv"], f::GINV),
    (opt!["-mfix-r5900", "-mno-fix-r5900"], f::FIX_R5900),
];

pub(super) fn request(job: &mut Job, selection: &Selection) -> Result<(), Error> {
    if selection.cpu.is_msa() {
        job.features.push(f::MSA, true, Cause::Preset(selection.cpu.name(), selection.cpu_argument));
    }
    request_calls(job, selection)?;
    SWITCHES.into_iter().for_each(|(pair, feature)| job.switch_feature(pair, feature));

    if let Some((is_strict, arg)) = job.strict_alignment() {
        job.features.push(f::STRICT_ALIGN, is_strict, arg.cause());
    }
    request_hazard_barriers(job, selection)
}

fn request_calls(job: &mut Job, selection: &Selection) -> Result<(), Error> {
    let pair = opt!["-mno-abicalls", "-mabicalls"];
    job.features.push(f::NOABICALLS, false, Cause::Rule("calls follow the SVR4 ABI by default", None));
    job.switch_feature(pair, f::NOABICALLS);

    let without_abicalls = job.args.enabling(pair);
    let pic =
        job.args.last_of(opt!["-fpic", "-fPIC", "-fpie", "-fPIE", "-fno-pic", "-fno-PIC", "-fno-pie", "-fno-PIE"]);
    match (without_abicalls, pic.map(|arg| (arg, !arg.name().starts_with("-fno-")))) {
        (Some(one), Some((other, true))) => return Err(one.conflicts_with(other)),
        (None, Some((arg, false))) if selection.abi == Abi::N64 => {
            job.warn(
                WarningGroup::IgnoredOption,
                "n64 code stays position-independent without `-mno-abicalls`",
                arg.position,
            );
        }
        _ => {}
    }
    let long_calls = opt!["-mlong-calls", "-mno-long-calls"];
    match job.args.enabling(long_calls).filter(|_| without_abicalls.is_none()) {
        Some(arg) => {
            job.warn(WarningGroup::IgnoredOption, "`-mlong-calls` does nothing without `-mno-abicalls`", arg.position)
        }
        None => job.switch_feature(long_calls, f::LONG_CALLS),
    }
    Ok(())
}

fn request_hazard_barriers(job: &mut Job, selection: &Selection) -> Result<(), Error> {
    let Some(arg) = job.args.last(opt!("-mindirect-jump=")) else { return Ok(()) };
    if arg.value() != "hazard" {
        return Err(arg.invalid_value(["hazard"]));
    }
    if let Some(compressed) = job.args.enabling(MICROMIPS).or(job.args.enabling(MIPS16)) {
        return Err(arg.conflicts_with(compressed));
    }
    if !selection.cpu.has_hazard_barrier() {
        let message = format!("clang has no jump with a hazard barrier for `{}`", selection.cpu.name());
        return Err(arg.error(ErrorKind::Conflict, message));
    }
    job.features.push(f::USE_INDIRECT_JUMP_HAZARD, true, arg.cause());
    Ok(())
}
