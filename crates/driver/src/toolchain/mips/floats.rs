//! The float ABI, the encoding of NaNs, and the width of the floating-point registers.

use target_info::targets::mips::{Abi, f, rules};
use target_info::{Cause, Error, Feature, Os, WarningGroup};

use super::Selection;
use crate::args::{Opt, opt};
use crate::toolchain::{Job, plain};

pub(super) fn request(job: &mut Job, selection: &Selection) -> Result<(), Error> {
    let soft = match plain::asks_for_soft_float(job, opt!["-msoft-float", "-mhard-float", "-mfloat-abi="])? {
        Some((is_soft, arg)) => is_soft.then(|| arg.cause()),
        None => (job.triple.os() == Os::Freebsd).then_some(Cause::Rule("FreeBSD defaults to it", job.triple_argument)),
    };
    if let Some(cause) = soft {
        plain::use_soft_float(job, f::SOFT_FLOAT, cause);
    }
    job.switch_feature(opt!["-msingle-float", "-mdouble-float"], f::SINGLE_FLOAT);

    if request_encoding(job, selection, opt!("-mnan="), f::NAN2008)? {
        job.features.push(f::ABS2008, true, Cause::Follows(f::NAN2008));
    }
    request_encoding(job, selection, opt!("-mabs="), f::ABS2008)?;
    request_registers(job, selection, soft.is_some());
    job.switch_feature(opt!["-mno-odd-spreg", "-modd-spreg"], f::NOODDSPREG);
    Ok(())
}

/// Follows `-mnan` or `-mabs` as far as the CPU can. Returns whether `2008` was asked for and granted.
fn request_encoding(job: &mut Job, selection: &Selection, opt: Opt, feature: Feature) -> Result<bool, Error> {
    let Some(arg) = job.args.last(opt) else { return Ok(false) };
    let (is_2008, is_possible) = match arg.value() {
        "2008" => (true, selection.cpu.has_2008()),
        "legacy" => (false, selection.cpu.has_legacy()),
        _ => return Err(arg.invalid_value(["2008", "legacy"])),
    };
    if is_possible {
        job.features.push(feature, is_2008, arg.cause());
    } else {
        job.features.push(feature, !is_2008, Cause::Rule("the CPU has only this encoding", arg.position));
        let group = if feature == f::NAN2008 { WarningGroup::UnsupportedNan } else { WarningGroup::UnsupportedAbs };
        job.warn(
            group,
            format!("`{}` lacks this encoding, so clang uses the other", selection.cpu.name()),
            arg.position,
        );
    }
    Ok(is_2008 && is_possible)
}

fn request_registers(job: &mut Job, selection: &Selection, is_soft: bool) {
    let (cpu, features) = (selection.cpu, &mut job.features);
    // `-mmsa` counts here even if a later `-mno-msa` cancels it.
    let msa = job.args.last(opt!("-mmsa"));
    let is_portable = selection.abi == Abi::O32
        && cpu.is_fpxx()
        && !is_soft
        && features.last(f::SINGLE_FLOAT) != Some(true)
        && (msa.is_none() || cpu.revision() < 2);
    let is_fp64a =
        job.triple.is_android() && cpu.name() == "mips32r6" && rules::ANDROID_HAS_FP64A.contains(job.release);

    let (width, cause) = match (job.args.last_of(opt!["-mfp32", "-mfpxx", "-mfp64"]), msa) {
        (Some(arg), _) if arg.opt == opt!("-mfpxx") => (f::FPXX, arg.cause()),
        (Some(arg), _) => return features.push(f::FP64, arg.opt == opt!("-mfp64"), arg.cause()),
        _ if is_portable => (f::FPXX, Cause::Rule("o32 code runs with either register width by default", None)),
        _ if is_fp64a => (f::FP64, Cause::Rule("Android defaults to it on release 6", job.triple_argument)),
        (None, Some(arg)) => return features.push(f::FP64, true, Cause::Rule("MSA needs it", arg.position)),
        (None, None) => return,
    };
    features.push(width, true, cause);
    features.push(f::NOODDSPREG, true, Cause::Follows(width));
}
