//! The backend of 32-bit ARM.

use super::*;
use crate::Os;
use crate::targets::arm::Architecture;
use crate::targets::arm::f;

backend!("arm", build);

fn build(subtarget: &mut Subtarget) {
    let triple = subtarget.triple;
    subtarget.start_from_cpu_or("");
    if let Some(architecture) = Architecture::of_triple(triple).filter(|_| subtarget.is_generic()) {
        subtarget.imply(architecture.feature(), BY_TRIPLE);
    }
    if matches!(triple.arch(), Arch::Thumb | Arch::Thumbeb) {
        subtarget.imply(f::THUMB_MODE, BY_TRIPLE);
        subtarget.imply(f::V4T, BY_TRIPLE);
    }
    if triple.os() == Os::Nacl {
        subtarget.imply(f::NACL_TRAP, BY_TRIPLE);
    }
    if triple.is_windows() {
        subtarget.imply(f::NOARM, BY_TRIPLE);
    }
    subtarget.apply_written();
}
