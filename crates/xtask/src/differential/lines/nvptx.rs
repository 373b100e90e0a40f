//! Random lines for NVIDIA GPUs as the only target.

use super::Draw;
use super::amdgpu::{DENORMAL_MODES, language};

pub(super) const PROCESSORS: &str = "target-info/data/nvptx/processors.tsv";
const FEATURES: &str = "target-info/data/nvptx/backend-features.tsv";

const TRIPLES: &str = "nvptx64-nvidia-cuda nvptx64-nvidia-cuda nvptx-nvidia-cuda nvptx64-nvidia-nvcl nvptx64 nvptx
    nvptx64--nvidiacl nvptx--nvidiacl nvptx64-unknown-unknown";
const OTHER_FLAGS: &str = "-m32 -m64 -mcpu=sm_70 -mtune=sm_70 -march=generic -fcuda-short-ptr -ffast-math
    -fgpu-flush-denormals-to-zero -cl-denorms-are-zero --offload-arch=sm_80 -mcumode -fshort-wchar -O2";

pub fn line(draw: &Draw) {
    let feature = || format!("{}{}", draw.sign(), draw.name(FEATURES));
    if draw.chance(0.4) {
        draw.add(format!("-cc1 -triple {}", draw.word(TRIPLES)));
        draw.sometimes(0.8, format!("-target-cpu {}", draw.name(PROCESSORS)));
        draw.up_to(3, || format!("-target-feature {}", feature()));
        draw.sometimes(0.1, "-fcuda-short-ptr");
        draw.sometimes(0.05, "-fcuda-short-ptr -mllvm --nvptx-short-ptr");
        draw.sometimes(0.1, format!("-fdenormal-fp-math-f32={}", draw.word(DENORMAL_MODES)));
    } else {
        draw.add(format!("--target={} -nogpulib", draw.word(TRIPLES)));
        draw.sometimes(0.8, format!("-march={}", draw.name(PROCESSORS)));
        draw.up_to(2, || format!("--cuda-feature={}", feature()));
        draw.sometimes(0.3, draw.word(OTHER_FLAGS));
        draw.sometimes(0.1, draw.xclang(format!("-target-feature {}", feature())));
    }
    draw.sometimes(0.1, format!("-fdenormal-fp-math={}", draw.word(DENORMAL_MODES)));
    language(draw);
    draw.shuffle();
}
