//! 32-bit ARM, in ARM and Thumb state and in both byte orders.

mod abi;
mod architecture;
mod attribute;
mod feature_map;
mod macros;
pub mod rules;

use fact_tables::{FeaturesByRelease, by_release, table};

pub use abi::default_abi;
pub use architecture::{Architecture, Defaults, Profile, bare_name, is_watch_abi};
pub(crate) use architecture::{arch_of_name, version_row};

use crate::{Error, Feature, FeatureNames, FeatureSet, Macros, Release, Target, TargetInfo, TargetOptions, Triple};

table!(pub f = "arm/feature-names");
table!(pub architectures = "arm/architectures");
table!(pub cpus = "arm/cpus");
table!(pub dividers = "arm/dividers");
table!(pub extensions = "arm/extensions");
table!(pub fpus = "arm/fpus");
table!(pub precisions = "arm/precisions");

/// The CPU that stands for whichever architecture is chosen.
pub const GENERIC: &str = "generic";

/// The features that some extension turns on.
pub fn optional_features(release: Release) -> &'static FeatureSet {
    static BY_RELEASE: FeaturesByRelease = by_release!(extensions, |row| *row.on());
    &BY_RELEASE[release]
}

pub(crate) struct Arm;

impl Target for Arm {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn feature_synonyms(&self, _: Release) -> Vec<(&'static str, Feature)> {
        vec![("simd", f::NEON), ("cmse", f::_8MSECEXT), ("helium", f::MVE), ("idiv", f::HWDIV)]
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        cpus::rows(triple.release()).map(cpus::Row::name).chain([GENERIC]).collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        abi::describe(info);
        Ok(())
    }

    fn describe_on_os(&self, info: &mut TargetInfo) {
        abi::describe_on_os(info);
    }

    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        match Architecture::of_cpu(name, info.release()) {
            Some(architecture) => abi::allow_atomics(info, architecture),
            None => return name == GENERIC,
        }
        true
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        name == GENERIC || cpus::find(name, triple.release()).is_some()
    }

    fn abis(&self, _: &Triple) -> &'static [&'static str] {
        &["aapcs", "aapcs-linux", "aapcs-vfp", "aapcs16", "apcs-gnu"]
    }

    fn set_abi(&self, info: &mut TargetInfo, name: &'static str) {
        abi::set(info, name);
    }

    fn fp_units(&self) -> &'static [&'static str] {
        &["neon", "vfp", "vfp2", "vfp3", "vfp4"]
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        feature_map::fill(info, options, options.features);
        Ok(())
    }

    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        feature_map::follow(info, options)?;
        abi::set_data_layout(info, options);
        Ok(())
    }

    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        attribute::apply(info, options, spec)
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros::define(info, macros);
        Ok(())
    }
}

/// Whether code starts in Thumb state. The spelling decides: `armv6m` is a Thumb triple, but not to the front end.
fn is_thumb(triple: &Triple) -> bool {
    triple.as_str().starts_with("thumb")
}
