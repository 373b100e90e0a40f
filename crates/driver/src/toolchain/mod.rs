//! Clang's driver: from `-march`, `-mfpu` and the rest to one front-end run per pass.

mod cl;
mod floating_point;
mod inputs;
mod job;
mod offload;
mod platform;
mod registry;
mod restrictions;
mod triple;

mod aarch64;
mod amdgpu;
mod arm;
mod both_arms;
mod hexagon;
mod loongarch;
mod mips;
mod nvptx;
mod plain;
mod powerpc;
mod riscv;
mod shaders;
mod sparc;
mod systemz;
mod wasm;
mod x86;

pub(crate) use job::Job;
pub(crate) use offload::respell_for_hipcc;
pub(crate) use registry::for_triple;
pub(crate) use restrictions::{Usage, Use};
use target_info::{Denormals, Error, ErrorKind, Feature, Releases, Remark, Severity, TargetInfo, Triple, WarningGroup};

use crate::args::{Args, Opt, Treatment, opt};
use crate::{Context, Mode, Pass};

const QUNUSED_EXCUSES_OTHER_TARGETS: Releases = Releases::until(20);

/// The driver's rules for one family.
#[allow(unused_variables)]
pub(crate) trait Toolchain: Sync {
    /// Changes the triple before the OS's toolchain is chosen, as MIPS does for `-mabi=64`.
    fn select_triple(&self, triple: &mut Triple, args: &Args) -> Result<(), Error> {
        Ok(())
    }

    /// Changes `job.triple` into the front end's, as ARM does for `-mcpu`.
    fn effective_triple(&self, job: &mut Job) -> Result<(), Error> {
        Ok(())
    }

    /// Passes on the CPU, the features, the ABI and whatever else the family's flags ask for.
    fn translate(&self, job: &mut Job) -> Result<(), Error>;

    /// The denormal modes before any `-fdenormal-fp-math`, where the family decides them.
    fn default_denormals(&self, job: &Job) -> Option<Denormals> {
        None
    }

    /// Flags that might turn a feature on, beyond `-mNAME`; several in one text have spaces between
    /// them. Each is tried before it is offered.
    fn ways_to_enable(&self, feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
        Vec::new()
    }
}

/// Resolves every pass of a driver line.
pub(crate) fn resolve(args: &Args, context: &Context, remarks: &mut Vec<Remark>) -> Result<Vec<Pass>, Error> {
    refuse_foreign(args, context, remarks)?;
    if let Some(arg) = args.peek(opt!("-print-supported-cpus")) {
        return Err(arg
            .not_modelled("makes clang print a list, and compile nothing")
            .with_help("try `targetopts list cpus`"));
    }
    let triple = triple::select(args, context)?;
    let language = inputs::language(args, context.line)?;
    let mut passes = Vec::new();
    platform::bind_architectures(triple, args, context, |triple, args| {
        if offload::resolve(args, context, &triple, language, remarks, &mut passes)? {
            return Ok(());
        }
        let mut job = Job::new(context, args, triple, language);
        job.run()?;
        job.finish(&mut passes)
    })?;
    if let Some(pass) = passes.first() {
        refuse_unclaimed(args, &pass.target.triple, context, remarks)?;
        remarks.extend(context.usage.as_ref().and_then(|usage| usage.first_unused(args, &pass.target.triple)));
        warn_of_spelling(args, &pass.target.triple, remarks);
    }
    Ok(passes)
}

/// Refuses options that clang lacks, except where they are only skipped: in cl mode, and on
/// another compiler's line.
fn refuse_foreign(args: &Args, context: &Context, remarks: &mut Vec<Remark>) -> Result<(), Error> {
    if context.is_approximate() {
        return Ok(());
    }
    if context.line.mode() == Mode::Cl {
        for arg in args.peek_all(&[Opt::UNKNOWN]) {
            let message = format!("clang-cl ignores the unknown option `{}`", arg.value());
            remarks.push(Remark::warning(WarningGroup::UnknownArgument, message, arg.position));
        }
    } else {
        args.refuse_unknown()?;
    }
    if let Some(arg) = args.last_of(opt!["-faltivec", "-fno-altivec"]) {
        let error = arg.error(ErrorKind::UnknownOption, format!("clang does not support `{}`", arg.name()));
        return Err(error.with_help(format!("write `{}`", arg.name().replacen("-f", "-m", 1))));
    }
    match args.iter().find(|arg| arg.treatment() == Some(Treatment::Unsupported)) {
        Some(arg) => Err(arg.error(ErrorKind::UnknownOption, format!("clang does not support `{}`", arg.text()))),
        None => Ok(()),
    }
}

/// Warns of arguments that the driver cannot have meant, whatever the toolchain makes of them.
fn warn_of_spelling(args: &Args, triple: &Triple, remarks: &mut Vec<Remark>) {
    if let Some(arg) = args.peek_all(&[opt!("-mcpu=")]).find(|arg| arg.value().is_empty()) {
        remarks.push(Remark::warning(WarningGroup::UnusedArgument, "`-mcpu=` names no CPU", arg.position));
    }
    if let Some(arg) = args.peek(opt!("/arm64EC")).filter(|_| triple.arch_name() != "arm64ec") {
        let message = format!("the target `{triple}` overrides `{}`", arg.text());
        remarks.push(Remark::warning(WarningGroup::IgnoredOption, message, arg.position));
    }
}

/// Refuses a target-specific option that no toolchain of the line asked for.
fn refuse_unclaimed(args: &Args, triple: &Triple, context: &Context, remarks: &mut Vec<Remark>) -> Result<(), Error> {
    for (arg, is_tolerated) in args.with_tolerance() {
        if !arg.is_claimed() && arg.treatment() == Some(Treatment::TargetSpecific) {
            let is_excused =
                QUNUSED_EXCUSES_OTHER_TARGETS.contains(context.release) && args.has(opt!("-Qunused-arguments"));
            if !(is_tolerated || is_excused || context.is_approximate()) {
                return Err(arg.unsupported(triple));
            }
            let message = format!("`{}` is skipped: clang does not have it for this target", arg.text());
            remarks.push(Remark::new(Severity::Warning, message, arg.position));
        }
    }
    Ok(())
}
