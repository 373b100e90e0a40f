//! The steps from a CPU and a feature string to a set of features. Each backend orders them itself.

use super::Backend;
use crate::{Cause, Feature, FeatureMap, FeatureSet, Position, Release, Triple};

pub(super) struct Subtarget<'a> {
    backend: &'a Backend,
    pub triple: &'a Triple,
    /// The function's `"target-cpu"`, or an empty one.
    pub cpu: &'a str,
    cpu_argument: Option<Position>,
    /// The function's `"target-features"`.
    pub written: &'a FeatureMap,
    pub features: FeatureMap,
    /// The features that the backend has in this release.
    known: FeatureSet,
    /// What the written features turned on or off, directly or not.
    decided: FeatureSet,
}

impl<'a> Subtarget<'a> {
    pub fn new(
        backend: &'a Backend,
        triple: &'a Triple,
        cpu: &'a str,
        cpu_argument: Option<Position>,
        written: &'a FeatureMap,
    ) -> Subtarget<'a> {
        let features = FeatureMap::new(backend.names, written.is_recording());
        let known = backend.features(triple.release());
        Subtarget { backend, triple, cpu, cpu_argument, written, features, known, decided: FeatureSet::EMPTY }
    }

    pub fn release(&self) -> Release {
        self.triple.release()
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// The names in the feature string that have this sign.
    pub fn written_names(&self, on: bool) -> impl Iterator<Item = &'a str> + use<'a> {
        let written = self.written;
        let unknown = written.unknown().filter(move |&(_, sign)| sign == on).map(|(name, _)| name);
        unknown.chain(written.listed(on).iter().map(|feature| -> &str { written.names().name(feature) }))
    }

    /// Whether the function names no CPU, or the one that some backends take to mean none.
    pub fn is_generic(&self) -> bool {
        matches!(self.cpu, "" | "generic")
    }

    /// Starts from the function's CPU, or from `default` if it names none.
    pub fn start_from_cpu_or(&mut self, default: &str) {
        self.start_from(if self.cpu.is_empty() { default } else { self.cpu });
    }

    /// Starts from a CPU's features and tuning.
    pub fn start_from(&mut self, name: &str) {
        if let Some(cpu) = (self.backend.cpu)(name, self.release()) {
            let named = *cpu.features | *cpu.tuning;
            let cause = Cause::Preset(cpu.name, self.cpu_argument.filter(|_| name == self.cpu));
            self.features.set_carrying(&named, &self.backend.implications.close(&named, self.release()), true, cause);
        }
    }

    /// Turns a feature on with all that it implies, if the release has it.
    pub fn imply(&mut self, feature: Feature, reason: &'static str) {
        if self.known.contains(feature) {
            self.features.set_closed(
                feature,
                true,
                self.backend.implications,
                self.release(),
                Cause::Rule(reason, None),
            );
        }
    }

    /// Turns one feature on, unless it is, and no other.
    pub fn complete(&mut self, feature: Feature, reason: &'static str) {
        if !self.has(feature) {
            self.features.set(feature, true, Cause::Rule(reason, None));
        }
    }

    /// Applies the feature string from left to right, so every `-` comes after every `+`.
    pub fn apply_written(&mut self) {
        let (names, written, known) = (self.backend.names, self.written, self.known);
        if std::ptr::eq(names, written.names()) && written.unknown().next().is_none() {
            for on in [true, false] {
                (written.listed(on) & known).iter().for_each(|feature| self.apply(feature, on));
            }
            return;
        }
        // Clang passes on any text, and the backend splits it at commas again.
        for word in written.to_string().split(',') {
            let feature = names.find(word.strip_prefix(['+', '-']).unwrap_or(word));
            if let Some(feature) = feature.filter(|&feature| known.contains(feature)) {
                self.apply(feature, word.starts_with('+'));
            }
        }
    }

    fn apply(&mut self, feature: Feature, on: bool) {
        let (graph, release) = (self.backend.implications, self.release());
        let carried = if on { graph.implied(feature, release) } else { graph.dependents(feature, release) };
        self.features.set_carrying(&feature.into(), carried, on, Cause::Earlier);
        self.decided |= *carried | feature.into();
    }

    /// The result, less what would not be there if code were tuned for another CPU than the function's.
    pub fn without_tuning(mut self) -> FeatureMap {
        if let Some(cpu) = (self.backend.cpu)(self.cpu, self.release()) {
            let close = |features| self.backend.implications.close(features, self.release());
            let only_tuning = close(cpu.tuning) - close(cpu.features) - self.decided;
            self.features.forget(&only_tuning, Cause::Rule("what only tunes for the CPU is left out", None));
        }
        self.features
    }
}
