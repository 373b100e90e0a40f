//! The driver's denormal modes, and `-ffast-math` and its kin, which leave those alone in every known release.

use target_info::{DenormalMode, Denormals, Error, Releases};

use super::{Job, platform};
use crate::args::{Opt, opt};
use crate::frontend::codegen::denormal_mode;

pub(super) fn translate(job: &mut Job, family_default: Option<Denormals>) -> Result<(), Error> {
    let (mut modes, mut because) = (family_default.unwrap_or_else(|| platform::default_denormals(job)), None);
    for arg in job.args.all(&[opt!("-fdenormal-fp-math=")]) {
        let mode = denormal_mode(arg)?;
        (modes, because) = (Denormals { f32: mode, f64: mode }, arg.position);
    }
    if modes.f64 != DenormalMode::IEEE {
        job.pass(opt!("-fdenormal-fp-math="), modes.f64.to_string(), because);
    }
    if modes.f32 != modes.f64 {
        job.pass(opt!("-fdenormal-fp-math-f32="), modes.f32.to_string(), because);
    }
    pass_unsafe_math(job);
    pass_environment(job);
    Ok(())
}

/// `-ffp-model=aggressive` exists, and is the only model that `-Ofast` leaves in force.
const HAS_AGGRESSIVE_MODEL: Releases = Releases::since(20);

/// The liberties that together make maths unsafe, each with the option that takes it back.
const LIBERTIES: [&[Opt; 2]; 5] = [
    opt!["-fno-trapping-math", "-ftrapping-math"],
    opt!["-fapprox-func", "-fno-approx-func"],
    opt!["-fassociative-math", "-fno-associative-math"],
    opt!["-freciprocal-math", "-fno-reciprocal-math"],
    opt!["-fno-signed-zeros", "-fsigned-zeros"],
];

/// Arm's targets show in `__ARM_FP_FAST` whether every liberty is taken, by whichever options.
fn pass_unsafe_math(job: &mut Job) {
    let args = job.args;
    job.forward(opt!("-cl-fast-relaxed-math"));
    job.forward(opt!("-cl-unsafe-math-optimizations"));
    let ways_in = opt!["-ffast-math", "-Ofast", "-funsafe-math-optimizations", "-ffp-model=", "-fapprox-func"];
    if args.peek_last_of(ways_in).is_none() {
        return;
    }
    let is_ofast = args.iter().rfind(|arg| arg.is_in("O")).is_some_and(|arg| arg.opt == opt!("-Ofast"));
    let fastest_model = if HAS_AGGRESSIVE_MODEL.contains(job.release) { "aggressive" } else { "fast" };
    let (mut taken, mut because) = ([true, false, false, false, false], None);
    for arg in args.iter() {
        let before = taken;
        match (arg.name(), arg.value()) {
            ("-ffp-model=", model) if is_ofast && model != fastest_model => taken[1..].fill(false),
            ("-ffast-math" | "-funsafe-math-optimizations", _) | ("-ffp-model=", "fast" | "aggressive") => {
                taken.fill(true)
            }
            ("-Ofast", _) if is_ofast => taken.fill(true),
            ("-fno-fast-math" | "-fno-unsafe-math-optimizations", _) | ("-ffp-model=", "precise") => {
                taken[1..].fill(false)
            }
            ("-ffp-model=", "strict") => taken.fill(false),
            ("-ffp-exception-behavior=", behavior) => taken[0] = behavior != "strict",
            _ => {
                if let Some(liberty) = LIBERTIES.iter().position(|pair| pair.contains(&arg.opt)) {
                    taken[liberty] = arg.opt == LIBERTIES[liberty][0];
                }
            }
        }
        if taken != before {
            because = arg.position;
        }
    }
    if !taken.contains(&false) {
        job.pass_flag(opt!("-funsafe-math-optimizations"), because);
    }
}

/// Passes on that code may change the rounding mode, or that floating-point exceptions may trap.
fn pass_environment(job: &mut Job) {
    let args = job.args;
    if args
        .peek_last_of(opt!["-frounding-math", "-ftrapping-math", "-ffp-model=", "-ffp-exception-behavior="])
        .is_none()
    {
        return;
    }
    let (mut rounding, mut trapping) = (None, None);
    for arg in args.iter() {
        match (arg.name(), arg.value()) {
            ("-ffp-model=", "strict") => (rounding, trapping) = (Some(arg), Some(arg)),
            ("-ffast-math" | "-Ofast", _) | ("-ffp-model=", "fast" | "aggressive") => {
                (rounding, trapping) = (None, None)
            }
            ("-frounding-math", _) => rounding = Some(arg),
            ("-fno-rounding-math", _) => rounding = None,
            ("-ftrapping-math", _) | ("-ffp-exception-behavior=", "maytrap" | "strict") => trapping = Some(arg),
            ("-fno-trapping-math" | "-funsafe-math-optimizations" | "-ffp-exception-behavior=", _) => trapping = None,
            _ => {}
        }
    }
    rounding.into_iter().for_each(|arg| job.pass_flag(opt!("-frounding-math"), arg.position));
    trapping.into_iter().for_each(|arg| job.pass(opt!("-ffp-exception-behavior="), "strict", arg.position));
}
