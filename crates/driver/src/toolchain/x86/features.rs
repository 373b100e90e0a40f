//! The features that x86 flags and systems ask for.

use target_info::targets::x86::{f, rules};
use target_info::{Cause, Error, Feature, WarningGroup};

use crate::args::{Arg, opt};
use crate::toolchain::Job;

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    request_for_system(job);
    request_mitigations(job)?;
    request_flags(job)?;
    reserve_registers(job);
    request_code_generation(job)
}

/// `-ffixed-r16` and above need APX's registers to be asked for by a flag; the CPU does not count.
fn reserve_registers(job: &mut Job) {
    if !rules::RESERVES_REGISTERS.contains(job.release) {
        return;
    }
    let (has_apx, is_wide) = (job.features.last(f::EGPR) == Some(true), job.triple.is_64_bit());
    job.reserve_registers("reserve-", |_, name| match name.strip_prefix('r').map(str::parse::<u8>) {
        Some(Ok(8..=15)) => true,
        Some(Ok(16..)) => has_apx,
        _ => name == "edi" && !is_wide,
    });
}

fn request_flags(job: &mut Job) -> Result<(), Error> {
    let args = job.args;
    let names_width = |arg: &&Arg| {
        arg.name().ends_with("evex512")
            || (arg.is_in("x86-AVX10-features")
                && arg.row.is_some_and(|row| ["-256", "-512"].iter().any(|width| row.spelling().ends_with(width))))
    };
    if let Some(arg) = rules::DEPRECATES_WIDTHS.contains(job.release).then(|| args.iter().find(names_width)).flatten() {
        let message = format!("`{}` is deprecated: from clang 22 on, AVX10 always has 512-bit vectors", arg.text());
        job.warn(WarningGroup::Deprecated, message, arg.position);
    }
    if let Some(arg) = args.enabling(opt!["-m3dnow", "-mno-3dnow"]).or(args.enabling(opt!["-m3dnowa", "-mno-3dnowa"])) {
        job.warn(WarningGroup::Unnamed, "clang no longer has 3DNow!", arg.position);
    }
    for arg in args.in_group("x86-AVX10-features") {
        // Without a width, AVX10 is turned on at its widest and off at its narrowest.
        match arg.as_feature() {
            (name, on) if name.contains('-') => job.features.push_named(name, on, arg.cause()),
            (name, on) => job.features.push_named(&[name, if on { "-512" } else { "-256" }].concat(), on, arg.cause()),
        }
    }
    for arg in args.iter().filter(|arg| arg.is_in("x86-features") || arg.opt == opt!("-mgeneral-regs-only")) {
        arg.claim();
        let (name, on) = arg.as_feature();
        let needs_64_bits = on && matches!(name, "uintr" | "apxf" | "apx-features=");
        if needs_64_bits && !job.triple.is_64_bit() && rules::CHECKS_64_BIT_FLAGS.contains(job.release) {
            return Err(arg.unsupported(&job.triple));
        }
        match name {
            "general-regs-only" => request(job, &[f::X87, f::MMX, f::SSE], false, arg.cause()),
            "apxf" => {
                request(job, &[f::EGPR, f::NDD, f::CCMP, f::NF, f::ZU], on, arg.cause());
                if !(rules::WINDOWS_LACKS_PAIRED_PUSH.contains(job.release) && job.triple.is_windows()) {
                    request(job, &[f::PUSH2POP2, f::PPX], on, arg.cause());
                }
            }
            "apx-features=" => {
                let choices = arg.opt.row(job.release).map_or("", |row| row.choices()).split(' ');
                if !arg.values().all(|part| choices.clone().any(|choice| choice == part)) {
                    return Err(arg.invalid_value(choices));
                }
                arg.values().for_each(|part| job.features.push_named(part, on, arg.cause()));
            }
            _ => job.features.push_named(name, on, arg.cause()),
        }
    }
    Ok(())
}

/// Flags that steer code generation through a feature of another name.
fn request_code_generation(job: &mut Job) -> Result<(), Error> {
    if let Some(arg) = job.args.last(opt!("-mharden-sls=")) {
        let features: &[Feature] = match arg.value() {
            "all" => &[f::HARDEN_SLS_IJMP, f::HARDEN_SLS_RET],
            "indirect-jmp" => &[f::HARDEN_SLS_IJMP],
            "return" => &[f::HARDEN_SLS_RET],
            "none" => &[],
            _ => return Err(arg.invalid_value(["all", "indirect-jmp", "none", "return"])),
        };
        request(job, features, true, arg.cause());
    }
    for (flag, feature) in [
        (opt!("-mno-gather"), f::PREFER_NO_GATHER),
        (opt!("-mno-scatter"), f::PREFER_NO_SCATTER),
        (opt!("-mapx-inline-asm-use-gpr32"), f::INLINE_ASM_USE_GPR32),
    ] {
        if let Some(arg) = job.args.last(flag) {
            job.features.push(feature, true, arg.cause());
        }
    }
    Ok(())
}

fn request(job: &mut Job, features: &[Feature], on: bool, cause: Cause) {
    features.iter().for_each(|&feature| job.features.push(feature, on, cause));
}

fn request_for_system(job: &mut Job) {
    let because = |rule| Cause::Rule(rule, job.triple_argument);
    let (haswell, android) = (because("`x86_64h` is Haswell without it"), because("Android's ABI requires it"));
    if job.triple.arch_name() == "x86_64h" {
        request(job, &[f::RDRND, f::AES, f::PCLMUL, f::RTM, f::FSGSBASE], false, haswell);
    }
    if job.triple.is_android() {
        let required: &[Feature] = if job.triple.is_64_bit() { &[f::SSE4_2, f::POPCNT, f::CX16] } else { &[f::SSSE3] };
        request(job, required, true, android);
    }
}

/// Retpolines and the defences against load value injection, which exclude each other.
fn request_mitigations(job: &mut Job) -> Result<(), Error> {
    const RETPOLINE: &[Feature] = &[f::RETPOLINE_INDIRECT_CALLS, f::RETPOLINE_INDIRECT_BRANCHES];
    let args = job.args;
    let mut turn_on =
        |arg: Option<&'_ Arg>, features: &[Feature]| arg.map(|arg| request(job, features, true, arg.cause())).is_some();

    let retpoline = opt!["-mretpoline", "-mno-retpoline"];
    let hardening = opt!["-mspeculative-load-hardening", "-mno-speculative-load-hardening"];
    let (spectre, features) = if args.last_of(retpoline).or(args.last_of(hardening)).is_none() {
        (args.enabling(opt!["-mretpoline-external-thunk", "-mno-retpoline-external-thunk"]), RETPOLINE)
    } else if let Some(arg) = args.enabling(retpoline) {
        (Some(arg), RETPOLINE)
    } else {
        (args.enabling(hardening), &RETPOLINE[..1])
    };
    turn_on(spectre, features);

    let lvi_hardening = args.enabling(opt!["-mlvi-hardening", "-mno-lvi-hardening"]);
    let lvi = if turn_on(lvi_hardening, &[f::LVI_LOAD_HARDENING, f::LVI_CFI]) {
        lvi_hardening
    } else {
        args.enabling(opt!["-mlvi-cfi", "-mno-lvi-cfi"]).filter(|&arg| turn_on(Some(arg), &[f::LVI_CFI]))
    };
    let seses = args.enabling(opt!["-mseses", "-mno-seses"]);
    if turn_on(seses, &[f::SESES]) && !args.has(opt!("-mno-lvi-cfi")) {
        turn_on(seses, &[f::LVI_CFI]);
    }
    match (seses.zip(lvi_hardening), spectre.zip(seses.or(lvi))) {
        (Some((one, other)), _) | (_, Some((one, other))) => Err(one.conflicts_with(other)),
        (None, None) => Ok(()),
    }
}
