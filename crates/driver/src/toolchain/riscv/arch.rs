//! The instruction set: from `-march`, or else `-mcpu`, or else `-mabi` and the system.

use target_info::targets::riscv::{Isa, IsaString, Xlen, cpus, f};
use target_info::{Cause, Error, ErrorKind, FeatureSet, Os, Position, Release, Triple};

use super::rules;
use crate::args::{Arg, Args, opt};
use crate::toolchain::Job;

/// What decides the instruction set.
pub(super) enum Source<'a> {
    Written(&'a Arg<'a>),
    Cpu(&'static cpus::Row, Isa, Option<Position>),
    /// With the `-mabi` that chose it, if one did.
    Default(&'static str, Option<Position>),
}

impl<'a> Source<'a> {
    pub fn of(args: &'a Args<'a>, triple: &Triple) -> Source<'a> {
        let release = triple.release();
        let is_unset = |arg: &Arg| arg.value() == "unset" && rules::HAS_MARCH_UNSET.contains(release);
        let of_cpu = |arg: &Arg| {
            let cpu = cpus::find(arg.value(), release)?;
            Some(Source::Cpu(cpu, cpu.isa(release)?, arg.position))
        };
        let of_abi = |arg: &Arg| Some(Source::Default(default_for_abi(arg.value(), triple)?, arg.position));
        (args.last(opt!("-march=")).filter(|arg| !is_unset(arg)).map(Source::Written))
            .or_else(|| of_cpu(args.last(opt!("-mcpu="))?))
            .or_else(|| of_abi(args.last(opt!("-mabi="))?))
            .unwrap_or_else(|| Source::Default(default_for_system(triple), None))
    }

    /// The width, unless the ISA string is too broken to have one.
    pub fn xlen(&self, release: Release) -> Option<Xlen> {
        match self {
            Source::Written(arg) => IsaString::xlen(arg.value(), release),
            Source::Cpu(_, isa, _) => Some(isa.xlen),
            Source::Default(text, _) => IsaString::xlen(text, release),
        }
    }
}

fn default_for_abi(abi: &str, triple: &Triple) -> Option<&'static str> {
    let starts_with = |prefix: &str| abi.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    match () {
        _ if abi.eq_ignore_ascii_case("ilp32e") => Some("rv32e"),
        _ if abi.eq_ignore_ascii_case("lp64e") => Some("rv64e"),
        _ if starts_with("ilp32") => Some("rv32imafdc"),
        _ => starts_with("lp64").then(|| hosted_rv64(triple)),
    }
}

fn default_for_system(triple: &Triple) -> &'static str {
    match (Xlen::of(triple), triple.os()) {
        (Xlen::Rv32, Os::Unknown) => "rv32imac",
        (Xlen::Rv32, _) => "rv32imafdc",
        (Xlen::Rv64, Os::Unknown) => "rv64imac",
        (Xlen::Rv64, _) => hosted_rv64(triple),
    }
}

fn hosted_rv64(triple: &Triple) -> &'static str {
    match triple.os() {
        _ if triple.is_android() => "rv64imafdcv_zba_zbb_zbs",
        Os::Fuchsia if rules::FUCHSIA_HAS_VECTORS.contains(triple.release()) => "rva22u64_v",
        _ => "rv64imafdc",
    }
}

/// Asks for every extension of the release, on or off, so that the backend adds none for the CPU.
pub(super) fn translate(job: &mut Job) -> Result<Isa, Error> {
    let (release, permission) = (job.release, job.args.last(opt!("-menable-experimental-extensions")));
    let (parsed, cause) = match Source::of(job.args, &job.triple) {
        Source::Written(arg) if arg.value() == "native" && rules::HAS_MARCH_NATIVE.contains(release) => {
            return Err(job.foreign_native(arg));
        }
        Source::Written(arg) => (IsaString::parse(arg.value(), release), arg.cause()),
        Source::Cpu(cpu, _, at) if !cpu.extensions().intersects(&FeatureSet::of(&[f::I, f::E])) => {
            let message = format!("clang {release} describes `{}` without a base instruction set", cpu.name());
            return Err(Error::new(ErrorKind::Unsupported, message).at(at).with_help("name one with `-march`"));
        }
        Source::Cpu(cpu, isa, at) => (Ok(IsaString { isa, profile: None }), Cause::Preset(cpu.name(), at)),
        Source::Default(text, at) => (IsaString::parse(text, release), Cause::Preset(text, at)),
    };
    let at = cause.argument();
    let IsaString { mut isa, profile } = parsed.map_err(|error| error.at(at))?;

    let gated_profile = profile.filter(|profile| profile.experimental()).map(|profile| ("profile", profile.name()));
    let gated = gated_profile.or_else(|| Some(("extension", isa.experimental()?)));
    if let Some((what, name)) = gated.filter(|_| permission.is_none()) {
        let error =
            Error::new(ErrorKind::Unsupported, format!("the {what} `{name}` is experimental in clang {release}"));
        return Err(error.at(at).with_help("add `-menable-experimental-extensions`"));
    }

    let of_profile = profile.map_or(FeatureSet::EMPTY, |profile| *profile.extensions() & isa.listed());
    if let Some(profile) = profile {
        job.features.push_all(&of_profile, true, Cause::Preset(profile.name(), at));
    }
    job.features.push_all(&(isa.listed() - of_profile), true, cause);
    isa.complete(|added, cause| match cause {
        Cause::Rule(rule, None) => job.features.push_all(added, true, Cause::Rule(rule, at)),
        _ => job.features.push_all(added, true, cause),
    });
    isa.check(|_| at)?;
    job.features.push_all(&isa.absent(), false, Cause::Rule("the instruction set does not include it", at));
    if let Some(arg) = permission {
        job.features.push(f::EXPERIMENTAL, true, arg.cause());
    }
    Ok(isa)
}
