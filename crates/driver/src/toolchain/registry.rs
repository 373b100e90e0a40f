//! The toolchain of each family.

use target_info::{Error, ErrorKind, Family, Triple};

use super::Toolchain;

pub(super) fn for_triple(triple: &Triple) -> Result<&'static dyn Toolchain, Error> {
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
        Family::X86 => &super::x86::X86,
        _ => {
            let message = format!("driver lines for `{}` are not modelled", triple.arch_name());
            return Err(Error::new(ErrorKind::NotModelled, message));
        }
    })
}
