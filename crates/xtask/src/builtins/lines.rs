//! The lines on which the builtins are tried.

use fact_tables::{Release, Releases};

/// For each family: a triple with all of its builtins, and lines that differ in what they can call.
#[rustfmt::skip]
const LINES: &[(&str, &[&str])] = &[
    ("aarch64", &[
        "--target=aarch64-linux-gnu", "--target=aarch64-linux-gnu -mcpu=neoverse-v2", "--target=arm64-apple-macos -mcpu=apple-m4",
        "--target=aarch64-w64-mingw32 -fms-extensions -march=armv9.4-a+sme2+nobf16", "--target=aarch64 -mgeneral-regs-only",
        "--target=aarch64 -march=armv9.5-a+sme2p1+sve2p1+sme-f64f64+sme-i16i64+sme-f16f16+f64mm+f32mm+fp8+lut+sve2-aes+sha3+sm4+memtag",
    ]),
    ("amdgcn", &[
        "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx803", "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx942",
        "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1031", "--target=amdgcn-amd-amdpal -mcpu=gfx1200 -mwavefrontsize64",
        "--target=r600 -mcpu=cypress", "--target=spirv64-amd-amdhsa -nogpulib",
    ]),
    ("arm", &[
        "--target=arm-none-eabi -mcpu=cortex-m4", "--target=arm-none-eabihf -mcpu=cortex-m55", "--target=armv7a-linux-gnueabihf",
        "--target=arm-linux-gnueabihf -mcpu=cortex-a76", "--target=thumbv7-pc-windows-msvc",
        "--target=arm-none-eabi -march=armv8.1-m.main+mve+cdecp1", "--target=arm-none-eabi -march=armv8-m.main+cdecp0",
        "--target=arm-none-eabi -mcpu=cortex-m85 -mfloat-abi=soft", "--target=arm-linux-gnueabihf -march=armv8.6-a+crypto+fp16fml",
    ]),
    ("loongarch64", &["--target=loongarch32", "--target=loongarch64 -mno-lsx", "--target=loongarch64 -march=la664"]),
    ("nvptx64", &[
        "--target=nvptx64 -march=sm_52", "--target=nvptx64 -march=sm_80 --cuda-feature=+ptx70",
        "--target=nvptx64 -march=sm_90a --cuda-feature=+ptx85",
    ]),
    ("powerpc64", &[
        "--target=powerpc-linux-gnu", "--target=powerpc-linux-gnu -mcpu=pwr9", "--target=powerpc64le-linux-gnu",
        "--target=powerpc64le-linux-gnu -mcpu=pwr10", "--target=powerpc64-ibm-aix -mcpu=pwr8",
    ]),
    ("riscv64", &[
        "--target=riscv32 -march=rv32imac", "--target=riscv64 -march=rva22u64_v_zvkned_zbc",
        "--target=riscv32 -menable-experimental-extensions -march=rv32imac_zbb_zkn_zve32x_zvbb_zvknha_zvkg_xsfvcp", "--target=riscv64 -march=rv64gc_zve32f_zvfhmin_xsfvqmaccdod",
        "--target=riscv32 -march=rv32gcv_zvfh_zvfbfwma_zvknhb_zvbc_zvksh",
    ]),
    ("s390x", &["--target=s390x-linux-gnu", "--target=s390x-linux-gnu -march=z13", "--target=s390x-linux-gnu -march=z16"]),
    ("wasm32", &["--target=wasm32 -mcpu=mvp", "--target=wasm32 -msimd128", "--target=wasm64 -mcpu=bleeding-edge"]),
    ("x86_64", &[
        "--target=i686-linux-gnu -march=i686", "--target=x86_64-linux-gnu", "--target=x86_64-pc-windows-msvc -march=haswell",
        "--target=x86_64-linux-gnu -march=graniterapids", "--target=i686-linux-gnu -march=znver4",
    ]),
];

/// Lines with processors or extensions that older releases lack.
#[rustfmt::skip]
const NEWER_LINES: &[(&str, Releases, &str)] = &[
    ("amdgcn", Releases::since(20), "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx950"),
    ("amdgcn", Releases::since(21), "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1250"),
    ("nvptx64", Releases::since(20), "--target=nvptx64 -march=sm_100a --cuda-feature=+ptx87"),
    ("nvptx64", Releases::since(23), "--target=nvptx64 -march=sm_90"),
    ("riscv64", Releases::since(22), "--target=riscv64 -menable-experimental-extensions -march=rv64gc_zve32f_zvfbfa0p1_zvfofp8min0p2"),
    ("s390x", Releases::since(20), "--target=s390x-linux-gnu -march=arch15"),
    ("x86_64", Releases::since(20), "--target=x86_64-linux-gnu -march=diamondrapids"),
];

pub fn families() -> impl Iterator<Item = &'static str> {
    LINES.iter().map(|&(triple, _)| triple)
}

pub fn of(family: &str, release: Release) -> Vec<&'static str> {
    let common = LINES.iter().filter(|(triple, _)| *triple == family).flat_map(|(_, lines)| *lines);
    let newer = NEWER_LINES.iter().filter(|(triple, releases, _)| *triple == family && releases.contains(release));
    common.chain(newer.map(|(.., line)| line)).copied().collect()
}
