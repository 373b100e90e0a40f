//! `-mstack-protector-guard` and its kin: where the stack protector finds its canary.

use target_info::{Error, ErrorKind, Family, Os, Releases, Triple};

use crate::args::{Arg, opt};
use crate::toolchain::Job;

const RISCV_AND_POWERPC_HAVE_GUARDS: Releases = Releases::since(20);
const SYSTEMZ_HAS_GUARDS: Releases = Releases::since(23);
const AARCH64_HAS_MORE_REGISTERS: Releases = Releases::since(23);

/// What a target offers. An empty list means that it lacks the option.
#[derive(Default)]
struct Choices {
    places: &'static [&'static str],
    registers: &'static [&'static str],
    has_offset: bool,
}

fn choices(triple: &Triple) -> Choices {
    const USUAL: &[&str] = &["global", "tls"];
    const SYSTEM_REGISTERS: &[&str] =
        &["sp_el0", "far_el1", "far_el2", "tpidr_el0", "tpidr_el1", "tpidr_el2", "tpidrro_el0"];
    let release = triple.release();
    let with_offset = |places, registers| Choices { places, registers, has_offset: true };
    match triple.family() {
        Family::X86 => with_offset(USUAL, &["fs", "gs"]),
        Family::Arm => with_offset(USUAL, &[]),
        Family::Aarch64 if AARCH64_HAS_MORE_REGISTERS.contains(release) => {
            with_offset(&["global", "sysreg"], SYSTEM_REGISTERS)
        }
        Family::Aarch64 => with_offset(&["global", "sysreg"], &SYSTEM_REGISTERS[..1]),
        Family::Riscv if RISCV_AND_POWERPC_HAVE_GUARDS.contains(release) => with_offset(USUAL, &["tp"]),
        Family::Powerpc if RISCV_AND_POWERPC_HAVE_GUARDS.contains(release) => {
            with_offset(USUAL, if triple.is_64_bit() { &["r13"] } else { &["r2"] })
        }
        Family::Systemz if SYSTEMZ_HAS_GUARDS.contains(release) => {
            Choices { places: if triple.os() == Os::Zos { &["tls"] } else { USUAL }, ..Choices::default() }
        }
        _ => Choices::default(),
    }
}

fn choose(arg: &Arg, valid: &[&str], triple: &Triple) -> Result<(), Error> {
    match valid {
        [] => Err(arg.unsupported(triple)),
        _ if valid.contains(&arg.value()) => Ok(()),
        _ => Err(arg.invalid_value(valid.iter().copied())),
    }
}

pub(super) fn check(job: &Job) -> Result<(), Error> {
    let (args, triple) = (job.args, &job.triple);
    // NVPTX has no stack to protect, so it ignores them all.
    if triple.family() == Family::Nvptx {
        return Ok(());
    }
    let (place, offset) =
        (args.last(opt!("-mstack-protector-guard=")), args.last(opt!("-mstack-protector-guard-offset=")));
    if let Some(arg) = place {
        choose(arg, choices(triple).places, triple)?;
        let has_default_offset = matches!(triple.family(), Family::X86 | Family::Systemz);
        if arg.value() == "tls" && offset.is_none() && !has_default_offset {
            let message = format!("`{}` needs `-mstack-protector-guard-offset` on this target", arg.text());
            return Err(arg.error(ErrorKind::Conflict, message));
        }
    }
    if let Some(arg) = offset {
        let range = if triple.family() == Family::Arm { 0..=0xf_ffff } else { i32::MIN..=i32::MAX };
        if !choices(triple).has_offset {
            return Err(arg.unsupported(triple));
        } else if arg.value().starts_with('+') || !arg.value().parse().is_ok_and(|bytes| range.contains(&bytes)) {
            return Err(arg.invalid_value([]).with_help(format!("it takes {} to {}", range.start(), range.end())));
        }
    }
    if let Some(arg) = args.last(opt!("-mstack-protector-guard-reg=")) {
        choose(arg, choices(triple).registers, triple)?;
    }
    if let Some(arg) = args.last(opt!("-mstack-protector-guard-value-width=")) {
        choose(arg, if triple.family() == Family::Aarch64 { &["4", "8"] } else { &[] }, triple)?;
    }
    let is_symbol = |name: &str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    if let Some(arg) = args.last(opt!("-mstack-protector-guard-symbol=")).filter(|arg| !is_symbol(arg.value())) {
        return Err(arg.invalid_value([]).with_help("it takes a C identifier"));
    }
    match args.last(opt!("-mstack-protector-guard-record")) {
        Some(arg) if triple.family() != Family::Systemz => Err(arg.unsupported(triple)),
        Some(arg) if place.is_none_or(|place| place.value() != "global") => {
            Err(arg.error(ErrorKind::Conflict, format!("`{}` needs `-mstack-protector-guard=global`", arg.text())))
        }
        _ => Ok(()),
    }
}
