//! Random lines for PowerPC.

use super::Draw;

const ALIASES: &str = "target-info/data/powerpc/cpu-aliases.tsv";
const BACKEND_FEATURES: &str = "target-info/data/powerpc/backend-features.tsv";
const CPUS: &str = "target-info/data/powerpc/cpus.tsv";
const SWITCHES: &str = "target-info/data/powerpc/switches.tsv";

const TRIPLES: &str = "powerpc64le-linux-gnu powerpc64le-linux-gnu powerpc64-linux-gnu powerpc-linux-gnu ppc64le ppc64
    powerpcle-linux-gnu powerpc64-linux-musl powerpc64le-linux-musl powerpc-linux-musl powerpcspe-linux-gnu
    powerpc-ibm-aix7.2 powerpc64-ibm-aix7.2 powerpc64-ibm-aix7.3 powerpc-freebsd12 powerpc-freebsd14 powerpc64-freebsd
    powerpc64-freebsd12 powerpc64le-freebsd14 powerpcspe-freebsd powerpc-netbsd powerpc64-netbsd powerpc-openbsd
    powerpc64-openbsd powerpc-none-eabi powerpc-rtems powerpc64-scei-lv2 powerpc64-none-elf ppc32le";
const ABIS: &str = "elfv1 elfv2 elfv2 altivec ieeelongdouble ieeelongdouble ibmlongdouble vec-extabi vec-default
    quadword-atomics spe";
const OTHER_FLAGS: &str = "-m32 -m64 -maix32 -maix64 -mbig-endian -mlittle-endian -msoft-float -msoft-float
    -mhard-float -mfloat-abi=soft -mfloat-abi=hard -mfloat-abi=softfp -mlong-double-64 -mlong-double-128 -mregnames
    -maix-struct-return -msvr4-struct-return -mxcoff-roptr -mtocdata -mignore-xcoff-visibility -fno-data-sections
    -mno-tocdata -maix-use-ptrgl -msave-reg-params -faltivec -march=pwr9 -mcmodel=large -fsigned-char -O2";
const FRONTEND_FLAGS: &str = "-mabi=ieeelongdouble -mabi=vec-extabi -mabi=quadword-atomics -mlong-double-64
    -mlong-double-128 -msoft-float -fno-signed-char";

pub fn line(draw: &Draw) {
    if draw.chance(0.25) {
        frontend_line(draw)
    } else {
        driver_line(draw)
    }
    draw.shuffle();
}

fn driver_line(draw: &Draw) {
    let spelling = || if draw.chance(0.2) { draw.name(ALIASES) } else { cpu(draw) };
    draw.add(format!("--target={}", draw.word(TRIPLES)));
    draw.sometimes(0.75, format!("-mcpu={}", spelling()));
    draw.sometimes(0.15, format!("-mtune={}", spelling()));
    draw.up_to(3, || draw.option("ppc-features"));
    draw.sometimes(0.25, format!("-mabi={}", draw.word(ABIS)));
    draw.sometimes(0.05, format!("-mabi={}", draw.word(ABIS)));
    draw.sometimes(0.45, draw.word(OTHER_FLAGS));
    draw.sometimes(0.05, draw.word("-fintegrated-as -fno-integrated-as"));
    draw.sometimes(0.07, draw.xclang(feature(draw)));
}

fn frontend_line(draw: &Draw) {
    draw.add(format!("-cc1 -triple {}", draw.word(TRIPLES)));
    draw.sometimes(0.8, format!("-target-cpu {}", cpu(draw)));
    draw.sometimes(0.15, format!("-tune-cpu {}", cpu(draw)));
    draw.sometimes(0.2, format!("-target-abi {}", draw.word("elfv1 elfv2 elfv2 elfv1-qpx")));
    draw.up_to(4, || feature(draw));
    draw.sometimes(0.3, draw.word(FRONTEND_FLAGS));
}

/// Most features need a recent CPU.
fn cpu(draw: &Draw) -> String {
    if draw.chance(0.4) { draw.word("pwr7 pwr8 pwr9 pwr10 pwr11 future").into() } else { draw.name(CPUS) }
}

fn feature(draw: &Draw) -> String {
    let name = draw.name(if draw.chance(0.7) { SWITCHES } else { BACKEND_FEATURES });
    format!("-target-feature {}{name}", draw.sign())
}
