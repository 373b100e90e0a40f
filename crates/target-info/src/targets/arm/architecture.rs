//! Architecture versions, and the many ways to spell them.

use fact_tables::table;

use super::{GENERIC, architectures, cpus, f};
use crate::{Arch, FeatureSet, Release, TargetInfo, Triple};

table!(spellings = "arm/spellings");

/// A version of the architecture, such as `armv7e-m`.
pub type Architecture = architectures::Row;

/// The kind of system that an architecture is for. Those before ARMv7 have none, ARMv6-M apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Applications.
    A,
    /// Real time.
    R,
    /// Microcontrollers.
    M,
}

/// The floating-point unit and the extensions that come with a CPU or an architecture.
#[derive(Clone, Copy, Debug)]
pub struct Defaults {
    /// The name of that CPU or architecture.
    pub name: &'static str,
    /// The name of the FPU.
    pub fpu: &'static str,
    /// The features of the extensions.
    pub extensions: &'static FeatureSet,
}

impl Defaults {
    /// Those of a CPU. The CPU `generic` has those of the architecture.
    pub fn of(cpu: &str, architecture: Option<&'static Architecture>, release: Release) -> Option<Defaults> {
        match cpu {
            GENERIC => {
                architecture.map(|row| Defaults { name: row.name(), fpu: row.fpu(), extensions: row.extensions() })
            }
            _ => cpus::find(cpu, release).map(|row| Defaults {
                name: row.name(),
                fpu: row.fpu(),
                extensions: row.extensions(),
            }),
        }
    }
}

/// A name less its instruction set and byte order: `thumbebv7m` gives `v7m`. A name with nothing
/// else in it stays whole, and a malformed one gives nothing.
pub fn bare_name(name: &str) -> Option<&str> {
    const PREFIXES: [&str; 8] = ["arm64_32", "arm64e", "arm64", "arm", "thumb", "aarch64_32", "aarch64_be", "aarch64"];
    let Some(prefix) = PREFIXES.into_iter().find(|prefix| name.starts_with(prefix)) else {
        let bare = name.strip_suffix("eb").filter(|bare| !bare.is_empty()).unwrap_or(name);
        return (!bare.is_empty()).then_some(bare);
    };
    let rest = &name[prefix.len()..];
    let has_order = |text: &str| text.as_bytes().windows(2).any(|pair| pair == b"eb");
    if matches!(prefix, "aarch64" | "aarch64_be") && has_order(name) {
        return None;
    }
    let bare = rest.strip_prefix("eb").or_else(|| rest.strip_suffix("eb")).unwrap_or(rest);
    match bare.as_bytes() {
        [] => Some(name),
        [_] => Some(bare),
        [b'v', digit, ..] if digit.is_ascii_digit() && !has_order(bare) => Some(bare),
        _ => None,
    }
}

/// The position in the table of the architecture that a name stands for.
pub(crate) fn version_row(name: &str, release: Release) -> Option<u8> {
    let bare = bare_name(name)?;
    let position = match spellings::find(bare, release) {
        Some(spelling) => {
            let first = architectures::position(spelling.architecture().as_bytes())?;
            first + architectures::starting_at(first).position(|row| row.holds_in(release))?
        }
        None if matches!(bare, "arm" | "thumb") => return None,
        None => architectures::ROWS.iter().position(|row| row.holds_in(release) && row.name().ends_with(bare))?,
    };
    position.try_into().ok()
}

impl Architecture {
    /// The architecture that a triple's first part or a value of `-march` names.
    pub fn parse(name: &str, release: Release) -> Option<&'static Architecture> {
        architectures::ROWS.get(usize::from(version_row(name, release)?))
    }

    /// The architecture of a 32-bit ARM triple, if it names a version.
    pub fn of_triple(triple: &Triple) -> Option<&'static Architecture> {
        architectures::ROWS.get(usize::from(triple.arm_version?))
    }

    /// The architecture of a CPU other than `generic`.
    pub fn of_cpu(name: &str, release: Release) -> Option<&'static Architecture> {
        architectures::find(cpus::find(name, release)?.architecture(), release)
    }

    /// The architecture that the front end compiles for: the CPU's, the triple's, or ARMv4T.
    pub(super) fn in_force(info: &TargetInfo) -> &'static Architecture {
        let named =
            Architecture::of_cpu(info.cpu_name(), info.release()).or_else(|| Architecture::of_triple(&info.triple));
        named.or_else(|| architectures::find("armv4t", info.release())).unwrap_or(&architectures::ROWS[0])
    }

    /// Whether it is of the M profile, which has only Thumb state.
    pub fn is_m_profile(&self) -> bool {
        self.profile() == Some(Profile::M)
    }

    /// Whether it has the 32-bit Thumb instructions.
    pub fn has_thumb2(&self) -> bool {
        self.thumb() == 2
    }

    /// The version that the front end goes by, which reads it from the suffix. iWMMXt has none.
    pub(super) fn visible_version(&self) -> u8 {
        if self.suffix().is_empty() { 0 } else { self.version() }
    }
}

/// Whether the triple names ARMv7k, which stands for the ABI of watchOS.
pub fn is_watch_abi(triple: &Triple) -> bool {
    Architecture::of_triple(triple).is_some_and(|architecture| architecture.feature() == f::ARMV7K)
}

/// The architecture of a name that starts with `arm`, `thumb` or `aarch64` and has no fixed spelling.
pub(crate) fn arch_of_name(name: &str, release: Release) -> Arch {
    let Some(bare) = bare_name(name) else { return Arch::Unknown };
    let is_big = match name.starts_with("aarch64") {
        true => name.starts_with("aarch64_be"),
        false => name.starts_with("armeb") || name.starts_with("thumbeb") || name.ends_with("eb"),
    };
    let is_v6m =
        || bare.ends_with('m') && Architecture::parse(bare, release).is_some_and(|row| row.feature() == f::ARMV6_M);
    let [little, big] = match name.starts_with("thumb") {
        true if bare.starts_with("v2") || bare.starts_with("v3") => return Arch::Unknown,
        is_thumb if is_thumb || is_v6m() => [Arch::Thumb, Arch::Thumbeb],
        _ if name.starts_with("arm64") || name.starts_with("aarch64") => [Arch::Aarch64, Arch::Aarch64Be],
        _ => [Arch::Arm, Arch::Armeb],
    };
    if is_big { big } else { little }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_state_and_byte_order() {
        for (name, arch) in [
            ("armv7hl", Arch::Arm),
            ("armv99", Arch::Arm),
            ("armebv8.1a", Arch::Armeb),
            ("armv7eb", Arch::Armeb),
            ("armv6m", Arch::Thumb),
            ("armebv6m", Arch::Thumbeb),
            ("thumbv7em", Arch::Thumb),
            ("arm64v8", Arch::Aarch64),
            ("aarch64_bev8a", Arch::Aarch64Be),
            ("thumbv3", Arch::Unknown),
            ("armebv7eb", Arch::Unknown),
            ("aarch64eb", Arch::Unknown),
            ("armhf", Arch::Unknown),
        ] {
            assert_eq!(arch_of_name(name, Release::NEWEST), arch, "{name}");
        }
    }

    #[test]
    fn any_tail_of_a_name_stands_for_it() {
        let parse = |name| Architecture::parse(name, Release::NEWEST).map(Architecture::name);
        assert_eq!(parse("thumbebv7em"), Some("armv7e-m"));
        assert_eq!(parse("5tej"), Some("armv5tej"));
        assert_eq!(parse("a"), Some("armv7-a"));
        assert_eq!([parse("arm"), parse(""), parse("armv7x")], [None; 3]);
    }
}
