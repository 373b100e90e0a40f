//! Which versions each of Apple's systems has.

use target_info::{Arch, Environment, Os, Release, Releases, Triple, Version};

/// Every system jumped to version 26. The driver that knows this also reads versions more strictly.
pub(super) const KNOWS_VERSION_26: Releases = Releases::since(21);

/// DriverKit counts kernels, and those went from 25 to 27.
const DRIVERKIT_SKIPS_26: Releases = Releases::since(23);

/// The version for a triple that names none, unless its `darwin` version is older than any macOS.
pub(super) fn implied(os: Os, triple: &Triple) -> Option<Version> {
    let own = Some(triple.os_version()).filter(|version| version.major() != 0 && triple.os() == os);
    let default: &[u32] = match os {
        Os::Macos => return triple.macos_version(),
        Os::Ios if triple.environment() == Environment::Macabi && triple.os_version().major() == 0 => &[13, 1],
        Os::Ios if triple.arch() == Arch::Aarch64 => &[7],
        Os::Ios => &[5],
        Os::Tvos => &[0],
        Os::Watchos => &[2],
        Os::Driverkit => &[19],
        _ => &[1],
    };
    Some(own.unwrap_or(Version::new(default)))
}

/// The version under its final name, or `None` if the system skipped it.
pub(super) fn canonical(os: Os, version: Version, release: Release) -> Option<Version> {
    let renamed_to_26 = match os {
        _ if !KNOWS_VERSION_26.contains(release) => return Some(version),
        Os::Macos if version == Version::new(&[10, 16]) => return Some(Version::new(&[11])),
        Os::Driverkit if version.major() == 26 && DRIVERKIT_SKIPS_26.contains(release) => {
            return Some(Version::new(&[27, version.minor(), version.patch()]));
        }
        Os::Macos => 16,
        Os::Ios | Os::Tvos => 19,
        Os::Watchos => 12,
        Os::Xros => 3,
        _ => return Some(version),
    };
    match version == Version::new(&[renamed_to_26]) {
        true => Some(Version::new(&[26])),
        false => (!(renamed_to_26..26).contains(&version.major())).then_some(version),
    }
}

pub(super) fn is_in_range(os: Os, environment: Environment, version: Version) -> bool {
    let oldest: &[u32] = match os {
        Os::Macos => &[10],
        Os::Ios if environment == Environment::Macabi => &[13, 1],
        Os::Ios | Os::Tvos | Os::Watchos => &[],
        Os::Driverkit => &[19],
        _ => &[1],
    };
    let is_well_formed = version.numbers().len() < 4 && version.minor() < 100 && version.patch() < 100;
    is_well_formed && version >= Version::new(oldest) && version.major() < 1000
}
