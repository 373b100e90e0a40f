//! OpenCL's extensions and optional features: what the target supports, and what `-cl-ext` makes of that.

use fact_tables::table;

use crate::{Environment, Error, ErrorKind, Feature, FeatureSet, Macros, Releases, TargetInfo};

table!(e = "opencl/feature-names");
table!(extensions = "opencl/extensions");
table!(profiles = "opencl/profiles");

/// A set of OpenCL extensions that some targets support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenClProfile {
    /// All that clang knows.
    Everything,
    /// AMD's Evergreen and Northern Islands.
    Evergreen,
    /// AMD's GCN.
    Gcn,
    /// AMD's GCN with flat addressing, which the generic address space needs.
    GcnFlat,
    /// NVIDIA's GPUs.
    Ptx,
}

/// In the `llvm` environment, AMD's GPUs have subgroup functions for further types.
const LLVM_LIBRARY_HAS_MORE_TYPES: Releases = Releases::since(23);

/// The first version whose features are optional, and so are checked against each other.
const OPTIONAL_FEATURES: u16 = 300;

/// The first of each pair needs the second. An extension and its feature need each other.
const NEEDS: [(Feature, Feature); 9] = [
    (e::__OPENCL_C_READ_WRITE_IMAGES, e::__OPENCL_C_IMAGES),
    (e::__OPENCL_C_3D_IMAGE_WRITES, e::__OPENCL_C_IMAGES),
    (e::__OPENCL_C_PIPES, e::__OPENCL_C_GENERIC_ADDRESS_SPACE),
    (e::__OPENCL_C_DEVICE_ENQUEUE, e::__OPENCL_C_GENERIC_ADDRESS_SPACE),
    (e::__OPENCL_C_DEVICE_ENQUEUE, e::__OPENCL_C_PROGRAM_SCOPE_GLOBAL_VARIABLES),
    (e::CL_KHR_FP64, e::__OPENCL_C_FP64),
    (e::__OPENCL_C_FP64, e::CL_KHR_FP64),
    (e::CL_KHR_3D_IMAGE_WRITES, e::__OPENCL_C_3D_IMAGE_WRITES),
    (e::__OPENCL_C_3D_IMAGE_WRITES, e::CL_KHR_3D_IMAGE_WRITES),
];

fn supported(info: &TargetInfo) -> FeatureSet {
    let of = |profile| profiles::rows(info.release()).find(|row| row.profile() == profile).map(|row| *row.extensions());
    let mut supported = info.opencl_profile.and_then(of).unwrap_or_default();
    let is_gcn = matches!(info.opencl_profile, Some(OpenClProfile::Gcn | OpenClProfile::GcnFlat));
    if is_gcn && info.triple.environment() == Environment::Llvm && LLVM_LIBRARY_HAS_MORE_TYPES.contains(info.release())
    {
        supported.insert(e::CL_KHR_SUBGROUP_EXTENDED_TYPES);
    }
    for request in &info.language.opencl_extensions {
        let (on, name) = match request.value.strip_prefix('-') {
            Some(name) => (false, name),
            None => (true, request.value.strip_prefix('+').unwrap_or(&request.value)),
        };
        let named = if name == "all" { of(OpenClProfile::Everything) } else { e::NAMES.find(name).map(Into::into) };
        let named = named.unwrap_or_default();
        supported = if on { supported | named } else { supported - named };
    }
    supported
}

/// Refuses a choice of extensions in which one lacks another that it needs.
pub(crate) fn check(info: &TargetInfo) -> Result<(), Error> {
    let Some(last) = info.language.opencl_extensions.last() else { return Ok(()) };
    let supported = supported(info);
    match NEEDS.iter().find(|&&(user, needed)| supported.contains(user) && !supported.contains(needed)) {
        Some(&(user, needed)) if info.language.opencl_version >= OPTIONAL_FEATURES => {
            let message = format!("`{}` needs `{}`, which is off", e::NAMES.name(user), e::NAMES.name(needed));
            Err(Error::new(ErrorKind::Conflict, message).at(last.argument))
        }
        _ => Ok(()),
    }
}

pub(crate) fn define_macros(info: &TargetInfo, macros: &mut Macros) {
    if !info.language.language.is_opencl() {
        return;
    }
    let supported = supported(info);
    for extension in extensions::rows(info.release()).filter(|row| row.since() <= info.language.opencl_version) {
        macros.define_if(supported.contains(extension.name()), e::NAMES.name(extension.name()));
    }
}
