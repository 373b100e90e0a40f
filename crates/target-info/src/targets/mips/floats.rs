//! The width of the floating-point registers, and what goes with each width.

use super::{Abi, conflict, cpus, f};
use crate::{Cause, Error, TargetInfo, TargetOptions};

/// How wide code takes the floating-point registers to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Registers {
    Narrow,
    /// It runs with either width.
    Either,
    Wide,
}

impl Registers {
    /// The width that the features ask for. Clang reads them in sorted order, so `-fp64` comes last.
    fn requested(info: &TargetInfo) -> Option<Registers> {
        match (info.features.get(f::FP64), info.features.has(f::FPXX)) {
            (Some(false), _) => Some(Registers::Narrow),
            (_, true) => Some(Registers::Either),
            (Some(true), false) => Some(Registers::Wide),
            (None, false) => None,
        }
    }

    pub(super) fn of(info: &TargetInfo, cpu: &cpus::Row) -> Registers {
        Registers::requested(info).unwrap_or(match cpu.name() {
            _ if Abi::of(info) != Abi::O32 => Registers::Wide,
            "mips32r6" => Registers::Wide,
            "mips1" => Registers::Narrow,
            _ => Registers::Either,
        })
    }
}

/// Whether the odd single-precision registers are in use.
pub(super) fn has_odd_singles(info: &TargetInfo, cpu: &cpus::Row) -> bool {
    info.features.get(f::NOODDSPREG).map_or(Registers::of(info, cpu) != Registers::Either, |without| !without)
}

pub(super) fn follow_features(info: &mut TargetInfo, options: &TargetOptions, cpu: &cpus::Row) -> Result<(), Error> {
    let has_msa = info.features.has(f::MSA);
    if has_msa && Registers::requested(info).is_none() {
        // Clang has counted the single-precision registers by then.
        if !has_odd_singles(info, cpu) {
            info.language.announcements.push("_MIPS_SPFPSET=16".into());
        }
        info.features.set(f::FP64, true, Cause::Follows(f::MSA));
    }

    let (is_o32, name) = (Abi::of(info) == Abi::O32, cpu.name());
    let problem = match Registers::of(info, cpu) {
        Registers::Either if !is_o32 => "`fpxx` exists only in the ABI `o32`".to_owned(),
        Registers::Either if name == "mips1" => "`fpxx` needs at least `mips2`".to_owned(),
        Registers::Narrow if !is_o32 && !info.features.has(f::SINGLE_FLOAT) => {
            "the 64-bit ABIs need 64-bit floating-point registers".to_owned()
        }
        Registers::Narrow if cpu.revision() == 6 => format!("`{name}` has no 32-bit floating-point registers"),
        Registers::Wide if is_o32 && cpu.revision() < 2 => {
            format!("64-bit floating-point registers in `o32` need release 2 of the architecture, which `{name}` lacks")
        }
        Registers::Narrow | Registers::Either if has_msa => "MSA needs 64-bit floating-point registers".to_owned(),
        _ if has_msa && info.features.has(f::SOFT_FLOAT) => "MSA does not go with soft float".to_owned(),
        _ => return Ok(()),
    };
    Err(conflict(problem, options, &[f::MSA, f::FP64, f::FPXX]))
}
