//! The driver's rules for AMD GPUs.

mod rules;

use std::ops::RangeInclusive;

use rules::{CODE_OBJECT_6_IS_UNFINISHED, FAST_MODEL_DROPS_NANS, REWRITES_TARGET_ID};
use target_info::targets::amdgpu::{Processor, TargetId, f};
use target_info::{DenormalMode, Denormals, Error, Family, Release, WarningGroup};

use super::platform::Platform;
use super::{Job, Toolchain};
use crate::args::{Arg, Args, opt};

const CODE_OBJECT_VERSIONS: RangeInclusive<u32> = 4..=6;

pub(super) struct Amdgpu;

impl Toolchain for Amdgpu {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        let (args, is_own) = (job.args, has_own_toolchain(job));
        let is_rewritten = REWRITES_TARGET_ID.contains(job.release);
        let named = processor_argument(job);
        if let Some(arg) = checked_argument(job) {
            if arg.value() == "native" {
                return Err(arg.not_modelled("names the GPU of the machine that compiles"));
            }
            TargetId::parse(arg.value(), job.triple.arch(), job.release).map_err(|error| error.at(arg.position))?;
        }
        let processor = named.and_then(|arg| processor(job, arg));
        if let Some((arg, processor)) = named.zip(processor) {
            job.pass(opt!("-target-cpu"), processor.name(), arg.position);
        } else if let Some(arg) = named.filter(|arg| !arg.value().is_empty()) {
            job.caution(format!("clang ignores `{}`, which names no processor", arg.text()), arg.position);
        }

        if let Some(arg) = named.filter(|_| !is_rewritten) {
            request_modes(job, arg);
        }
        // The negative forms only cancel these flags: they ask for nothing themselves.
        for (pair, feature) in [
            (opt!["-mwavefrontsize64", "-mno-wavefrontsize64"], f::WAVEFRONTSIZE64),
            (opt!["-mamdgpu-precise-memory-op", "-mno-amdgpu-precise-memory-op"], f::PRECISE_MEMORY),
        ] {
            if let Some(arg) = args.enabling(pair) {
                job.features.push(feature, true, arg.cause());
            }
        }
        request_group(job, processor);
        if let Some(arg) = named.filter(|_| is_rewritten && is_own) {
            request_modes(job, arg);
        }

        // Another toolchain takes a version that is no number for the default.
        if is_own || args.value(opt!("-mcode-object-version=")).is_some_and(|text| text.parse::<u32>().is_ok()) {
            check_code_object_version(args)?;
        }
        if let Some(arg) = args.peek(opt!("-mcode-object-version=")).filter(|arg| arg.value() == "6")
            && is_own
            && CODE_OBJECT_6_IS_UNFINISHED.contains(job.release)
        {
            job.warn(
                WarningGroup::Unnamed,
                "version 6 of the code object is not finished in this release",
                arg.position,
            );
        }
        forward_unsafe_atomics(job);
        if let Some(arg) = args.enabling(opt!["-mno-amdgpu-ieee", "-mamdgpu-ieee"]) {
            job.pass_flag(arg.opt, arg.position);
            if let Some(reason) = drops_nans(args, job.release) {
                job.pass_flag(opt!("-menable-no-nans"), reason.position);
            }
        }
        Ok(())
    }

    /// Processors whose FMA is slow with f32 denormals flush them. The front end alone does not.
    fn default_denormals(&self, job: &Job) -> Option<Denormals> {
        let is_slow = checked_argument(job).and_then(|arg| processor(job, arg)).is_some_and(Processor::flushes_f32);
        let flushes = is_slow || job.args.has(opt!("-cl-denorms-are-zero"));
        (flushes && has_own_toolchain(job)).then_some(Denormals { f32: DenormalMode::FLUSH, f64: DenormalMode::IEEE })
    }
}

/// A system with a toolchain of its own drives the compilation itself, and knows little of GPUs.
fn has_own_toolchain(job: &Job) -> bool {
    Platform::of(&job.triple) == Platform::AmdGpu || job.device.is_some()
}

/// Under one of AMD's systems, its toolchain looks for a target ID even if the architecture is no GPU.
pub(super) fn read_for_other_family(job: &Job) -> Result<(), Error> {
    let has_effect = |arg: &&Arg| match REWRITES_TARGET_ID.contains(job.release) {
        // One that a Mach-O architecture implies is known to do no more than name the CPU.
        true => arg.row.is_some(),
        false => arg.value().contains(':'),
    };
    let march = job.args.peek(opt!("-march=")).filter(|_| REWRITES_TARGET_ID.contains(job.release));
    match job.args.last(opt!("-mcpu=")).into_iter().chain(march).find(has_effect) {
        Some(arg) => {
            Err(arg.not_modelled("is read as an AMD GPU's name on this system, and the architecture is another"))
        }
        None => Ok(()),
    }
}

/// The argument that names the processor. `-mcpu` beats `-march` in any order.
fn processor_argument<'a>(job: &Job<'a>) -> Option<&'a Arg<'a>> {
    let reads_march = has_own_toolchain(job) || !REWRITES_TARGET_ID.contains(job.release);
    let march = reads_march.then(|| job.args.last(opt!("-march="))).flatten();
    job.args.last(opt!("-mcpu=")).or(march)
}

/// The same, if the toolchain itself looks at it.
fn checked_argument<'a>(job: &Job<'a>) -> Option<&'a Arg<'a>> {
    let is_seen = |arg: &&Arg| arg.opt == opt!("-mcpu=") || REWRITES_TARGET_ID.contains(job.release);
    processor_argument(job).filter(|arg| has_own_toolchain(job) && is_seen(arg) && !arg.value().is_empty())
}

fn processor(job: &Job, arg: &Arg) -> Option<&'static Processor> {
    Processor::named(TargetId::processor_name(arg.value()), job.triple.arch(), job.release)
}

fn request_group(job: &mut Job, processor: Option<&Processor>) {
    for arg in job.args.in_group("amdgpu-features") {
        let (name, on) = arg.as_feature();
        if arg.opt == opt!("-mno-cumode") && !processor.is_some_and(Processor::workgroup_processor) {
            job.warn(
                WarningGroup::IgnoredOption,
                "`-mno-cumode` is ignored: only a GPU with workgroup processors has another mode",
                arg.position,
            );
        } else {
            job.features.push_named(name, on, arg.cause());
        }
    }
}

fn request_modes(job: &mut Job, arg: &Arg) {
    // An unknown processor is ruled out first, since its error would look for the nearest name.
    if arg.value().as_bytes().contains(&b':')
        && processor(job, arg).is_some()
        && let Ok(id) = TargetId::parse(arg.value(), job.triple.arch(), job.release)
    {
        id.settings().for_each(|(mode, on)| job.features.push(mode, on, arg.cause()));
    }
}

pub(super) fn check_code_object_version(args: &Args) -> Result<(), Error> {
    match args.last(opt!("-mcode-object-version=")) {
        Some(arg) if !arg.value().parse().is_ok_and(|version| CODE_OBJECT_VERSIONS.contains(&version)) => {
            Err(arg.invalid_value(["4", "5", "6"]))
        }
        _ => Ok(()),
    }
}

/// The option changed its name, and from then on goes to every pass.
pub(super) fn forward_unsafe_atomics(job: &mut Job) {
    let older = job.args.enabling(opt!["-munsafe-fp-atomics", "-mno-unsafe-fp-atomics"]);
    let newer = job.args.enabling(opt!["-fatomic-ignore-denormal-mode", "-fno-atomic-ignore-denormal-mode"]);
    if let Some(arg) = newer.or(older.filter(|_| job.triple.family() == Family::Amdgpu)) {
        job.pass_flag(arg.opt, arg.position);
    }
}

/// The argument that lets the compiler assume that there are no NaNs.
fn drops_nans<'s>(args: &'s Args, release: Release) -> Option<&'s Arg<'s>> {
    let drops = |arg: &&Arg| match arg.name() {
        "-ffp-model=" => {
            arg.value() == "aggressive" || (arg.value() == "fast" && FAST_MODEL_DROPS_NANS.contains(release))
        }
        name => matches!(name, "-Ofast" | "-ffast-math" | "-ffinite-math-only" | "-fno-honor-nans"),
    };
    let last = args.last_of(opt![
        "-Ofast",
        "-ffast-math",
        "-fno-fast-math",
        "-ffinite-math-only",
        "-fno-finite-math-only",
        "-fhonor-nans",
        "-fno-honor-nans",
        "-ffp-model=",
    ]);
    last.filter(drops).or(args.last_of(opt!["-cl-finite-math-only", "-cl-fast-relaxed-math"]))
}
