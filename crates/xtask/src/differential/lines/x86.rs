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
    -mspeculative-load-hardening -mharden-sls=all -ffast-math -O2 -mseses -mno-lvi-cfi -mno-retpoline
    -mretpoline-external-thunk -mno-speculative-load-hardening -mharden-sls=return -mharden-sls=none -mno-gather
    -mno-scatter -mapx-inline-asm-use-gpr32 -mapx-features=egpr,ndd -mno-apx-features=nf -mapx-features=jmpabs -mapxf
    -mabi=ms -mabi=sysv -masm=intel -masm=foo -miamcu -march=native -mtune=native -mtune=generic -mcpu=haswell
    -mavx512f -mavx512fp16 -mno-avx512f -mevex512 -mno-evex512 -mavx10.1 -mavx10.2 -mno-avx10.1 -m3dnow -mno-soft-float
    -mskip-rax-setup -mbranches-within-32B-boundaries -malign-branch=jcc -malign-branch-boundary=24
    -mstack-arg-probe -mprefer-vector-width=256";
const CL_TRIPLES: &str = "x86_64-pc-windows-msvc i686-pc-windows-msvc aarch64-pc-windows-msvc thumbv7-pc-windows-msvc";
const CL_ARCHS: &str = "IA32 SSE SSE2 SSE4.2 AVX AVX2 AVX512 AVX512F AVX10.1 AVX10.2 avx2 armv8.1";
const CL_FLAGS: &str = "/nologo /O2 -O1 /Od /W4 /MD -MT /EHsc /GR- /J /TP /TC /Zi /DX=1 /Iinclude /std:c++20 /std:c11 /std:clatest
    /std:c++23preview /std:c++latest /Za
    /fp:fast /fp:strict /Zc:wchar_t /Zc:wchar_t- /volatile:iso /volatile:ms /kernel /guard:cf /Gv /Gz /Qscatter- /Qgather-
    /QIntel-jcc-erratum /tune:haswell /arm64EC /openmp /bigobj /utf-8 -m32 -m64 -fmsc-version=1929
    -fms-compatibility-version=19.40 -fno-ms-compatibility -fno-ms-extensions -march=znver2 -mfoo /clang:-mno-sse4.2
    /clang:-march=armv8.2-a /clang:-fdenormal-fp-math=preserve-sign /clang:-mlong-double-80 /clang:-mfoo";

pub fn line(draw: &Draw) {
    if draw.chance(0.3) {
        frontend_line(draw)
    } else {
        driver_line(draw)
    }
    draw.shuffle();
}

pub fn cl_line(draw: &Draw) {
    draw.add("--driver-mode=cl");
    draw.sometimes(0.9, format!("--target={}", draw.word(CL_TRIPLES)));
    draw.sometimes(0.6, format!("{}arch:{}", draw.word("/ -"), draw.word(CL_ARCHS)));
    draw.up_to(4, || draw.word(CL_FLAGS));
    draw.sometimes(0.3, draw.option("x86-features"));
    draw.shuffle();
}

fn driver_line(draw: &Draw) {
    draw.add(format!("--target={}", draw.word(TRIPLES)));
    draw.sometimes(0.7, format!("-march={}", draw.name(CPUS)));
    draw.sometimes(0.2, format!("-mtune={}", draw.name(CPUS)));
    draw.up_to(4, || draw.option("x86-features"));
    draw.sometimes(0.05, draw.option("x86-AVX10-features"));
    draw.up_to(2, || draw.word(OTHER_FLAGS));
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
