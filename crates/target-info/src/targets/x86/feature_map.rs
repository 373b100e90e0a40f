//! From a CPU and the features as written to the feature map.

use super::features::IMPLICATIONS;
use super::{cpus, f, rules};
use crate::{
    Cause, Feature, FeatureMap, FeatureRequests, FeatureSet, Release, Remark, Request, TargetInfo, TargetOptions,
    WarningGroup,
};

/// Features that come with another unless a request turns them off, as (follower, leader).
const FOLLOWERS: [(Feature, Feature); 4] =
    [(f::POPCNT, f::SSE4_2), (f::MMX, f::SSE), (f::XSAVE, f::AVX), (f::CRC32, f::SSE4_2)];

const WITHOUT_CPU: FeatureSet = FeatureSet::of(&[f::X87, f::CX8]);

const PAIRED_PUSH: FeatureSet = FeatureSet::of(&[f::PUSH2POP2, f::PPX]);
const APX: [Feature; 8] = [f::EGPR, f::PUSH2POP2, f::PPX, f::NDD, f::CCMP, f::NF, f::ZU, f::JMPABS];

pub(super) fn fill(info: &mut TargetInfo, options: &TargetOptions, requests: &FeatureRequests) {
    let (release, cpu) = (info.release(), cpus::find(info.cpu_name(), info.release()));
    let map = &mut info.features;
    if info.triple.is_64_bit() {
        map.set_closed(f::SSE2, true, &IMPLICATIONS, release, Cause::Rule("every x86-64 CPU has it", None));
    }
    match cpu {
        Some(cpu) => map.set_all(cpu.features(), true, options.cpu_cause(cpu.name())),
        None => map.set_all(&WITHOUT_CPU, true, Cause::Rule("clang assumes it when no CPU is named", None)),
    }

    if rules::WINDOWS_LACKS_PAIRED_PUSH.contains(release) && info.triple.is_windows() && map.has(f::EGPR) {
        map.set_all(&PAIRED_PUSH, false, Cause::Rule("Windows cannot unwind it", options.triple.argument));
    }

    if rules::HAS_EVEX512.contains(release) {
        info.remarks.extend(apply_with_vector_width(map, requests, release));
    } else {
        requests.iter().for_each(|request| apply(map, request, release));
    }

    let general_registers_only = requests.find(f::GENERAL_REGS_ONLY, true).is_some();
    for (follower, leader) in FOLLOWERS {
        let is_refused = requests.find(follower, false).is_some() || (follower == f::MMX && general_registers_only);
        if map.has(leader) && !map.has(follower) && !is_refused {
            map.set(follower, true, Cause::Follows(leader));
        }
    }
}

fn apply(map: &mut FeatureMap, request: Request, release: Release) {
    let features: &[Feature] = match (request.known(), request.on) {
        (None, _) => return map.apply(request),
        (Some(f::GENERAL_REGS_ONLY), true) => {
            let registers = [f::X87, f::MMX, f::SSE].into_iter();
            return registers.for_each(|unit| map.set_closed(unit, false, &IMPLICATIONS, release, request.cause));
        }
        (Some(f::APXF), _) if rules::EXPANDS_APXF.contains(release) => &APX,
        (Some(f::SSE4), true) => &[f::SSE4_2],
        (Some(f::SSE4), false) => &[f::SSE4_1],
        (Some(feature), _) => &[feature],
    };
    features.iter().for_each(|&feature| map.set_closed(feature, request.on, &IMPLICATIONS, release, request.cause));
}

/// Applies AVX10 after everything else, and then decides `evex512` from what was asked for.
/// Returns a warning if AVX10 was asked for with another width than it gets or than `evex512` says.
fn apply_with_vector_width(map: &mut FeatureMap, requests: &FeatureRequests, release: Release) -> Option<Remark> {
    let is_avx10 = |request: &Request| requests.name(*request).starts_with("avx10.");
    let (mut avx512, mut avx10, mut wide_avx10) =
        (map.has(f::AVX512F), map.has(f::AVX10_1_256), map.has(f::AVX10_1_512));
    let mut width: Option<Request> = None;
    for request in requests.iter() {
        let name = requests.name(request);
        match (request.known(), request.on) {
            (_, true) if is_avx10(&request) => (avx10, wide_avx10) = (true, wide_avx10 || name.ends_with("512")),
            (Some(f::AVX10_1_256), false) if avx10 => (avx10, wide_avx10) = (false, false),
            (Some(f::AVX10_1_512), false) => wide_avx10 = false,
            (_, true) if name.starts_with("avx512") => avx512 = true,
            (Some(f::AVX512F), false) => avx512 = false,
            // Only a request that repeats the last one reaches the map directly.
            (Some(f::EVEX512), on) if width.is_none_or(|last| last.on != on) => {
                width = Some(request);
                continue;
            }
            _ => {}
        }
        if !is_avx10(&request) {
            apply(map, request, release);
        }
    }
    requests.iter().filter(is_avx10).for_each(|request| apply(map, request, release));

    let (on, cause) = match width {
        Some(request) if avx512 && !wide_avx10 => (request.on, request.cause),
        None if avx512 && !wide_avx10 => (true, Cause::Follows(f::AVX512F)),
        _ if avx10 && wide_avx10 => (true, Cause::Follows(f::AVX10_1_512)),
        _ if avx10 => (false, Cause::Rule("AVX10 was asked for with 256-bit vectors", None)),
        _ => return None,
    };
    map.set_closed(f::EVEX512, on, &IMPLICATIONS, release, cause);
    (avx10 && (on != wide_avx10 || width.is_some_and(|request| request.on != on))).then(|| {
        let message = format!(
            "AVX10 and AVX-512 disagree on the vectors' width, and clang takes {} bits",
            if on { 512 } else { 256 }
        );
        let argument = requests.iter().rfind(is_avx10).and_then(|request| request.cause.argument());
        Remark::warning(WarningGroup::FeatureCombination, message, argument)
    })
}
