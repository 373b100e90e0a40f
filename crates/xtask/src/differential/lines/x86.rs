//! Random lines for i386 and x86-64.

use super::Draw;

const CPUS: &str = "target-info/data/x86/cpus.tsv";
const FEATURES: &str = "target-info/data/x86/features.tsv";

const TRIPLES: &str = "x86_64-linux-gnu x86_64-unknown-linux-gnu x86_64-unknown-linux-musl x86_64-linux-gnux32
    x86_64-linux-android29 x86_64-pc-windows-msvc x86_64-w64-mingw32 x86_64-pc-cygwin x86_64-apple-macosx12
    x86_64h-apple-macosx11 x86_64-unknown-freebsd14 x86_64-unknown-fuchsia x86_64-scei-ps4 x86_64-sie-ps5
    x86_64-unknown-uefi x86_64-none-elf i686-linux-gnu i386-linux-gnu i686-linux-android21 i686-pc-windows-msvc
    i686-w64-mingw32 i386-apple-darwin10 i386-unknown-freebsd i386-unknown-netbsd i386-unknown-openbsd
    i586-pc-haiku i386-pc-elfiamcu i686-elf";
const DENORMAL_MODES: &str = "ieee preserve-sign positive-zero dynamic preserve-sign,ieee";
const OTHER_FLAGS: &str = "-m16 -m32 -m64 -mx32 -mfpmath=sse -mfpmath=387 -msoft-float -mgeneral-regs-only
    -mlong-double-64 -mlong-double-80 -mlong-double-128 -malign-double -mretpoline -mlvi-cfi -mlvi-hardening
    -mspeculative-load-hardening -mharden-sls=all -ffast-math -O2";

pub fn line(draw: &Draw) {
    if draw.chance(0.3) {
        frontend_line(draw)
    } else {
        driver_line(draw)
    }
    draw.shuffle();
}

fn driver_line(draw: &Draw) {
    draw.add(format!("--target={}", draw.word(TRIPLES)));
    draw.sometimes(0.7, format!("-march={}", draw.name(CPUS)));
    draw.sometimes(0.2, format!("-mtune={}", draw.name(CPUS)));
    draw.up_to(4, || draw.option("x86-features"));
    draw.sometimes(0.05, draw.option("x86-AVX10-features"));
    draw.sometimes(0.25, draw.word(OTHER_FLAGS));
    draw.sometimes(0.1, draw.xclang(feature(draw)));
    draw.sometimes(0.05, format!("-fdenormal-fp-math={}", draw.word(DENORMAL_MODES)));
}

fn frontend_line(draw: &Draw) {
    draw.add(format!("-cc1 -triple {}", draw.word(TRIPLES)));
    draw.sometimes(0.7, format!("-target-cpu {}", draw.name(CPUS)));
    draw.sometimes(0.2, format!("-tune-cpu {}", draw.name(CPUS)));
    draw.up_to(5, || feature(draw));
    draw.sometimes(0.1, format!("-fdenormal-fp-math={}", draw.word(DENORMAL_MODES)));
}

fn feature(draw: &Draw) -> String {
    format!("-target-feature {}{}", draw.sign(), draw.name(FEATURES))
}
