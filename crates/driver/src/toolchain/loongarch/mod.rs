//! The driver's rules for LoongArch.

mod rules;

use target_info::targets::loongarch::{archs, f};
use target_info::{Cause, Environment, Error, ErrorKind, Feature, WarningGroup};

use super::{Job, Toolchain};
use crate::args::{Arg, Opt, opt};

/// The features that follow the last of two flags, and nothing else.
const SWITCHES: [(Feature, &[Opt; 2]); 7] = [
    (f::UAL, opt!["-mno-strict-align", "-mstrict-align"]),
    (f::FRECIPE, opt!["-mfrecipe", "-mno-frecipe"]),
    (f::LAM_BH, opt!["-mlam-bh", "-mno-lam-bh"]),
    (f::LAMCAS, opt!["-mlamcas", "-mno-lamcas"]),
    (f::LD_SEQ_SA, opt!["-mld-seq-sa", "-mno-ld-seq-sa"]),
    (f::DIV32, opt!["-mdiv32", "-mno-div32"]),
    (f::SCQ, opt!["-mscq", "-mno-scq"]),
];

/// The widest floating-point registers, in the hardware or in the calling convention.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Float {
    Soft,
    Single,
    Double,
}

/// A width, and the argument that chose it.
type Choice<'a> = Option<(Float, &'a Arg<'a>)>;

pub(super) struct Loongarch;

impl Toolchain for Loongarch {
    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        request_relaxation(job)?;
        translate_arch(job)?;
        let (forced, unit) = (forced_float(job), float_unit(job)?);
        translate_abi(job, forced, unit);
        let narrowing = forced.or(unit).and_then(|(float, arg)| {
            job.features.push(f::F, float != Float::Soft, arg.cause());
            job.features.push(f::D, float == Float::Double, arg.cause());
            (float != Float::Double).then_some(arg)
        });
        request_vectors(job, narrowing)?;
        SWITCHES.iter().for_each(|&(feature, flags)| job.switch_feature(flags, feature));
        job.args.claim(opt!["-mannotate-tablejump", "-mno-annotate-tablejump"]);

        match job.args.last(opt!("-mtune=")) {
            Some(arg) if arg.value() == "native" => return Err(job.foreign_native(arg)),
            Some(arg) if arg.value().is_empty() => job.pass(opt!("-tune-cpu"), generic_cpu(job), arg.position),
            Some(arg) => job.pass(opt!("-tune-cpu"), arg.value(), arg.position),
            None => {}
        }
        Ok(())
    }
}

/// Empty in releases that have no 32-bit CPU.
fn generic_cpu(job: &Job) -> &'static str {
    let name = if job.triple.is_64_bit() { "loongarch64" } else { "loongarch32" };
    archs::find(name, job.release).map_or("", archs::Row::name)
}

fn request_relaxation(job: &mut Job) -> Result<(), Error> {
    if !rules::HAS_RELAXATION.contains(job.release) {
        return Ok(());
    }
    let pair = opt!["-mrelax", "-mno-relax"];
    job.switch_feature(pair, f::RELAX);
    match job.args.switch(pair) {
        Some(true) if rules::RELAXING_EXCLUDES_SPLIT_DWARF.contains(job.release) => return job.refuse_split_dwarf(),
        None if job.triple.is_64_bit() && rules::RELAXES_BY_DEFAULT.contains(job.release) => {
            job.features.push(f::RELAX, true, Cause::Rule("the linker relaxes by default", None));
        }
        _ => {}
    }
    Ok(())
}

fn translate_arch(job: &mut Job) -> Result<(), Error> {
    let (march, generic) = (job.args.last(opt!("-march=")), generic_cpu(job));
    match march {
        Some(arg) if arg.value() == "native" => return Err(job.foreign_native(arg)),
        None if job.triple.is_64_bit() => {
            job.features.push(f::LSX, true, Cause::Rule("64-bit code has it unless `-march` is given", None));
        }
        _ => {}
    }
    let name = march.map(Arg::value).filter(|name| !name.is_empty()).unwrap_or(generic);
    let (arch, at) = (archs::find(name, job.release), march.and_then(|arg| arg.position));
    if let Some(arch) = arch {
        job.features.push_all(arch.features(), true, Cause::Preset(arch.name(), at));
    } else if let Some(arg) = march.filter(|_| !name.is_empty()) {
        let error = arg.invalid_value(archs::rows(job.release).map(archs::Row::name));
        return Err(
            archs::named(name).fold(error, |error, row| error.with_help(format!("clang {} has it", row.releases())))
        );
    }
    job.pass(opt!("-target-cpu"), arch.filter(|arch| arch.is_cpu()).map_or(generic, archs::Row::name), at);
    Ok(())
}

/// `-msoft-float` and its kin, which overrule both `-mabi` and `-mfpu`.
fn forced_float<'a>(job: &Job<'a>) -> Choice<'a> {
    let flags = opt!["-msoft-float", "-msingle-float", "-mdouble-float"];
    let arg = job.args.last_of(flags)?;
    let position = flags.iter().position(|&flag| flag == arg.opt)?;
    Some(([Float::Soft, Float::Single, Float::Double][position], arg))
}

fn float_unit<'a>(job: &Job<'a>) -> Result<Choice<'a>, Error> {
    let Some(arg) = job.args.last(opt!("-mfpu=")) else { return Ok(None) };
    match arg.value() {
        "0" | "none" => Ok(Some((Float::Soft, arg))),
        "32" => Ok(Some((Float::Single, arg))),
        "64" => Ok(Some((Float::Double, arg))),
        _ => Err(arg.invalid_value(["64", "32", "0", "none"])),
    }
}

fn translate_abi<'a>(job: &mut Job<'a>, forced: Choice<'a>, unit: Choice<'a>) {
    let names = if job.triple.is_64_bit() { ["lp64s", "lp64f", "lp64d"] } else { ["ilp32s", "ilp32f", "ilp32d"] };
    let named = job.args.last(opt!("-mabi=")).filter(|arg| !arg.value().is_empty());
    let (abi, at) = match (forced, named, unit) {
        (None, Some(arg), _) => (arg.value(), arg.position),
        (Some((float, arg)), ..) | (.., Some((float, arg))) => (names[float as usize], arg.position),
        (None, None, None) => match job.triple.environment() {
            Environment::GnuSf | Environment::MuslSf => (names[Float::Soft as usize], job.triple_argument),
            Environment::GnuF32 | Environment::MuslF32 => (names[Float::Single as usize], job.triple_argument),
            _ => (names[Float::Double as usize], None),
        },
    };
    job.pass(opt!("-target-abi"), abi, at);
    if let Some((float, winner)) = forced {
        let other_unit = unit.filter(|(width, _)| *width != float).map(|(_, arg)| arg);
        for loser in named.filter(|arg| arg.value() != abi).into_iter().chain(other_unit) {
            job.warn(
                WarningGroup::IgnoredOption,
                format!("`{}` has no effect: `{}` overrules it", loser.text(), winner.text()),
                loser.position,
            );
        }
    }
}

/// `narrowing` is the argument that took the 64-bit floating-point unit away, which vectors need.
fn request_vectors(job: &mut Job, narrowing: Option<&Arg>) -> Result<(), Error> {
    let args = job.args;
    let request = |job: &mut Job, features: &[Feature], on: bool, arg: &Arg| {
        features.iter().for_each(|&feature| job.features.push(feature, on, arg.cause()));
    };
    let check_unit = |arg: &Arg| match narrowing {
        Some(other) => {
            let message =
                format!("`{}` needs a 64-bit floating-point unit, which `{}` takes away", arg.text(), other.text());
            Err(arg.error(ErrorKind::Conflict, message))
        }
        None => Ok(()),
    };
    if let Some(arg) = narrowing {
        request(job, &[f::LSX], false, arg);
    }

    if let Some(arg) = args.last(opt!("-msimd=")) {
        match arg.value() {
            "lsx" => check_unit(arg).map(|()| request(job, &[f::LSX], true, arg))?,
            "lasx" if args.has(opt!("-mno-lasx")) => check_unit(arg)?,
            "lasx" => check_unit(arg).map(|()| request(job, &[f::LSX, f::LASX], true, arg))?,
            "none" => {
                for feature in [f::LSX, f::LASX] {
                    if job.features.find(feature, true).is_some() {
                        request(job, &[feature], false, arg);
                    }
                }
            }
            _ => return Err(arg.invalid_value(["none", "lsx", "lasx"])),
        }
    }
    match args.last_of(opt!["-mlsx", "-mno-lsx"]) {
        Some(arg) if arg.opt == opt!("-mlsx") => check_unit(arg).map(|()| request(job, &[f::LSX], true, arg))?,
        Some(arg) if rules::NO_LSX_ENDS_LASX.contains(job.release) => request(job, &[f::LSX, f::LASX], false, arg),
        Some(arg) => request(job, &[f::LSX], false, arg),
        None => {}
    }
    match args.last_of(opt!["-mlasx", "-mno-lasx"]) {
        Some(arg) if arg.opt == opt!("-mlasx") => {
            check_unit(arg).map(|()| request(job, &[f::LSX, f::LASX], true, arg))?
        }
        Some(arg) => request(job, &[f::LASX], false, arg),
        None => {}
    }
    Ok(())
}
