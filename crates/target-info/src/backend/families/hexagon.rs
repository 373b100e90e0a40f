//! The Hexagon backend.

use super::*;
use crate::targets::hexagon::f;
use crate::{Cause, Feature, FeatureSet};

backend!("hexagon", build);

const DEFAULTS_TO_V68: Releases = Releases::since(20);
/// A feature counts as on only if all that it implies is, which HVX without a version can break.
const WANTS_WHOLE_FEATURES: Releases = Releases::until(20);

/// Each version of the architecture, with the HVX of the same version.
const VERSIONS: [(Feature, Feature); 12] = [
    (f::V60, f::HVXV60),
    (f::V62, f::HVXV62),
    (f::V65, f::HVXV65),
    (f::V66, f::HVXV66),
    (f::V67, f::HVXV67),
    (f::V68, f::HVXV68),
    (f::V69, f::HVXV69),
    (f::V71, f::HVXV71),
    (f::V73, f::HVXV73),
    (f::V75, f::HVXV75),
    (f::V79, f::HVXV79),
    (f::V81, f::HVXV81),
];

const ASKS_FOR_HVX: FeatureSet = FeatureSet::of(&[f::HVX, f::HVX_LENGTH64B, f::HVX_LENGTH128B]);

fn build(subtarget: &mut Subtarget) {
    subtarget.start_from_cpu_or(if DEFAULTS_TO_V68.contains(subtarget.release()) {
        "hexagonv68"
    } else {
        "hexagonv60"
    });
    subtarget.apply_written();

    if subtarget.has(f::HVXV68) && !subtarget.written_names(false).any(|name| name == "hvx-qfloat") {
        subtarget.complete(f::HVX_QFLOAT, "the backend adds it from HVX version 68 on");
    }
    if subtarget.features.on().intersects(&ASKS_FOR_HVX) && !VERSIONS.iter().any(|&(_, hvx)| subtarget.has(hvx)) {
        let count = VERSIONS.iter().rposition(|&(version, _)| subtarget.has(version)).map_or(0, |last| last + 1);
        for &(_, hvx) in &VERSIONS[..count] {
            subtarget.complete(hvx, "HVX without a version takes the CPU's");
        }
    }
    if matches!(subtarget.cpu, "hexagonv66" | "hexagonv67") {
        subtarget.complete(f::ZREG, "the backend adds it for this CPU");
    }
    if WANTS_WHOLE_FEATURES.contains(subtarget.release()) && !subtarget.has(f::ZREG) {
        let incomplete = features::IMPLICATIONS.dependents(f::ZREG, subtarget.release());
        subtarget.features.forget(incomplete, Cause::Follows(f::ZREG));
    }
}
