//! The driver's rules for the 68000 series.

use target_info::targets::m68k::f;
use target_info::{Cause, Error, Given};

use super::{Plain, named_cpu};
use crate::args::{Opt, opt};
use crate::toolchain::Job;

pub(in crate::toolchain) const M68K: Plain = Plain(translate);

/// The flags that name a CPU. The first of them in this list wins, and clang refuses the rest.
const CPU_FLAGS: &[Opt; 6] = opt!["-m68000", "-m68010", "-m68020", "-m68030", "-m68040", "-m68060"];
const CPUS: [&str; 6] = ["M68000", "M68010", "M68020", "M68030", "M68040", "M68060"];

fn translate(job: &mut Job) -> Result<(), Error> {
    let cpu = cpu(job)?;
    job.pass(opt!("-target-cpu"), cpu.value, cpu.argument);

    let floats = job.args.last_of(opt!["-msoft-float", "-mhard-float", "-m68881"]);
    let of_cpu = |name| Cause::Preset(name, cpu.argument);
    match (floats, CPUS.into_iter().find(|&name| name == cpu.value)) {
        (Some(arg), _) if arg.opt == opt!("-msoft-float") => {
            job.features.push(f::ISA_68881, false, arg.cause());
            job.features.push(f::ISA_68882, false, arg.cause());
        }
        (Some(arg), Some("M68000" | "M68010")) => job.features.push(f::ISA_68881, true, arg.cause()),
        (_, Some("M68000" | "M68010") | None) => {}
        (_, Some(name @ "M68020")) => job.features.push(f::ISA_68881, true, of_cpu(name)),
        (_, Some(name)) => job.features.push(f::ISA_68882, true, of_cpu(name)),
    }
    job.reserve_registers("reserve-", |arg, _| arg.is_in("m68k-features"));
    Ok(())
}

fn cpu<'a>(job: &Job<'a>) -> Result<Given<&'a str>, Error> {
    let Some(arg) = named_cpu(job, opt!("-mcpu="))? else {
        let flagged = CPU_FLAGS.iter().zip(CPUS).find_map(|(&flag, name)| Some((name, job.args.last(flag)?.position)));
        let (value, argument) = flagged.unwrap_or_default();
        return Ok(Given { value, argument });
    };
    let number = arg.value().strip_prefix('m').unwrap_or(arg.value());
    let other = if arg.value() == "common" { "generic" } else { arg.value() };
    Ok(Given { value: CPUS.into_iter().find(|name| name[1..] == *number).unwrap_or(other), argument: arg.position })
}
