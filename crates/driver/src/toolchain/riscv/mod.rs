//! The driver's rules for RISC-V.

mod advice;
mod arch;
mod cpu;
mod rules;

use target_info::targets::riscv::rules::HAS_BIG_ENDIAN;
use target_info::targets::riscv::{BITS_PER_VSCALE, Isa, MAX_VECTOR_LENGTH, Xlen, cpus, f};
use target_info::{Arch, Cause, Error, ErrorKind, Feature, TargetInfo, Triple, WarningGroup};

use super::{Job, Toolchain};
use crate::args::{Arg, Args, opt};

pub(super) struct Riscv;

impl Toolchain for Riscv {
    fn ways_to_enable(&self, feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
        advice::ways_to_enable(feature, target, args)
    }

    /// `-march` and `-mcpu` decide the width, whatever the triple and `-m32` say.
    fn select_triple(&self, triple: &mut Triple, args: &Args) -> Result<(), Error> {
        if args.peek_last_of(opt!["-march=", "-mcpu="]).is_none() {
            return Ok(());
        }
        let is_big_endian = triple.arch().is_big_endian() && HAS_BIG_ENDIAN.contains(triple.release());
        let arch = match (arch::Source::of(args, triple).xlen(triple.release()), is_big_endian) {
            (Some(Xlen::Rv32), false) => Arch::Riscv32,
            (Some(Xlen::Rv32), true) => Arch::Riscv32be,
            (Some(Xlen::Rv64), false) => Arch::Riscv64,
            (Some(Xlen::Rv64), true) => Arch::Riscv64be,
            (None, _) => return Ok(()),
        };
        triple.set_arch_name(arch.name());
        Ok(())
    }

    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        if job.triple.arch().is_big_endian() {
            job.warn(WarningGroup::BigEndianRiscv, "big-endian RISC-V is experimental", job.triple_argument);
        }
        let isa = arch::translate(job)?;
        let cpu = cpu::translate(job)?;
        job.reserve_registers("reserve-", |_, name| name.starts_with('x'));
        request_relaxation(job)?;
        request_alignment(job, cpu)?;
        cpu::translate_tuning(job)?;
        job.request_group("riscv-features");

        match job.args.last(opt!("-mabi=")) {
            Some(arg) => job.pass(opt!("-target-abi"), arg.value(), arg.position),
            None => job.pass(opt!("-target-abi"), isa.default_abi(), None),
        }
        job.forward(opt!("-mcf-branch-label-scheme="));
        job.args.claim(&[opt!("-G")]);
        fix_vector_length(job, &isa)
    }
}

fn request_relaxation(job: &mut Job) -> Result<(), Error> {
    let choice = job.args.last_of(opt!["-mrelax", "-mno-relax"]);
    let relaxes = choice.is_none_or(|arg| arg.opt == opt!("-mrelax"));
    job.features.push(f::RELAX, relaxes, choice.map_or(Cause::Rule("the linker relaxes by default", None), Arg::cause));
    if relaxes && rules::RELAXING_EXCLUDES_SPLIT_DWARF.contains(job.release) {
        job.refuse_split_dwarf()
    } else {
        Ok(())
    }
}

fn request_alignment(job: &mut Job, cpu: Option<(&'static cpus::Row, &Arg)>) -> Result<(), Error> {
    let scalar = opt!["-mno-strict-align", "-mno-scalar-strict-align", "-mstrict-align", "-mscalar-strict-align"];
    let vector = opt!["-mno-strict-align", "-mno-vector-strict-align", "-mstrict-align", "-mvector-strict-align"];
    let kinds = [
        (f::UNALIGNED_SCALAR_MEM, scalar, cpu.filter(|(cpu, _)| cpu.fast_unaligned_scalar())),
        (f::UNALIGNED_VECTOR_MEM, vector, cpu.filter(|(cpu, _)| cpu.fast_unaligned_vector())),
    ];
    for (feature, flags, fast_cpu) in kinds {
        if let Some(arg) = job.args.last_of(flags) {
            job.features.push(feature, arg.name().starts_with("-mno-"), arg.cause());
        } else if let Some((cpu, arg)) = fast_cpu {
            job.features.push(feature, true, Cause::Preset(cpu.name(), arg.position));
        } else if job.triple.is_android() {
            job.features.push(feature, true, Cause::Rule("Android's ABI requires it", job.triple_argument));
        }
    }

    let own = opt!["-mzilsd-word-align", "-mzilsd-strict-align"];
    if job.triple.is_64_bit() {
        return job.args.last_of(own).map_or(Ok(()), |arg| Err(arg.unsupported(&job.triple)));
    }
    let [loose, loose_scalar, strict, strict_scalar] = *scalar;
    let flags = [own[0], loose, loose_scalar, own[1], strict, strict_scalar];
    if let Some(arg) = job.args.last_of(&flags).filter(|_| rules::HAS_ZILSD_ALIGNMENT.contains(job.release)) {
        job.features.push(f::ZILSD_WORD_ALIGN, flags[..3].contains(&arg.opt), arg.cause());
    }
    Ok(())
}

fn fix_vector_length(job: &mut Job, isa: &Isa) -> Result<(), Error> {
    let Some(arg) = job.args.last(opt!("-mrvv-vector-bits=")).filter(|arg| arg.value() != "scalable") else {
        return Ok(());
    };
    let least = isa.min_vector_length();
    let allowed = least.max(BITS_PER_VSCALE)..=MAX_VECTOR_LENGTH;
    let bits = match arg.value() {
        "zvl" => Some(least),
        number => number.parse().ok().filter(|_| !number.starts_with('+')),
    };
    let Some(bits) = bits.filter(|bits| allowed.contains(bits) && bits.is_power_of_two()) else {
        let error = arg
            .error(ErrorKind::InvalidValue, format!("`{}` is no vector length for this instruction set", arg.value()));
        let (shortest, longest) = allowed.into_inner();
        let own = if least == shortest { "`zvl`, " } else { "" };
        return Err(
            error.with_help(format!("it takes {own}`scalable`, or a power of two from {shortest} to {longest}"))
        );
    };
    for &bound in opt!["-mvscale-max=", "-mvscale-min="] {
        job.pass(bound, (bits / BITS_PER_VSCALE).to_string(), arg.position);
    }
    Ok(())
}
