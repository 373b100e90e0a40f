//! `amdgcnspirv`, the one offload architecture whose triple is not that of its toolchain's others.

use target_info::Triple;

use super::architectures::Device;
use super::rules::{INFERS_TRIPLES, MIXES_SPIRV, OPENMP_HAS_AMD_SPIRV};
use super::triples::Maker;
use super::{Kind, Plan};
use crate::args::{Arg, opt};

pub(super) const AMD_SPIRV: &str = "amdgcnspirv";

/// Before triples follow from the architectures, HIP has SPIR-V's toolchain only if that is named once, and alone.
pub(super) fn has_own_toolchain(plan: &Plan) -> bool {
    plan.args.peek_all(&[opt!("--offload-arch=")]).map(Arg::value).eq([AMD_SPIRV])
}

/// Whether the rest of the line lets it be an architecture, in those same releases.
pub(super) fn is_allowed(plan: &Plan) -> bool {
    match plan.kind {
        Kind::OpenMp => {
            let is_alone = plan.args.peek_all(&[opt!("--offload-arch=")]).all(|arg| arg.value() == AMD_SPIRV);
            is_alone && OPENMP_HAS_AMD_SPIRV.contains(plan.release)
        }
        _ => has_own_toolchain(plan) || (MIXES_SPIRV.contains(plan.release) && !plan.is_new_driver),
    }
}

/// The triple that the host's pass is told of: that of the first device's toolchain.
pub(super) fn triple_for_host(plan: &Plan, first: &Device) -> Triple {
    let is_spirv = first.architecture.as_ref().is_some_and(|name| name.value == AMD_SPIRV && name.argument.is_some());
    match is_spirv && !INFERS_TRIPLES.contains(plan.release) && !has_own_toolchain(plan) {
        true => Maker::Amd.triple(true, plan.release),
        false => first.triple.value.clone(),
    }
}
