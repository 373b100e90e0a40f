//! The toolchain of each family.

use target_info::{Error, Family, Triple, targets};

use super::Toolchain;

pub(crate) fn for_triple(triple: &Triple) -> Result<&'static dyn Toolchain, Error> {
    Ok(match triple.family() {
        Family::Amdgpu => &super::amdgpu::Amdgpu,
        Family::Arm => &super::arm::Arm,
        Family::Directx | Family::Spirv => &super::shaders::Shaders,
        Family::Loongarch => &super::loongarch::Loongarch,
        Family::Nvptx => &super::nvptx::Nvptx,
        Family::Riscv => &super::riscv::Riscv,
        Family::Wasm => &super::wasm::Wasm,
        Family::Aarch64 => &super::aarch64::Aarch64,
        Family::Powerpc => &super::powerpc::PowerPc,
        Family::Mips => &super::mips::Mips,
        Family::Systemz => &super::systemz::SYSTEMZ,
        Family::Sparc => &super::sparc::SPARC,
        Family::Hexagon => &super::hexagon::HEXAGON,
        Family::Avr => &super::plain::AVR,
        Family::Csky => &super::plain::CSKY,
        Family::Lanai => &super::plain::LANAI,
        Family::M68k => &super::plain::M68K,
        Family::Msp430 => &super::plain::MSP430,
        Family::Ve => &super::plain::VE,
        Family::Bpf | Family::Xtensa => &super::plain::WITH_CPUS,
        Family::Arc => &super::plain::ARC,
        Family::Le | Family::Renderscript | Family::Tce | Family::Xcore => &super::plain::BARE,
        Family::X86 => &super::x86::X86,
        Family::Unsupported => return Err(targets::unknown_triple(triple)),
    })
}
