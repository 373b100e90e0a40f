//! Data layouts, types and address spaces.

use super::{Flavor, rules};
use crate::targets::amdgpu;
use crate::{AddressSpaces, IntType, Os, Scalar, TargetInfo, TargetOptions, Triple, TypeLayout, Vendor};

macro_rules! with_opencl {
    ($($others:expr),*) => {
        &[
            ("opencl_global", 1),
            ("opencl_local", 3),
            ("opencl_constant", 2),
            ("opencl_private", 0),
            ("opencl_generic", 4),
            ("opencl_global_device", 5),
            ("opencl_global_host", 6),
            $($others),*
        ]
    };
}

const OPENCL_SPACES: usize = 7;

/// The map in which a plain pointer is generic, as CUDA and HIP need.
#[rustfmt::skip]
const GENERIC_BY_DEFAULT: AddressSpaces = with_opencl![
    ("default", 4), ("cuda_device", 1), ("cuda_constant", 1), ("cuda_shared", 3),
    ("sycl_global", 1), ("sycl_global_device", 5), ("sycl_global_host", 6), ("sycl_local", 3)
];

pub(super) fn address_spaces(info: &TargetInfo) -> AddressSpaces {
    let release = info.release();
    let is_generic = match Flavor::of(&info.triple) {
        Flavor::Spir => false,
        Flavor::Amd if rules::AMD_IS_ALWAYS_GENERIC.contains(release) => true,
        _ => info.language.cuda_device,
    };
    match is_generic {
        true if rules::GENERIC_MAP_HAS_OPENCL.contains(release) => GENERIC_BY_DEFAULT,
        true => &GENERIC_BY_DEFAULT[OPENCL_SPACES..],
        false if rules::HAS_HLSL_SPACES.contains(release) => {
            with_opencl![("hlsl_groupshared", 3), ("hlsl_constant", 12), ("hlsl_private", 10)]
        }
        false => with_opencl![],
    }
}

pub(super) fn describe_types(info: &mut TargetInfo, options: &TargetOptions) {
    let (release, flavor, is_64_bit) = (info.release(), Flavor::of(&info.triple), info.triple.is_64_bit());
    let types = &mut info.types;
    (types.long, types.has_float16, types.has_int128) = (Scalar::natural(64), true, Some(flavor == Flavor::Amd));
    types.has_bfloat16 = flavor == Flavor::Amd || rules::HAS_BFLOAT16.contains(release);
    match flavor {
        Flavor::Logical => (types.pointer, types.size_t) = (Scalar::natural(64), IntType::UnsignedInt),
        _ if is_64_bit => types.pointer = Scalar::natural(64),
        _ => types.set_pointer_sized(IntType::Int),
    }
    if let Some(host) = options.host_types() {
        *types = shared_with_host(types, &host);
    }

    let width = if is_64_bit || rules::HAS_WIDE_ATOMICS.contains(release) { 64 } else { 32 };
    match flavor {
        Flavor::Amd if rules::AMD_HAS_ATOMICS.contains(release) => types.lock_free_width = width,
        Flavor::Spir if rules::SPIR_HAS_ATOMICS.contains(release) => {
            types.lock_free_width = types.lock_free_width.max(width)
        }
        Flavor::Physical if rules::SPIRV_HAS_ATOMICS.contains(release) => {
            types.lock_free_width = types.lock_free_width.max(width)
        }
        _ => {}
    }
    if let Some(host) = info.auxiliary.as_ref().filter(|_| flavor == Flavor::Amd) {
        *types = amdgpu::shared_with_host(types, &host.types);
    }
}

/// The device takes the host's arithmetic types, and keeps its own pointers.
fn shared_with_host(own: &TypeLayout, host: &TypeLayout) -> TypeLayout {
    let TypeLayout { bool, int, half, float, double, long, long_long, lock_free_width, .. } = *host;
    let TypeLayout { intmax_t, int64_t, wchar_t, wint_t, char16_t, char32_t, sig_atomic_t, .. } = *host;
    let new_align = Some(host.new_align.unwrap_or(host.long_double.align.max(host.long_long.align)));
    let arithmetic = TypeLayout { bool, int, half, float, double, long, long_long, lock_free_width, new_align, ..*own };
    TypeLayout { intmax_t, int64_t, wchar_t, wint_t, char16_t, char32_t, sig_atomic_t, ..arithmetic }
}

/// Whether only one of the front end, which goes by the OS, and the backend, which goes by the vendor, has AMD's layout.
pub(super) fn is_disputed(triple: &Triple) -> bool {
    let has_two_layouts =
        rules::HAS_BACKEND.contains(triple.release()) && !crate::targets::SHARES_DATA_LAYOUT.contains(triple.release());
    has_two_layouts
        && match Flavor::of(triple) {
            Flavor::Amd => triple.vendor() != Vendor::Amd,
            Flavor::Logical if rules::HAS_HLSL_SPACES.contains(triple.release()) => false,
            _ => triple.vendor() == Vendor::Amd && triple.os() == Os::Amdhsa,
        }
}

pub(super) fn data_layout(triple: &Triple) -> String {
    const VECTORS: &str = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";
    let (release, flavor) = (triple.release(), Flavor::of(triple));
    let is_intel = triple.vendor() == Vendor::Intel && triple.is_64_bit() && rules::HAS_INTEL_FLAVOR.contains(release);
    let rest = match flavor {
        Flavor::Amd if !rules::HAS_BACKEND.contains(release) => "-G1-P4-A0",
        _ if flavor == Flavor::Spir || !rules::HAS_BACKEND.contains(release) => "-G1",
        Flavor::Logical if rules::ALIGNS_VECTORS_AS_ELEMENTS.contains(release) => {
            return "e-ve-i64:64-n8:16:32:64-G10".to_owned();
        }
        Flavor::Logical if rules::HAS_HLSL_SPACES.contains(release) => "-n8:16:32:64-G10",
        Flavor::Amd if triple.vendor() == Vendor::Amd => "-n32:64-S32-G1-P4-A0",
        Flavor::Amd | Flavor::Physical if is_intel => "-n8:16:32:64-G1-P9-A0",
        _ => "-n8:16:32:64-G1",
    };
    let pointer = if triple.is_64_bit() || flavor == Flavor::Logical { "" } else { "-p:32:32" };
    ["e", pointer, VECTORS, rest].concat()
}
