//! C-SKY. The features of its CPUs come from the driver.

use fact_tables::table;

use super::plain::{self, include_feature_macros};
use crate::{Error, FeatureNames, Macros, Target, TargetInfo, TargetOptions, Triple, attribute};

table!(pub f = "csky/feature-names");
table!(pub cpus = "csky/cpus");
table!(pub float_abis = "csky/float-abis");
table!(pub fpus = "csky/fpus");
include_feature_macros!("csky/feature-macros");

/// The CPU and architecture that hold when none is named.
pub const DEFAULT_CPU: &str = "ck810";

pub(crate) struct Csky;

impl Target for Csky {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).map(cpus::Row::name).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        info.abi = Some("abiv2");
        plain::describe(info)
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        self.is_tune_cpu(&info.triple, name)
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        cpus::find(name, triple.release()).is_some()
    }

    fn abis(&self, _: &Triple) -> &'static [&'static str] {
        &["abiv1", "abiv2"]
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply_plain(self, info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros.define("__cskyLE__");
        let mut define_in_both_cases = |name: &str, value: u8| {
            macros.define_as(format!("__{}__", name.to_ascii_uppercase()), value);
            macros.define_as(format!("__{}__", name.to_ascii_lowercase()), value);
        };
        define_in_both_cases("csky", 2);
        define_in_both_cases("ckcore", 2);
        define_in_both_cases("cskyle", 1);
        define_in_both_cases("cskyabi", if info.abi == Some("abiv1") { 1 } else { 2 });
        let cpu = cpus::find(info.cpu_name(), info.release());
        define_in_both_cases(cpu.map_or(DEFAULT_CPU, cpus::Row::name), 1);
        define_in_both_cases(cpu.map_or(DEFAULT_CPU, cpus::Row::architecture), 1);
        if info.features.has(f::VDSPV2) && info.features.has(f::HARD_FLOAT) {
            define_in_both_cases("csky_vdspv2_f", 1);
        }
        define_feature_macros(info, macros);
        Ok(())
    }
}
