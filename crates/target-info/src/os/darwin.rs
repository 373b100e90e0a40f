//! What follows from the version of one of Apple's systems.

use crate::{Environment, Error, ErrorKind, Family, Macros, Os, Releases, Triple, Version};

/// Darwin 25 became macOS 26, named for its year.
const KNOWS_MACOS_26: Releases = Releases::since(21);
/// From Darwin 27 on, the kernel has the number of the system.
const KNOWS_DARWIN_27: Releases = Releases::since(23);
const HAS_TARGET_OS_UEFI: Releases = Releases::since(21);
const HAS_TARGET_OS_FIRMWARE: Releases = Releases::since(23);

impl Triple {
    /// The version of macOS that the triple stands for, unless it is older than any. A `darwin`
    /// triple counts kernels, and Apple's other systems all stand for 10.4.
    pub fn macos_version(&self) -> Option<Version> {
        let (written, release) = (self.os_version(), self.release());
        match (self.os(), written.major()) {
            (Os::Darwin, 1..=3) | (Os::Macos, 1..=9) => None,
            (Os::Darwin, kernel @ 4..=19) => Some(Version::new(&[10, kernel - 4])),
            (Os::Darwin, 27..) if KNOWS_DARWIN_27.contains(release) => Some(written),
            (Os::Darwin, kernel @ 25..) if KNOWS_MACOS_26.contains(release) => {
                Some(Version::new(&[kernel.wrapping_add(1)]))
            }
            (Os::Darwin, kernel @ 20..) => Some(Version::new(&[kernel - 9])),
            (Os::Macos, 10..) => Some(written),
            _ => Some(Version::new(&[10, 4])),
        }
    }
}

pub(super) fn has_tls(triple: &Triple) -> bool {
    let is_simulator = triple.environment() == Environment::Simulator;
    let since: &[u32] = match triple.os() {
        Os::Darwin => &[11],
        Os::Macos => &[10, 7],
        Os::Ios | Os::Tvos if triple.is_64_bit() => &[8],
        Os::Ios | Os::Tvos if is_simulator => &[10],
        Os::Ios | Os::Tvos => &[9],
        Os::Watchos if is_simulator => &[3],
        Os::Watchos => &[2],
        Os::Xros => &[],
        Os::Firmware => return triple.is_darwin() && triple.family() != Family::X86 && !is_thumb_1(triple),
        _ => return false,
    };
    triple.os_version() >= Version::new(since)
}

fn is_thumb_1(triple: &Triple) -> bool {
    let version = triple.arch_name().strip_prefix("thumb").map(|rest| rest.strip_prefix("eb").unwrap_or(rest));
    matches!(version, Some("" | "v4t" | "v5" | "v5t" | "v5e" | "v5te" | "v5tej" | "v6" | "v6k" | "v6m"))
}

/// Defines the oldest version of the system that the code must run on.
pub(super) fn define_version(triple: &Triple, macros: &mut Macros) -> Result<(), Error> {
    if !triple.is_darwin() {
        return Ok(());
    }
    let version = triple.macos_version().filter(|_| triple.is_macos()).unwrap_or(triple.os_version());
    let (major, minor, patch) = (version.major(), version.minor(), version.patch());
    if major.max(minor).max(patch) > 99 {
        let message = format!("clang has no defined macro value for the system version {version}");
        return Err(Error::new(ErrorKind::NotModelled, message));
    }
    let digits = match triple.is_macos() {
        true if (major, minor) < (10, 10) => format!("{major:02}{}{}", minor.min(9), patch.min(9)),
        _ => format!("{major}{minor:02}{patch:02}"),
    };
    let system = match triple.os() {
        Os::Darwin | Os::Macos => Some("MAC_OS_X"),
        Os::Ios => Some("IPHONE_OS"),
        Os::Tvos => Some("TV_OS"),
        Os::Watchos => Some("WATCH_OS"),
        Os::Driverkit => Some("DRIVERKIT"),
        _ => None,
    };
    for system in system.into_iter().chain(["OS"]) {
        macros.define_as(format!("__ENVIRONMENT_{system}_VERSION_MIN_REQUIRED__"), &digits);
    }
    Ok(())
}

/// Defines the `TARGET_OS_*` macros of Apple's SDKs, which any triple can have.
pub(super) fn define_conditionals(triple: &Triple, macros: &mut Macros) {
    let (os, release) = (triple.os(), triple.release());
    let is_phone = matches!(os, Os::Ios | Os::Tvos | Os::Watchos | Os::Xros);
    let is_simulator = triple.environment() == Environment::Simulator;
    let is_catalyst = triple.environment() == Environment::Macabi;
    let mut define = |name: &str, holds: bool| macros.define_as(format!("TARGET_{name}"), u8::from(holds));
    for (name, holds) in [
        ("IPHONE_SIMULATOR", is_simulator),
        ("OS_DRIVERKIT", os == Os::Driverkit),
        ("OS_EMBEDDED", is_phone && !is_simulator && !is_catalyst),
        ("OS_IOS", os == Os::Ios),
        ("OS_IPHONE", is_phone),
        ("OS_LINUX", os == Os::Linux),
        ("OS_MAC", triple.is_darwin()),
        ("OS_MACCATALYST", is_catalyst),
        ("OS_NANO", os == Os::Watchos),
        ("OS_OSX", triple.is_macos()),
        ("OS_SIMULATOR", is_simulator),
        ("OS_TV", os == Os::Tvos),
        ("OS_UIKITFORMAC", is_catalyst),
        ("OS_UNIX", matches!(os, Os::Freebsd | Os::Netbsd | Os::Openbsd | Os::Solaris)),
        ("OS_VISION", os == Os::Xros),
        ("OS_WATCH", os == Os::Watchos),
        ("OS_WIN32", os == Os::Windows),
        ("OS_WINDOWS", os == Os::Windows),
    ] {
        define(name, holds);
    }
    if HAS_TARGET_OS_UEFI.contains(release) {
        define("OS_UEFI", os == Os::Uefi);
    }
    if HAS_TARGET_OS_FIRMWARE.contains(release) {
        define("OS_FIRMWARE", os == Os::Firmware);
    }
}
