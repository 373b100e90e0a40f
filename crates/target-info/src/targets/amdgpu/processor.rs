//! Processors, by any of their names or by a triple's version.

use super::{aliases, f, processors, subarchs};
use crate::{Arch, Feature, Release, Triple};

/// An AMD GPU processor.
pub type Processor = processors::Row;

/// The wavefront sizes that a processor can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Waves {
    Only32,
    Only64,
    Either,
}

impl Processor {
    /// The processor of this architecture with this name or alias: `fiji` is `gfx803`.
    pub fn named(name: &str, arch: Arch, release: Release) -> Option<&'static Processor> {
        let by_alias = || processors::find(aliases::find(name, release)?.processor(), release);
        processors::find(name, release).or_else(by_alias).filter(|found| found.r600() == (arch == Arch::R600))
    }

    /// The processor that a compilation is for: the CPU, or else the one that the triple names.
    pub fn of(triple: &Triple, cpu: Option<&str>) -> Option<&'static Processor> {
        match cpu {
            Some(name) => Processor::named(name, triple.arch(), triple.release()),
            // A family with no generic processor, such as `amdgpu8`, names none to the front end.
            None => Processor::of_backend(triple).filter(|processor| {
                processor.is_generic() || subarch(triple).is_some_and(|subarch| subarch.members() == processor.name())
            }),
        }
    }

    /// The processor that the backend takes from a triple's version.
    pub(crate) fn of_backend(triple: &Triple) -> Option<&'static Processor> {
        Processor::named(subarch(triple)?.processor(), triple.arch(), triple.release())
    }

    /// Every name and alias of an architecture's processors.
    pub fn names(arch: Arch, release: Release) -> impl Iterator<Item = &'static str> {
        let all = processors::rows(release).map(Processor::name).chain(aliases::rows(release).map(aliases::Row::name));
        all.filter(move |name| Processor::named(name, arch, release).is_some())
    }

    /// Whether a triple such as `amdgpu9`, which names a family, admits this processor.
    pub fn fits(&self, triple: &Triple) -> bool {
        subarch(triple).is_none_or(|subarch| subarch.members().split(' ').any(|member| member == self.name()))
    }

    /// Whether it stands for a whole family, as `gfx11-generic` does.
    pub fn is_generic(&self) -> bool {
        self.name().ends_with("-generic")
    }

    /// The feature of the wavefront size that it has unless another is asked for.
    pub fn default_wave(&self) -> Feature {
        if self.waves() == Waves::Only64 { f::WAVEFRONTSIZE64 } else { f::WAVEFRONTSIZE32 }
    }

    /// The modes that a target ID may set on it, in the order in which an ID lists them.
    pub fn modes(&self) -> impl Iterator<Item = Feature> + use<> {
        [self.sramecc().then_some(f::SRAMECC), self.xnack().then_some(f::XNACK)].into_iter().flatten()
    }
}

/// The `9.0a` of `amdgpu9.0a`, valid or not.
pub(super) fn version(triple: &Triple) -> Option<&str> {
    triple.as_str().starts_with("amdgpu").then(|| &triple.arch_name()["amdgpu".len()..]).filter(|text| !text.is_empty())
}

pub(super) fn subarch(triple: &Triple) -> Option<&'static subarchs::Row> {
    subarchs::find(version(triple)?, triple.release())
}
