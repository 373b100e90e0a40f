//! Random lines for RISC-V.

use super::Draw;

const CPUS: &str = "target-info/data/riscv/cpus.tsv";
const EXTENSIONS: &str = "target-info/data/riscv/extensions.tsv";
const PROFILES: &str = "target-info/data/riscv/profiles.tsv";

const SYSTEMS: &str = "-unknown-elf -none-elf -unknown-none -linux-gnu -unknown-linux-gnu -linux-musl -linux-android35
    -linux-ohos -unknown-fuchsia -unknown-freebsd14 -unknown-netbsd -unknown-openbsd -unknown-haiku -unknown-rtems
    -pc-hurd-gnu -unknown-managarm-mlibc -esp-elf";
const BASES: &str = "i i im imc imac imac imafc imafdc imafdc g gc gc gcv gcb e emc i2p1_m2p0 ima_zicsr";
/// Extensions with rules of their own, which a draw from all of them would seldom bring together.
const ENTANGLED: [&str; 4] = [
    "c f d zca zcb zcd zce zcf zclsd zcmp zcmt zfinx zdinx xwchc xqccmp xcheriot",
    "zk zkn zkr zkt zks zbkb zbkc zbkx zknd zkne zknh zksed zksh zba zbb zbs b",
    "v zve32x zve32f zve64x zve64d zvl64b zvl256b zvl65536b zvbb zvbc zvkg zvkn zvks zvknhb zvfh",
    "a zaamo zalrsc zacas zabha q zicfiss zicfilp zimop",
];
const OTHER_FLAGS: &str = "-mrelax -mno-relax -mstrict-align -mno-strict-align -mscalar-strict-align
    -mno-scalar-strict-align -mvector-strict-align -mno-vector-strict-align -mzilsd-word-align -mzilsd-strict-align
    -m32 -m64 -mbig-endian -mlittle-endian -msmall-data-limit=8 -G0 -gsplit-dwarf -gno-split-dwarf -mcmodel=medlow
    -mcmodel=medany -mcmodel=large -fPIC -fno-pic -march=unset -msoft-float -mno-unaligned-access -fsigned-char -O2";
const PROTECTION: &str = "-fcf-protection=branch -fcf-protection=return -fcf-protection=full -fcf-protection=none";
const OTHER_FEATURES: &str = "relax i e 64bit experimental unaligned-scalar-mem save-restore zicfiss no-such-feature";

pub fn line(draw: &Draw) {
    let width = draw.word("32 64");
    let order = if draw.chance(0.04) { "be" } else { "" };
    let triple = format!("riscv{width}{order}{}", if draw.chance(0.1) { "" } else { draw.word(SYSTEMS) });
    if draw.chance(0.2) {
        frontend_line(draw, &triple, width)
    } else {
        driver_line(draw, &triple, width)
    }
    if draw.chance(0.04) {
        draw.add(draw.word(PROTECTION));
        draw.sometimes(0.6, format!("-mcf-branch-label-scheme={}", draw.word("unlabeled unlabeled func-sig none")));
    }
    draw.shuffle();
}

fn driver_line(draw: &Draw, triple: &str, width: &str) {
    let width = if draw.chance(0.05) { draw.word("32 64") } else { width };
    draw.add(format!("--target={triple}"));
    draw.sometimes(0.7, format!("-march={}", isa_string(draw, width)));
    draw.sometimes(0.25, format!("-mcpu={}", cpu(draw, width)));
    draw.sometimes(0.15, format!("-mtune={}", cpu(draw, width)));
    draw.sometimes(0.25, format!("-mabi={}", abi(draw, width)));
    draw.sometimes(0.7, "-menable-experimental-extensions");
    (0..2).for_each(|_| draw.sometimes(0.3, draw.word(OTHER_FLAGS)));
    draw.sometimes(0.1, draw.option("riscv-features"));
    draw.sometimes(0.1, format!("-ffixed-x{}", 1 + draw.below(31)));
    draw.sometimes(0.08, format!("-mrvv-vector-bits={}", draw.word("zvl zvl scalable 32 64 128 256 384 65536 131072")));
    draw.sometimes(0.1, draw.xclang(feature(draw)));
    if draw.chance(0.02) {
        let directives = "full-vec-fp64 single-element-vec-fp64 full-vec-fp64,single-element-vec-fp64 no-such";
        draw.add(format!("-mtune={}:{}", draw.word("sifive-x280 sifive-x390 rocket"), draw.word(directives)));
        draw.sometimes(0.8, "-mexperimental-mtune-syntax");
    }
}

fn frontend_line(draw: &Draw, triple: &str, width: &str) {
    draw.add(format!("-cc1 -triple {triple}"));
    draw.sometimes(0.3, format!("-target-cpu {}", cpu(draw, width)));
    draw.sometimes(0.15, format!("-tune-cpu {}", cpu(draw, width)));
    draw.sometimes(0.3, format!("-target-abi {}", abi(draw, width)));
    draw.up_to(6, || feature(draw));
    draw.sometimes(0.1, format!("-mvscale-min={}", draw.word("1 2 4")));
    draw.sometimes(0.1, format!("-mvscale-max={}", draw.word("0 1 2 4")));
}

fn cpu(draw: &Draw, width: &str) -> String {
    if draw.chance(0.75) {
        draw.pick(&draw.column_where(CPUS, "name", ("xlen", width))).into()
    } else {
        draw.name(CPUS)
    }
}

fn abi(draw: &Draw, width: &str) -> String {
    let integers = if (width == "64") == draw.chance(0.95) { "lp64" } else { "ilp32" };
    format!("{integers}{}", draw.pick(&["", "", "", "f", "f", "d", "d", "d", "e", "e", "q"]))
}

/// One to several extensions, from all of them or from one entangled group.
fn extensions(draw: &Draw) -> Vec<String> {
    let group = draw.chance(0.5).then(|| draw.pick(&ENTANGLED));
    let name = |_| group.map_or_else(|| draw.name(EXTENSIONS), |group| draw.word(group).into());
    let mut names: Vec<String> = (0..=draw.below(4)).map(name).collect();
    names.dedup();
    names
}

fn isa_string(draw: &Draw, width: &str) -> String {
    let mut text = match draw.below(100) {
        0..15 => draw.name(PROFILES),
        15..17 => format!("rv{width}y0p98"),
        _ => format!("rv{width}{}", draw.word(BASES)),
    };
    for name in extensions(draw).iter().filter(|_| draw.chance(0.7)) {
        let cell = |column| draw.column_where(EXTENSIONS, column, ("name", name)).pop();
        let version = match (cell("major"), cell("minor")) {
            (Some(major), Some(minor)) if draw.chance(if cell("experimental").is_some() { 0.9 } else { 0.1 }) => {
                format!("{major}p{minor}")
            }
            _ if draw.chance(0.03) => draw.word("1 2 1p0 0p7 2p").into(),
            _ => String::new(),
        };
        text += &format!("{}{name}{version}", if draw.chance(0.95) { "_" } else { "" });
    }
    if draw.chance(0.02) { draw.misspell(&text) } else { text }
}

fn feature(draw: &Draw) -> String {
    let name = match draw.below(10) {
        0 => draw.word(OTHER_FEATURES),
        1..5 => draw.word(draw.pick(&ENTANGLED)),
        _ => draw.pick(&draw.column(EXTENSIONS, "feature")),
    };
    format!("-target-feature {}{name}", draw.sign())
}
