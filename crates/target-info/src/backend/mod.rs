//! What LLVM's backend really has on.
//!
//! A function's `"target-features"` string is only part of that. The backend starts from its own
//! table of the CPU, adds what the triple says, and then applies the string with its own
//! implications, which are not always clang's.

mod families;
mod subtarget;

use subtarget::Subtarget;

use crate::{
    Error, ErrorKind, Feature, FeatureMap, FeatureNames, FeatureSet, Implications, Position, Release, TargetInfo,
    Triple,
};

/// What a feature is about. The order is that of importance to a reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Hardware that code may use, and fail without.
    InstructionSet,
    /// A convention that code must share with its surroundings: registers, modes, addressing.
    Abi,
    /// How the compiler chooses among instructions: costs, scheduling, errata, hardening.
    Tuning,
}

impl Kind {
    /// The kind in words.
    pub fn name(self) -> &'static str {
        match self {
            Kind::InstructionSet => "instruction set",
            Kind::Abi => "ABI",
            Kind::Tuning => "tuning",
        }
    }
}

/// What is known about a feature beyond its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct About {
    /// The feature.
    pub feature: Feature,
    /// What it is about.
    pub kind: Kind,
    /// A few words for an instruction set, and empty for the other kinds.
    pub description: &'static str,
    /// Whether it only names a group of other features, as `armv7-a` does.
    pub is_bundle: bool,
}

/// A CPU as the backend knows it. Both sets are before implications.
#[derive(Clone, Copy, Debug)]
struct Cpu {
    name: &'static str,
    features: &'static FeatureSet,
    tuning: &'static FeatureSet,
}

/// One of LLVM's backends. Its features are those of the family's [`crate::Target`].
#[derive(Debug)]
pub struct Backend {
    names: &'static FeatureNames,
    implications: &'static Implications,
    features: fn(Release) -> FeatureSet,
    cpu: fn(&str, Release) -> Option<Cpu>,
    cpus: fn(Release) -> Vec<&'static str>,
    about: fn(Feature) -> Option<About>,
    /// Takes a [`Subtarget`] through the backend's steps.
    build: fn(&mut Subtarget),
}

impl Backend {
    /// The backend for a triple, if the release is built with one.
    pub fn of(triple: &Triple) -> Result<&'static Backend, Error> {
        families::for_triple(triple).ok_or_else(|| {
            let (release, arch) = (triple.release(), triple.arch_name());
            let message =
                format!("LLVM {release} is built without a backend for `{arch}`, so nothing is enabled there");
            Error::new(ErrorKind::NotModelled, message)
        })
    }

    /// The names of the family's features, of which the backend knows [`Backend::features`].
    pub fn names(&self) -> &'static FeatureNames {
        self.names
    }

    /// Which features the backend turns on with which.
    pub fn implications(&self) -> &'static Implications {
        self.implications
    }

    /// The features that the backend knows. It ignores any other.
    pub fn features(&self, release: Release) -> FeatureSet {
        (self.features)(release)
    }

    /// The CPUs that the backend knows. It ignores any other.
    pub fn cpus(&self, release: Release) -> Vec<&'static str> {
        (self.cpus)(release)
    }

    /// The kind and description of a feature that the backend knows in some release.
    pub fn about(&self, feature: Feature) -> Option<About> {
        (self.about)(feature)
    }

    /// Those of the features that stand for hardware. Bundles are left out, since one CPU can run
    /// another's code without having its bundle.
    pub fn instruction_sets(&self, features: &FeatureSet) -> FeatureSet {
        let is_hardware = |about: &About| about.kind == Kind::InstructionSet && !about.is_bundle;
        features
            .iter()
            .filter_map(|feature| self.about(feature))
            .filter(is_hardware)
            .map(|about| about.feature)
            .collect()
    }

    /// The features for a function with this `"target-cpu"` (or an empty one) and these
    /// `"target-features"`, less those that only the CPU's tuning brings.
    ///
    /// The result has a record if `written` has. There the CPU is a [`crate::Cause::Preset`] with
    /// `cpu_argument`, the triple a `Rule`, and a written feature `Earlier`. What a step carries
    /// follows [`Backend::implications`].
    pub fn enabled(
        &self,
        triple: &Triple,
        cpu: &str,
        cpu_argument: Option<Position>,
        written: &FeatureMap,
    ) -> FeatureMap {
        let mut subtarget = Subtarget::new(self, triple, cpu, cpu_argument, written);
        (self.build)(&mut subtarget);
        subtarget.without_tuning()
    }
}

impl TargetInfo {
    /// The backend that compiles for this target.
    pub fn backend(&self) -> Result<&'static Backend, Error> {
        Backend::of(&self.triple)
    }

    /// Whether code may use the feature: the backend's word if it knows the name, and else clang's.
    pub fn is_on(&self, feature: Feature) -> bool {
        match self.backend() {
            Ok(backend) if backend.features(self.release()).contains(feature) => {
                backend.enabled(&self.triple, self.cpu_name(), None, &self.features).has(feature)
            }
            _ => self.features.has(feature),
        }
    }

    /// What the backend has on, as [`Backend::enabled`] gives it. `cpu_argument` only matters to the record.
    pub fn enabled(&self, cpu_argument: Option<Position>) -> Result<FeatureMap, Error> {
        Ok(self.backend()?.enabled(&self.triple, self.cpu_name(), cpu_argument, &self.features))
    }
}

#[cfg(test)]
mod tests;
