//! The features that AArch64 flags and systems ask for.

use target_info::targets::aarch64::{f, rules};
use target_info::{Cause, Error, Feature, Os};

use super::cpu::Selection;
use crate::args::{Opt, opt};
use crate::toolchain::{Job, both_arms};

/// Whether `-ffixed-NAME` can reserve the register. The ABI or the compiler needs the others.
fn is_reservable(name: &str) -> bool {
    matches!(name.strip_prefix('x').map(str::parse::<u8>), Some(Ok(1..=7 | 9..=15 | 18 | 20..=28)))
}

/// Flags that have no opposite.
const FLAGS: [(Opt, Feature); 12] = [
    (opt!("-fcall-saved-x8"), f::CALL_SAVED_X8),
    (opt!("-fcall-saved-x9"), f::CALL_SAVED_X9),
    (opt!("-fcall-saved-x10"), f::CALL_SAVED_X10),
    (opt!("-fcall-saved-x11"), f::CALL_SAVED_X11),
    (opt!("-fcall-saved-x12"), f::CALL_SAVED_X12),
    (opt!("-fcall-saved-x13"), f::CALL_SAVED_X13),
    (opt!("-fcall-saved-x14"), f::CALL_SAVED_X14),
    (opt!("-fcall-saved-x15"), f::CALL_SAVED_X15),
    (opt!("-fcall-saved-x18"), f::CALL_SAVED_X18),
    (opt!("-mlr-for-calls-only"), f::RESERVE_LR_FOR_RA),
    (opt!("-mno-bti-at-return-twice"), f::NO_BTI_AT_RETURN_TWICE),
    (opt!("-mno-neg-immediates"), f::NO_NEG_IMMEDIATES),
];

pub(super) fn translate(job: &mut Job, selection: &mut Selection) -> Result<(), Error> {
    request_extensions(job, selection);
    request_thread_pointer(job)?;
    both_arms::request_speculation_barriers(job, [f::HARDEN_SLS_RETBR, f::HARDEN_SLS_BLR, f::HARDEN_SLS_NOCOMDAT])?;
    request_alignment(job);
    request_erratum_fix(job, selection);
    job.reserve_registers("reserve-", |_, name| is_reservable(name));
    for (opt, feature) in FLAGS {
        if let Some(arg) = job.args.last(opt) {
            job.features.push(feature, true, arg.cause());
        }
    }
    if rules::HAS_EXECUTE_ONLY.contains(job.release)
        && let Some(arg) = job.args.enabling(opt!["-mexecute-only", "-mno-execute-only"])
    {
        job.features.push(f::EXECUTE_ONLY, true, arg.cause());
    }
    Ok(())
}

/// Two flags change the extensions, after `-march` or `-mcpu` and wherever they stand.
fn request_extensions(job: &mut Job, Selection { extensions, .. }: &mut Selection) {
    if let Some(arg) = job.args.last(opt!("-mgeneral-regs-only")) {
        extensions.set(f::FP_ARMV8, false, arg.cause());
    }
    if let Some(arg) = job.args.last_of(opt!["-mcrc", "-mnocrc"]) {
        extensions.set(f::CRC, arg.opt == opt!("-mcrc"), arg.cause());
    }
    if let Some((architecture, cause)) = extensions.base {
        job.features.push(architecture.feature(), true, cause);
    }
    job.features.push_all(extensions.map.on(), true, Cause::Earlier);
    job.features.push_all(extensions.map.off(), false, Cause::Earlier);
    job.steps.extend_from_slice(extensions.map.steps());
}

fn request_thread_pointer(job: &mut Job) -> Result<(), Error> {
    let Some(arg) = job.args.last(opt!("-mtp=")) else { return Ok(()) };
    let feature = match arg.value() {
        "el0" | "tpidr_el0" => return Ok(()),
        "el1" | "tpidr_el1" => f::TPIDR_EL1,
        "el2" | "tpidr_el2" => f::TPIDR_EL2,
        "el3" | "tpidr_el3" => f::TPIDR_EL3,
        "tpidrro_el0" => f::TPIDRRO_EL0,
        _ => return Err(arg.invalid_value(["tpidr_el0", "tpidr_el1", "tpidr_el2", "tpidr_el3", "tpidrro_el0"])),
    };
    job.features.push(feature, true, arg.cause());
    Ok(())
}

fn request_alignment(job: &mut Job) {
    let cause = match job.strict_alignment() {
        Some((true, arg)) => arg.cause(),
        None if job.triple.os() == Os::Openbsd => Cause::Rule("it is OpenBSD's default", job.triple_argument),
        _ => return,
    };
    job.features.push(f::STRICT_ALIGN, true, cause);
}

fn request_erratum_fix(job: &mut Job, selection: &Selection) {
    let triple = &job.triple;
    let is_first_version = selection.extensions.base.is_some_and(|(base, _)| (base.major(), base.minor()) == (8, 0));
    let is_default = (is_first_version || !rules::ERRATUM_NEEDS_ARMV8_0.contains(job.release))
        && (triple.is_android() || triple.is_ohos() || (triple.os() == Os::Fuchsia && selection.may_be_cortex_a53));
    match job.args.last_of(opt!["-mfix-cortex-a53-835769", "-mno-fix-cortex-a53-835769"]) {
        Some(arg) => job.features.push(f::FIX_CORTEX_A53_835769, arg.as_feature().1, arg.cause()),
        None if is_default => {
            let cause = Cause::Rule("this system expects code to be safe on a Cortex-A53", job.triple_argument);
            job.features.push(f::FIX_CORTEX_A53_835769, true, cause);
        }
        None => {}
    }
}
