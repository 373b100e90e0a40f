//! Qualcomm's Hexagon, with its vector extension HVX.

use fact_tables::table;

use super::plain::{Plain, WITH_CPUS, include_feature_macros};
use crate::{Cause, Macros, TargetInfo, TargetOptions};

table!(pub f = "hexagon/feature-names");
table!(cpus = "hexagon/cpus");
include_feature_macros!("hexagon/feature-macros");

/// The Hexagon rules that changed between releases.
pub mod rules {
    use crate::Releases;

    /// The default CPU is V68, not V60.
    pub const STARTS_AT_V68: Releases = Releases::since(20);
    /// `-ffixed-rN` reserves more registers than r19.
    pub const RESERVES_ANY_REGISTER: Releases = Releases::since(23);
    /// From HVX V79 on, qfloat has modes, and IEEE floating point is one of them.
    pub const HAS_QFLOAT_MODES: Releases = Releases::since(23);
}

pub(crate) const HEXAGON: Plain = Plain { names: &f::NAMES, preset, define, ..WITH_CPUS };

fn preset(info: &mut TargetInfo, options: &TargetOptions) {
    let release = info.release();
    if let Some(cpu) = options.cpu.and_then(|cpu| cpus::find(cpu.value, release)) {
        info.features.set_all(&(*cpu.features() - f::AUDIO.into()), true, options.cpu_cause(cpu.name()));
    }
    // This one goes by the line's CPU, even in a function that names another.
    if let Some(cpu) = cpus::find(info.cpu_name(), release).filter(|cpu| cpu.features().contains(f::AUDIO)) {
        info.features.set(f::AUDIO, true, options.cpu_cause(cpu.name()));
    }
    info.features.set(f::LONG_CALLS, false, Cause::Rule("calls are short by default", None));
}

fn define(info: &TargetInfo, macros: &mut Macros) {
    define_feature_macros(info, macros);
    if info.cpu_name() == "hexagonv5" && !info.language.qdsp6_compatible {
        macros.undefine("__QDSP6_ARCH__");
        macros.undefine("__QDSP6_V5__");
    }

    let features = &info.features;
    let lengths = [(f::HVX_LENGTH128B, 128), (f::HVX_LENGTH64B, 64)];
    let length = lengths.into_iter().find(|&(feature, _)| features.has(feature) && features.get(f::HVX) != Some(false));
    let Some((_, bytes)) = length else { return };
    // Any name passes for a version, and of several the last in the string counts.
    let listed = features.to_string();
    macros.define_as("__HVX_ARCH__", listed.rsplit(',').find_map(|name| name.strip_prefix("+hvxv")).unwrap_or(""));
    macros.define_as("__HVX_LENGTH__", bytes);
    macros.define("__HVX__");
    let cpu = cpus::find(info.cpu_name(), info.release());
    macros.define_if(bytes == 128 && cpu.is_some_and(cpus::Row::has_double_mode), "__HVXDBL__");
}
