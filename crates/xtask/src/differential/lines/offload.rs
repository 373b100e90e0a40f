//! Random HIP, CUDA and OpenMP lines, with a host and any number of devices.

use super::amdgpu::{DENORMAL_MODES, MACHINE_FLAGS, target_id};
use super::{Draw, nvptx};

/// Each host, with machine flags that suit it.
const HOSTS: [(&str, &str); 8] = [
    ("x86_64-linux-gnu", "-march=haswell -march=znver3 -mavx2 -mno-sse4.2 -mtune=skylake -m32 -mcmodel=medium"),
    ("x86_64-unknown-linux-gnu", "-march=x86-64-v3 -mavx512f -mfma -mcpu=haswell -mlong-double-64 -mcx16"),
    ("x86_64-pc-windows-msvc", "-march=skylake -mavx -fms-compatibility-version=19.40"),
    ("x86_64-w64-mingw32", "-march=nehalem -msse4.1"),
    (
        "aarch64-linux-gnu",
        "-march=armv8.2-a+sve -mcpu=neoverse-v2 -mtune=cortex-a76 -mno-outline-atomics
        -mbranch-protection=standard -mfix-cortex-a53-835769 -mstrict-align -mabi=aapcs",
    ),
    ("powerpc64le-linux-gnu", "-mcpu=pwr9 -mvsx -mno-altivec -mtune=pwr10 -mabi=elfv2"),
    ("arm64-apple-macos14", "-mcpu=apple-m2"),
    ("riscv64-linux-gnu", "-march=rv64gcv -mabi=lp64d -mno-relax -mcpu=sifive-u74"),
];
const SIDES: &str =
    "--cuda-device-only --offload-device-only --cuda-host-only --offload-host-only --offload-host-device";
const GPU_FLAGS: &str = "-fgpu-flush-denormals-to-zero -fno-gpu-flush-denormals-to-zero -fcuda-flush-denormals-to-zero
    -cl-denorms-are-zero -ffast-math -fno-fast-math -fgpu-rdc -fno-gpu-rdc -fgpu-approx-transcendentals
    -fno-gpu-approx-transcendentals -fgpu-default-stream=per-thread -funsigned-char -fshort-wchar";
const DRIVER_FLAGS: &str = "--offload-new-driver --no-offload-new-driver --gpu-use-aux-triple-only -fopenmp -O3";

#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Amd,
    Nvidia,
}

pub fn line(draw: &Draw) {
    let (host, host_flags) = draw.pick(&HOSTS);
    draw.add(format!("--target={host} -nogpulib -nogpuinc"));
    draw.sometimes(0.3, draw.word(host_flags));
    draw.sometimes(0.1, format!("-Xarch_host {}", draw.word(if draw.chance(0.6) { host_flags } else { GPU_FLAGS })));
    draw.sometimes(0.4, draw.word(SIDES));
    draw.up_to(2, || draw.word(GPU_FLAGS));
    draw.sometimes(0.08, format!("-fdenormal-fp-math={}", draw.word(DENORMAL_MODES)));
    match draw.below(10) {
        0..4 => language_line(draw, "hip", Maker::Amd),
        4..7 => language_line(draw, "cuda", Maker::Nvidia),
        _ => openmp_line(draw),
    }
    draw.shuffle();
}

fn language_line(draw: &Draw, language: &str, maker: Maker) {
    draw.add(format!("-x {language}"));
    draw.sometimes(0.2, draw.word(DRIVER_FLAGS));
    if draw.chance(0.05) {
        return draw.add(format!("--offload={}", triple(maker)));
    }
    architectures(draw, maker);
}

fn openmp_line(draw: &Draw) {
    draw.add(draw.word("-fopenmp -fopenmp -fopenmp=libomp"));
    draw.sometimes(0.03, draw.word("-fopenmp=libgomp -fno-openmp"));
    let maker = draw.pick(&[Maker::Amd, Maker::Nvidia]);
    match draw.below(6) {
        0 => {
            draw.add(format!("-fopenmp-targets={} -Xopenmp-target -march={}", triple(maker), architecture(draw, maker)))
        }
        1 => {
            let makers = [Maker::Amd, Maker::Nvidia];
            draw.add(format!("-fopenmp-targets={}", makers.map(triple).join(",")));
            for maker in makers {
                let option = draw.word("-march= --offload-arch=");
                draw.add(format!("-Xopenmp-target={} {option}{}", triple(maker), architecture(draw, maker)));
            }
        }
        2 => {
            let short = if maker == Maker::Amd { "amdgcn" } else { "nvptx64" };
            draw.add(format!("-fopenmp-targets={short} --offload-arch={}", architecture(draw, maker)));
            draw.sometimes(0.3, format!("-Xopenmp-target -march={}", architecture(draw, maker)));
            device_flags(draw, maker, short);
        }
        3 => draw.add(format!("-fopenmp-targets={}", draw.word("x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu"))),
        _ => {
            architectures(draw, maker);
            draw.sometimes(0.4, format!("--offload-arch={}", architecture(draw, Maker::Nvidia)));
        }
    }
}

fn architectures(draw: &Draw, maker: Maker) {
    let mut names: Vec<String> = (0..=draw.below(3)).map(|_| architecture(draw, maker)).collect();
    if maker == Maker::Amd && draw.chance(0.15) {
        names.extend((0..2).map(|_| format!("gfx90a{}", draw.word(": :xnack+ :xnack- :sramecc+ :sramecc-:xnack+"))));
    }
    let option = || draw.word("--offload-arch= --offload-arch= --cuda-gpu-arch=");
    match draw.below(10) {
        0 => {}
        1..4 => draw.add(format!("{}{}", option(), names.join(","))),
        _ => names.iter().for_each(|name| draw.add(format!("{}{name}", option()))),
    }
    let negation = draw.word("--no-offload-arch= --no-cuda-gpu-arch=");
    draw.sometimes(0.12, format!("{negation}{}", if draw.chance(0.3) { "all" } else { &names[0] }));
    device_flags(draw, maker, &draw.pick(&names));
}

fn device_flags(draw: &Draw, maker: Maker, addressee: &str) {
    let flag = || match (maker, draw.below(3)) {
        (_, 0) => draw.word(GPU_FLAGS),
        (Maker::Amd, 1) => draw.option("amdgpu-features"),
        (Maker::Amd, _) => draw.word(MACHINE_FLAGS),
        (Maker::Nvidia, _) => {
            draw.word("--cuda-feature=+ptx80 --cuda-feature=+ptx87 --cuda-feature=+ptx87 -fcuda-short-ptr")
        }
    };
    draw.up_to(1, flag);
    let wrapper = draw.pick(&["device", addressee, addressee, draw.word("amdgcn nvptx64")]);
    draw.sometimes(0.3, format!("-Xarch_{wrapper} {}", flag()));
}

fn triple(maker: Maker) -> &'static str {
    if maker == Maker::Amd { "amdgcn-amd-amdhsa" } else { "nvptx64-nvidia-cuda" }
}

fn architecture(draw: &Draw, maker: Maker) -> String {
    match (maker, draw.below(50)) {
        (Maker::Amd, 0) | (Maker::Nvidia, 1..) => draw.name(nvptx::PROCESSORS),
        (Maker::Amd, 1) => "amdgcnspirv".to_owned(),
        (_, 0..20) => target_id(draw, false),
        _ => draw.name("target-info/data/nvptx/foreign-processors.tsv"),
    }
}
