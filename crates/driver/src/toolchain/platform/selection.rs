//! Which of clang's toolchains a triple selects. The system decides first, then the architecture, then the format.

use target_info::{Arch, Environment, Family, ObjectFormat, Os, Releases, Triple, Vendor};

const UEFI_HAS_ITS_OWN: Releases = Releases::since(20);
const VULKAN_HAS_ITS_OWN: Releases = Releases::since(20);
const CYGWIN_HAS_ITS_OWN: Releases = Releases::since(21);
const X86_HAS_BARE_METAL: Releases = Releases::since(23);
const SERENITY_HAS_ITS_OWN: Releases = Releases::since(23);
/// An AMD GPU needs no runtime in its triple to get the toolchain that checks target IDs and flushes denormals.
const AMDGPU_GOES_BY_ARCHITECTURE: Releases = Releases::since(23);

/// One of clang's toolchains, as far as our rules tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::toolchain) enum Platform {
    Linux,
    OpenHarmony,
    /// MIPS's LLVM distribution, which that vendor selects on any architecture.
    MipsLlvm,
    /// Apple's systems, and their SDKs.
    Apple,
    AmdGpu,
    /// That of any other system that has one. [`Triple::os`] says which.
    OfSystem,
    /// That of an architecture that has one, such as AVR.
    OfArchitecture,
    BareMetal,
    /// Mach-O without one of Apple's systems.
    MachO,
    Generic,
}

impl Platform {
    pub fn of(triple: &Triple) -> Platform {
        use Os::*;
        match triple.os() {
            Linux | Elfiamcu => Platform::on_linux(triple),
            Windows => Platform::on_windows(triple),
            Liteos => Platform::OpenHarmony,
            Darwin | Driverkit | Ios | Macos | Tvos | Watchos | Xros => Platform::Apple,
            Amdhsa | Amdpal | Mesa3d => Platform::AmdGpu,
            Aix | Chipstar | Cuda | Dragonfly | Freebsd | Fuchsia | Haiku | Hurd | Managarm | Nacl | Netbsd
            | Openbsd | Ps4 | Ps5 | Shadermodel | Solaris | Zos => Platform::OfSystem,
            Serenity if SERENITY_HAS_ITS_OWN.contains(triple.release()) => Platform::OfSystem,
            Uefi if UEFI_HAS_ITS_OWN.contains(triple.release()) => Platform::OfSystem,
            Vulkan if VULKAN_HAS_ITS_OWN.contains(triple.release()) => Platform::OfSystem,
            _ => Platform::without_system(triple),
        }
    }

    fn on_linux(triple: &Triple) -> Platform {
        let is_of_mips = triple.vendor() == Vendor::MipsTechnologies && triple.environment_name().is_empty();
        match triple.family() {
            Family::Hexagon => Platform::OfArchitecture,
            _ if is_of_mips => Platform::MipsLlvm,
            Family::Ve => Platform::OfArchitecture,
            family if triple.is_ohos() && family != Family::Powerpc => Platform::OpenHarmony,
            _ => Platform::Linux,
        }
    }

    fn on_windows(triple: &Triple) -> Platform {
        use Environment::*;
        match triple.environment() {
            Gnu | Itanium | Msvc | Unknown => Platform::OfSystem,
            Cygnus if CYGWIN_HAS_ITS_OWN.contains(triple.release()) => Platform::OfSystem,
            _ if triple.is_macho() => Platform::MachO,
            _ => Platform::Generic,
        }
    }

    fn without_system(triple: &Triple) -> Platform {
        use Family::*;
        let is_plain_elf = triple.os() == Os::Unknown && triple.environment_name() == "elf";
        match (triple.family(), triple.object_format()) {
            (Avr | Csky | Hexagon | Lanai | Msp430 | Riscv | Tce | Ve | Wasm | Xcore, _) => Platform::OfArchitecture,
            (Spirv, _) if matches!(triple.arch(), Arch::Spirv32 | Arch::Spirv64) => Platform::OfArchitecture,
            (Amdgpu, _) if AMDGPU_GOES_BY_ARCHITECTURE.contains(triple.release()) => Platform::AmdGpu,
            (Arm, _) if triple.is_bare_eabi() => Platform::BareMetal,
            (Powerpc, _) if triple.os() == Os::Unknown && triple.environment() == Environment::Eabi => {
                Platform::BareMetal
            }
            (Aarch64, _) if is_plain_elf && triple.vendor() == Vendor::Unknown => Platform::BareMetal,
            (X86, _) if is_plain_elf && X86_HAS_BARE_METAL.contains(triple.release()) => Platform::BareMetal,
            (_, ObjectFormat::Elf) => Platform::Generic,
            _ if triple.os() == Os::Firmware && triple.is_darwin() => Platform::Apple,
            (_, ObjectFormat::MachO) => Platform::MachO,
            _ => Platform::Generic,
        }
    }

    /// Whether it is Apple's, or the part of that which serves any Mach-O target.
    pub fn is_for_mach_o(self) -> bool {
        matches!(self, Platform::Apple | Platform::MachO)
    }
}
