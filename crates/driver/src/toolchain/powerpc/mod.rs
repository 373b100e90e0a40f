//! The driver's rules for PowerPC.

mod aix;

use target_info::targets::powerpc::{cpu_aliases, elf_abi, f, is_modern_elf_system, rules};
use target_info::{Arch, Cause, Error, ObjectFormat, Os, Triple};

use super::{Job, Toolchain, plain};
use crate::args::{Arg, opt};

pub(super) struct PowerPc;

impl Toolchain for PowerPc {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        match job.args.last(opt!("-mcpu=")) {
            Some(arg) => job.pass(opt!("-target-cpu"), cpu(job, arg)?, arg.position),
            None => job.pass(opt!("-target-cpu"), default_cpu(&job.triple), None),
        }
        if let Some(arg) = job.args.last(opt!("-mtune=")) {
            job.pass(opt!("-tune-cpu"), cpu(job, arg)?, arg.position);
        }

        if job.triple.arch_name() == "powerpcspe" {
            job.features.push(f::SPE, true, Cause::Rule("the architecture is `powerpcspe`", job.triple_argument));
        }
        job.request_group("ppc-features");
        pass_float_abi(job)?;
        if !job.triple.is_64_bit() && (is_modern_elf_system(&job.triple) || job.triple.os() == Os::Netbsd) {
            job.features.push(f::SECURE_PLT, true, Cause::Rule("it is this system's default", job.triple_argument));
        }
        pass_abi(job)?;
        aix::translate(job)?;
        job.args.claim(opt!["-mregnames", "-mno-regnames"]);
        Ok(())
    }
}

fn cpu<'a>(job: &Job, arg: &'a Arg) -> Result<&'a str, Error> {
    Ok(match (arg.value(), cpu_aliases::find(arg.value(), job.release).map(cpu_aliases::Row::means)) {
        ("native", _) => return Err(job.foreign_native(arg)),
        ("", _) if rules::EMPTY_CPU_IS_DEFAULT.contains(job.release) => default_cpu(&job.triple),
        (_, Some("")) => default_cpu(&job.triple),
        (name, meant) => meant.unwrap_or(name),
    })
}

fn default_cpu(triple: &Triple) -> &'static str {
    match triple.arch() {
        _ if triple.os() == Os::Aix => "pwr7",
        Arch::Ppc64le => "ppc64le",
        Arch::Ppc64 => "ppc64",
        _ => "ppc",
    }
}

fn pass_float_abi(job: &mut Job) -> Result<(), Error> {
    let choice = plain::asks_for_soft_float(job, opt!["-msoft-float", "-mhard-float", "-mfloat-abi="])?;
    if let Some((true, arg)) = choice {
        job.features.push(f::HARD_FLOAT, false, arg.cause());
        job.pass_flag(opt!("-msoft-float"), arg.position);
        job.pass(opt!("-mfloat-abi"), "soft", arg.position);
    } else {
        job.pass(opt!("-mfloat-abi"), "hard", choice.and_then(|(_, arg)| arg.position));
    }
    Ok(())
}

/// `-mabi` makes three choices: the ELF ABI, the format of `long double`, and AIX's vector registers.
fn pass_abi(job: &mut Job) -> Result<(), Error> {
    const CHOICES: [&str; 6] = ["elfv1", "elfv2", "ibmlongdouble", "ieeelongdouble", "vec-default", "vec-extabi"];
    let (mut named, mut ieee, mut extended) = (None, None, None);
    for arg in job.args.peek_all(&[opt!("-mabi=")]) {
        // Only Linux takes any other value, be it `altivec` or one that a later value replaces.
        if CHOICES.contains(&arg.value()) || job.triple.os() == Os::Linux {
            arg.claim();
        }
        match arg.value() {
            "ieeelongdouble" => ieee = Some(arg),
            "ibmlongdouble" => ieee = None,
            "vec-extabi" => extended = Some(arg),
            "vec-default" => extended = None,
            // Every ABI that clang has passes vectors in this way.
            "altivec" => {}
            _ => named = Some(arg),
        }
    }
    match (named, elf_abi(&job.triple).filter(|_| job.triple.object_format() == ObjectFormat::Elf)) {
        (Some(arg), _) => job.pass(opt!("-target-abi"), arg.value(), arg.position),
        (None, Some(name)) => job.pass(opt!("-target-abi"), name, None),
        (None, None) => {}
    }
    if let Some(arg) = ieee {
        job.pass_flag(opt!("-mabi=ieeelongdouble"), arg.position);
    }
    match extended {
        Some(arg) if job.triple.os() != Os::Aix => return Err(arg.unsupported(&job.triple)),
        Some(arg) => job.pass_flag(opt!("-mabi=vec-extabi"), arg.position),
        None => {}
    }
    Ok(())
}
