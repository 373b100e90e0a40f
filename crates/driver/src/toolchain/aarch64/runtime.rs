//! The two features that depend on the run-time library: outlined atomics and function multiversioning.

use target_info::targets::aarch64::rules;
use target_info::{Cause, Error, Os, Position, Remark, Severity, Triple};

use crate::args::opt;
use crate::toolchain::Job;
use crate::toolchain::platform::Platform;

/// The first level of Android whose loader resolves a function's versions.
const ANDROID_WITH_IFUNC: u32 = 23;

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    match job.args.last_of(opt!["-moutline-atomics", "-mno-outline-atomics"]) {
        Some(arg) => job.final_features.push(("outline-atomics", arg.as_feature().1, arg.cause())),
        None => outline_atomics_by_default(job)?,
    }

    let cause = if let Some(arg) = job.args.last(opt!("-mno-fmv")) {
        arg.cause()
    } else if job.triple.is_android() && job.triple.environment_version().major() < ANDROID_WITH_IFUNC {
        Cause::Rule("function multiversioning needs Android's API level 23", job.triple_argument)
    } else if !uses_compiler_rt(job)? {
        Cause::Rule("function multiversioning needs compiler-rt as the run-time library", chosen_at(job))
    } else {
        return Ok(());
    };
    job.final_features.push(("fmv", false, cause));
    Ok(())
}

fn outline_atomics_by_default(job: &mut Job) -> Result<(), Error> {
    let of_system = Cause::Rule("it is this system's default", job.triple_argument);
    let is_linux = matches!(Platform::of(&job.triple), Platform::Linux | Platform::MipsLlvm);
    let cause = match job.triple.os() {
        _ if is_linux && uses_compiler_rt(job)? => Cause::Rule("compiler-rt has the helpers on Linux", chosen_at(job)),
        _ if is_linux => {
            let note = "with GCC 9.3.1 or later installed for this target, clang adds `+outline-atomics`";
            job.remarks.push(Remark::new(Severity::Assumption, note, None));
            return Ok(());
        }
        Os::Fuchsia => of_system,
        Os::Freebsd | Os::Haiku | Os::Hurd | Os::Managarm | Os::Openbsd
            if rules::MORE_SYSTEMS_OUTLINE_ATOMICS.contains(job.release) =>
        {
            of_system
        }
        _ => return Ok(()),
    };
    job.final_features.push(("outline-atomics", true, cause));
    Ok(())
}

/// The argument that chose the library.
fn chosen_at(job: &Job) -> Option<Position> {
    job.args.peek(opt!("-rtlib=")).map_or(job.triple_argument, |arg| arg.value_position)
}

/// Clang looks at `--rtlib`, and so refuses a wrong one, only when a feature depends on it.
fn uses_compiler_rt(job: &Job) -> Result<bool, Error> {
    let triple = &job.triple;
    let Some(arg) = job.args.last(opt!("-rtlib=")) else { return Ok(defaults_to_compiler_rt(triple)) };
    let is_strict = triple.os() == Os::Fuchsia || Platform::of(triple) == Platform::OpenHarmony;
    match arg.value() {
        "compiler-rt" => Ok(true),
        "platform" if !is_strict || rules::TAKES_PLATFORM_RUNTIME.contains(job.release) => {
            Ok(defaults_to_compiler_rt(triple))
        }
        "libgcc" if !is_strict && Platform::of(triple) != Platform::Apple => Ok(false),
        "libgcc" | "platform" => Err(arg.unsupported(triple).with_help("this system has only `compiler-rt`")),
        _ => Err(arg.invalid_value(["compiler-rt", "libgcc", "platform"])),
    }
}

fn defaults_to_compiler_rt(triple: &Triple) -> bool {
    use Os::*;
    match Platform::of(triple) {
        Platform::Linux => triple.is_android(),
        Platform::OfSystem => matches!(triple.os(), Aix | Freebsd | Fuchsia | Openbsd | Serenity | Zos),
        Platform::Apple | Platform::BareMetal | Platform::MachO | Platform::MipsLlvm | Platform::OpenHarmony => true,
        Platform::AmdGpu | Platform::Generic | Platform::OfArchitecture => false,
    }
}
