//! The CPU and the tuning: `-march`, `/arch:`, `-mtune` and each system's default.

use target_info::{Error, Os, Triple, Version};

use crate::args::opt;
use crate::toolchain::Job;

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let march = job.args.last(opt!("-march="));
    match march {
        Some(arg) if arg.value() == "native" => return Err(arg.not_modelled("depends on this machine's CPU")),
        Some(arg) => job.pass(opt!("-target-cpu"), arg.value(), arg.position),
        None => job.pass(opt!("-target-cpu"), default_cpu(&job.triple), None),
    }
    match job.args.last(opt!("-mtune=")) {
        Some(arg) => job.pass(opt!("-tune-cpu"), arg.value(), arg.position),
        None if march.is_none() && !job.triple.is_playstation() => job.pass(opt!("-tune-cpu"), "generic", None),
        None => {}
    }
    Ok(())
}

fn default_cpu(triple: &Triple) -> &'static str {
    match (triple.os(), triple.is_64_bit()) {
        (os, _) if os.is_darwin() && triple.arch_name() == "x86_64h" => "core-avx2",
        _ if triple.is_macos() && triple.os_version() >= Version::new(&[10, 12]) => "penryn",
        (Os::Driverkit, _) => "nehalem",
        (os, true) if os.is_darwin() => "core2",
        (os, false) if os.is_darwin() => "yonah",
        (Os::Ps4, _) if triple.is_playstation() => "btver2",
        (Os::Ps5, _) if triple.is_playstation() => "znver2",
        (_, true) => "x86-64",
        _ if triple.is_android() => "i686",
        (Os::Netbsd, _) => "i486",
        (Os::Haiku | Os::Openbsd, _) => "i586",
        (Os::Freebsd, _) => "i686",
        _ => "pentium4",
    }
}
