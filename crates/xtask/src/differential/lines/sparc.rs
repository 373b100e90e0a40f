//! Random lines for SPARC.

use super::Draw;
use super::plain::{Vocabulary, cpu_of};

const FLAGS: &str = "-mfpu -mno-fpu -msoft-float -mhard-float -mvis -mno-vis -mvis2 -mno-vis2 -mv8plus -mno-v8plus";

pub fn line(draw: &Draw) {
    let vocabulary = Vocabulary {
        architectures: "sparc sparc sparcel sparcv9 sparc64",
        systems:
            "- -linux-gnu -linux-gnu -sun-solaris2.11 -sun-solaris -unknown-freebsd -unknown-netbsd -unknown-openbsd
            -rtems -none-elf -myriad-rtems-elf -unknown-haiku",
        cpu_option: "-mcpu=",
        cpu: &|| cpu_of(draw, draw.word("sparc sparcv9")),
        flag: &|| if draw.chance(0.6) { draw.option("sparc-features") } else { draw.word(FLAGS) }.to_owned(),
        features: "soft-float vis vis3 v8plus v9 popc fsmuld hard-quad-float hasleoncasa",
        frontend_flags: "-msoft-float -std=c99 -xc++ -mlong-double-64",
    };
    vocabulary.line(draw);
}
