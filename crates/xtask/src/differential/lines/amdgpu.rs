//! Random lines for AMD GPUs.

use super::Draw;

const PROCESSORS: &str = "target-info/data/amdgpu/processors.tsv";
const ALIASES: &str = "target-info/data/amdgpu/aliases.tsv";
const SUBARCHS: &str = "target-info/data/amdgpu/subarchs.tsv";
const FEATURES: &str = "target-info/data/amdgpu/backend-features.tsv";

const SYSTEMS: &str = "-amd-amdhsa -amd-amdhsa --amdhsa -amd-amdpal --amdpal -mesa-mesa3d -unknown-mesa3d -amdhsa --
    -unknown-unknown -amd-amdhsa-opencl -amd-amdhsa-llvm -none-elf --linux";
const MODES: &str = "xnack sramecc cumode tgsplit wavefrontsize32 wavefrontsize64 wavefrontsize32 wavefrontsize64
    gws image-insts vmem-to-lds-load-insts dpp dl-insts 16-bit-insts precise-memory";
pub(super) const DENORMAL_MODES: &str =
    "ieee preserve-sign positive-zero dynamic preserve-sign,ieee ieee,preserve-sign";
pub(super) const MACHINE_FLAGS: &str = "-mwavefrontsize64 -mno-wavefrontsize64 -mwavefrontsize64
    -mamdgpu-precise-memory-op -mno-amdgpu-precise-memory-op -munsafe-fp-atomics -mno-unsafe-fp-atomics
    -mcode-object-version=4 -mcode-object-version=5 -mcode-object-version=6";
const OTHER_FLAGS: &str = "-cl-denorms-are-zero -cl-denorms-are-zero -cl-fast-relaxed-math -cl-finite-math-only
    -ffast-math -fno-fast-math -ffinite-math-only -fno-honor-nans -ffp-model=fast -ffp-model=strict -mno-amdgpu-ieee
    -mamdgpu-ieee -fgpu-flush-denormals-to-zero -mcode-object-version=3 -mcode-object-version=none -mtune=gfx900
    -m32 -m64 -mavx -mabi=lp64 -msoft-float -fshort-wchar -funsigned-char -fatomic-ignore-denormal-mode -O2";

pub fn frontend_line(draw: &Draw) {
    let is_r600 = draw.chance(0.15);
    draw.add(format!("-cc1 -triple {}", triple(draw, is_r600)));
    draw.sometimes(0.85, format!("-target-cpu {}", processor(draw, is_r600)));
    draw.sometimes(0.05, format!("-tune-cpu {}", processor(draw, is_r600)));
    draw.up_to(3, || feature(draw));
    draw.sometimes(0.2, format!("-fdenormal-fp-math={}", draw.word(DENORMAL_MODES)));
    draw.sometimes(0.2, format!("-fdenormal-fp-math-f32={}", draw.word(DENORMAL_MODES)));
    let others = "-munsafe-fp-atomics -mno-amdgpu-ieee -menable-no-nans -mcode-object-version=none
        -mcode-object-version=3 -cl-denorms-are-zero -fgpu-approx-transcendentals";
    draw.sometimes(0.15, draw.word(others));
    language(draw);
    draw.shuffle();
}

pub fn driver_line(draw: &Draw) {
    let is_r600 = draw.chance(0.12);
    draw.add(format!("--target={} -nogpulib", triple(draw, is_r600)));
    draw.sometimes(0.8, format!("-mcpu={}", target_id(draw, is_r600)));
    draw.sometimes(0.15, format!("-march={}", target_id(draw, is_r600)));
    draw.up_to(2, || draw.option("amdgpu-features"));
    draw.up_to(2, || draw.word(MACHINE_FLAGS));
    draw.up_to(2, || draw.word(OTHER_FLAGS));
    draw.sometimes(0.15, format!("-fdenormal-fp-math={}", draw.word(DENORMAL_MODES)));
    draw.sometimes(0.1, draw.xclang(feature(draw)));
    let wrapper = draw.word("-Xarch_host -Xarch_device -Xarch_amdgcn -Xarch_amdgpu -Xarch_gfx900");
    draw.sometimes(0.05, format!("{wrapper} {}", draw.option("amdgpu-features")));
    language(draw);
    draw.shuffle();
}

/// C, or OpenCL in some version and with some extensions.
pub(super) fn language(draw: &Draw) {
    if draw.chance(0.4) {
        draw.add("-x cl");
        draw.sometimes(0.5, format!("-cl-std={}", draw.word("CL1.0 CL1.1 CL1.2 CL2.0 CL3.0 CL3.0 CLC++ CLC++2021")));
        let extension = || format!("{}{}", draw.sign(), draw.name("target-info/data/opencl/extensions.tsv"));
        draw.sometimes(0.15, format!("-cl-ext={},{}", extension(), extension()));
        draw.sometimes(0.05, format!("-cl-ext={}all", draw.sign()));
    }
}

fn triple(draw: &Draw, is_r600: bool) -> String {
    let arch = match draw.below(10) {
        _ if is_r600 => "r600".to_owned(),
        0..3 if !draw.column(SUBARCHS, "version").is_empty() => format!("amdgpu{}", draw.name(SUBARCHS)),
        3 if draw.chance(0.3) => "amdgpu".to_owned(),
        _ => "amdgcn".to_owned(),
    };
    if draw.chance(0.1) { arch } else { arch + draw.word(SYSTEMS) }
}

fn processor(draw: &Draw, is_r600: bool) -> String {
    match draw.below(10) {
        0 => draw.name(PROCESSORS),
        1 | 2 => draw.name(ALIASES),
        _ => draw.pick(&draw.column_where(PROCESSORS, "name", ("r600", if is_r600 { "yes" } else { "" }))).to_owned(),
    }
}

pub(super) fn target_id(draw: &Draw, is_r600: bool) -> String {
    let modes = ":xnack+ :xnack- :sramecc+ :sramecc- :xnack+:sramecc- :sramecc+:xnack- :sramecc+:xnack+";
    match draw.below(20) {
        0..4 => [draw.pick(&draw.column_where(PROCESSORS, "name", ("sramecc", "yes"))), draw.word(modes)].concat(),
        4 | 5 => processor(draw, is_r600) + draw.word(modes),
        6 if draw.chance(0.5) => ["gfx90a", draw.word(": :xnack :xnack+: ::xnack+ :xnack+:xnack+ :cumode+")].concat(),
        _ => processor(draw, is_r600),
    }
}

fn feature(draw: &Draw) -> String {
    let name = if draw.chance(0.7) { draw.word(MODES).to_owned() } else { draw.name(FEATURES) };
    format!("-target-feature {}{name}", draw.sign())
}
