//! The extensions that `-march`, `-mcpu` and the `target` attribute select.

use super::extensions::IMPLICATIONS;
use super::{Architecture, architectures, cpus, f, modifiers, rules};
use crate::{Cause, Feature, FeatureMap, FeatureSet, Position, Release, Releases};

/// Names that stand for several extensions. Turning the name off, or anything that it needs, turns these off.
const SHORTHANDS: [(Feature, &[Feature], Releases); 5] = [
    (f::CRYPTO, &[f::AES, f::SHA2, f::SHA3, f::SM4], Releases::ALL),
    (f::SVE2_AES, &[f::SVE_AES], rules::SPLITS_SVE2_AES),
    (f::SVE2_BITPERM, &[f::SVE_BITPERM, f::SVE2], rules::SPLITS_SVE2_AES),
    (f::SVE2_SHA3, &[f::SVE_SHA3], rules::SPLITS_SVE2_SHA3),
    (f::SVE2_SM4, &[f::SVE_SM4], rules::SPLITS_SVE2_SHA3),
];

/// Extensions under selection. One that was never on is never listed as off.
#[derive(Clone, Debug)]
pub struct ExtensionSet {
    /// The state of each extension, and the record of why.
    pub map: FeatureMap,
    /// The version that some extensions take their meaning from, and the reason for it.
    pub base: Option<(&'static Architecture, Cause)>,
    release: Release,
}

impl ExtensionSet {
    /// A set with no extension and no architecture.
    pub fn new(release: Release, record: bool) -> ExtensionSet {
        ExtensionSet { map: FeatureMap::new(&f::NAMES, record), base: None, release }
    }

    /// Builds on an architecture, and adds its default extensions.
    pub fn add_architecture(&mut self, architecture: &'static Architecture, argument: Option<Position>) {
        let cause = Cause::Preset(architecture.name(), argument);
        self.base = Some((architecture, cause));
        self.enable(architecture.extensions(), cause);
    }

    /// Builds on a CPU's architecture, and adds the CPU's extensions.
    pub fn add_cpu(&mut self, cpu: &'static cpus::Row, argument: Option<Position>) {
        let cause = Cause::Preset(cpu.name(), argument);
        self.base = architectures::find(cpu.architecture(), self.release).map(|architecture| (architecture, cause));
        self.enable(cpu.extensions(), cause);
    }

    /// Applies a modifier such as `sve` or `nosve`, and says whether there is one by that name.
    pub fn modify(&mut self, modifier: &str, cause: Cause) -> bool {
        let name = modifier.strip_prefix("no");
        self.switch(name.unwrap_or(modifier), name.is_none(), cause)
    }

    /// Turns the extension with this modifier's name on or off, and says whether there is one.
    pub(super) fn switch(&mut self, name: &str, on: bool, cause: Cause) -> bool {
        let Some(modifier) = modifiers::find(name, self.release) else { return false };
        self.set(modifier.feature(), on, cause);
        true
    }

    /// Turns an extension on with those that it needs, or off with those that need it.
    pub fn set(&mut self, feature: Feature, on: bool, cause: Cause) {
        if on { self.enable(&feature.into(), cause) } else { self.disable(feature, cause) }
    }

    /// An extension that is on already is left alone, even if something that it needs is not.
    fn enable(&mut self, named: &FeatureSet, cause: Cause) {
        let (mut gained, mut frontier) = (FeatureSet::EMPTY, *named - *self.map.on());
        while !frontier.is_empty() {
            gained |= frontier;
            let needs = frontier.iter().map(|feature| *IMPLICATIONS.direct(feature, self.release));
            frontier = needs.fold(FeatureSet::EMPTY, |all, more| all | more) - gained - *self.map.on();
        }
        self.map.set_carrying(named, &gained, true, cause);

        let Some((base, _)) = self.base.filter(|(base, _)| base.includes(f::V8_4A)) else { return };
        if gained.contains(f::FULLFP16) && !base.includes(f::V9A) && !self.map.has(f::FP16FML) {
            let rule = "from Armv8.4-A to Armv8.9-A, `fp16` includes `fp16fml`";
            self.enable(&f::FP16FML.into(), Cause::Rule(rule, cause.argument()));
        }
        if gained.contains(f::CRYPTO) {
            let rule = "from Armv8.4-A on, `crypto` includes `sha3` and `sm4`";
            self.enable(&FeatureSet::of(&[f::SHA3, f::SM4]), Cause::Rule(rule, cause.argument()));
        }
    }

    fn disable(&mut self, feature: Feature, cause: Cause) {
        let mut left = *self.map.on();
        remove(feature, &mut left, self.release);
        let lost = *self.map.on() - left;
        let (named, dependents) = (lost & feature.into(), lost & *IMPLICATIONS.dependents(feature, self.release));
        self.map.set_carrying(&named, &dependents, false, cause);

        let others = lost - named - dependents;
        if !others.is_empty() {
            let rule = "turning off `crypto`, `sve2-aes` or the like, or a part of one, turns off all that it covers";
            self.map.set_all(&others, false, Cause::Rule(rule, cause.argument()));
        }
    }
}

/// Takes an extension out of `on`. A shorthand takes its parts along even if it is not on itself.
fn remove(feature: Feature, on: &mut FeatureSet, release: Release) {
    for (_, parts, _) in SHORTHANDS.iter().filter(|(name, _, releases)| *name == feature && releases.contains(release))
    {
        parts.iter().for_each(|&part| remove(part, on, release));
    }
    if on.contains(feature) {
        on.remove(feature);
        let dependents = IMPLICATIONS.dependents(feature, release).iter();
        for dependent in dependents.filter(|&other| IMPLICATIONS.direct(other, release).contains(feature)) {
            remove(dependent, on, release);
        }
    }
}
