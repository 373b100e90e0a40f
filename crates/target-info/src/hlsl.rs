//! What HLSL asks of a target, and what it makes of its types.

use crate::{Arch, Environment, Error, ErrorKind, Language, Macros, Os, Position, Releases, Scalar, TargetInfo};
use crate::{TargetOptions, Triple, Version};

/// `bool` is as wide as `int`.
const HAS_WIDE_BOOL: Releases = Releases::since(20);
/// 16-bit integers have a switch of their own, which `__HLSL_ENABLE_16_BIT` needs too.
const HAS_INT16_SWITCH: Releases = Releases::since(22);
/// Macros name the versions that have no year yet.
const NAMES_DRAFTS: Releases = Releases::since(21);

const FIRST_VERSION_WITH_16_BITS: u16 = 2018;
const FIRST_MODEL_WITH_16_BITS: Version = Version::new(&[6, 2]);

/// The stages, in the order of the numbers that `__SHADER_TARGET_STAGE` gives them.
const STAGES: [Environment; 16] = {
    use Environment::*;
    [
        Pixel,
        Vertex,
        Geometry,
        Hull,
        Domain,
        Compute,
        Library,
        Raygeneration,
        Intersection,
        Anyhit,
        Closesthit,
        Miss,
        Callable,
        Mesh,
        Amplification,
        Rootsignature,
    ]
};

/// The options of HLSL that bear on the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HlslOptions {
    /// The year of `-std`, and 2015 for plain `hlsl`. Without one, the version is a recent one.
    pub version: Option<u16>,
    /// `-fnative-half-type`.
    pub native_half: Option<Position>,
    /// `-fnative-int16-type`.
    pub native_int16: Option<Position>,
}

/// The number of the shader stage that the triple names.
pub(crate) fn stage(triple: &Triple) -> Option<usize> {
    STAGES.iter().position(|&stage| stage == triple.environment())
}

/// Whether the triple names a version of Vulkan that clang knows, with the version of SPIR-V that goes with it.
pub(crate) fn is_known_vulkan(triple: &Triple) -> bool {
    let spirv = match triple.os_version() {
        version if version.is_empty() || version == Version::new(&[1, 2]) => "spirv1.5",
        version if version == Version::new(&[1, 3]) => "spirv1.6",
        _ => return false,
    };
    triple.os() == Os::Vulkan && ["spirv", spirv].contains(&triple.arch_name())
}

fn check_triple(triple: &Triple) -> Result<(), Error> {
    let (is_complete, example) = match triple.arch() {
        Arch::Dxil => {
            (triple.os() == Os::Shadermodel && !triple.os_version().is_empty(), "dxil-pc-shadermodel6.6-compute")
        }
        Arch::Spirv => (is_known_vulkan(triple), "spirv-unknown-vulkan1.3-compute"),
        _ => {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("HLSL compiles to `dxil` or `spirv`, not to `{triple}`"),
            ));
        }
    };
    let lack = match stage(triple) {
        None => "a shader stage",
        Some(_) if is_complete => return Ok(()),
        Some(_) if triple.arch() == Arch::Dxil => "a shader model",
        Some(_) => "Vulkan 1.2 with SPIR-V 1.5, or Vulkan 1.3 with SPIR-V 1.6",
    };
    let error =
        Error::new(ErrorKind::UnknownTriple, format!("HLSL needs a triple with {lack}, which `{triple}` lacks"));
    Err(error.with_help(format!("a complete one is `{example}`")))
}

/// Refuses a target that HLSL cannot be compiled for, and fixes the widths of its types.
pub(crate) fn adjust(info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
    let (triple, hlsl) = (&info.triple, info.language.hlsl);
    if info.language.language != Language::Hlsl {
        return Ok(());
    }
    check_triple(triple).map_err(|error| error.at(options.triple.argument))?;
    if let Some(argument) = hlsl.native_half.or(hlsl.native_int16) {
        let refuse =
            |need: &str| Err(Error::new(ErrorKind::Conflict, format!("16-bit types need {need}")).at(argument));
        if hlsl.version.is_some_and(|version| version < FIRST_VERSION_WITH_16_BITS) {
            return refuse("HLSL 2018 or later");
        }
        if triple.arch() == Arch::Dxil && triple.os_version() < FIRST_MODEL_WITH_16_BITS {
            return refuse(&format!("shader model 6.2 or later, and this is {}", triple.os_version()));
        }
    }

    let types = &mut info.types;
    if HAS_WIDE_BOOL.contains(triple.release()) {
        types.bool = Scalar::natural(32);
    }
    types.long = Scalar::natural(64);
    types.half = Scalar::natural(if hlsl.native_half.is_some() { 16 } else { 32 });
    Ok(())
}

pub(crate) fn define_macros(info: &TargetInfo, macros: &mut Macros) {
    let (triple, hlsl) = (&info.triple, info.language.hlsl);
    let Some(stage) = stage(triple).filter(|_| info.language.language == Language::Hlsl) else { return };
    macros.define_as("__SHADER_TARGET_STAGE", stage);
    if triple.os() == Os::Shadermodel {
        macros.define_as("__SHADER_TARGET_MAJOR", triple.os_version().major());
        macros.define_as("__SHADER_TARGET_MINOR", triple.os_version().minor());
    }
    let has_int16 = hlsl.native_int16.is_some() || !HAS_INT16_SWITCH.contains(info.release());
    macros.define_if(hlsl.native_half.is_some() && has_int16, "__HLSL_ENABLE_16_BIT");
    if NAMES_DRAFTS.contains(info.release()) {
        macros.define_list("__HLSL_202x=2028 __HLSL_202y=2029");
    }
}
