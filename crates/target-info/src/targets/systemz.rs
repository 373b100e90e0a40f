//! IBM Z, on Linux and z/OS.

use fact_tables::table;

use super::plain::{Plain, WITH_CPUS, include_feature_macros};
use crate::{Error, Macros, ObjectFormat, Os, TargetInfo, TargetOptions};

table!(pub f = "systemz/feature-names");
table!(cpus = "systemz/cpus");
include_feature_macros!("systemz/feature-macros");

/// The SystemZ rules that changed between releases.
pub mod rules {
    use crate::Releases;

    /// z/OS has an address space for `__ptr32`.
    pub const ZOS_HAS_PTR32: Releases = Releases::since(20);
    /// The default CPU of z/OS is the zEC12.
    pub const ZOS_STARTS_AT_ZEC12: Releases = Releases::since(20);
    /// The version of any system in the triple defines `__TARGET_LIB__`.
    pub const HAS_TARGET_LIB: Releases = Releases::since(21);
    /// z/OS refuses `-msoft-float`.
    pub const ZOS_NEEDS_HARD_FLOAT: Releases = Releases::since(23);
    /// The vector language extension covers the z17.
    pub const HAS_Z17_VECTORS: Releases = Releases::since(20);
}

pub(crate) const SYSTEMZ: Plain = Plain { names: &f::NAMES, adjust, preset, follow, define, ..WITH_CPUS };

fn adjust(info: &mut TargetInfo) -> Result<(), Error> {
    let mangling = match info.triple.object_format() {
        ObjectFormat::Goff => "m:l",
        ObjectFormat::MachO => "m:o",
        ObjectFormat::Xcoff => "m:a",
        ObjectFormat::Coff if info.triple.is_windows() => "m:w",
        _ => "m:e",
    };
    let expected = if info.os == Os::Zos { "m:l" } else { "m:e" };
    if mangling != expected && !crate::targets::SHARES_DATA_LAYOUT.contains(info.release()) {
        info.layout_dispute = Some(super::layouts_disagree(&info.triple));
    }
    let has_ptr32 = info.os == Os::Zos && rules::ZOS_HAS_PTR32.contains(info.release());
    if has_ptr32 {
        info.address_spaces = &[("ptr32_uptr", 1)];
    }
    if mangling != "m:e" || has_ptr32 {
        let start = [mangling, if has_ptr32 { "-p1:32:32" } else { "" }].concat();
        info.data_layout = info.data_layout.replace("m:e", &start).into();
    }
    info.tls = info.os != Os::Zos;
    Ok(())
}

fn preset(info: &mut TargetInfo, options: &TargetOptions) {
    if let Some(cpu) = options.cpu.and_then(|cpu| cpus::find(cpu.value, info.release())) {
        info.features.set_all(cpu.features(), true, options.cpu_cause(cpu.name()));
    }
}

fn follow(info: &mut TargetInfo) {
    info.types.has_float16 &= info.os != Os::Zos;
    // Soft float leaves `vector` in the feature string, but takes away its registers.
    info.abi = (info.features.has(f::VECTOR) && !info.features.has(f::SOFT_FLOAT)).then_some("vector");
}

fn define(info: &TargetInfo, macros: &mut Macros) {
    define_feature_macros(info, macros);
    if info.abi.is_none() {
        macros.undefine("__VX__");
    }
    if info.language.z_vector {
        macros.define_as("__VEC__", if rules::HAS_Z17_VECTORS.contains(info.release()) { 10305 } else { 10304 });
    }
    let version = info.triple.os_version();
    if !version.is_empty() && rules::HAS_TARGET_LIB.contains(info.release()) {
        let minor = version.numbers().get(1).unwrap_or(&1);
        let level = 0x4000_0000 | version.major() << 24 | minor << 16 | version.patch();
        macros.define_as("__TARGET_LIB__", format!("0x{level:X}"));
    }
}
