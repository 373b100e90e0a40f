//! Data layouts, types and address spaces.

use super::rules::{LAYOUT_HAS_BUFFER_INDEX, LAYOUT_HAS_MANGLING, PRIVATE_BY_DEFAULT};
use crate::{AddressSpaces, Arch, Os, Scalar, TargetInfo, TypeLayout};

macro_rules! data_layout {
    (r600) => {
        data_layout!("p:32:32", "")
    };
    (gcn $buffer_resource:literal) => {
        data_layout!(
            concat!(
                "p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-",
                $buffer_resource,
                "-p9:192:256:256:32"
            ),
            "-ni:7:8:9"
        )
    };
    ($pointers:expr, $end:literal) => {
        [data_layout!("e-", $pointers, $end), data_layout!("e-m:e-", $pointers, $end)]
    };
    ($start:literal, $pointers:expr, $end:literal) => {
        concat!(
            $start,
            $pointers,
            "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048",
            "-n32:64-S32-A5-G1",
            $end
        )
    };
}

const ADDRESS_SPACES: AddressSpaces = &[
    ("opencl_global", 1),
    ("opencl_local", 3),
    ("opencl_constant", 4),
    ("opencl_private", 5),
    ("opencl_generic", 0),
    ("opencl_global_device", 1),
    ("opencl_global_host", 1),
    ("cuda_device", 1),
    ("cuda_constant", 4),
    ("cuda_shared", 3),
    ("sycl_global", 1),
    ("sycl_global_device", 1),
    ("sycl_global_host", 1),
    ("sycl_local", 3),
    ("sycl_private", 5),
];

pub(super) fn describe(info: &mut TargetInfo) {
    let release = info.release();
    let is_gcn = info.triple.arch() == Arch::Amdgcn;
    let [bare, with_mangling] = match (is_gcn, LAYOUT_HAS_BUFFER_INDEX.contains(release)) {
        (false, _) => data_layout!(r600),
        (true, false) => data_layout!(gcn "p8:128:128"),
        (true, true) => data_layout!(gcn "p8:128:128:128:48"),
    };
    info.data_layout = if LAYOUT_HAS_MANGLING.contains(release) { with_mangling } else { bare }.into();
    info.address_spaces = ADDRESS_SPACES;

    let types = &mut info.types;
    if is_gcn {
        let is_private = info.triple.os() == Os::Mesa3d && PRIVATE_BY_DEFAULT.contains(release);
        types.pointer = Scalar::natural(if is_private { 32 } else { 64 });
        types.long = Scalar::natural(64);
    }
    (types.has_float16, types.has_bfloat16, types.lock_free_width) = (true, is_gcn, 64);
    if let Some(host) = &info.auxiliary {
        *types = shared_with_host(types, &host.types);
    }
}

/// Structures cross between host and device, so the device takes the host's types, save those it cannot compute in.
pub(crate) fn shared_with_host(own: &TypeLayout, host: &TypeLayout) -> TypeLayout {
    TypeLayout {
        big_endian: own.big_endian,
        long_double: own.long_double,
        long_double_format: own.long_double_format,
        lock_free_width: own.lock_free_width,
        int_least64_t: own.int_least64_t,
        has_int128: own.has_int128,
        has_float16: own.has_float16,
        has_bfloat16: own.has_bfloat16,
        ..*host
    }
}
