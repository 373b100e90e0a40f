//! Operating systems, as records that combine with any family.

use crate::{IntType, Macros, Os, TargetInfo};

/// Applies the record of the triple's OS, after the architecture's own description.
pub(crate) fn describe(info: &mut TargetInfo) {
    match info.os {
        Os::Linux => info.types.wint_t = IntType::UnsignedInt,
        Os::Windows | Os::Uefi => {
            (info.types.wchar_t, info.types.wint_t) = (IntType::UnsignedShort, IntType::UnsignedShort);
        }
        _ => {}
    }
}

/// Defines the macros of the OS.
pub(crate) fn define_macros(_info: &TargetInfo, _macros: &mut Macros) {}
