//! The backends that have at most a default CPU and a feature from the triple.

use super::*;
use crate::{FeatureNames, FeatureSet, Implications};

/// The order of a backend that has no default CPU.
fn plainly(subtarget: &mut Subtarget) {
    subtarget.start_from_cpu_or("");
    subtarget.apply_written();
}

/// Lanai, SPIR-V and XCore.
pub(super) static FEATURELESS: Backend = Backend {
    names: &FeatureNames::NONE,
    implications: &Implications { sets: &[], positions: &[] },
    features: |_| FeatureSet::EMPTY,
    cpu: |_, _| None,
    cpus: |_| Vec::new(),
    about: |_| None,
    build: |_| {},
};

pub(super) mod avr {
    use super::*;
    use crate::targets::avr::f;

    backend!("avr", plainly);
}

pub(super) mod bpf {
    use super::*;
    use crate::targets::plain::bpf as f;

    backend!("bpf", plainly);
}

pub(super) mod loongarch {
    use super::*;
    use crate::targets::loongarch::f;

    backend!("loongarch", build);

    fn build(subtarget: &mut Subtarget) {
        let generic = if subtarget.triple.is_64_bit() { "generic-la64" } else { "generic-la32" };
        subtarget.start_from(if subtarget.is_generic() { generic } else { subtarget.cpu });
        subtarget.apply_written();
    }
}

pub(super) mod mips {
    use super::*;
    use crate::targets::mips::f;

    backend!("mips", build);

    fn build(subtarget: &mut Subtarget) {
        let generic = match (subtarget.triple.is_64_bit(), subtarget.triple.is_mips_release_6()) {
            (false, false) => "mips32",
            (false, true) => "mips32r6",
            (true, false) => "mips64",
            (true, true) => "mips64r6",
        };
        subtarget.start_from(if subtarget.is_generic() { generic } else { subtarget.cpu });
        subtarget.apply_written();
    }
}

pub(super) mod msp430 {
    use super::*;
    use crate::targets::msp430::f;

    backend!("msp430", plainly);
}

pub(super) mod nvptx {
    use super::*;
    use crate::targets::nvptx::f;

    backend!("nvptx", plainly);
}

pub(super) mod powerpc {
    use super::*;
    use crate::targets::powerpc::f;

    backend!("powerpc", build);

    fn build(subtarget: &mut Subtarget) {
        subtarget.start_from_cpu_or("");
        if subtarget.triple.os() == crate::Os::Aix {
            subtarget.imply(f::AIX, BY_TRIPLE);
        }
        subtarget.apply_written();
    }
}

pub(super) mod r600 {
    use super::*;
    use crate::targets::amdgpu::f;

    backend!("amdgpu", "r600-", plainly);
}

pub(super) mod sparc {
    use super::*;
    use crate::targets::sparc::f;

    backend!("sparc", build);

    const HAS_64_BIT_FEATURE: Releases = Releases::since(22);

    fn build(subtarget: &mut Subtarget) {
        let is_v9 = subtarget.triple.arch() == Arch::Sparcv9;
        subtarget.start_from_cpu_or(if is_v9 { "v9" } else { "v8" });
        subtarget.apply_written();
        if is_v9 && HAS_64_BIT_FEATURE.contains(subtarget.release()) {
            subtarget.complete(f::_64BIT, BY_TRIPLE);
        }
    }
}

pub(super) mod systemz {
    use super::*;
    use crate::targets::systemz::f;

    backend!("systemz", plainly);
}

pub(super) mod ve {
    use super::*;
    use crate::targets::plain::ve as f;

    backend!("ve", build);

    fn build(subtarget: &mut Subtarget) {
        subtarget.start_from_cpu_or("generic");
        subtarget.apply_written();
    }
}

pub(super) mod wasm {
    use super::*;
    use crate::targets::wasm::f;

    backend!("wasm", build);

    const DEFAULTS_TO_GENERIC: Releases = Releases::since(23);

    fn build(subtarget: &mut Subtarget) {
        subtarget.start_from_cpu_or(if DEFAULTS_TO_GENERIC.contains(subtarget.release()) { "generic" } else { "" });
        subtarget.apply_written();
    }
}
