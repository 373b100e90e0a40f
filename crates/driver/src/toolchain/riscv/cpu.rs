//! `-mcpu` and `-mtune`.

use target_info::targets::riscv::{Xlen, cpus, directives, find_cpu};
use target_info::{Error, ErrorKind, FeatureSet, Releases, Triple, unknown_cpu};

use super::rules;
use crate::args::{Arg, opt};
use crate::toolchain::Job;

/// Passes on the CPU, and returns it if an argument names it.
pub(super) fn translate<'a>(job: &mut Job<'a>) -> Result<Option<(&'static cpus::Row, &'a Arg<'a>)>, Error> {
    let Some(arg) = job.args.last(opt!("-mcpu=")) else {
        job.pass(opt!("-target-cpu"), if job.triple.is_64_bit() { "generic-rv64" } else { "generic-rv32" }, None);
        return Ok(None);
    };
    if arg.value() == "native" {
        return Err(job.foreign_native(arg));
    }
    let cpu = find_cpu(arg.value(), &job.triple).ok_or_else(|| refuse(arg, &job.triple))?;
    job.pass(opt!("-target-cpu"), cpu.name(), arg.position);
    Ok(Some((cpu, arg)))
}

fn refuse(arg: &Arg, triple: &Triple) -> Error {
    let (name, bits) = (arg.value(), Xlen::of(triple).bits());
    let help = match cpus::find(name, triple.release()).map(cpus::Row::xlen) {
        Some(0) => Some(format!("it is only a name for tuning: `-mtune={name}`")),
        Some(own) => Some(format!("it is an RV{own} CPU, and the instruction set of this line is RV{bits}")),
        None => cpus::named(name)
            .map(cpus::Row::releases)
            .reduce(Releases::or)
            .map(|others| format!("clang {others} has it")),
    };
    match help {
        Some(help) => unknown_cpu(triple, arg.given(), []).with_help(help),
        None => unknown_cpu(
            triple,
            arg.given(),
            cpus::rows(triple.release()).filter(|cpu| cpu.xlen() != 0).map(cpus::Row::name),
        ),
    }
}

pub(super) fn translate_tuning(job: &mut Job) -> Result<(), Error> {
    let Some(arg) = job.args.last(opt!("-mtune=")) else { return Ok(()) };
    let mut name = arg.value();
    let permission = job.args.enabling(opt!["-mexperimental-mtune-syntax", "-mno-experimental-mtune-syntax"]);
    if let Some((cpu, list)) = name.split_once(':').filter(|_| rules::HAS_TUNE_DIRECTIVES.contains(job.release)) {
        if permission.is_none() {
            let error = arg.error(ErrorKind::Unsupported, "directives after a `:` in `-mtune` are experimental");
            return Err(error.with_help("add `-mexperimental-mtune-syntax`"));
        }
        name = cpu;
        if !list.is_empty() {
            request_directives(job, arg, cpu, list.trim_ascii())?;
        }
    }
    if name == "native" {
        return Err(job.foreign_native(arg));
    }
    job.pass(opt!("-tune-cpu"), name, arg.position);
    Ok(())
}

fn request_directives(job: &mut Job, arg: &Arg, cpu: &str, list: &str) -> Result<(), Error> {
    if cpu.is_empty() {
        return Err(arg.not_modelled("has directives for no CPU"));
    }
    let allowed = cpus::find(cpu, job.release).map_or("", cpus::Row::directives);
    let mut touched = FeatureSet::EMPTY;
    for word in list.strip_suffix(',').unwrap_or(list).split(',') {
        let is_allowed = allowed.split(' ').any(|known| known == word);
        let Some(directive) = directives::find(word, job.release).filter(|_| is_allowed) else {
            let error = arg.error(ErrorKind::InvalidValue, format!("`{cpu}` has no tuning directive `{word}`"));
            return Err(if allowed.is_empty() {
                error
            } else {
                error.with_help(format!("it has {}", allowed.replace(' ', ", ")))
            });
        };
        let changed = *directive.on() | *directive.off();
        if touched.intersects(&changed) {
            return Err(arg.error(ErrorKind::Conflict, format!("`{word}` repeats or contradicts an earlier directive")));
        }
        touched |= changed;
        job.features.push_all(directive.on(), true, arg.cause());
        job.features.push_all(directive.off(), false, arg.cause());
    }
    Ok(())
}
