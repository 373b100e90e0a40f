//! What the front end is asked for, in clang's three groups: target, language and code generation.

use std::borrow::Cow;

use crate::{BranchProtection, Cause, Denormals, FeatureRequests, Position, Triple, Version};

/// A value, and the argument that gave it unless it is a default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given<T> {
    /// The value.
    pub value: T,
    /// The argument behind it.
    pub argument: Option<Position>,
}

impl<T> Given<T> {
    /// A value that no argument gave.
    pub const fn by_default(value: T) -> Given<T> {
        Given { value, argument: None }
    }
}

/// Which target is wanted.
#[derive(Clone, Debug)]
pub struct TargetOptions<'a> {
    /// `-triple`, normalised.
    pub triple: Given<Triple>,
    /// `-target-cpu`.
    pub cpu: Option<Given<&'a str>>,
    /// `-tune-cpu`.
    pub tune_cpu: Option<Given<&'a str>>,
    /// `-target-abi`.
    pub abi: Option<Given<&'a str>>,
    /// `-mfpmath`.
    pub fp_math: Option<Given<&'a str>>,
    /// `-mcmodel`.
    pub code_model: Option<Given<&'a str>>,
    /// The host's triple, for a device of an offload compilation.
    pub host_triple: Option<&'a Triple>,
    /// Each `-target-feature`, as written.
    pub features: &'a FeatureRequests,
    /// Whether to record why each feature is on or off.
    pub record: bool,
}

impl<'a> TargetOptions<'a> {
    /// The triple's defaults, with these features.
    pub fn new(triple: Given<Triple>, features: &'a FeatureRequests) -> TargetOptions<'a> {
        let (cpu, tune_cpu, abi, fp_math, code_model) = Default::default();
        TargetOptions { triple, cpu, tune_cpu, abi, fp_math, code_model, host_triple: None, features, record: false }
    }

    /// The types that the host's triple has by itself, with no CPU or feature.
    pub(crate) fn host_types(&self) -> Option<crate::TypeLayout> {
        let triple = self.host_triple.filter(|host| host.family() != self.triple.value.family())?;
        let features = FeatureRequests::new(crate::targets::for_triple(triple).ok()?.feature_names());
        let host = TargetOptions::new(Given::by_default(triple.clone()), &features);
        let mut info = crate::TargetInfo::blank(&host, Default::default());
        info.describe(&host).ok().map(|_| info.types)
    }

    /// The cause of the features that come with the CPU, which a table knows by this name.
    pub fn cpu_cause(&self, name: &'static str) -> Cause {
        Cause::Preset(name, self.cpu.and_then(|cpu| cpu.argument))
    }
}

/// A source language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Language {
    #[default]
    C,
    Cxx,
    ObjC,
    ObjCxx,
    OpenCl,
    OpenClCxx,
    Cuda,
    Hip,
    Hlsl,
    /// Assembly that goes through the preprocessor.
    Assembly,
}

impl Language {
    /// Whether it is C++ or builds on it.
    pub fn is_cxx(self) -> bool {
        !matches!(self, Language::C | Language::ObjC | Language::OpenCl | Language::Assembly)
    }

    /// Whether it is OpenCL C or C++ for OpenCL.
    pub fn is_opencl(self) -> bool {
        matches!(self, Language::OpenCl | Language::OpenClCxx)
    }

    /// Whether it is Objective-C or Objective-C++.
    pub fn is_objc(self) -> bool {
        matches!(self, Language::ObjC | Language::ObjCxx)
    }
}

/// The language, and those of its options that change a layout or a target's macros.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LanguageOptions {
    /// `-x`.
    pub language: Language,
    /// The year of the C or C++ standard that the dialect follows, such as 2017.
    pub year: u16,
    /// Whether the dialect is a GNU one, which may define macros such as `linux`.
    pub gnu: bool,
    /// The version of OpenCL C that the dialect matches, such as 120 or 300; else 0.
    pub opencl_version: u16,
    /// Each value of `-cl-ext`, such as `-cl_khr_fp64`.
    pub opencl_extensions: Vec<Given<String>>,
    /// The options of HLSL.
    pub hlsl: crate::HlslOptions,
    /// `-fcuda-is-device`.
    pub cuda_device: bool,
    /// `-fopenmp-is-target-device`.
    pub openmp_device: bool,
    /// `-fno-signed-char`.
    pub unsigned_char: bool,
    /// `-fwchar-type`, in bits.
    pub wchar_size: Option<u16>,
    /// `-fsigned-wchar` or `-fno-signed-wchar`.
    pub signed_wchar: Option<bool>,
    /// `-fshort-enums`.
    pub short_enums: bool,
    /// `-mdouble`, in bits.
    pub double_size: Option<u16>,
    /// `-mlong-double-N`, in bits.
    pub long_double_size: Option<u16>,
    /// `-malign-double`.
    pub align_double: bool,
    /// `-fnew-alignment`, in bytes.
    pub new_align: Option<u16>,
    /// `-fforce-enable-int128`.
    pub force_int128: bool,
    /// `-fnative-half-type`, or a language that implies it.
    pub native_half: bool,
    /// `-mabi=ieeelongdouble`.
    pub ieee_long_double: bool,
    /// `-mabi=quadword-atomics`.
    pub quadword_atomics: bool,
    /// `-fzvector`.
    pub z_vector: bool,
    /// `-mqdsp6-compat`.
    pub qdsp6_compatible: bool,
    /// `-mabi=vec-extabi`.
    pub extended_vector_abi: bool,
    /// `-funsafe-math-optimizations`, or an option that implies it.
    pub unsafe_math: bool,
    /// `-msign-return-address`, `-mbranch-target-enforce` and their kin.
    pub branch_protection: BranchProtection,
    /// `-mcmse`.
    pub cmse: bool,
    /// `-fropi`.
    pub ropi: bool,
    /// `-frwpi`.
    pub rwpi: bool,
    /// `-fptrauth-intrinsics`.
    pub ptrauth_intrinsics: bool,
    /// `-fptrauth-returns`.
    pub ptrauth_returns: bool,
    /// `-fcf-protection` and `-mcf-branch-label-scheme`.
    pub control_flow: ControlFlowProtection,
    /// `-mvscale-min` and `-mvscale-max`: the bounds on the length of scalable vectors, or 0 for none.
    pub vscale: (u32, u32),
    /// `-fms-extensions`.
    pub ms_extensions: bool,
    /// `-fms-compatibility`.
    pub ms_compatibility: bool,
    /// `-fms-compatibility-version`.
    pub ms_version: Version,
    /// `-pthread`.
    pub pthread: bool,
    /// `-ffreestanding`.
    pub freestanding: bool,
    /// Whether `-fgnuc-version` is above 0, which adds the `__GCC_ATOMIC_*` macros.
    pub gnuc: bool,
    /// `-fdeclspec` or `-fno-declspec`.
    pub declspec: Option<bool>,
    /// `-fms-volatile`.
    pub ms_volatile: bool,
    /// `-fms-kernel`.
    pub ms_kernel: bool,
    /// `-fno-wchar`.
    pub no_wchar: bool,
    /// `-fchar8_t` or `-fno-char8_t`.
    pub char8: Option<bool>,
    /// `-ffixed-point`.
    pub fixed_point: bool,
    /// `-fpadding-on-unsigned-fixed-point`.
    pub pad_unsigned_fixed_point: bool,
    /// `-fexperimental-max-bitint-width`.
    pub max_bitint_width: Option<u32>,
    /// `-exception-model`.
    pub exception_model: Option<ExceptionModel>,
    /// `-fobjc-runtime`.
    pub objc_runtime: ObjcRuntime,
    /// `-fdefine-target-os-macros`.
    pub target_os_macros: bool,
    /// `-ffuchsia-api-level`.
    pub fuchsia_api_level: u32,
    /// `-undef`.
    pub no_predefined_macros: bool,
    /// `NAME` or `NAME=VALUE` for each option whose only effect on the answer is that macro.
    pub announcements: Vec<Cow<'static, str>>,
    /// The options of GPU languages.
    pub offload: OffloadOptions,
}

/// The hardware checks on control flow that are asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ControlFlowProtection {
    /// Whether returns are checked.
    pub returns: bool,
    /// Whether indirect branches are checked.
    pub branches: bool,
    /// How the targets of indirect branches are marked.
    pub label_scheme: Option<Given<LabelScheme>>,
    /// The `-fcf-protection`.
    pub argument: Option<Position>,
}

/// A value of `-mcf-branch-label-scheme`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelScheme {
    /// Any branch may reach any marked target.
    Unlabeled,
    /// A target's label comes from its function's signature.
    FunctionSignature,
    /// A name that only targets with labels object to.
    Unknown,
}

/// The options of CUDA, HIP and other GPU code that change a layout or a macro.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OffloadOptions {
    /// `-fgpu-rdc`.
    pub relocatable: bool,
    /// `-fgpu-default-stream=per-thread`.
    pub stream_per_thread: bool,
    /// `-fgpu-approx-transcendentals`.
    pub approximate_transcendentals: bool,
    /// `-munsafe-fp-atomics`, by any of its names.
    pub unsafe_fp_atomics: bool,
    /// `--hipstdpar`.
    pub standard_parallelism: bool,
    /// `--hipstdpar-interpose-alloc`.
    pub interposes_allocation: bool,
    /// `-fcuda-short-ptr`.
    pub short_pointers: Option<Position>,
    /// `-mllvm --nvptx-short-ptr`.
    pub backend_short_pointers: Option<Position>,
    /// The value that the driver gives `__CUDA_ARCH_LIST__`.
    pub architecture_list: Option<String>,
}

impl LanguageOptions {
    /// Whether the dialect is C23 or a later C.
    pub fn is_c23(&self) -> bool {
        !self.language.is_cxx() && self.year >= 2023
    }

    /// Whether `__declspec` is a keyword.
    pub fn has_declspec(&self) -> bool {
        self.declspec.unwrap_or(self.ms_extensions || matches!(self.language, Language::Cuda | Language::Hip))
    }
}

/// A way to unwind the stack for an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ExceptionModel {
    Dwarf,
    Seh,
    Sjlj,
    Wasm,
}

/// The kinds of Objective-C run-time library that macros tell apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ObjcRuntime {
    /// Those of Apple's systems, which descend from NeXT's.
    #[default]
    Apple,
    /// GCC's and GNUstep's.
    Gnu,
    /// ObjFW's.
    ObjFw,
}

/// The options of code generation that bear on the target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodegenOptions {
    /// `-fdenormal-fp-math` and `-fdenormal-fp-math-f32`.
    pub denormals: Denormals,
    /// Whether the denormal-feature rule holds, which no released clang has.
    pub denormal_features: bool,
    /// `-cl-denorms-are-zero`, which the front end takes only under that rule.
    pub flush_denormals: Option<Position>,
    /// `-msoft-float`.
    pub soft_float: bool,
}
