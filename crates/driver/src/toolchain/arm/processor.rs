//! The CPU and the architecture that `-mcpu`, `-march` and the triple come to.

use std::borrow::Cow;

use target_info::targets::arm::{Architecture, GENERIC, architectures, bare_name, cpus, rules};
use target_info::{Environment, Error, ErrorKind, Given, Os, Position, Triple, ascii, unknown_cpu};

use crate::args::{Arg, opt};
use crate::toolchain::Job;

pub(super) struct Choice<'a> {
    pub march: Option<&'a Arg<'a>>,
    pub mcpu: Option<&'a Arg<'a>>,
    /// The CPU's name, which need not be valid.
    pub cpu: Cow<'a, str>,
    /// The architecture of the CPU or, if that is `generic`, of `-march` or the triple.
    pub architecture: Option<&'static Architecture>,
    /// The architecture that `-march` names, or else the triple.
    pub named: Option<&'static Architecture>,
    /// The architecture that the triple names.
    pub in_triple: Option<&'static Architecture>,
}

/// A value less its extensions, in lower case.
fn stem(value: &str) -> Cow<'_, str> {
    ascii::lowercase(ascii::split_first(value, b'+').0)
}

fn is_native(value: &str) -> bool {
    value.starts_with(['n', 'N']) && stem(value) == "native"
}

impl<'a> Choice<'a> {
    pub fn read(job: &Job<'a>) -> Result<Choice<'a>, Error> {
        Choice::with_cpu(job, job.args.last(opt!("-mcpu=")))
    }

    pub fn with_cpu(job: &Job<'a>, mcpu: Option<&'a Arg<'a>>) -> Result<Choice<'a>, Error> {
        let (march, triple, release) = (job.args.last(opt!("-march=")), &job.triple, job.release);
        if let Some(arg) = [mcpu, march].into_iter().flatten().find(|arg| is_native(arg.value())) {
            return Err(job.foreign_native(arg));
        }
        let in_triple = Architecture::of_triple(triple);
        let written = march.map(Arg::value).filter(|value| !value.is_empty());
        let name = stem(written.unwrap_or(triple.arch_name()));
        let named = if name == triple.arch_name() { in_triple } else { Architecture::parse(&name, release) };

        let usual_cpu = || default_cpu(triple, &name, named);
        let cpu =
            mcpu.filter(|arg| !arg.value().is_empty()).map_or_else(|| usual_cpu().into(), |arg| stem(arg.value()));
        let architecture = match (&*cpu, written) {
            (GENERIC | "", _) => named.or_else(|| Architecture::of_cpu(usual_cpu(), release)),
            // The Cortex-A7 counts as ARMv7k only where that is asked for.
            (_, Some("armv7k" | "thumbv7k")) => named,
            _ => Architecture::of_cpu(&cpu, release),
        };
        Ok(Choice { march, mcpu, cpu, architecture, named, in_triple })
    }

    /// The argument that chose the CPU.
    pub fn argument(&self) -> Option<Position> {
        self.mcpu.or(self.march).and_then(|arg| arg.position)
    }

    /// Refuses a name that clang does not know.
    pub fn check(&self, triple: &Triple) -> Result<(), Error> {
        let release = triple.release();
        if let Some(arg) = self.march.filter(|_| self.named.is_none()) {
            let name = stem(arg.value());
            let error = arg.error(ErrorKind::InvalidValue, format!("clang {release} has no ARM architecture `{name}`"));
            return Err(match cpus::find(&name, release) {
                Some(_) => error.with_help(format!("it is a CPU: write `-mcpu={name}`")),
                None => error.suggest(&name, architectures::rows(release).map(Architecture::name)),
            });
        }
        if let Some(arg) = self.mcpu.filter(|_| self.architecture.is_none()) {
            let cpu = Given { value: &*self.cpu, argument: arg.position };
            return Err(match architectures::find(&self.cpu, release) {
                Some(_) => unknown_cpu(triple, cpu, [])
                    .with_help(format!("it is an architecture: write `-march={}`", self.cpu)),
                None => unknown_cpu(triple, cpu, cpus::rows(release).map(cpus::Row::name)),
            });
        }
        Ok(())
    }
}

/// The CPU for an architecture that is spelled `name`.
fn default_cpu(triple: &Triple, name: &str, architecture: Option<&Architecture>) -> &'static str {
    use Environment::*;
    match (triple.os(), bare_name(name), architecture) {
        _ if name.is_empty() => "",
        (Os::Freebsd | Os::Netbsd | Os::Openbsd | Os::Haiku, Some("v6"), _) => "arm1176jzf-s",
        (Os::Freebsd | Os::Netbsd | Os::Openbsd | Os::Haiku, Some("v7"), _) => "cortex-a8",
        (Os::Windows, ..) if architecture.is_none_or(|architecture| architecture.version() <= 7) => "cortex-a9",
        (Os::Ios | Os::Macos | Os::Tvos | Os::Watchos | Os::Driverkit | Os::Xros, Some("v7k"), _) => "cortex-a7",
        (_, None, _) => "",
        (.., Some(architecture)) => architecture.cpu(),

        // With no version, the oldest CPU that the system runs on.
        (Os::Haiku, ..) => "arm1176jzf-s",
        (Os::Netbsd, ..) if matches!(triple.environment(), Eabi | EabiHf | GnuEabi | GnuEabiHf) => "arm926ej-s",
        (Os::Netbsd, ..) => "strongarm",
        (Os::Nacl | Os::Openbsd, ..) => "cortex-a8",
        (Os::Fuchsia, ..) if rules::HAS_FUCHSIA.contains(triple.release()) => "cortex-a53",
        _ if matches!(triple.environment(), EabiHf | GnuEabiHf | GnuEabiHfT64 | MuslEabiHf) => "arm1176jzf-s",
        _ => "arm7tdmi",
    }
}
