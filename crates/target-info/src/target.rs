//! The trait that each family implements.

use crate::{
    CodegenOptions, Error, ErrorKind, Feature, FeatureNames, Given, Implications, Macros, Release, TargetInfo,
    TargetOptions, Triple,
};

/// The rules of one target family, as clang's front end has them.
///
/// A target has no state. [`TargetInfo::resolve`] calls these methods in the order in which they
/// stand here, which is clang's, and each writes what it decides into the [`TargetInfo`].
#[allow(unused_variables)]
pub trait Target: Sync {
    /// The family's features.
    fn feature_names(&self) -> &'static FeatureNames {
        &FeatureNames::NONE
    }

    /// The other names by which users know features, such as Arm's `FEAT_LSE` or `-march`'s `memtag`.
    fn feature_synonyms(&self, release: Release) -> Vec<(&'static str, Feature)> {
        Vec::new()
    }

    /// Which features clang itself turns on with which. Explanations follow these edges.
    fn implications(&self) -> Option<&'static Implications> {
        None
    }

    /// The names that `-target-cpu` takes for this triple.
    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        Vec::new()
    }

    /// Sets what follows from the architecture: type layout, data layout, default ABI.
    fn describe(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error>;

    /// Overrides the record of the OS, which has just been applied, for this architecture.
    fn describe_on_os(&self, info: &mut TargetInfo) {}

    /// Takes note of the CPU, and says whether it is valid. `info.cpu` already has its name.
    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        false
    }

    /// Whether `-tune-cpu` takes this name. Most targets take any.
    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        true
    }

    /// The names that `-target-abi` takes for this triple.
    fn abis(&self, triple: &Triple) -> &'static [&'static str] {
        &[]
    }

    /// Changes the layout for one of [`Target::abis`]. `info.abi` already has its name.
    fn set_abi(&self, info: &mut TargetInfo, name: &'static str) {}

    /// The names that `-mfpmath` takes.
    fn fp_units(&self) -> &'static [&'static str] {
        &[]
    }

    /// Fills the feature map from the CPU and the features as written.
    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        info.features.apply_all(options.features);
        Ok(())
    }

    /// Draws the consequences of the features, and refuses what does not go together.
    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        Ok(())
    }

    /// Adjusts for `info.language` and `info.auxiliary`, after the changes that all targets share.
    fn adjust_for_language(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        Ok(())
    }

    /// Adjusts the features, or anything else, for the options of code generation.
    fn adjust_target_options(&self, info: &mut TargetInfo, options: &TargetOptions, codegen: &CodegenOptions) {}

    /// Turns the answer into that for a function with `__attribute__((target(spec)))`.
    fn apply_function_target(&self, info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
        let message = format!("the `target` attribute is not modelled for `{}`", info.triple.arch().name());
        Err(Error::new(ErrorKind::NotModelled, message))
    }

    /// The CPU as a person tells it from the others of one line: AMD's with the modes of their target IDs.
    fn cpu_label(&self, info: &TargetInfo) -> String {
        info.cpu_name().to_owned()
    }

    /// Defines the macros of the architecture, its features and its ABI.
    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        let message = format!("the macros of `{}` are not modelled", info.triple.arch().name());
        Err(Error::new(ErrorKind::NotModelled, message))
    }
}

/// The error for a CPU that the triple lacks, with the nearest of the valid ones.
pub fn unknown_cpu<'a>(triple: &Triple, cpu: Given<&str>, valid: impl IntoIterator<Item = &'a str>) -> Error {
    let message = format!("clang {} has no CPU `{}` for `{}`", triple.release(), cpu.value, triple.arch_name());
    Error::new(ErrorKind::UnknownCpu, message).at(cpu.argument).suggest(cpu.value, valid)
}
