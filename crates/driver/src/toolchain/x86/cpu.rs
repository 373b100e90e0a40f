//! The CPU and the tuning: `-march`, `/arch:`, `-mtune` and each system's default.

use target_info::targets::x86::{Cpuid, rules};
use target_info::{Cause, Error, Os, Triple, Version, WarningGroup};

use crate::args::{Arg, opt};
use crate::toolchain::Job;

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let march = job.args.last(opt!("-march="));
    let cl_arch = if march.is_none() { job.args.last(opt!("/arch:")) } else { None };
    let cpu = match (march, cl_arch) {
        (Some(arg), _) if arg.value() == "native" => native(job, arg)?,
        (Some(arg), _) => Some(arg.value()),
        (None, Some(arg)) => Some(cl_cpu(job, arg)),
        (None, None) => None,
    };
    let because = march.or(cl_arch).and_then(|arg| arg.position).filter(|_| cpu.is_some());
    job.pass(opt!("-target-cpu"), cpu.unwrap_or_else(|| default_cpu(&job.triple)), because);

    match job.args.last(opt!("-mtune=")) {
        Some(arg) if arg.value() == "native" => {
            let cpu = cpuid(job, arg)?.cpu(job.release);
            job.pass(opt!("-tune-cpu"), cpu.unwrap_or("generic"), arg.position);
        }
        Some(arg) => job.pass(opt!("-tune-cpu"), arg.value(), arg.position),
        None if march.is_none() && !job.triple.is_playstation() => job.pass(opt!("-tune-cpu"), "generic", None),
        None => {}
    }
    Ok(())
}

fn cpuid(job: &Job, arg: &Arg) -> Result<Cpuid, Error> {
    job.context.host.cpuid().ok_or_else(|| arg.not_modelled("needs an x86 machine to ask"))
}

/// Asks for the machine's features, and returns its CPU unless the release does not know it.
fn native(job: &mut Job, arg: &Arg) -> Result<Option<&'static str>, Error> {
    let cpuid = cpuid(job, arg)?;
    for (feature, on) in cpuid.features(job.release) {
        let rule = if on { "this machine's CPU has it" } else { "this machine's CPU lacks it" };
        job.features.push(feature, on, Cause::Rule(rule, arg.position));
    }
    Ok(cpuid.cpu(job.release))
}

/// The CPU that `/arch:` stands for. After a name that clang lacks there is none, not even the default.
fn cl_cpu(job: &mut Job, arg: &Arg) -> &'static str {
    let has_avx10 = rules::CL_HAS_AVX10.contains(job.release);
    match (arg.value(), job.triple.is_64_bit()) {
        ("IA32", false) => "i386",
        ("SSE", false) => "pentium3",
        ("SSE2", false) => "pentium4",
        ("AVX", _) => "sandybridge",
        ("AVX2", _) => "haswell",
        ("AVX512F", _) => "knl",
        ("AVX512", _) => "skylake-avx512",
        ("AVX10.2", _) if has_avx10 && !rules::CL_AVX10_LACKS_AMX.contains(job.release) => "diamondrapids",
        ("AVX10.1" | "AVX10.2", _) if has_avx10 => "sapphirerapids",
        _ => {
            job.warn_ignored(WarningGroup::UnusedArgument, arg);
            ""
        }
    }
}

fn default_cpu(triple: &Triple) -> &'static str {
    match (triple.os(), triple.is_64_bit()) {
        _ if triple.is_darwin() && triple.arch_name() == "x86_64h" => "core-avx2",
        _ if triple.is_macos() && triple.os_version() >= Version::new(&[10, 12]) => "penryn",
        (Os::Driverkit, _) => "nehalem",
        (_, true) if triple.is_darwin() => "core2",
        (_, false) if triple.is_darwin() => "yonah",
        (Os::Ps4, _) if triple.is_playstation() => "btver2",
        (Os::Ps5, _) if triple.is_playstation() => "znver2",
        (_, true) => "x86-64",
        _ if triple.is_android() => "i686",
        (Os::Netbsd, _) => "i486",
        (Os::Haiku | Os::Openbsd, _) => "i586",
        (Os::Freebsd, _) if rules::FREEBSD_STARTS_AT_I686.contains(triple.release()) => "i686",
        _ => "pentium4",
    }
}
