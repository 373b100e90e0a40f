//! The x86 backend.

use super::*;
use crate::Environment;
use crate::targets::x86::f;

backend!("x86", build);

/// Later, AVX-512 always has its 512-bit forms.
const ADDS_EVEX512: Releases = Releases::until(21);

fn build(subtarget: &mut Subtarget) {
    subtarget.start_from_cpu_or("generic");
    let environment = subtarget.triple.environment();
    if subtarget.triple.is_64_bit() {
        subtarget.imply(f::_64BIT_MODE, BY_TRIPLE);
        subtarget.imply(f::SSE2, "the backend assumes it in 64-bit mode");
    } else {
        subtarget.imply(if environment == Environment::Code16 { f::_16BIT_MODE } else { f::_32BIT_MODE }, BY_TRIPLE);
    }
    if matches!(environment, Environment::GnuX32 | Environment::MuslX32) {
        subtarget.imply(f::X32, BY_TRIPLE);
    }
    subtarget.apply_written();

    if ADDS_EVEX512.contains(subtarget.release())
        && subtarget.written_names(true).any(|name| name.starts_with("avx512"))
        && !subtarget.written_names(false).any(|name| matches!(name, "avx512f" | "evex512"))
    {
        subtarget.complete(f::EVEX512, "the backend adds it to any AVX-512 feature");
    }
}
