//! The driver's rules for AArch64.

mod advice;
mod cpu;
mod features;
mod protection;
mod runtime;

use target_info::targets::aarch64::{f, rules};
use target_info::{Arch, Environment, Error, Feature, Language, Os, TargetInfo, Triple};

use super::{Job, Toolchain, both_arms};
use crate::args::{Args, opt};

pub(super) struct Aarch64;

impl Toolchain for Aarch64 {
    fn ways_to_enable(&self, feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
        advice::ways_to_enable(feature, target, args)
    }

    fn effective_triple(&self, job: &mut Job) -> Result<(), Error> {
        let triple = &mut job.triple;
        let is_concerned = match rules::PAUTHTEST_ABI_IS_LINUX_ONLY.contains(job.release) {
            true => triple.os() == Os::Linux && !triple.is_ohos(),
            false => triple.arch() == Arch::Aarch64,
        };
        if let Some(abi) = job.args.last(opt!("-mabi=")).filter(|abi| abi.value() == "pauthtest" && is_concerned) {
            match triple.environment() {
                Environment::Unknown => triple.set_environment(Environment::Pauthtest),
                Environment::Pauthtest => {}
                _ => return Err(abi.unsupported(triple).with_help("it needs a triple such as `aarch64-linux`")),
            }
        }
        // Apple's linker knows the architecture by this name only.
        if triple.arch() == Arch::Aarch64 && triple.is_macho() && !matches!(triple.arch_name(), "arm64" | "arm64e") {
            triple.set_arch_name("arm64");
        }
        Ok(())
    }

    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        both_arms::warn_of_foreign_environment(job, &["eabi", "eabihf"], "elf");
        let mut selection = cpu::translate(job)?;
        features::translate(job, &mut selection)?;
        match job.args.last(opt!("-mabi=")) {
            Some(arg) => job.pass(opt!("-target-abi"), arg.value(), arg.position),
            None => job.pass(opt!("-target-abi"), default_abi(&job.triple), None),
        }
        protection::translate(job, job.features.last(f::PAUTH_LR) == Some(true))?;
        pass_vector_length(job)?;
        runtime::translate(job)?;

        if job.language == Language::Assembly {
            job.args.claim(&[opt!("-mmark-bti-property")]);
        }
        Ok(())
    }
}

fn default_abi(triple: &Triple) -> &'static str {
    let may_authenticate = triple.os() == Os::Linux || !rules::PAUTHTEST_ABI_IS_LINUX_ONLY.contains(triple.release());
    match triple.environment() {
        _ if triple.is_darwin() => "darwinpcs",
        Environment::Pauthtest if may_authenticate => "pauthtest",
        _ => "aapcs",
    }
}

/// `-msve-vector-bits=256` fixes the length of SVE's vectors, and `256+` sets only the least.
fn pass_vector_length(job: &mut Job) -> Result<(), Error> {
    const LENGTHS: [(&str, &str); 5] = [("128", "1"), ("256", "2"), ("512", "4"), ("1024", "8"), ("2048", "16")];
    for &opt in opt!["-msve-vector-bits=", "-msve-streaming-vector-bits="] {
        let Some(arg) = job.args.last(opt).filter(|arg| arg.value() != "scalable") else { continue };
        let least = arg.value().strip_suffix('+');
        let Some((_, scale)) = LENGTHS.into_iter().find(|&(bits, _)| bits == least.unwrap_or(arg.value())) else {
            let error = arg.invalid_value(LENGTHS.map(|(bits, _)| bits).into_iter().chain(["scalable"]));
            return Err(error.with_help("a `+` after the number allows longer vectors too"));
        };
        // The length in streaming mode changes nothing that we report.
        if opt == opt!("-msve-vector-bits=") {
            job.pass(opt!("-mvscale-min="), scale, arg.position);
            if least.is_none() {
                job.pass(opt!("-mvscale-max="), scale, arg.position);
            }
        }
    }
    Ok(())
}
