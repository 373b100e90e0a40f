//! DirectX, through its intermediate language, DXIL.

pub mod rules;

use crate::{AddressSpaces, CxxAbi, Error, Gpu, Macros, Os, Target, TargetInfo, TargetOptions};

/// The last of these came later than the rest.
const ADDRESS_SPACES: AddressSpaces = &[
    ("opencl_global", 1),
    ("opencl_local", 3),
    ("opencl_constant", 2),
    ("opencl_private", 0),
    ("opencl_generic", 4),
    ("opencl_global_device", 5),
    ("opencl_global_host", 6),
    ("hlsl_groupshared", 3),
    ("hlsl_constant", 2),
];

const SCALARS: &str = "-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

pub(crate) struct Directx;

impl Target for Directx {
    fn describe(&self, info: &mut TargetInfo, _: &TargetOptions) -> Result<(), Error> {
        let release = info.release();
        (info.os, info.tls, info.vla, info.types.has_float16) = (Os::Unknown, false, false, true);
        info.cxx_abi = if rules::MANGLES_AS_MICROSOFT.contains(release) { CxxAbi::Microsoft } else { CxxAbi::Itanium };
        info.address_spaces = match ADDRESS_SPACES {
            [older @ .., _] if !rules::HAS_CONSTANT_SPACE.contains(release) => older,
            all => all,
        };
        let runtime = Some(info.triple.os()).filter(|&os| os == Os::Shadermodel);
        info.gpu = Some(Gpu { runtime, wavefront_size: None });

        let vectors = if rules::ALIGNS_VECTORS_AS_ELEMENTS.contains(release) { "-ve" } else { "" };
        let triples =
            if rules::LAYOUT_LISTS_TRIPLES.contains(release) { "-v48:16:16-v96:32:32-v192:64:64" } else { "" };
        info.data_layout = ["e-m:e", vectors, SCALARS, triples].concat().into();
        Ok(())
    }

    fn define_macros(&self, _: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        macros.define_traditional("DIRECTX");
        Ok(())
    }
}
