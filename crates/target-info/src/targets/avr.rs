//! AVR. Its CPUs are the names of devices and of their architectures.

use fact_tables::table;

use super::{plain, unknown_triple};
use crate::{Error, FeatureNames, Macros, Target, TargetInfo, TargetOptions, Triple, attribute};

table!(pub f = "avr/feature-names");
table!(pub devices = "avr/devices");
table!(architectures = "avr/architectures");

/// The AVR rules that changed between releases.
pub mod rules {
    use crate::Releases;

    /// The first architecture, which has no stack in memory, takes only assembly.
    pub const AVR1_REFUSES_C: Releases = Releases::since(20);
}

pub(crate) struct Avr;

impl Target for Avr {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        devices::rows(triple.release()).map(devices::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        plain::describe(info)
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        self.is_tune_cpu(&info.triple, name)
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        devices::find(name, triple.release()).is_some()
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply_plain(self, info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        let device = devices::find(info.cpu_name(), info.release());
        let architecture = architectures::find(device.map_or("none", devices::Row::architecture), info.release());
        macros.define_list(architecture.ok_or_else(|| unknown_triple(&info.triple))?.macros());
        macros.define_list(device.map_or("", devices::Row::own_macro));
        for bank in 0..device.map_or(0, devices::Row::flash_banks) {
            let name = if bank == 0 { "__flash".to_owned() } else { format!("__flash{bank}") };
            macros.define_as(name, format!("__attribute__((__address_space__({})))", bank + 1));
        }
        Ok(())
    }
}
