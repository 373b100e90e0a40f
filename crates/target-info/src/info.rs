//! Everything that clang decides about one target, as plain data.

use std::borrow::Cow;

use crate::{
    Denormals, Environment, Error, FeatureMap, FeatureNames, LanguageOptions, Os, Release, Remark, TargetOptions,
    Triple, TypeLayout, os, targets,
};

/// A C++ ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum CxxAbi {
    Itanium,
    Aarch64,
    AppleArm64,
    Arm,
    Fuchsia,
    Ios,
    Microsoft,
    Mips,
    WatchOs,
    WebAssembly,
    Xl,
}

impl CxxAbi {
    /// The spelling of `-fc++-abi`.
    pub fn name(self) -> &'static str {
        match self {
            CxxAbi::Itanium => "itanium",
            CxxAbi::Aarch64 => "aarch64",
            CxxAbi::AppleArm64 => "applearm64",
            CxxAbi::Arm => "arm",
            CxxAbi::Fuchsia => "fuchsia",
            CxxAbi::Ios => "ios",
            CxxAbi::Microsoft => "microsoft",
            CxxAbi::Mips => "mips",
            CxxAbi::WatchOs => "watchos",
            CxxAbi::WebAssembly => "webassembly",
            CxxAbi::Xl => "xl",
        }
    }
}

/// How floating-point values are computed and passed, as `-mfloat-abi` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatAbi {
    /// Library calls compute them, and integer registers pass them.
    Soft,
    /// The FPU computes them, and integer registers pass them.
    SoftFp,
    /// The FPU computes them, and its registers pass them.
    Hard,
}

impl FloatAbi {
    /// The spelling of `-mfloat-abi`.
    pub fn name(self) -> &'static str {
        match self {
            FloatAbi::Soft => "soft",
            FloatAbi::SoftFp => "softfp",
            FloatAbi::Hard => "hard",
        }
    }
}

/// What only a GPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gpu {
    /// The runtime that the triple names, such as [`Os::Amdpal`].
    pub runtime: Option<Os>,
    /// The number of lanes that run in step, where clang knows it.
    pub wavefront_size: Option<u8>,
}

/// The numbers of a language's address spaces, by clang's names for them. Others are 0.
pub type AddressSpaces = &'static [(&'static str, u32)];

/// A resolved target.
#[derive(Clone, Debug)]
pub struct TargetInfo {
    /// The triple in the IR.
    pub triple: Triple,
    /// The system whose conventions apply: `Unknown` where clang ignores the triple's, and `Darwin`
    /// where Mach-O objects alone select them.
    pub os: Os,
    pub(crate) os_record: Option<os::Record>,
    /// The `"target-cpu"` attribute.
    pub cpu: Option<Cow<'static, str>>,
    /// The `"tune-cpu"` attribute.
    pub tune_cpu: Option<Cow<'static, str>>,
    /// The ABI in force, on targets that have several.
    pub abi: Option<&'static str>,
    /// Whether the IR states the ABI in a `target-abi` flag.
    pub abi_in_ir: bool,
    /// The floating-point ABI, on targets where the name of the ABI does not settle it.
    pub float_abi: Option<FloatAbi>,
    /// The floating-point unit that `-mfpmath` chose.
    pub fp_math: Option<&'static str>,
    /// The code model, unless it is the default.
    pub code_model: Option<String>,
    /// The features.
    pub features: FeatureMap,
    /// LLVM's data layout.
    pub data_layout: Cow<'static, str>,
    /// Why the backend would refuse that layout. It matters only where code is generated, so not for an `auxiliary`.
    pub(crate) layout_dispute: Option<Error>,
    /// The layout of C's types.
    pub types: TypeLayout,
    /// The C++ ABI.
    pub cxx_abi: CxxAbi,
    /// Whether there are thread-local variables.
    pub tls: bool,
    /// Whether there are variable-length arrays.
    pub vla: bool,
    /// The address spaces.
    pub address_spaces: AddressSpaces,
    /// What the assembler puts before a C name.
    pub label_prefix: &'static str,
    /// The denormal modes.
    pub denormals: Denormals,
    /// The `"use-soft-float"` attribute.
    pub soft_float: bool,
    /// What only a GPU has.
    pub gpu: Option<Gpu>,
    /// The OpenCL extensions that it supports, if any.
    pub opencl_profile: Option<crate::OpenClProfile>,
    /// The language.
    pub language: LanguageOptions,
    /// The other side of an offload compilation: a device's host, or a host's device.
    pub auxiliary: Option<Box<TargetInfo>>,
    /// Warnings and notes.
    pub remarks: Vec<Remark>,
}

impl TargetInfo {
    /// What holds before the family and the OS have their say.
    #[inline]
    pub fn blank(options: &TargetOptions, language: LanguageOptions) -> TargetInfo {
        let names =
            targets::for_triple(&options.triple.value).map_or(&FeatureNames::NONE, |target| target.feature_names());
        let triple = options.triple.value.clone();
        let is_microsoft = triple.is_windows() && triple.environment() == Environment::Msvc;
        let os_record = os::Record::of(&triple);
        TargetInfo {
            os: os::conventions(&triple, os_record),
            os_record,
            cpu: None,
            tune_cpu: None,
            abi: None,
            abi_in_ir: false,
            float_abi: None,
            fp_math: None,
            code_model: options.code_model.map(|model| model.value.to_owned()),
            features: FeatureMap::new(names, options.record),
            data_layout: Cow::Borrowed(""),
            layout_dispute: None,
            types: TypeLayout { big_endian: triple.arch().is_big_endian(), ..TypeLayout::ILP32 },
            cxx_abi: if is_microsoft { CxxAbi::Microsoft } else { CxxAbi::Itanium },
            tls: true,
            vla: true,
            address_spaces: &[],
            label_prefix: crate::os::label_prefix(&triple),
            denormals: Denormals::default(),
            soft_float: false,
            gpu: None,
            opencl_profile: None,
            language,
            auxiliary: None,
            remarks: Vec::new(),
            triple,
        }
    }

    /// The release that decided all this.
    #[inline]
    pub fn release(&self) -> Release {
        self.triple.release()
    }

    /// The layout of each scalar type that the target has, by its name in C with `_` for a space.
    pub fn scalar_types(&self) -> Vec<(&'static str, crate::Scalar)> {
        let types = &self.types;
        let has_int128 = types.has_int128.unwrap_or(types.pointer.size >= 64) || self.language.force_int128;
        let mut scalars = vec![
            ("bool", types.bool),
            ("char", types.of(crate::IntType::SignedChar)),
            ("short", types.short),
            ("int", types.int),
            ("long", types.long),
            ("long_long", types.long_long),
            ("pointer", types.pointer),
            ("size_t", types.of(types.size_t)),
            ("wchar_t", types.of(types.wchar_t)),
            ("half", types.half),
            ("float", types.float),
            ("double", types.double),
            ("long_double", types.long_double),
        ];
        scalars.extend(has_int128.then_some(("int128", types.int128)));
        scalars
    }

    /// The CPU's name, or an empty one.
    pub fn cpu_name(&self) -> &str {
        self.cpu.as_deref().unwrap_or_default()
    }
}
