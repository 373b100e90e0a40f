//! Random lines for SPIR, SPIR-V and DirectX, dxc mode included.

use super::Draw;

const EXTENSIONS: &str = "driver/data/shaders/spirv-extensions.tsv";

const KERNEL_ARCHITECTURES: &str = "spir spir64 spirv32 spirv64 spirv64 spirv64v1.3 spirv32v1.6 spirv dxil";
const KERNEL_SYSTEMS: &str = "- - -unknown-unknown -unknown-unknown -amd-amdhsa -amd-amdhsa -unknown-amdhsa -intel
    -intel-amdhsa -amd -unknown-chipstar -unknown-vulkan -unknown-vulkan1.3 -unknown-linux -unknown-unknown-opencl";
const STAGES: &str = "library library library compute pixel vertex geometry hull domain mesh amplification
    raygeneration intersection anyhit closesthit miss callable gnu";
const VERSIONS: &str = "2016 2017 2018 2021 202x 202y";
const DRIVER_FLAGS: &str = "-m32 -m64 -O2 -mcpu=gfx600 -mcpu=gfx90a -mcpu=tahiti -mcpu=gfx801:xnack+ -march=gfx700
    -mtune=generic -mwavefrontsize64 -fdenormal-fp-math=preserve-sign -funsigned-char -fshort-wchar -mbig-endian";
const DXC_FLAGS: &str =
    "-Od -O3 -Zi -Vd -Gis -fvk-use-dx-layout -fvk-use-gl-layout -fspv-extension=KHR -fspv-extension=DXC
   
    -fspv-extension=SPV_KHR_multiview -fspv-extension=multiview -DA=1 -m64 --target=spirv-pc-vulkan1.2-library";

pub fn line(draw: &Draw) {
    match draw.below(10) {
        0..3 => kernel_line(draw),
        3..6 => hlsl_line(draw),
        _ => dxc_line(draw),
    }
    draw.shuffle();
}

fn kernel_line(draw: &Draw) {
    let triple = [draw.word(KERNEL_ARCHITECTURES), draw.word(KERNEL_SYSTEMS).trim_end_matches('-')].concat();
    let is_driver = draw.chance(0.5);
    if is_driver {
        draw.add(format!("--target={triple} -nogpulib"));
        draw.sometimes(0.5, draw.word(DRIVER_FLAGS));
    } else {
        draw.add(format!("-cc1 -triple {triple}"));
        draw.sometimes(0.2, format!("-target-feature {}{}", draw.sign(), draw.word("dpp xnack int64")));
        draw.sometimes(0.05, draw.word("-target-cpu -tune-cpu -target-abi").to_owned() + " generic");
    }
    if draw.chance(0.5) {
        draw.add("-x cl");
        draw.sometimes(0.5, format!("-cl-std={}", draw.word("CL1.0 CL1.2 CL2.0 CL3.0")));
        draw.sometimes(0.2, format!("-cl-ext={}", draw.word("-cl_khr_fp16 -all -cl_khr_fp64 -all,+cl_khr_fp16")));
        if is_driver {
            draw.sometimes(0.3, "-cl-denorms-are-zero");
        }
    }
}

fn hlsl_line(draw: &Draw) {
    let target = match draw.below(10) {
        0..6 => {
            format!("{}-pc-shadermodel{}", draw.word("dxil dxil dxil dxilv1.2"), shader_model(draw).replace('_', "."))
        }
        6..9 => {
            format!("{}-pc-vulkan{}", draw.word("spirv spirv spirv1.5 spirv1.6"), draw.pick(&["", "1.1", "1.2", "1.3"]))
        }
        _ => draw.word("dxil-pc-linux spirv64-pc-vulkan1.3 spirv-pc-shadermodel6.3 x86_64-pc-windows").into(),
    };
    let stage = if draw.chance(0.95) { format!("-{}", draw.word(STAGES)) } else { String::new() };
    draw.add(format!("-cc1 -triple {target}{stage} -x hlsl"));
    draw.sometimes(0.4, "-fnative-half-type");
    draw.sometimes(0.15, "-fnative-int16-type");
    draw.sometimes(0.5, format!("-std=hlsl{}", draw.word(VERSIONS)));
}

fn shader_model(draw: &Draw) -> String {
    if draw.chance(0.85) { format!("6_{}", draw.below(9)) } else { draw.word("3_0 4_0 5_1 6_9 6_10 6_x 7_0 6").into() }
}

fn dxc_line(draw: &Draw) {
    draw.add("--driver-mode=dxc");
    let stage = draw.word("lib lib lib lib cs ps vs gs hs ds ms as fx");
    draw.sometimes(0.97, format!("{}{stage}_{}", draw.pick(&["-T ", "-T", "/T "]), shader_model(draw)));
    draw.sometimes(0.4, draw.word("-enable-16bit-types /enable-16bit-types"));
    draw.sometimes(0.4, format!("-HV {}", draw.word(VERSIONS)));
    draw.sometimes(0.3, "-spirv");
    draw.sometimes(0.2, format!("-fspv-target-env=vulkan{}", draw.word("1.1 1.2 1.2 1.3 1.3")));
    draw.sometimes(0.1, format!("-validator-version {}", draw.word("1.0 1.8 2.3 0.0 1 1.4.2")));
    draw.sometimes(0.05, format!("-fspv-extension={}", draw.name(EXTENSIONS)));
    draw.sometimes(0.3, draw.word(DXC_FLAGS));
}
