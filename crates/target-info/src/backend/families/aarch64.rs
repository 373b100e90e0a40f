//! The AArch64 backend.

use super::*;
use crate::targets::aarch64::{cpus as front_end_cpus, f};

backend!("aarch64", build);

fn build(subtarget: &mut Subtarget) {
    let meant = front_end_cpus::find(subtarget.cpu, subtarget.release()).map_or("", |cpu| cpu.means());
    if meant.is_empty() {
        subtarget.start_from_cpu_or(if subtarget.triple.arch_name() == "arm64e" { "apple-a12" } else { "generic" });
    } else {
        subtarget.start_from(meant);
    }
    if subtarget.cpu.is_empty() && [true, false].into_iter().all(|on| subtarget.written_names(on).next().is_none()) {
        subtarget.imply(f::V8A, "the backend assumes it when no CPU and no feature is named");
    }
    subtarget.apply_written();
}
