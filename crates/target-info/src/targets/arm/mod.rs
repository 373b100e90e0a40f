//! 32-bit ARM.

use crate::{Arch, Release};

/// The architecture of a name that starts with `arm`, `thumb` or `aarch64` and has no fixed spelling.
pub(crate) fn arch_of_name(name: &str, _release: Release) -> Arch {
    match (name.starts_with("thumb"), name.contains("eb")) {
        _ if !name.contains('v') => Arch::Unknown,
        (true, true) => Arch::Thumbeb,
        (true, false) => Arch::Thumb,
        (false, true) => Arch::Armeb,
        (false, false) => Arch::Arm,
    }
}
