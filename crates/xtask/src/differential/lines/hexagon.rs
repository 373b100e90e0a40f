//! Random lines for Hexagon.

use super::Draw;
use super::plain::{Vocabulary, cpu_of};

const FLAGS: &str = "-mhvx -mhvx -mhvx -mhvx=v60 -mhvx=V66 -mhvx=v68 -mhvx=v79 -mhvx=v81 -mhvx=68 -mhvx-length=64b
    -mhvx-length=128B -mhvx-length=32b -mhvx-qfloat=ieee -mhvx-qfloat=lossy -mhvx-qfloat=LEGACY
    -mhvx-qfloat=strict-ieee -mhvx-qfloat=fast -mlong-calls -mno-long-calls -ffixed-r19 -ffixed-r6 -ffixed-r9
    -ffixed-r28 -ffixed-r29 -mscs-reg=r18 -mscs-reg=r28 -mv5 -mv67t -mv79 -mv81 -mcpu=v73 -G0 -fvectorize -ffast-math";
const FLOAT_FLAGS: &str = "-mhvx-qfloat -mno-hvx-qfloat -mhvx-ieee-fp -mno-hvx-ieee-fp";

pub fn line(draw: &Draw) {
    let vocabulary = Vocabulary {
        architectures: "hexagon",
        systems: "- -unknown-elf -unknown-elf -unknown-linux-musl -linux-gnu -unknown-qurt -unknown-h2-elf -netbsd -rtems",
        cpu_option: "-mcpu=",
        cpu: &|| cpu_of(draw, "hexagon"),
        flag: &|| match draw.below(10) {
            0..3 => draw.option("hexagon-features").to_owned(),
            3..5 => format!("{} {}", draw.word("-mhvx -mhvx=v79"), draw.word(FLOAT_FLAGS)),
            _ => draw.word(FLAGS).to_owned(),
        },
        features: "hvx hvxv60 hvxv68 hvxv5 hvx-length64b hvx-length128b hvx-ieee-fp hvx-qfloat audio long-calls v68",
        frontend_flags: "-mqdsp6-compat -std=c99 -xc++",
    };
    vocabulary.line(draw);
}
