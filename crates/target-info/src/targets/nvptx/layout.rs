//! Data layouts, types and address spaces.

use super::rules::{LAYOUT_HAS_I256, LAYOUT_HAS_TENSOR_MEMORY};
use crate::{AddressSpaces, Error, ErrorKind, IntType, Scalar, TargetInfo, TypeLayout};

const ADDRESS_SPACES: AddressSpaces = &[
    ("opencl_global", 1),
    ("opencl_local", 3),
    ("opencl_constant", 4),
    ("opencl_private", 0),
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
    ("sycl_private", 0),
];

pub(super) fn describe(info: &mut TargetInfo, host: Option<&TypeLayout>) {
    (info.tls, info.vla, info.address_spaces) = (false, false, ADDRESS_SPACES);
    info.data_layout = data_layout(info).into();

    let types = &mut info.types;
    (types.has_float16, types.has_bfloat16) = (true, true);
    match host {
        Some(host) => *types = shared_with_host(types, host),
        None if info.triple.is_64_bit() => {
            (types.pointer, types.long, types.lock_free_width) = (Scalar::natural(64), Scalar::natural(64), 64);
        }
        None => {
            types.set_pointer_sized(IntType::Int);
            types.lock_free_width = 32;
        }
    }
}

/// The front end and the backend each have a switch for short pointers, and clang fails if they disagree.
pub(super) fn check_short_pointers(info: &TargetInfo) -> Result<(), Error> {
    let offload = &info.language.offload;
    let (argument, missing) = match (offload.short_pointers, offload.backend_short_pointers) {
        _ if !info.triple.is_64_bit() => return Ok(()),
        (Some(argument), None) => (argument, "the backend does not get `-mllvm --nvptx-short-ptr`"),
        (None, Some(argument)) => (argument, "the front end does not get `-fcuda-short-ptr`"),
        _ => return Ok(()),
    };
    let message = format!("short pointers give the front end and the backend different data layouts: {missing}");
    Err(Error::new(ErrorKind::Conflict, message).at(argument))
}

fn data_layout(info: &TargetInfo) -> String {
    let release = info.release();
    let is_short = info.language.offload.short_pointers.is_some();
    let (pointers, newer_pointers) = match (info.triple.is_64_bit(), is_short) {
        (false, _) => ("-p:32:32", "-p6:32:32-p7:32:32"),
        (true, true) => ("-p3:32:32-p4:32:32-p5:32:32", "-p6:32:32-p7:32:32"),
        (true, false) => ("", "-p6:32:32"),
    };
    let newer_pointers = if LAYOUT_HAS_TENSOR_MEMORY.contains(release) { newer_pointers } else { "" };
    let widest = if LAYOUT_HAS_I256.contains(release) { "-i256:256" } else { "" };
    ["e", pointers, newer_pointers, "-i64:64-i128:128", widest, "-v16:16-v32:32-n16:32:64"].concat()
}

/// Structures cross between host and device, so the device takes the host's types, save `long double`.
fn shared_with_host(own: &TypeLayout, host: &TypeLayout) -> TypeLayout {
    TypeLayout {
        big_endian: own.big_endian,
        int128: own.int128,
        long_double: own.long_double,
        long_double_format: own.long_double_format,
        biggest_align: own.biggest_align,
        new_align: Some(host.new_align.unwrap_or(host.long_double.align.max(host.long_long.align))),
        int_least64_t: own.int_least64_t,
        has_int128: own.has_int128,
        has_float16: own.has_float16,
        has_bfloat16: own.has_bfloat16,
        has_float128: own.has_float128,
        ..*host
    }
}
