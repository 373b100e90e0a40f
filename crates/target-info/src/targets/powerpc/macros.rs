//! The macros of PowerPC.

use super::{cpus, f, feature_macros, rules, xl_macros};
use crate::{Macros, Os, TargetInfo};

const ALWAYS: &str = "_ARCH_PPC __HAVE_BSWAP__ __POWERPC__ __PPC__ __REGISTER_PREFIX__= __powerpc__ __ppc__
    __GCC_HAVE_SYNC_COMPARE_AND_SWAP_1 __GCC_HAVE_SYNC_COMPARE_AND_SWAP_2 __GCC_HAVE_SYNC_COMPARE_AND_SWAP_4";

pub(super) fn define(info: &TargetInfo, macros: &mut Macros) {
    let (release, os, language) = (info.release(), info.triple.os(), &info.language);
    macros.define_list(ALWAYS);
    if info.types.pointer.size == 64 {
        macros.define_list("_ARCH_PPC64 __PPC64__ __powerpc64__ __GCC_HAVE_SYNC_COMPARE_AND_SWAP_8");
        macros.define_if(os == Os::Linux, "_CALL_LINUX");
    }
    macros.define_if(!info.types.big_endian, "_LITTLE_ENDIAN");
    // These two systems give the name another meaning in their headers.
    macros.define_if(info.types.big_endian && !matches!(os, Os::Netbsd | Os::Openbsd), "_BIG_ENDIAN");
    macros.define_list(match info.abi {
        Some("elfv1") => "_CALL_ELF=1",
        Some("elfv2") => "_CALL_ELF=2 __STRUCT_PARM_ALIGN__=16",
        _ => "",
    });

    if os == Os::Aix {
        macros.define_list("_ARCH_PPC64 __PPC __THW_PPC__ __powerpc");
        macros.define_if(language.long_double_size == Some(64), "__LONGDOUBLE64");
    } else {
        macros.define("__NATURAL_ALIGNMENT__");
    }
    macros.define_if(info.os == Os::Aix && language.extended_vector_abi, "__EXTABI__");
    if matches!(os, Os::Aix | Os::Linux) {
        xl_macros::rows(release).for_each(|row| macros.define_as(row.name(), row.value()));
    }
    if info.types.long_double.size == 128 {
        macros.define_list("__LONGDOUBLE128 __LONG_DOUBLE_128__");
        macros.define(if language.ieee_long_double { "__LONG_DOUBLE_IEEE128__" } else { "__LONG_DOUBLE_IBM128__" });
    }

    macros.define_list(cpus::find(info.cpu_name(), release).map_or("", cpus::Row::macros));
    for row in feature_macros::rows(release).filter(|row| row.features().intersects(info.features.on())) {
        macros.define_list(row.macros());
    }
    macros.define_if(info.types.has_float128, "__FLOAT128__");
    if info.features.get(f::HARD_FLOAT) == Some(false) && rules::HAS_SOFT_FLOAT_MACROS.contains(release) {
        macros.define_list("_SOFT_DOUBLE _SOFT_FLOAT __NO_FPRS__");
        ["__RSQRTE__", "__RSQRTEF__"].into_iter().for_each(|name| macros.undefine(name));
    }
}
