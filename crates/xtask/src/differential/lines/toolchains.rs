//! Random driver lines on which the choice of toolchain shows: any system, with the flags that toolchains differ on.

use super::{Draw, common};
use crate::data::SYSTEMS;

/// Architectures, with the flags whose effect on them depends on the toolchain.
const ARCHITECTURES: [(&str, &str); 7] = [
    (
        "aarch64 arm64 arm64e arm64_32 aarch64_be",
        "--rtlib=libgcc --rtlib=platform --rtlib=compiler-rt -mabi=pauthtest -fptrauth-returns -mno-fmv",
    ),
    ("armv7 thumbv7m armv7k armv7s armv6m armv7em", "-mfpu=neon -mthumb -mbig-endian"),
    ("amdgcn r600", "-mcpu=gfx803 -march=gfx803 -mcpu=gfx90a:xnack+ -mcpu=cedar -cl-denorms-are-zero -mcpu=none"),
    ("avr msp430", "-mmcu=attiny11 -mmcu=atmega328p -mmcu=msp430f147"),
    ("hexagon", "-mcpu=hexagonv68 -mhvx -mv66 -G8 -ffixed-r19"),
    ("x86_64 x86_64h i386", "-m32 -m64 -mavx"),
    ("powerpc powerpc64 mips riscv64 s390x ve wasm32", "-mfpu=neon -mfloat-abi=soft -mhard-float -mcpu=generic"),
];
const ENDINGS: &str = "-gnu -ohos -ohos -android -eabi -eabihf -elf -macho -macho -eabi-macho -coff -msvc";

pub fn line(draw: &Draw) {
    let (architectures, flags) = draw.pick(&ARCHITECTURES);
    let (architecture, vendor) = (draw.word(architectures), draw.word("unknown unknown unknown apple mti pc amd"));
    let system = match draw.chance(0.35) {
        true => draw.word("linux linux linux unknown none elfiamcu").to_owned(),
        false => draw.name(SYSTEMS),
    };
    let ending = if draw.chance(0.8) { draw.word(ENDINGS) } else { "" };
    draw.add(format!("--target={architecture}-{vendor}-{system}{ending} -nogpulib"));
    draw.sometimes(0.7, draw.word(flags));
    draw.sometimes(0.15, draw.word("-xobjective-c -xc++ -mcpu=generic -mhard-float"));
    if draw.chance(0.3) {
        common::checked_flags(draw);
    }
}
