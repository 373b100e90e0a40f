//! Random lines for MIPS.

use super::Draw;
use super::plain::Vocabulary;

const CPUS: &str = "target-info/data/mips/cpus.tsv";

const FLAGS: &str = "-mabi=32 -mabi=n32 -mabi=64 -mabi=o32 -mabi=n64 -mabi=32 -mabi=64 -mabi=eabi -mabi= -march=
    -mnan=2008 -mnan=legacy -mabs=2008 -mabs=legacy -mnan=2019 -mcompact-branches=never -mcompact-branches=always
    -mcompact-branches=optimal -mcompact-branches=some -mindirect-jump=hazard -mindirect-jump=retpoline -msoft-float
    -mhard-float -msingle-float -mdouble-float -mfp32 -mfpxx -mfp64 -mmsa -mcrc -mlong-calls -mno-long-calls
    -mno-abicalls -mno-abicalls -fpic -fPIE -fno-pic -fno-PIE -mstrict-align -mno-strict-align -munaligned-access
    -mno-unaligned-access -EL -EB -G0 -G0x10 -G08 -mips2 -mips32r6 -mips64 -mips64r6 -mcpu=octeon -mbranch-likely";

pub fn line(draw: &Draw) {
    let vocabulary = Vocabulary {
        architectures: "mips mipsel mips mipsel mips64 mips64el mipsisa32r6 mipsisa64r6el mipsr6el mipsn32 mipsn32r6el
            mipsallegrexel mips64r6",
        systems:
            "- -linux-gnu -linux-gnu -linux-gnuabi64 -linux-gnuabin32 -linux-musl -linux-muslabi64 -linux-muslabin32
            -linux-android -linux-ohos -mti-linux-gnu -img-linux-gnu -mti-elf -img-elf -none-elf -unknown-freebsd
            -unknown-netbsd -unknown-openbsd -rtems -nacl -windows-msvc -windows-gnu -sony-psp -linux-gnut64",
        cpu_option: "-march=",
        cpu: &|| draw.name(CPUS),
        flag: &|| if draw.chance(0.5) { draw.option("mips-features") } else { draw.word(FLAGS) }.to_owned(),
        features: "fp64 fpxx msa nooddspreg single-float soft-float nan2008 abs2008 dsp dspr2 mips16 micromips nomadd4
            noabicalls mips32r6 eva",
        frontend_flags: "-target-abi=o32 -target-abi=n32 -target-abi=n64 -target-abi=64 -msoft-float -std=c99 -xc++",
    };
    vocabulary.line(draw);
}
