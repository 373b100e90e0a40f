//! The target families. Their tables are public for the driver's sake, and are not a stable API.

pub mod aarch64;
pub mod amdgpu;
pub mod arm;
pub mod avr;
pub mod csky;
pub mod directx;
pub mod hexagon;
pub mod loongarch;
pub mod m68k;
pub mod mips;
pub mod msp430;
pub mod nvptx;
pub mod plain;
pub mod powerpc;
mod renderscript;
pub mod riscv;
pub mod sparc;
pub mod spirv;
pub mod systemz;
pub mod wasm;
pub mod x86;

use crate::{Arch, Error, ErrorKind, Family, Target, Triple};

/// The rules for a triple.
pub fn for_triple(triple: &Triple) -> Result<&'static dyn Target, Error> {
    Ok(match triple.family() {
        Family::Aarch64 => &aarch64::Aarch64,
        Family::Powerpc => &powerpc::PowerPc,
        Family::Amdgpu => &amdgpu::Amdgpu,
        Family::Arm => &arm::Arm,
        Family::Loongarch => &loongarch::Loongarch,
        Family::Directx => &directx::Directx,
        Family::Spirv => &spirv::Spirv,
        Family::Nvptx => &nvptx::Nvptx,
        Family::Riscv => &riscv::Riscv,
        Family::Wasm => &wasm::Wasm,
        Family::Mips => &mips::Mips,
        Family::Systemz => &systemz::SYSTEMZ,
        Family::Sparc => &sparc::SPARC,
        Family::Hexagon => &hexagon::HEXAGON,
        Family::Avr => &avr::Avr,
        Family::Csky => &csky::Csky,
        Family::M68k => &m68k::M68K,
        Family::Msp430 => &msp430::MSP430,
        Family::Bpf => &plain::BPF,
        Family::Tce => &plain::TCE,
        Family::Ve => &plain::VE,
        Family::Lanai | Family::Xtensa => &plain::WITH_CPUS,
        Family::Arc | Family::Le | Family::Xcore => &plain::BARE,
        Family::Renderscript if triple.is_64_bit() => &renderscript::WIDE,
        Family::Renderscript => &renderscript::NARROW,
        Family::X86 => &x86::X86,
        Family::Unsupported => return Err(unknown_triple(triple)),
    })
}

/// The error for a triple that clang has no target for.
pub fn unknown_triple(triple: &Triple) -> Error {
    let error = Error::new(ErrorKind::UnknownTriple, format!("clang {} has no target `{triple}`", triple.release()));
    match triple.arch() {
        Arch::Unknown => error.suggest(triple.arch_name(), Arch::spellings(triple.release()).map(|(name, _)| name)),
        _ => error,
    }
}

/// The front end takes its data layout from the backend, so the two cannot disagree.
const SHARES_DATA_LAYOUT: crate::Releases = crate::Releases::since(22);

/// The error for a triple whose data layout the front end and the backend each work out differently.
fn layouts_disagree(triple: &Triple) -> Error {
    let message = format!("clang {} and its backend disagree on the data layout of `{triple}`", triple.release());
    Error::new(ErrorKind::Unsupported, message)
}
