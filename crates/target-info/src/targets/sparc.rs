//! SPARC V8 and V9.

use fact_tables::table;

use super::plain::{Plain, WITH_CPUS, include_feature_macros};
use crate::{Error, IntType, Macros, Os, TargetInfo};

table!(pub f = "sparc/feature-names");
include_feature_macros!("sparc/feature-macros");

/// The SPARC rules that changed between releases.
pub mod rules {
    use crate::Releases;

    /// 32-bit Linux defaults to a V9 CPU, as Solaris always did.
    pub const LINUX_STARTS_AT_V9: Releases = Releases::since(20);
    /// Some systems default to VIS, and Solaris to V8+.
    pub const SYSTEMS_HAVE_FEATURES: Releases = Releases::since(21);
}

pub(crate) const SPARC: Plain = Plain { names: &f::NAMES, adjust, define, ..WITH_CPUS };

// The triple's system counts here even where clang has no record of it for the architecture.

fn adjust(info: &mut TargetInfo) -> Result<(), Error> {
    if matches!(info.triple.os(), Os::Netbsd | Os::Openbsd) {
        info.types.set_pointer_sized(IntType::Long);
    }
    Ok(())
}

fn define(info: &TargetInfo, macros: &mut Macros) {
    define_feature_macros(info, macros);
    if info.triple.os() == Os::Solaris {
        ["__sparcv8__", "__sparcv9__", "__sparc_v9__", "__sparc64__"]
            .into_iter()
            .for_each(|name| macros.undefine(name));
        macros.define_if(!info.triple.is_64_bit(), "__sparcv8");
    }
}
