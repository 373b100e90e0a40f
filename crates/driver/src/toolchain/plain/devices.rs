//! AVR and MSP430, whose `-mmcu` names a device.

use target_info::targets::{avr, msp430};
use target_info::{Cause, Error, ErrorKind, Feature, FeatureSet, WarningGroup};

use super::Plain;
use crate::args::opt;
use crate::toolchain::Job;
use crate::toolchain::platform::Platform;

pub(in crate::toolchain) const AVR: Plain = Plain(avr);
pub(in crate::toolchain) const MSP430: Plain = Plain(msp430);

const MULTIPLIERS: [(&str, Option<Feature>); 4] = [
    ("none", None),
    ("16bit", Some(msp430::f::HWMULT16)),
    ("32bit", Some(msp430::f::HWMULT32)),
    ("f5series", Some(msp430::f::HWMULTF5)),
];

fn avr(job: &mut Job) -> Result<(), Error> {
    let device = job.args.last(opt!("-mmcu="));
    if device.is_none_or(|arg| arg.value().is_empty()) && Platform::of(&job.triple) == Platform::OfArchitecture {
        job.warn(WarningGroup::AvrLibraries, "no `-mmcu` names the device", job.triple_argument);
    }
    let Some(arg) = device else { return Ok(()) };
    job.pass(opt!("-target-cpu"), arg.value(), arg.position);

    let is_avr1 = avr::devices::find(arg.value(), job.release).is_some_and(|device| device.architecture() == "1");
    let is_checked =
        avr::rules::AVR1_REFUSES_C.contains(job.release) && Platform::of(&job.triple) == Platform::OfArchitecture;
    if is_avr1 && is_checked {
        return Err(arg.error(ErrorKind::Unsupported, format!("`{}` takes only plain assembly", arg.value())));
    }
    Ok(())
}

fn msp430(job: &mut Job) -> Result<(), Error> {
    let mut built_in = None;
    if let Some(arg) = job.args.last(opt!("-mmcu=")) {
        let known = || msp430::devices::rows(job.release).map(msp430::devices::Row::name);
        let device = msp430::devices::find(arg.value(), job.release).ok_or_else(|| arg.invalid_value(known()))?;
        built_in = Some((device.multiplier(), Cause::Preset(device.name(), arg.position)));
        if Platform::of(&job.triple) == Platform::OfArchitecture {
            // TI's headers spell the `i` of that series in lower case.
            let name = device.name().to_ascii_uppercase().replace("MSP430I", "MSP430i");
            job.pass(opt!("-D"), ["__", &name, "__"].concat(), arg.position);
        }
    }

    let (multiplier, cause) = match (job.args.last(opt!("-mhwmult=")), built_in) {
        (Some(arg), _) if arg.value() != "auto" => {
            let named = MULTIPLIERS.into_iter().find(|(name, _)| *name == arg.value());
            let valid = || MULTIPLIERS.into_iter().map(|(name, _)| name).chain(["auto"]);
            let (_, multiplier) = named.ok_or_else(|| arg.invalid_value(valid()))?;
            if multiplier.is_some() && built_in.is_some_and(|(own, _)| own != multiplier) {
                job.warn(WarningGroup::InvalidArgument, "the device does not have this multiplier", arg.position);
            }
            (multiplier, arg.cause())
        }
        (_, Some(of_device)) => of_device,
        (Some(arg), None) => {
            const REASON: &str = "with no device, there is no multiplier to detect";
            job.warn(WarningGroup::InvalidArgument, REASON, arg.position);
            (None, Cause::Rule(REASON, arg.position))
        }
        (None, None) => return Ok(()),
    };
    match multiplier {
        Some(feature) => job.features.push(feature, true, cause),
        None => job.features.push_all(
            &FeatureSet::from_iter(MULTIPLIERS.map(|row| row.1).into_iter().flatten()),
            false,
            cause,
        ),
    }
    Ok(())
}
