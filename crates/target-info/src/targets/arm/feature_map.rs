//! From a CPU and the features as written to the feature map, and what follows from that.

use super::{Architecture, Defaults, f, fpus, is_thumb, rules};
use crate::{
    Cause, Error, ErrorKind, FeatureRequests, FeatureSet, FloatAbi, Request, Requested, TargetInfo, TargetOptions,
};

/// The features that give the VFP4 instructions, fused multiply-add among them.
pub(super) const VFP4: FeatureSet = FeatureSet::of(&[f::VFP4, f::VFP4D16, f::VFP4D16SP, f::VFP4SP]);

/// The other features that mean some floating-point unit.
#[rustfmt::skip]
const OTHER_UNITS: FeatureSet = FeatureSet::of(&[
    f::VFP2, f::VFP2SP, f::VFP3, f::VFP3D16, f::VFP3D16SP, f::VFP3SP,
    f::FP_ARMV8, f::FP_ARMV8D16, f::FP_ARMV8D16SP, f::FP_ARMV8SP, f::NEON, f::MVE_FP,
]);

pub(super) fn has_fpu(info: &TargetInfo) -> bool {
    info.features.on().intersects(&(VFP4 | OTHER_UNITS))
}

pub(super) fn fill(info: &mut TargetInfo, options: &TargetOptions, requests: &FeatureRequests) {
    let (release, in_triple) = (info.release(), Architecture::of_triple(&info.triple));
    let (of_cpu, defaults) =
        (Architecture::of_cpu(info.cpu_name(), release), Defaults::of(info.cpu_name(), in_triple, release));
    let map = &mut info.features;
    if let Some(architecture) = of_cpu.or(in_triple) {
        let cause = match defaults {
            Some(defaults) => options.cpu_cause(defaults.name),
            None => Cause::Preset(architecture.name(), options.triple.argument),
        };
        map.set_all(&(*architecture.includes() | architecture.feature().into()), true, cause);
    }
    if let Some(defaults) = defaults {
        let fpu = fpus::find(defaults.fpu, release).map_or(FeatureSet::EMPTY, |fpu| *fpu.on());
        map.set_all(&(fpu | *defaults.extensions), true, options.cpu_cause(defaults.name));
    }
    let state = if is_thumb(&info.triple) {
        "the triple starts with `thumb`"
    } else {
        "the triple does not start with `thumb`"
    };
    map.set(f::THUMB_MODE, is_thumb(&info.triple), Cause::Rule(state, options.triple.argument));

    let is_mentioned = |feature| requests.last(feature).is_some();
    if !is_mentioned(f::ARM) && !is_mentioned(f::THUMB) && requests.find(f::SOFT_FLOAT_ABI, false).is_none() {
        map.apply_all(requests);
        map.hide(&f::SOFT_FLOAT_ABI.into());
        return;
    }
    for request in requests.iter() {
        match (request.known(), request.on) {
            (Some(f::SOFT_FLOAT_ABI), true) => {}
            (Some(state @ (f::ARM | f::THUMB)), true) => {
                map.apply(Request { feature: Requested::Known(f::THUMB_MODE), on: state == f::THUMB, ..request });
            }
            _ => map.apply(request),
        }
    }
}

pub(super) fn follow(info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
    if info.features.has(f::_8MSECEXT) {
        let architecture = Architecture::in_force(info);
        if !architecture.is_m_profile() || architecture.version() != 8 {
            let message = format!("the security extension needs ARMv8-M, and this is `{}`", architecture.name());
            let argument = options.features.find(f::_8MSECEXT, true).and_then(Cause::argument);
            return Err(Error::new(ErrorKind::Unsupported, message).at(argument));
        }
    }
    info.float_abi = Some(match () {
        _ if info.features.has(f::SOFT_FLOAT) => FloatAbi::Soft,
        _ if options.features.find(f::SOFT_FLOAT_ABI, true).is_some() => FloatAbi::SoftFp,
        _ => FloatAbi::Hard,
    });
    info.types.has_bfloat16 = info.features.has(f::BF16) || (has_fpu(info) && info.float_abi != Some(FloatAbi::Soft));
    info.tls &= !(info.features.has(f::EXECUTE_ONLY) && rules::EXECUTE_ONLY_LACKS_TLS.contains(info.release()));

    if let Some(unit) = options.fp_math {
        let uses_neon = unit.value == "neon";
        if uses_neon && !info.features.has(f::NEON) {
            let message = "the floating-point unit `neon` needs NEON, which is off";
            return Err(Error::new(ErrorKind::Conflict, message).at(unit.argument));
        }
        if info.features.get(f::NEONFP).is_some() {
            let message = "`-mfpmath` with the feature `neonfp`, which clang then lists twice, is not modelled";
            return Err(Error::new(ErrorKind::NotModelled, message).at(unit.argument));
        }
        let cause = Cause::Rule("`-mfpmath` decides whether NEON does scalar arithmetic", unit.argument);
        info.features.set(f::NEONFP, uses_neon, cause);
    }
    Ok(())
}
