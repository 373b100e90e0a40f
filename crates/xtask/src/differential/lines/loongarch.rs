//! Random lines for LoongArch.

use super::Draw;

const ARCHS: &str = "target-info/data/loongarch/archs.tsv";

const SYSTEMS: &str =
    "-unknown-elf -unknown-none -linux-gnu -unknown-linux-gnu -linux-gnusf -linux-gnuf32 -linux-gnuf64
    -linux-musl -linux-muslsf -linux-muslf32 -linux-ohos -unknown-freebsd -unknown-openbsd";
const FEATURES: &str = "f d lsx lasx ual frecipe lam-bh lamcas ld-seq-sa div32 scq 32s 64bit relax lbt no-such-feature";
const OTHER_FLAGS: &str =
    "-msoft-float -msingle-float -mdouble-float -mstrict-align -mno-strict-align -mrelax -mno-relax
    -mlsx -mno-lsx -mlasx -mno-lasx -gsplit-dwarf -m32 -m64 -mcpu=la464 -mno-unaligned-access -O2";

pub fn line(draw: &Draw) {
    let width = draw.word("32 64 64 64");
    let triple = format!("loongarch{width}{}", if draw.chance(0.1) { "" } else { draw.word(SYSTEMS) });
    let integers = if (width == "64") == draw.chance(0.95) { "lp64" } else { "ilp32" };
    let abi = format!("{integers}{}", draw.pick(&["s", "f", "d", "d", ""]));
    let feature = || format!("-target-feature {}{}", draw.sign(), draw.word(FEATURES));
    if draw.chance(0.2) {
        draw.add(format!("-cc1 -triple {triple}"));
        draw.sometimes(0.5, format!("-target-cpu {}", draw.name(ARCHS)));
        draw.sometimes(0.15, format!("-tune-cpu {}", draw.name(ARCHS)));
        draw.sometimes(0.3, format!("-target-abi {abi}"));
        draw.up_to(6, feature);
    } else {
        draw.add(format!("--target={triple}"));
        draw.sometimes(0.6, format!("-march={}", draw.name(ARCHS)));
        draw.sometimes(0.15, format!("-mtune={}", draw.name(ARCHS)));
        draw.sometimes(0.25, format!("-mabi={abi}"));
        draw.sometimes(0.25, format!("-mfpu={}", draw.word("64 64 32 0 none 128")));
        draw.sometimes(0.25, format!("-msimd={}", draw.word("none none lsx lsx lasx lasx neon")));
        draw.up_to(3, || draw.option("loongarch-features"));
        draw.up_to(2, || draw.word(OTHER_FLAGS));
        draw.sometimes(0.1, draw.xclang(feature()));
    }
    draw.shuffle();
}
