//! Random lines for WebAssembly.

use super::Draw;

const CPUS: &str = "target-info/data/wasm/cpus.tsv";
const FEATURES: &str = "target-info/data/wasm/features.tsv";

const TRIPLES: &str = "wasm32 wasm64 wasm32-unknown-unknown wasm64-unknown-unknown wasm32-unknown-emscripten
    wasm64-emscripten wasm32-wasi wasm64-wasi wasm32-wasip1 wasm32-wasip2 wasm32-wasip3 wasm32-wasip1-threads
    wasm32-wasi-threads wasm32-wasip3-threads wasm32-linux-muslwali wasm32-unknown-linux-gnu wasm32-pc-wasi
    wasm32-unknown-unknown-wasm";
const OTHER_FLAGS: &str = "-pthread -pthread -no-pthread -fwasm-exceptions -fwasm-exceptions -fPIC -fpie -fno-pic -m32
    -m64 -mtune=generic -mexec-model=reactor -march=mvp -mabi=mvp -O2";
const BACKEND_OPTIONS: &str = "-wasm-enable-sjlj -wasm-enable-eh -enable-emscripten-sjlj
    -enable-emscripten-cxx-exceptions -emscripten-cxx-exceptions-allowed=f";

pub fn line(draw: &Draw) {
    let feature = || format!("-target-feature {}{}", draw.sign(), draw.name(FEATURES));
    if draw.chance(0.25) {
        draw.add(format!("-cc1 -triple {}", draw.word(TRIPLES)));
        draw.sometimes(0.6, format!("-target-cpu {}", draw.name(CPUS)));
        draw.sometimes(0.1, format!("-tune-cpu {}", draw.name(CPUS)));
        draw.sometimes(0.1, format!("-target-abi {}", draw.word("mvp experimental-mv lp64")));
        draw.sometimes(0.2, "-pthread");
        draw.up_to(5, feature);
    } else {
        draw.add(format!("--target={}", draw.word(TRIPLES)));
        draw.sometimes(0.6, format!("-mcpu={}", draw.name(CPUS)));
        draw.up_to(5, || draw.option("wasm-features"));
        draw.up_to(2, || draw.word(OTHER_FLAGS));
        if draw.chance(0.15) {
            draw.up_to(2, || format!("-mllvm {}", draw.word(BACKEND_OPTIONS)));
        }
        draw.sometimes(0.1, draw.xclang(feature()));
    }
    draw.shuffle();
}
