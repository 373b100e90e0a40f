//! The driver's rules for Hexagon.

use std::ops::RangeInclusive;

use target_info::targets::hexagon::{f, rules};
use target_info::{Cause, Error, ErrorKind, Feature, WarningGroup};

use super::Job;
use super::plain::Plain;
use super::platform::Platform;
use crate::args::{Arg, Opt, opt};

pub(super) const HEXAGON: Plain = Plain(translate);

/// The registers that `-ffixed-rN` can reserve, and those that can point to the shadow call stack.
const RESERVABLE: RangeInclusive<u32> = 6..=28;
const CALLEE_SAVED: RangeInclusive<u32> = 16..=27;

const QFLOAT_MODES: [&str; 4] = ["ieee", "legacy", "lossy", "strict-ieee"];
const FIRST_WITH_FLOATS: u32 = 68;
const FIRST_WITH_QFLOAT_MODES: u32 = 79;

fn translate(job: &mut Job) -> Result<(), Error> {
    let args = job.args;
    let default = if rules::STARTS_AT_V68.contains(job.release) { "v68" } else { "v60" };
    let mcpu = args.last(opt!("-mcpu="));
    let version = mcpu.map_or(default, |arg| arg.value().strip_prefix("hexagon").unwrap_or(arg.value()));
    job.pass(opt!("-target-cpu"), ["hexagon", version].concat(), mcpu.and_then(|arg| arg.position));
    job.pass_flag(opt!("-mqdsp6-compat"), None);

    let by_name = opt![
        "-mcabac",
        "-mmemops",
        "-mno-memops",
        "-mnvj",
        "-mno-nvj",
        "-mnvs",
        "-mno-nvs",
        "-mpackets",
        "-mno-packets"
    ];
    for arg in args.all(by_name) {
        let (name, on) = arg.as_feature();
        job.features.push_named(name, on, arg.cause());
    }
    job.features.push(f::LONG_CALLS, false, Cause::Rule("calls are short by default", None));
    job.switch_feature(opt!["-mlong-calls", "-mno-long-calls"], f::LONG_CALLS);

    let hvx = request_hvx(job, version.strip_suffix('t').unwrap_or(version))?;
    request_hvx_floats(job, hvx)?;
    if let Some(arg) = args.enabling(opt!["-fvectorize", "-fno-vectorize"]).filter(|_| hvx.is_none()) {
        job.warn(WarningGroup::IgnoredOption, "loops are vectorised only with `-mhvx`", arg.position);
    }
    if let Some(arg) = args.last(opt!("-mieee-rnd-near")) {
        return Err(breaks_backend(arg));
    }
    args.claim(&[opt!("-G")]);
    if Platform::of(&job.triple) == Platform::OfArchitecture {
        request_registers(job)?;
    }
    Ok(())
}

/// The error for a flag that clang's driver takes, only for its own front end to stop.
fn breaks_backend(arg: &Arg) -> Error {
    arg.error(ErrorKind::Unsupported, format!("`{}` makes clang pass an option that its backend lacks", arg.text()))
}

/// Asks for HVX and its vector length. Returns its version's number if it is on, or 0 for an odd version.
fn request_hvx(job: &mut Job, cpu_version: &str) -> Result<Option<u32>, Error> {
    let length = job.args.last(opt!("-mhvx-length="));
    let switch = job.args.last_of(opt!["-mhvx", "-mhvx=", "-mno-hvx"]);
    let Some(arg) = switch.filter(|arg| arg.opt != opt!("-mno-hvx")) else {
        if let Some(arg) = switch {
            job.features.push(f::HVX, false, arg.cause());
        }
        return length.map_or(Ok(None), |arg| Err(needs_hvx(arg)));
    };

    // Clang does not check the version: any text becomes a feature.
    let version = if arg.opt == opt!("-mhvx=") { arg.value() } else { cpu_version }.to_ascii_lowercase();
    let name = ["hvx", &version].concat();
    job.features.push_named(name.strip_suffix('=').unwrap_or(&name), true, arg.cause());
    let (feature, cause) = match length {
        Some(arg) if arg.value().eq_ignore_ascii_case("64b") => (f::HVX_LENGTH64B, arg.cause()),
        Some(arg) if arg.value().eq_ignore_ascii_case("128b") => (f::HVX_LENGTH128B, arg.cause()),
        Some(arg) => return Err(arg.invalid_value(["64b", "128b"])),
        None => {
            let is_short = matches!(&*version, "v60" | "v62" | "v65");
            let cause = Cause::Rule("it is the default length in this version of HVX", arg.position);
            (if is_short { f::HVX_LENGTH64B } else { f::HVX_LENGTH128B }, cause)
        }
    };
    job.features.push(feature, true, cause);
    Ok(Some(version.get(1..).and_then(number).unwrap_or(0)))
}

fn number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn needs_hvx(arg: &Arg) -> Error {
    arg.error(ErrorKind::Conflict, format!("`{}` needs HVX, which is off", arg.text())).with_help("add `-mhvx`")
}

/// Follows the last of a feature's flags, which end with the negative one.
fn switch_float(job: &mut Job, flags: &[Opt], feature: Feature, hvx: Option<u32>) -> Result<(), Error> {
    let Some(arg) = job.args.last_of(flags) else { return Ok(()) };
    let on = flags.last() != Some(&arg.opt);
    if on && hvx.ok_or_else(|| needs_hvx(arg))? < FIRST_WITH_FLOATS {
        return Err(arg.error(ErrorKind::Conflict, format!("`{}` needs HVX v{FIRST_WITH_FLOATS} or later", arg.text())));
    }
    job.features.push(feature, on, arg.cause());
    Ok(())
}

fn request_hvx_floats(job: &mut Job, hvx: Option<u32>) -> Result<(), Error> {
    let check = |arg: &Arg| match QFLOAT_MODES.iter().any(|mode| mode.eq_ignore_ascii_case(arg.value())) {
        false if arg.opt == opt!("-mhvx-qfloat=") => Err(arg.invalid_value(QFLOAT_MODES)),
        _ => Ok(()),
    };
    let last = job.args.last_of(opt!["-mhvx-qfloat", "-mhvx-qfloat=", "-mno-hvx-qfloat"]);
    last.map_or(Ok(()), check)?;
    switch_float(job, opt!["-mhvx-qfloat", "-mhvx-qfloat=", "-mno-hvx-qfloat"], f::HVX_QFLOAT, hvx)?;
    switch_float(job, opt!["-mhvx-ieee-fp", "-mno-hvx-ieee-fp"], f::HVX_IEEE_FP, hvx)?;
    if hvx < Some(FIRST_WITH_QFLOAT_MODES) || !rules::HAS_QFLOAT_MODES.contains(job.release) {
        if let Some(arg) = last.filter(|arg| arg.opt == opt!("-mhvx-qfloat=")) {
            job.warn(WarningGroup::IgnoredOption, "qfloat has modes only from HVX v79 on", arg.position);
        }
        return Ok(());
    }
    // The last flag that names a mode counts, even if a later one turns its feature off.
    let Some(mode) = job.args.last_of(opt!["-mhvx-qfloat", "-mhvx-qfloat=", "-mhvx-ieee-fp"]) else { return Ok(()) };
    check(mode)?;
    if mode.opt == opt!("-mhvx-qfloat") || mode.value().eq_ignore_ascii_case("lossy") {
        return Err(breaks_backend(mode).with_help("`-mhvx-qfloat=ieee` does not"));
    }
    if mode.opt == opt!("-mhvx-ieee-fp") {
        job.features.push(f::HVX_QFLOAT, true, Cause::Rule("from HVX v79 on, IEEE is a mode of qfloat", mode.position));
    }
    Ok(())
}

fn request_registers(job: &mut Job) -> Result<(), Error> {
    let register = |name: &str| number(name.strip_prefix('r')?);
    let has_all = rules::RESERVES_ANY_REGISTER.contains(job.release);
    let is_reservable = |number| if has_all { RESERVABLE.contains(&number) } else { number == 19 };
    job.reserve_registers("reserved-", |_, name| register(name).is_some_and(is_reservable));
    let is_caller_saved = |arg: &&Arg| {
        let number = arg.name().strip_prefix("-ffixed-").and_then(register);
        number.is_some_and(|number| is_reservable(number) && number < *CALLEE_SAVED.start())
    };
    if let Some(arg) = job.args.iter().find(is_caller_saved) {
        let message = "any function that is compiled without this flag may overwrite the register";
        job.warn(WarningGroup::CallerSavedRegister, message, arg.position);
    }
    if let Some(arg) = job.args.last(opt!("-mscs-reg=")) {
        let number = register(arg.value()).filter(|number| CALLEE_SAVED.contains(number));
        let number = number.ok_or_else(|| arg.invalid_value([]).with_help("it takes r16 to r27"))?;
        job.features.push_named(&format!("scs-reg-r{number}"), true, arg.cause());
    }
    Ok(())
}
