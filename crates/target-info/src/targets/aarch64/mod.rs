//! AArch64: little and big endian, Apple's `arm64e` and `arm64_32`, and Windows' `arm64ec`.

mod attribute;
mod extension_set;
mod layout;
mod macros;
pub mod rules;

use fact_tables::table;

pub use extension_set::ExtensionSet;

use crate::os::Record;
use crate::{
    Arch, Cause, Environment, Error, ErrorKind, Feature, FeatureMap, FeatureNames, FeatureRequests, FeatureSet,
    Implications, Macros, Os, Release, Target, TargetInfo, TargetOptions, Triple,
};

table!(pub f = "aarch64/feature-names");
table!(pub architectures = "aarch64/architectures");
table!(pub arm_names = "aarch64/arm-names");
table!(pub cpus = "aarch64/cpus");
table!(pub extensions = "aarch64/extensions");
table!(pub feature_macros = "aarch64/feature-macros");
table!(pub modifiers = "aarch64/modifiers");

/// The profile of an architecture version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Armv8-A and its successors.
    Application,
    /// Armv8-R.
    RealTime,
}

/// A version of the architecture.
pub type Architecture = architectures::Row;

/// The features that stand for versions of the architecture, in any release.
static VERSIONS: FeatureSet = {
    let (mut versions, mut rows) = (FeatureSet::EMPTY, architectures::ROWS.as_slice());
    while let [row, rest @ ..] = rows {
        versions.insert(row.feature());
        rows = rest;
    }
    versions
};

impl Architecture {
    /// Reads the first part of `-march`. Clang also takes `armv8.2a`, `armv8`, `v8.2-a` and `thumbv8a`.
    pub fn parse(name: &str, release: Release) -> Option<&'static Architecture> {
        architectures::find(name, release).or_else(|| {
            let version = super::arm::bare_name(name)?;
            architectures::rows(release).find(|row| {
                let (number, profile) = row.name().trim_start_matches("arm").split_once('-').unwrap_or_default();
                match version.strip_prefix(number) {
                    Some("") => profile == "a" && row.minor() == 0,
                    Some("l") => row.feature() == f::V8A,
                    Some(rest) => rest.strip_prefix('-').unwrap_or(rest) == profile,
                    None => false,
                }
            })
        })
    }

    /// The architecture that a feature such as `v8.2a` stands for.
    fn of_feature(feature: Feature, release: Release) -> Option<&'static Architecture> {
        VERSIONS.contains(feature).then(|| architectures::rows(release).find(|row| row.feature() == feature))?
    }

    /// Whether this is the version with that feature, or a successor of it.
    fn includes(&self, version: Feature) -> bool {
        self.feature() == version || self.contains().contains(version)
    }
}

/// Whether the code runs on one of Apple's systems or, in Mach-O, on its bare hardware.
fn is_apple(info: &TargetInfo) -> bool {
    matches!(info.os_record, Some(Record::AppleMachO | Record::Darwin))
}

/// Follows the requests in order. Only a version of the architecture brings other features with it.
fn apply(map: &mut FeatureMap, requests: &FeatureRequests, release: Release) {
    for request in requests.iter() {
        map.apply(request);
        let version = request.known().filter(|_| request.on);
        if let Some(version) = version.and_then(|feature| Architecture::of_feature(feature, release)) {
            let brought = *version.contains() | *version.extensions();
            map.set_all(&(brought - *map.on()), true, Cause::Follows(version.feature()));
        }
    }
}

pub(crate) struct Aarch64;

impl Target for Aarch64 {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn feature_synonyms(&self, release: Release) -> Vec<(&'static str, Feature)> {
        let of_march = modifiers::rows(release).map(|row| (row.name(), row.feature()));
        let of_versions = architectures::rows(release).map(|row| (row.name(), row.feature()));
        let of_manuals = arm_names::rows(release).map(|row| (row.name(), row.feature()));
        let all = of_march.chain(of_versions).chain(of_manuals);
        all.filter(|&(name, feature)| name != f::NAMES.name(feature)).collect()
    }

    fn implications(&self) -> Option<&'static Implications> {
        Some(&extensions::IMPLICATIONS)
    }

    fn cpus(&self, triple: &Triple) -> Vec<&'static str> {
        // Clang takes `apple-latest` and does not list it.
        cpus::rows(triple.release()).map(cpus::Row::name).filter(|&name| name != "apple-latest").collect()
    }

    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        if info.triple.arch() == Arch::Aarch64Ilp32 && !is_apple(info) {
            let error = super::unknown_triple(&info.triple);
            return Err(error.with_help("`arm64_32` exists on Apple's platforms only, as in `arm64_32-apple-watchos`"));
        }
        info.abi = Some("aapcs");
        layout::describe(info);
        Ok(())
    }

    fn describe_on_os(&self, info: &mut TargetInfo) {
        layout::describe_on_os(info);
    }

    /// The CPU brings no features here: the driver lists them, and the backend knows them.
    fn set_cpu(&self, info: &mut TargetInfo, name: &str) -> bool {
        cpus::find(name, info.release()).is_some()
    }

    fn is_tune_cpu(&self, triple: &Triple, name: &str) -> bool {
        cpus::find(name, triple.release()).is_some()
    }

    fn abis(&self, triple: &Triple) -> &'static [&'static str] {
        const ABIS: &[&str] = &["aapcs", "aapcs-soft", "darwinpcs", "pauthtest"];
        let is_linux = triple.os() == Os::Linux && triple.arch() == Arch::Aarch64 && !triple.is_ohos();
        if is_linux || !rules::PAUTHTEST_ABI_IS_LINUX_ONLY.contains(triple.release()) { ABIS } else { &ABIS[..3] }
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let release = info.release();
        apply(&mut info.features, options.features, release);
        Ok(())
    }

    fn handle_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        if info.abi == Some("aapcs-soft") && info.features.get(f::FP_ARMV8) != Some(false) {
            let error = Error::new(ErrorKind::Conflict, "the ABI `aapcs-soft` is only for targets without an FPU");
            return Err(error.at(options.abi.and_then(|abi| abi.argument)).with_help("add `+nofp` to `-march`"));
        }
        let is_misplaced = info.triple.environment() == Environment::Pauthtest && info.triple.os() != Os::Linux;
        if is_misplaced && !rules::PAUTHTEST_ABI_IS_LINUX_ONLY.contains(info.release()) {
            let error = Error::new(ErrorKind::Unsupported, "the `pauthtest` environment exists on Linux only");
            return Err(error.at(options.abi.and_then(|abi| abi.argument)).at(options.triple.argument));
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn known_as(name: &str, major: u32) -> Option<Feature> {
        let synonyms = Aarch64.feature_synonyms(Release::nearest(major));
        synonyms.into_iter().find(|&(synonym, _)| synonym == name).map(|(_, feature)| feature)
    }

    #[test]
    fn features_have_the_names_of_the_manuals_and_of_march() {
        assert_eq!(known_as("FEAT_LSE", 23), Some(f::LSE));
        assert_eq!(known_as("FEAT_PMULL", 23), Some(f::AES));
        assert_eq!(known_as("memtag", 23), Some(f::MTE));
        assert_eq!(known_as("armv8.2-a", 23), Some(f::V8_2A));
        assert_eq!(known_as("FEAT_SVE_AES", 19), Some(f::SVE2_AES));
        assert_eq!(known_as("FEAT_SVE_AES", 20), Some(f::SVE_AES));
    }
}
