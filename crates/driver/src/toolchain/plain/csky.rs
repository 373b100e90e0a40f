//! The driver's rules for C-SKY.

use target_info::targets::csky::{DEFAULT_CPU, cpus, float_abis, fpus};
use target_info::{Cause, Error, FeatureSet, Position, targets};

use super::Plain;
use crate::args::opt;
use crate::toolchain::Job;

pub(in crate::toolchain) const CSKY: Plain = Plain(translate);

fn translate(job: &mut Job) -> Result<(), Error> {
    let (args, release) = (job.args, job.release);
    let (cpu, because) = cpu(job)?;
    job.pass(opt!("-target-cpu"), cpu.name(), because);

    if let Some(arg) = args.last_of(opt!["-msoft-float", "-mhard-float", "-mfloat-abi="]) {
        let name = arg.name().strip_prefix("-m").and_then(|name| name.strip_suffix("-float")).unwrap_or(arg.value());
        let valid = || float_abis::rows(release).map(float_abis::Row::name);
        let abi = float_abis::find(name, release).ok_or_else(|| arg.invalid_value(valid()))?;
        job.features.push_all(abi.features(), true, arg.cause());
    }

    let mut replaced = FeatureSet::EMPTY;
    if let Some(arg) = args.last(opt!("-mfpu=")) {
        let valid = || fpus::rows(release).map(fpus::Row::name);
        let fpu = fpus::find(arg.value(), release).ok_or_else(|| arg.invalid_value(valid()))?;
        job.features.push_all(fpu.features(), true, Cause::Preset(fpu.name(), arg.position));
        fpus::rows(release).for_each(|any| replaced |= *any.features());
    }
    job.features.push_all(&(*cpu.features() - replaced), true, Cause::Preset(cpu.name(), because));
    Ok(())
}

/// The CPU of `-mcpu`, which must belong to the architecture of `-march`; or else the one of that name.
fn cpu(job: &Job) -> Result<(&'static cpus::Row, Option<Position>), Error> {
    let find = |opt, is_valid: fn(&&cpus::Row) -> bool| {
        let Some(arg) = job.args.last(opt) else { return Ok(None) };
        let valid = || cpus::rows(job.release).filter(is_valid).map(cpus::Row::name);
        let cpu = cpus::find(arg.value(), job.release).filter(is_valid).ok_or_else(|| arg.invalid_value(valid()))?;
        Ok::<_, Error>(Some((cpu, arg)))
    };
    match (find(opt!("-march="), |cpu| cpu.name() == cpu.architecture())?, find(opt!("-mcpu="), |_| true)?) {
        (Some((architecture, march)), Some((cpu, mcpu))) if cpu.architecture() != architecture.name() => {
            Err(mcpu.conflicts_with(march))
        }
        (_, Some((cpu, arg))) | (Some((cpu, arg)), None) => Ok((cpu, arg.position)),
        (None, None) => {
            Ok((cpus::find(DEFAULT_CPU, job.release).ok_or_else(|| targets::unknown_triple(&job.triple))?, None))
        }
    }
}
