//! PowerPC: 32 and 64 bits, in both byte orders.

mod feature_map;
mod layout;
mod macros;
pub mod rules;

use fact_tables::table;

use crate::{Arch, Error, FeatureNames, Implications, Macros, Os, Target, TargetInfo, TargetOptions, Triple};

table!(pub f = "powerpc/feature-names");
table!(pub cpu_aliases = "powerpc/cpu-aliases");
table!(pub cpus = "powerpc/cpus");
table!(pub feature_macros = "powerpc/feature-macros");
table!(switches = "powerpc/switches");
table!(xl_macros = "powerpc/xl-macros");

/// Whether the system has moved on to the second ELF ABI for 64 bits, and the secure PLT for 32.
pub fn is_modern_elf_system(triple: &Triple) -> bool {
    let is_recent = || triple.os_version().is_empty() || triple.os_version().major() >= 13;
    triple.is_musl() || triple.os() == Os::Openbsd || (triple.os() == Os::Freebsd && is_recent())
}

/// The ELF ABI that a 64-bit triple implies.
pub fn elf_abi(triple: &Triple) -> Option<&'static str> {
    match triple.arch() {
        Arch::Ppc64 if !is_modern_elf_system(triple) => Some("elfv1"),
        Arch::Ppc64 | Arch::Ppc64le => Some("elfv2"),
        _ => None,
    }
}

pub(crate) struct PowerPc;

impl Target for PowerPc {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn implications(&self) -> Option<&'static Implications> {
        Some(&switches::IMPLICATIONS)
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).map(cpus::Row::name).filter(|name| !name.is_empty()).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        info.abi = elf_abi(&info.triple).filter(|_| info.triple.os() != Os::Aix);
        layout::describe(info);
        Ok(())
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        cpus::find(name, info.release()).is_some()
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        cpus::find(name, triple.release()).is_some()
    }

    fn abis(&self, triple: &Triple) -> &'static [&'static str] {
        if triple.is_64_bit() { &["elfv1", "elfv2"] } else { &[] }
    }

    fn set_abi(&self, info: &mut TargetInfo, name: &'static str) {
        if crate::targets::SHARES_DATA_LAYOUT.contains(info.release()) {
            info.data_layout = layout::data_layout(&info.triple, name == "elfv2").into();
        }
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        feature_map::fill(info, options)
    }

    fn handle_features(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        layout::follow_features(info);
        Ok(())
    }

    fn adjust_for_language(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        layout::adjust_for_language(info);
        Ok(())
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros::define(info, macros);
        Ok(())
    }
}
