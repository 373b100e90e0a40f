//! Random lines for IBM Z.

use super::Draw;
use super::plain::{Vocabulary, cpu_of};

const FLAGS: &str = "-mhtm -mno-htm -mvx -mno-vx -mzvector -mno-zvector -fzvector -munaligned-symbols
    -mno-unaligned-symbols -msoft-float -mhard-float -mbackchain -mno-backchain -mpacked-stack -mno-packed-stack
    -mzos-ppa1-name -mfentry -mnop-mcount -mrecord-mcount -pg";
const ZOS_TARGETS: &str = "current zosv2r3 zosv2r4 zOSV2R5 zosv3r1 zosv3r2 0x42050001 0x43010000 0x53010000 zos";

pub fn line(draw: &Draw) {
    let vocabulary = Vocabulary {
        architectures: "s390x s390x systemz",
        systems:
            "- -linux-gnu -ibm-linux -unknown-linux-musl -ibm-zos -ibm-zos -none-zos3.1 -ibm-zos3 -ibm-zos-elf -elf
            -unknown-freebsd -unknown-unknown-goff",
        cpu_option: "-march=",
        cpu: &|| cpu_of(draw, "s390x"),
        flag: &|| match draw.chance(0.1) {
            true => format!("-mzos-target={}", draw.word(ZOS_TARGETS)),
            false => draw.word(FLAGS).to_owned(),
        },
        features: "vector transactional-execution soft-float vector-enhancements-1 nnp-assist unaligned-symbols backchain",
        frontend_flags: "-fzvector -msoft-float -mbackchain -pg -mnop-mcount -target-abi=vector -xc++",
    };
    vocabulary.line(draw);
}
