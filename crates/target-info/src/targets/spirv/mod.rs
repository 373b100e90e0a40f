//! SPIR and SPIR-V, the portable forms of OpenCL, Vulkan and offloaded code.

mod layout;
pub mod rules;

use fact_tables::table;

use crate::targets::unknown_triple;
use crate::{
    Arch, Cause, CxxAbi, Environment, Error, ErrorKind, FeatureNames, Gpu, Language, Macros, OpenClProfile, Os, Target,
    TargetInfo, TargetOptions, Triple, hlsl,
};

table!(pub f = "spirv/feature-names");
table!(amd_features = "spirv/amd-features");

/// Which of the family's targets a triple selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flavor {
    /// `spir` and `spir64`: LLVM IR with conventions.
    Spir,
    /// `spirv32` and `spirv64`, whose pointers are addresses.
    Physical,
    /// `spirv`, for Vulkan, whose pointers are not.
    Logical,
    /// `spirv64` for AMD's runtime, which finishes it for whichever GPU it finds.
    Amd,
}

impl Flavor {
    fn of(triple: &Triple) -> Flavor {
        match triple.arch() {
            Arch::Spir | Arch::Spir64 => Flavor::Spir,
            Arch::Spirv => Flavor::Logical,
            Arch::Spirv64 if triple.os() == Os::Amdhsa => Flavor::Amd,
            _ => Flavor::Physical,
        }
    }
}

fn check_triple(triple: &Triple) -> Result<(), Error> {
    let (os, knows_vulkan) = (triple.os(), rules::KNOWS_VULKAN.contains(triple.release()));
    let has_environment = triple.environment() != Environment::Unknown;
    let help = match Flavor::of(triple) {
        Flavor::Spir if os != Os::Unknown || has_environment => "SPIR takes no OS and no environment",
        Flavor::Physical if has_environment => "`spirv32` and `spirv64` take no environment",
        Flavor::Physical if !(matches!(os, Os::Unknown | Os::Chipstar) || (os == Os::Vulkan && knows_vulkan)) => {
            "`spirv32` and `spirv64` need no OS"
        }
        Flavor::Logical if knows_vulkan && !hlsl::is_known_vulkan(triple) => {
            "`spirv` needs Vulkan 1.2 with SPIR-V 1.5, or Vulkan 1.3 with SPIR-V 1.6; for OpenCL, use `spirv64`"
        }
        Flavor::Logical if knows_vulkan && has_environment => match hlsl::stage(triple) {
            Some(_) if triple.environment() != Environment::Rootsignature => return Ok(()),
            _ => "the environment of `spirv` is a shader stage, such as `compute`",
        },
        _ => return Ok(()),
    };
    Err(unknown_triple(triple).with_help(help))
}

pub(crate) struct Spirv;

impl Target for Spirv {
    fn feature_names(&self) -> &'static FeatureNames {
        &f::NAMES
    }

    fn describe(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        check_triple(&info.triple)?;
        // The triple's OS names a runtime at most: it changes no type.
        (info.os, info.cxx_abi, info.tls, info.vla) = (Os::Unknown, CxxAbi::Itanium, false, false);
        let runtime = Some(info.triple.os()).filter(|os| matches!(os, Os::Amdhsa | Os::Chipstar | Os::Vulkan));
        info.gpu = Some(Gpu { runtime, wavefront_size: None });
        info.opencl_profile = Some(OpenClProfile::Everything);
        layout::describe_types(info, options);
        info.address_spaces = layout::address_spaces(info);
        info.data_layout = layout::data_layout(&info.triple).into();
        if layout::is_disputed(&info.triple) {
            let message = format!("clang's front end and backend disagree on the data layout of `{}`", info.triple);
            info.layout_dispute =
                Some(Error::new(ErrorKind::Conflict, message).with_help("AMD's SPIR-V is `spirv64-amd-amdhsa`"));
        }
        Ok(())
    }

    fn init_features(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        if Flavor::of(&info.triple) == Flavor::Amd {
            let features = amd_features::rows(info.release()).map(amd_features::Row::feature).collect();
            let cause = Cause::Rule("AMD's SPIR-V offers the features of every AMD GPU", options.triple.argument);
            info.features.set_all(&features, true, cause);
        }
        info.features.apply_all(options.features);
        Ok(())
    }

    fn define_macros(&self, info: &TargetInfo, macros: &mut Macros) -> Result<(), Error> {
        let (triple, flavor) = (&info.triple, Flavor::of(&info.triple));
        let stem = if flavor == Flavor::Spir { "SPIR" } else { "SPIRV" };
        macros.define_traditional(stem);
        if flavor != Flavor::Logical {
            macros.define_traditional(&format!("{stem}{}", triple.arch().bits()));
        }
        if flavor == Flavor::Amd {
            macros.define_list("__AMD__ __AMDGPU__ __AMDGCN__");
        }
        if info.language.language == Language::Hlsl && rules::HAS_HLSL_MACRO.contains(info.release()) {
            macros.define_traditional("spirv");
        }
        macros.define_if(triple.os() == Os::Vulkan && rules::KNOWS_VULKAN.contains(info.release()), "__VULKAN__");
        Ok(())
    }
}
