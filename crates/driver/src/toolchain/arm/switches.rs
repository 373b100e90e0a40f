//! The features that steer code generation, and are no instructions.

use target_info::targets::arm::{Architecture, Profile, f, rules};
use target_info::{Cause, Error, ErrorKind, Feature, Os, Vendor, Version};

use crate::args::{Arg, Opt, opt};
use crate::toolchain::{Job, both_arms};

/// The architecture that the effective triple names. iWMMXt leaves it without one.
type Named = Option<&'static Architecture>;

const SIMPLE: [(Opt, Feature); 4] = [
    (opt!("-mcmse"), f::_8MSECEXT),
    (opt!("-ffixed-r9"), f::RESERVE_R9),
    (opt!("-mno-neg-immediates"), f::NO_NEG_IMMEDIATES),
    (opt!("-mno-bti-at-return-twice"), f::NO_BTI_AT_RETURN_TWICE),
];

pub(super) fn request(job: &mut Job, architecture: Named) -> Result<(), Error> {
    let args = job.args;
    for (opt, feature) in SIMPLE {
        if let Some(arg) = args.last(opt) {
            job.features.push(feature, true, arg.cause());
        }
    }
    if let Some(arg) = args.last(opt!("-mframe-chain=")).filter(|arg| arg.value().starts_with("aapcs")) {
        job.features.push(f::AAPCS_FRAME_CHAIN, true, arg.cause());
    }
    let cmse_fix = opt!["-mfix-cmse-cve-2021-35465", "-mno-fix-cmse-cve-2021-35465"];
    if let Some(arg) = args.last_of(cmse_fix).filter(|_| !args.has(opt!("-mcmse"))) {
        return Err(arg.error(ErrorKind::Conflict, format!("`{}` needs `-mcmse`", arg.text())));
    }
    job.switch_feature(cmse_fix, f::FIX_CMSE_CVE_2021_35465);
    let aes_fix = opt!["-mfix-cortex-a57-aes-1742098", "-mno-fix-cortex-a57-aes-1742098"];
    job.switch_feature(aes_fix, f::FIX_CORTEX_A57_AES_1742098);

    let kernel = args.last_of(opt!["-mkernel", "-fapple-kext"]);
    request_thread_pointer(job, architecture)?;
    request_stack_guard(job, architecture)?;
    request_addressing(job, kernel);
    request_execute_only(job, architecture)?;
    request_alignment(job, architecture, kernel)?;
    request_speculation_barriers(job, architecture)
}

fn version(architecture: Named) -> u8 {
    architecture.map_or(0, Architecture::version)
}

/// The error for an argument that the architecture cannot honour.
fn needs(arg: &Arg, need: &str, architecture: Named) -> Error {
    let name = architecture.map_or("iwmmxt", Architecture::name);
    arg.error(ErrorKind::Unsupported, format!("`{}` needs {need}, which `{name}` lacks", arg.text()))
}

fn has_thread_register(job: &Job, architecture: Named) -> bool {
    match architecture {
        _ if !rules::KNOWS_THREAD_REGISTER.contains(job.release) => {
            job.triple.as_str().starts_with("arm") || architecture.is_some_and(Architecture::has_thumb2)
        }
        Some(architecture) if architecture.version() >= 7 => !architecture.is_m_profile(),
        _ => architecture.is_some_and(|architecture| matches!(architecture.feature(), f::ARMV6K | f::ARMV6KZ)),
    }
}

fn request_thread_pointer(job: &mut Job, architecture: Named) -> Result<(), Error> {
    const MODES: [&str; 6] = ["soft", "cp15", "tpidrurw", "tpidruro", "tpidrprw", "auto"];
    let has_auto = rules::KNOWS_THREAD_REGISTER.contains(job.release);
    let Some(arg) = job.args.last(opt!("-mtp=")).filter(|arg| !(has_auto && arg.value() == "auto")) else {
        if has_auto && version(architecture) >= 7 && has_thread_register(job, architecture) {
            let cause = Cause::Rule("the architecture has a register for the thread pointer", None);
            job.features.push(f::READ_TP_TPIDRURO, true, cause);
        }
        return Ok(());
    };
    let register = match arg.value() {
        "soft" => return Ok(()),
        "cp15" | "tpidruro" => f::READ_TP_TPIDRURO,
        "tpidrurw" => f::READ_TP_TPIDRURW,
        "tpidrprw" => f::READ_TP_TPIDRPRW,
        _ => return Err(arg.invalid_value(MODES.into_iter().filter(|&mode| has_auto || mode != "auto"))),
    };
    if !has_thread_register(job, architecture) {
        return Err(needs(arg, "a register for the thread pointer", architecture));
    }
    job.features.push(register, true, arg.cause());
    Ok(())
}

/// A stack protector whose canary is thread-local reads the thread pointer from its register.
fn request_stack_guard(job: &mut Job, architecture: Named) -> Result<(), Error> {
    let Some(arg) = job.args.last(opt!("-mstack-protector-guard=")).filter(|arg| arg.value() == "tls") else {
        return Ok(());
    };
    if !has_thread_register(job, architecture) {
        return Err(needs(arg, "a register for the thread pointer", architecture));
    }
    job.features.push(f::READ_TP_TPIDRURO, true, arg.cause());
    job.args
        .last(opt!("-mtp="))
        .filter(|mode| mode.value() != "cp15")
        .map_or(Ok(()), |mode| Err(mode.conflicts_with(arg)))
}

/// Apple's linker for kernel extensions handles neither short calls nor `movw` and `movt`.
fn request_addressing(job: &mut Job, kernel: Option<&Arg>) {
    let is_recent = match job.triple.os() {
        Os::Ios | Os::Tvos => job.triple.os_version() >= Version::new(&[6]),
        os => matches!(os, Os::Watchos | Os::Xros),
    };
    let long_calls = match job.args.last_of(opt!["-mlong-calls", "-mno-long-calls"]) {
        Some(arg) => Some(arg).filter(|arg| arg.opt == opt!("-mlong-calls")),
        None => kernel.filter(|_| !is_recent),
    };
    // In kernel code clang never looks at `-mno-movt`, and so refuses it.
    let no_movt = kernel.or_else(|| job.args.last(opt!("-mno-movt")));
    for (arg, feature) in [(long_calls, f::LONG_CALLS), (no_movt, f::NO_MOVT)] {
        if let Some(arg) = arg {
            job.features.push(feature, true, arg.cause());
        }
    }
}

/// Without literal pools, constants come from `movw` and `movt`, or on ARMv6-M from absolute addresses.
fn request_execute_only(job: &mut Job, architecture: Named) -> Result<(), Error> {
    let Some(arg) = job.args.enabling(opt!["-mexecute-only", "-mno-execute-only"]) else { return Ok(()) };
    let obstacle = match architecture {
        Some(architecture) if architecture.feature() == f::ARMV6_M => {
            job.args.last_of(opt!["-fropi", "-frwpi", "-fpic", "-fpie", "-fPIC", "-fPIE"])
        }
        Some(architecture) if architecture.version() >= 7 || architecture.has_thumb2() => {
            job.args.last(opt!("-mno-movt"))
        }
        _ => return Err(needs(arg, "Thumb-2 or the M profile", architecture)),
    };
    job.features.push(f::EXECUTE_ONLY, true, arg.cause());
    obstacle.map_or(Ok(()), |other| Err(arg.conflicts_with(other)))
}

fn request_alignment(job: &mut Job, architecture: Named, kernel: Option<&Arg>) -> Result<(), Error> {
    let (triple, version) = (&job.triple, version(architecture));
    let is_baseline =
        architecture.is_some_and(|architecture| architecture.is_m_profile() && !architecture.has_thumb2());
    let because = |rule| Cause::Rule(rule, None);
    let cause = match (job.strict_alignment(), kernel) {
        (Some((true, arg)), _) => arg.cause(),
        (Some(_), Some(kernel)) => Cause::Rule("kernel code makes no unaligned accesses", kernel.position),
        (Some((_, arg)), None) if is_baseline => return Err(needs(arg, "unaligned accesses", architecture)),
        (Some(_), None) => return Ok(()),

        // Whether ARMv6 allows them is up to the system.
        _ if triple.is_darwin() || triple.os() == Os::Netbsd => match version {
            ..6 => because("the architecture has no unaligned accesses"),
            6 if is_baseline => because("the architecture has no unaligned accesses"),
            _ => return Ok(()),
        },
        _ if triple.vendor() == Vendor::Apple && triple.is_macho() && rules::HAS_BARE_MACHO.contains(job.release) => {
            because("Apple's firmware makes no unaligned accesses")
        }
        _ if version < 7 || is_baseline => because("the architecture does not promise unaligned accesses"),
        _ => return Ok(()),
    };
    job.features.push(f::STRICT_ALIGN, true, cause);
    Ok(())
}

fn request_speculation_barriers(job: &mut Job, architecture: Named) -> Result<(), Error> {
    match both_arms::request_speculation_barriers(
        job,
        [f::HARDEN_SLS_RETBR, f::HARDEN_SLS_BLR, f::HARDEN_SLS_NOCOMDAT],
    )? {
        Some(arg) if architecture.and_then(Architecture::profile) != Some(Profile::A) => {
            Err(needs(arg, "the A profile", architecture))
        }
        _ => Ok(()),
    }
}
