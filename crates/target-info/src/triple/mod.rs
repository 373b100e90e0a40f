//! Target triples, read and written as LLVM does.

mod components;
mod edit;
mod names;
mod normalize;
mod recent;
mod version;

use std::fmt;
use std::sync::Arc;

pub use components::{Arch, Environment, Family, ObjectFormat, Os, Vendor};
pub use version::Version;

use crate::targets::arm;
use crate::{Error, Release};

/// A target triple as one release reads it. It keeps its spelling: `arm64` stays `arm64`.
///
/// ```
/// use target_info::{Os, Release, Triple};
///
/// let triple = Triple::normalized("amdgcn--amdpal", Release::NEWEST)?;
/// assert_eq!(triple.as_str(), "amdgcn-unknown-amdpal");
/// assert_eq!(triple.os(), Os::Amdpal);
/// # Ok::<(), target_info::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    /// Shared, since each pass and each side of an offload line holds a copy.
    text: Arc<str>,
    ends: [usize; 3],
    release: Release,
    arch: Arch,
    /// For 32-bit ARM, the row of the version that the first part names. Its rules ask for that a dozen times.
    pub(crate) arm_version: Option<u8>,
    vendor: Vendor,
    os: Os,
    environment: Environment,
    format: ObjectFormat,
}

/// What need not be read from a triple's text again.
#[derive(Clone, Copy, Default)]
struct Known {
    ends: Option<[usize; 3]>,
    arch: Option<Arch>,
    arm_version: Option<Option<u8>>,
    vendor: Option<Vendor>,
    os: Option<Os>,
    environment: Option<Environment>,
}

/// The parts with dashes between them, and where each of the first three ends.
fn joined(parts: &[&str]) -> (String, [usize; 3]) {
    let length = parts.iter().map(|part| part.len() + 1).sum::<usize>().saturating_sub(1);
    let (mut text, mut ends) = (String::with_capacity(length), [length; 3]);
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            text.push('-');
        }
        text.push_str(part);
        if let Some(end) = ends.get_mut(index) {
            *end = text.len();
        }
    }
    (text, ends)
}

/// Where each of the first three parts ends.
fn part_ends(text: &str) -> [usize; 3] {
    let mut dashes = text.bytes().enumerate().filter(|(_, byte)| *byte == b'-').map(|(index, _)| index);
    [(); 3].map(|()| dashes.next().unwrap_or(text.len()))
}

/// One of the four parts as it is spelled. The last holds all that is left, an object format included.
#[inline]
fn part(text: &str, ends: [usize; 3], index: usize) -> &str {
    let start = index.checked_sub(1).map_or(0, |before| ends[before] + 1);
    text.get(start..ends.get(index).copied().unwrap_or(text.len())).unwrap_or_default()
}

impl Triple {
    /// Reads a triple by position alone. Parts that are not recognised are `Unknown`.
    pub fn new(text: impl Into<String>, release: Release) -> Triple {
        Triple::read(&text.into(), Known::default(), release)
    }

    fn read(text: &str, known: Known, release: Release) -> Triple {
        let ends = known.ends.unwrap_or_else(|| part_ends(text));
        let name = |index| part(text, ends, index);
        let arch = known.arch.unwrap_or_else(|| Arch::parse(name(0), release));
        let read_version = || (arch.family() == Family::Arm).then(|| arm::version_row(name(0), release)).flatten();
        let arm_version = known.arm_version.unwrap_or_else(read_version);
        let vendor = known.vendor.unwrap_or_else(|| Vendor::parse(name(1), release));
        let os = known.os.unwrap_or_else(|| Os::parse(name(2), release));
        let environment = match ends[0] == text.len() {
            true => lone_mips_environment(text),
            false => known.environment.unwrap_or_else(|| Environment::parse(name(3), release)),
        };
        let format =
            ObjectFormat::parse(name(3)).unwrap_or_else(|| ObjectFormat::default_for(arch, vendor, os, release));
        Triple { release, arch, arm_version, vendor, os, environment, format, text: text.into(), ends }
    }

    /// Reads a triple as a user writes it, and puts its parts in their places.
    pub fn normalized(text: &str, release: Release) -> Result<Triple, Error> {
        recent::normalized(text, release)
    }

    /// The triple normalised once more, as the front end does with what the driver has changed.
    pub fn renormalized(&self) -> Result<Triple, Error> {
        if self.is_plainly_normal() { Ok(self.clone()) } else { Triple::normalized(&self.text, self.release) }
    }

    /// Whether one can tell at a glance that normalising would change nothing.
    pub fn is_plainly_normal(&self) -> bool {
        normalize::leaves_alone(self)
    }

    /// The whole triple.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The release that reads it.
    pub fn release(&self) -> Release {
        self.release
    }

    /// The architecture.
    pub fn arch(&self) -> Arch {
        self.arch
    }

    /// The architecture's family.
    pub fn family(&self) -> Family {
        self.arch.family()
    }

    /// The vendor.
    pub fn vendor(&self) -> Vendor {
        self.vendor
    }

    /// The operating system.
    pub fn os(&self) -> Os {
        self.os
    }

    /// The environment.
    pub fn environment(&self) -> Environment {
        self.environment
    }

    /// The object format, named or implied.
    pub fn object_format(&self) -> ObjectFormat {
        self.format
    }

    /// The first part, such as `thumbv7em`.
    pub fn arch_name(&self) -> &str {
        part(&self.text, self.ends, 0)
    }

    /// The second part.
    pub fn vendor_name(&self) -> &str {
        part(&self.text, self.ends, 1)
    }

    /// The third part, with its version.
    pub fn os_name(&self) -> &str {
        part(&self.text, self.ends, 2)
    }

    /// All that follows the third part.
    pub fn environment_name(&self) -> &str {
        part(&self.text, self.ends, 3)
    }

    /// The version after the OS's name, as written: Darwin's is the kernel's.
    pub fn os_version(&self) -> Version {
        let name = self.os_name();
        let aliases = [self.os.name(), "macos", "visionos"];
        Version::in_triple(aliases.iter().find_map(|alias| name.strip_prefix(alias)).unwrap_or(name))
    }

    /// What follows the environment's name, less an object format. It should be a version.
    pub fn environment_suffix(&self) -> &str {
        let name = self.environment_name();
        let suffix = if name == "none" { "" } else { name.strip_prefix(self.environment.name()).unwrap_or(name) };
        suffix.strip_suffix(self.format.name()).and_then(|rest| rest.strip_suffix('-')).unwrap_or(suffix)
    }

    /// The version after the environment's name, such as Android's API level.
    pub fn environment_version(&self) -> Version {
        Version::in_triple(self.environment_suffix())
    }

    /// Whether the architecture's name says release 6 of MIPS.
    pub fn is_mips_release_6(&self) -> bool {
        self.family() == Family::Mips && ["r6", "r6el"].iter().any(|end| self.arch_name().ends_with(end))
    }

    /// Whether the architecture is a 64-bit one.
    pub fn is_64_bit(&self) -> bool {
        self.arch.bits() == 64
    }

    /// Whether the OS is one of Apple's.
    pub fn is_darwin(&self) -> bool {
        self.os.is_darwin_for(self.vendor, self.release)
    }

    /// Whether the OS is macOS, by either of its names.
    pub fn is_macos(&self) -> bool {
        matches!(self.os, Os::Darwin | Os::Macos)
    }

    /// Whether objects are Mach-O.
    pub fn is_macho(&self) -> bool {
        self.format == ObjectFormat::MachO
    }

    /// Whether the OS is Windows, in any environment.
    pub fn is_windows(&self) -> bool {
        self.os == Os::Windows
    }

    /// Whether this is Windows with Microsoft's ABI, which is also its default.
    pub fn is_msvc(&self) -> bool {
        self.is_windows() && matches!(self.environment, Environment::Msvc | Environment::Unknown)
    }

    /// Whether this is Windows with MinGW.
    pub fn is_mingw(&self) -> bool {
        self.is_windows() && self.environment == Environment::Gnu
    }

    /// Whether this is Windows with Cygwin.
    pub fn is_cygwin(&self) -> bool {
        self.is_windows() && self.environment == Environment::Cygnus
    }

    /// Whether the environment is Android.
    pub fn is_android(&self) -> bool {
        self.environment == Environment::Android
    }

    /// Whether this is OpenHarmony or its small kernel, LiteOS.
    pub fn is_ohos(&self) -> bool {
        self.environment == Environment::Ohos || self.os == Os::Liteos
    }

    /// Whether the C library is musl.
    pub fn is_musl(&self) -> bool {
        self.environment.is_musl() || self.os == Os::Liteos
    }

    /// Whether this is an EABI with no vendor and no OS, which has the bare-metal toolchain in any object format.
    pub fn is_bare_eabi(&self) -> bool {
        let is_eabi = matches!(self.environment, Environment::Eabi | Environment::EabiHf);
        is_eabi && self.vendor == Vendor::Unknown && self.os == Os::Unknown
    }

    /// Whether this is a PlayStation 4 or 5.
    pub fn is_playstation(&self) -> bool {
        self.arch == Arch::X86_64 && self.vendor == Vendor::Scei && matches!(self.os, Os::Ps4 | Os::Ps5)
    }
}

/// A MIPS architecture with nothing after it implies a GNU environment.
fn lone_mips_environment(arch: &str) -> Environment {
    match arch {
        _ if arch.starts_with("mipsn32") => Environment::GnuAbiN32,
        _ if arch.starts_with("mips64") || arch.starts_with("mipsisa64") => Environment::GnuAbi64,
        _ if arch.starts_with("mipsisa32") => Environment::Gnu,
        "mips" | "mipsel" | "mipsr6" | "mipsr6el" => Environment::Gnu,
        _ => Environment::Unknown,
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}
