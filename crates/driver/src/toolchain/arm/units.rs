//! The features of the CPU, its FPU and its extensions. Each step may undo those before it.

use target_info::targets::arm::{self, Architecture, Defaults, GENERIC, Profile, cpus, dividers, f, fpus, rules};
use target_info::{
    Cause, Error, Feature, FeatureRequests, FeatureSet, FloatAbi, Given, Position, Release, WarningGroup, ascii,
};

use super::Choice;
use super::extensions::{self, Fpu, NO_FPU};
use crate::args::{Arg, opt};
use crate::toolchain::Job;

/// What goes when the FPU does, apart from the FPU's own features.
const NEED_FPU: FeatureSet = FeatureSet::of(&[f::DOTPROD, f::FP16FML, f::BF16, f::MVE_FP]);
const DIVIDERS: FeatureSet = FeatureSet::of(&[f::HWDIV, f::HWDIV_ARM]);
const NEED_NEON: FeatureSet = FeatureSet::of(&[f::SHA2, f::AES, f::CRYPTO, f::DOTPROD, f::BF16, f::I8MM]);

pub(super) fn request(job: &mut Job, choice: &Choice, float_abi: Given<FloatAbi>) -> Result<(), Error> {
    choice.check(&job.triple)?;
    request_cpu(job, choice);
    let fpu = request_fpu(job, choice)?;
    for arg in [choice.march, choice.mcpu].into_iter().flatten() {
        extensions::request(job, arg)?;
    }
    request_divider(job)?;
    tie_half_precision(&mut job.features, choice.in_triple);
    let fpu = drop_floating_point(job, fpu, float_abi);

    job.switch_feature(opt!["-mcrc", "-mnocrc"], f::CRC);
    if let Some(Given { value: fpu, argument }) = fpu {
        if matches!(fpu.usual_name(), "fpv5-d16" | "fpv5-sp-d16") && rules::FPV5_DROPS_MVE_FP.contains(job.release) {
            let cause = Cause::Rule("it needs half-precision arithmetic, which this FPU lacks", argument);
            settle(&mut job.features, f::MVE_FP, false, cause);
        }
        if fpu.on().contains(f::NEON) && job.features.last(f::NEON) == Some(false) {
            job.features.push_all(&NEED_NEON, false, Cause::Follows(f::NEON));
        }
    }
    request_crypto(job, choice);
    Ok(())
}

/// Asks for a feature, unless an earlier request with a better reason already does.
fn settle(features: &mut FeatureRequests, feature: Feature, on: bool, cause: Cause) {
    if features.last(feature) != Some(on) {
        features.push(feature, on, cause);
    }
}

/// A CPU that is named states every extension, on or off. Unlike the driver's other steps, this one minds case.
fn request_cpu(job: &mut Job, choice: &Choice) {
    let name = choice.mcpu.map(|arg| ascii::split_first(arg.value(), b'+').0);
    if let Some(cpu) = name.and_then(|name| cpus::find(name, job.release)) {
        let cause = Cause::Preset(cpu.name(), choice.argument());
        let optional = DIVIDERS | *arm::optional_features(job.release);
        job.features.push_all(&(optional - *cpu.extensions()), false, cause);
        job.features.push_all(cpu.extensions(), true, cause);
    }
}

/// The FPU in force, and the argument that takes it away again, if one does.
struct ChosenFpu {
    fpu: Option<Given<&'static Fpu>>,
    removed_by: Option<Option<Position>>,
}

fn request_fpu(job: &mut Job, choice: &Choice) -> Result<ChosenFpu, Error> {
    let (triple, release) = (&job.triple, job.release);
    let selected = |arg: Option<&Arg>, cpu: &str, architecture| -> Result<Option<Given<&Fpu>>, Error> {
        let Some(arg) = arg else { return Ok(None) };
        Ok(extensions::fpu(arg, cpu, architecture, release)?.map(|value| Given { value, argument: arg.position }))
    };
    let of_march = selected(choice.march, choice.mcpu.map_or("", Arg::value), choice.named)?;
    let of_mcpu = selected(choice.mcpu, &choice.cpu, choice.architecture)?;

    let version = choice.in_triple.map_or(0, Architecture::version);
    let neon_for = |system| {
        Some((Given { value: fpus::find("neon", release)?, argument: None }, Cause::Rule(system, job.triple_argument)))
    };
    let by_name = |fpu: Given<&'static Fpu>| (fpu, Cause::Preset(fpu.value.usual_name(), fpu.argument));
    let is_neon_android = version == 7 || (version > 7 && rules::ANY_ANDROID_HAS_NEON.contains(release));
    let chosen = if let Some(arg) = job.args.last(opt!("-mfpu=")) {
        let value = fpus::find(arg.value(), release).ok_or_else(|| unknown_fpu(arg, release))?;
        Some(by_name(Given { value, argument: arg.position }))
    } else if triple.is_android() && is_neon_android {
        neon_for("Android's FPU is `neon`")
    } else if let Some(fpu) = of_mcpu.or(of_march) {
        Some(by_name(fpu))
    } else if choice.cpu == GENERIC
        && version >= 7
        && (triple.is_windows() || triple.is_darwin())
        && rules::GENERIC_HAS_NEON.contains(release)
    {
        neon_for("the FPU of a generic CPU is `neon` on Windows and on Apple's systems")
    } else {
        let argument = choice.argument().or(job.triple_argument);
        Defaults::of(&choice.cpu, choice.architecture, release).and_then(|defaults| {
            Some((
                Given { value: fpus::find(defaults.fpu, release)?, argument },
                Cause::Preset(defaults.name, choice.argument()),
            ))
        })
    };

    if let Some((fpu, cause)) = chosen {
        job.features.push_all(fpu.value.on(), true, cause);
        job.features.push_all(fpu.value.off(), false, cause);
    }
    let fpu = chosen.map(|(fpu, _)| fpu);
    let none = [fpu, of_mcpu, of_march].into_iter().flatten().find(|fpu| fpu.value.name() == NO_FPU);
    Ok(ChosenFpu { fpu, removed_by: none.map(|none| none.argument) })
}

fn unknown_fpu(arg: &Arg, release: Release) -> Error {
    match arg.value() {
        "auto" => arg.invalid_value([]).with_help("that is GCC's; leave it out, and clang takes the FPU of the CPU"),
        _ => arg.invalid_value(fpus::rows(release).map(Fpu::name)),
    }
}

fn request_divider(job: &mut Job) -> Result<(), Error> {
    let Some(arg) = job.args.last(opt!("-mhwdiv=")) else { return Ok(()) };
    let valid = dividers::rows(job.release).map(dividers::Row::name);
    let divider = dividers::find(arg.value(), job.release).ok_or_else(|| arg.invalid_value(valid))?;
    job.features.push_all(divider.on(), true, arg.cause());
    job.features.push_all(divider.off(), false, arg.cause());
    Ok(())
}

/// `fp16fml` needs `fullfp16`, and on ARMv8.4-A alone comes with it. The later request wins.
fn tie_half_precision(features: &mut FeatureRequests, architecture: Option<&Architecture>) {
    let time = |feature, on| features.time_of(feature, on);
    let (half_off, multiply_on) = (time(f::FULLFP16, false), time(f::FP16FML, true));
    let is_v8_4 = architecture.is_some_and(|architecture| architecture.feature() == f::ARMV8_4_A);
    if is_v8_4 && time(f::FULLFP16, true) > half_off.max(multiply_on) {
        if time(f::FP16FML, false) < time(f::FULLFP16, true) {
            settle(features, f::FP16FML, true, Cause::Follows(f::FULLFP16));
        }
    } else if half_off > multiply_on {
        settle(features, f::FP16FML, false, Cause::Follows(f::FULLFP16));
    } else if half_off < multiply_on {
        settle(features, f::FULLFP16, true, Cause::Follows(f::FP16FML));
    }
}

/// Takes floating point away where the ABI is soft or the FPU is `none`, and returns the FPU that is left.
fn drop_floating_point(job: &mut Job, chosen: ChosenFpu, abi: Given<FloatAbi>) -> Option<Given<&'static Fpu>> {
    let features = &mut job.features;
    if abi.value != FloatAbi::Hard {
        features.push(f::SOFT_FLOAT_ABI, true, Cause::Rule("the floating-point ABI is not `hard`", abi.argument));
    }
    let cause = if abi.value == FloatAbi::Soft {
        let cause = Cause::Rule("the floating-point ABI is `soft`", abi.argument);
        let units = fpus::find(NO_FPU, job.release).map_or(FeatureSet::EMPTY, |none| *none.off());
        features.push(f::SOFT_FLOAT, true, cause);
        features.push_all(&(units | f::MVE.into()), false, cause);
        cause
    } else if let Some(argument) = chosen.removed_by {
        Cause::Rule("there is no FPU", argument)
    } else {
        return chosen.fpu;
    };
    features.push_all(&NEED_FPU, false, cause);

    // MVE's integer instructions need only the FPU's registers.
    if features.last(f::MVE) != Some(true) {
        features.push(f::FPREGS, false, cause);
        if abi.value == FloatAbi::Hard && abi.argument != job.triple_argument {
            job.warn(
                WarningGroup::UnsupportedAbi,
                "the hard floating-point ABI needs the registers of an FPU, and there is none",
                abi.argument,
            );
        }
    }
    None
}

/// `crypto` stands for `sha2` and `aes` together, and each follows whichever request came last.
fn request_crypto(job: &mut Job, choice: &Choice) {
    let features = &mut job.features;
    if let Some(mentioned) = features.last(f::CRYPTO) {
        for algorithm in [f::SHA2, f::AES] {
            let time = |feature| features.time_of(feature, features.last(feature)?);
            let decider = if time(algorithm) > time(f::CRYPTO) { algorithm } else { f::CRYPTO };
            let on = features.last(decider).unwrap_or(mentioned);
            let cause = features.find(decider, on).unwrap_or(Cause::Follows(f::CRYPTO));
            settle(features, algorithm, on, cause);
        }
        let lacking = [f::SHA2, f::AES].into_iter().find(|&algorithm| !features.on().contains(algorithm));
        settle(features, f::CRYPTO, lacking.is_none(), Cause::Follows(lacking.unwrap_or(f::AES)));
    }
    let user = (*features.on() & (NEED_NEON - f::CRYPTO.into())).iter().next();
    if let Some(user) = user.filter(|_| rules::EXTENSIONS_BRING_NEON.contains(job.release)) {
        settle(features, f::NEON, true, Cause::Follows(user));
    }

    let is_able =
        |architecture: &Architecture| architecture.version() >= 8 && architecture.profile() != Some(Profile::M);
    let asked = [f::SHA2, f::AES].into_iter().find(|&algorithm| features.on().contains(algorithm));
    if let Some(algorithm) = asked.filter(|_| !choice.architecture.is_some_and(is_able)) {
        let argument = features.find(algorithm, true).and_then(Cause::argument);
        // GNU's assembler lets the FPU overrule the architecture.
        if !job.args.has(opt!("-fno-integrated-as")) {
            let cause = Cause::Rule("it needs the A or R profile of ARMv8 or later", argument);
            features.push_all(&FeatureSet::of(&[f::SHA2, f::AES]), false, cause);
        }
        job.warn(
            WarningGroup::InvalidArgument,
            "the cryptographic instructions need the A or R profile of ARMv8 or later",
            argument,
        );
    }
}
