//! `wider-than-peers`.

use std::collections::BTreeMap;

use driver::TargetInfo;
use target_info::{Feature, FeatureSet};

use super::{Fault, Findings, in_words, is_assembly, platform};
use crate::Kind;
use crate::build::Unit;
use crate::compilation::instruction_sets;

/// A feature belongs to "a few files" if at most one entry in this many has it.
const FEW: usize = 3;

pub(super) fn check<'a>(units: &[Unit<'a>], baselines: &[Option<FeatureSet>], found: &mut Findings<'a, '_>) {
    let mut platforms = BTreeMap::<_, Vec<_>>::new();
    for (unit, baseline) in units.iter().zip(baselines) {
        // Assembly has no inline functions, and code for two GPUs is never linked together.
        let is_peer = !is_assembly(unit.target) && unit.target.gpu.is_none();
        if is_peer && unit.is_complete() && unit.compilation.native_instructions().is_none() {
            platforms.entry(platform(unit.compilation, unit.target)).or_default().push((unit, baseline));
        }
    }
    for (platform, peers) in platforms {
        let rare = rare_features(peers.iter().map(|(unit, _)| *unit));
        for (unit, baseline) in peers {
            // What every machine has does no harm, whichever copy the linker keeps.
            let extra = (unit.instruction_sets & rare) - baseline.unwrap_or_default();
            if extra.is_empty() {
                continue;
            }
            let is_as_wide = |other: &TargetInfo| instruction_sets(other).contains_all(&extra);
            let Some(flag) = unit.compilation.blame(unit.pass, unit.compilation.machine_flags(), is_as_wide) else {
                continue;
            };
            let fault = Fault {
                kind: Kind::WiderThanPeers,
                scope: platform.clone(),
                message: format!("`{flag}` enables what most {platform} files lack: {}", in_words(&extra, unit.target)),
                flag: Some(flag),
                consequence: "the linker may keep these files' copy of an inline function, and run it on any CPU",
                fix: "use `__attribute__((target))` on single functions, or share no inline code and pass `--allow`"
                    .into(),
            };
            found.add(fault, unit.compilation, unit.files);
        }
    }
}

/// Only features that every peer's release knows count, since the others cannot be had by all.
fn rare_features<'u>(peers: impl Iterator<Item = &'u Unit<'u>> + Clone) -> FeatureSet {
    let mut users = BTreeMap::<Feature, usize>::new();
    for unit in peers.clone() {
        unit.instruction_sets.iter().for_each(|feature| *users.entry(feature).or_default() += unit.files.entries);
    }
    let entries: usize = peers.clone().map(|unit| unit.files.entries).sum();
    let rare = users.into_iter().filter(|(_, users)| users * FEW <= entries).map(|(feature, _)| feature).collect();
    let known = peers.filter_map(|unit| Some(unit.target.backend().ok()?.features(unit.target.release())));
    known.fold(rare, |rare, known| rare & known)
}
