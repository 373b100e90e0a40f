//! The level of z/OS in the triple.

use target_info::{Error, ErrorKind, Releases, Triple, Version};

use crate::args::{Args, opt};

const NEEDS_LEVEL_3_1: Releases = Releases::since(23);

/// Applies `-mzos-target`, unless the triple names an older level.
pub(super) fn select_level(triple: &mut Triple, args: &Args) -> Result<(), Error> {
    let Some(arg) = args.last(opt!("-mzos-target=")) else { return Ok(()) };
    if arg.value().eq_ignore_ascii_case("current") {
        return Ok(());
    }
    let level = level(arg.value()).ok_or_else(|| arg.invalid_value(["current", "zosv3r1", "0x43010000"]))?;
    let oldest = Version::new(if NEEDS_LEVEL_3_1.contains(triple.release()) { &[3, 1] } else { &[2, 4] });
    if level < oldest {
        let message = format!("clang {} supports z/OS from level {oldest} on", triple.release());
        return Err(arg.error(ErrorKind::Unsupported, message));
    }
    if triple.os_version().is_empty() || level < triple.os_version() {
        triple.set_os_name(&format!("zos{level}"));
    }
    Ok(())
}

/// Reads `zosvVrR`, or `0x4VRRMMMM` in hexadecimal.
fn level(text: &str) -> Option<Version> {
    if let Some(digits) = text.strip_prefix("0x4").filter(|digits| digits.len() == 7 && !digits.starts_with('+')) {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(Version::new(&[packed >> 24, packed >> 16 & 0xff, packed & 0xffff]));
    }
    match text.to_ascii_lowercase().as_bytes() {
        [b'z', b'o', b's', b'v', version @ b'0'..=b'9', b'r', release @ b'0'..=b'9'] => {
            Some(Version::new(&[u32::from(version - b'0'), u32::from(release - b'0'), 0]))
        }
        _ => None,
    }
}
