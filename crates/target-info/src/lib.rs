//! What a target is, to clang 19 through 23: its triple, CPUs, features, layouts and macros.
//!
//! This crate knows no flags and does no I/O. To start from a command line, use the `driver` crate.
//!
//! ```
//! use target_info::{FeatureRequests, Given, Release, TargetInfo, TargetOptions, Triple, targets};
//!
//! let triple = Triple::normalized("i686-linux-gnu", Release::NEWEST)?;
//! let features = FeatureRequests::new(targets::for_triple(&triple)?.feature_names());
//! let mut options = TargetOptions::new(Given::by_default(triple), &features);
//! options.cpu = Some(Given::by_default("pentium-mmx"));
//!
//! let info = TargetInfo::resolve(&options, Default::default(), &Default::default(), None)?;
//! assert_eq!(info.features.to_string(), "+cx8,+mmx,+x87");
//! assert_eq!(info.types.long_double.size, 96);
//! # Ok::<(), target_info::Error>(())
//! ```

#[doc(hidden)]
pub mod ascii;
mod attribute;
pub mod backend;
mod branch_protection;
mod denormals;
mod error;
mod features;
mod hlsl;
mod info;
mod layout;
mod macros;
mod opencl;
mod options;
mod os;
mod remark;
mod resolve;
mod target;
pub mod targets;
mod triple;

pub use branch_protection::{BranchProtection, SignedReturns};
pub use denormals::{Denormal, DenormalMode, Denormals};
pub use error::{Error, ErrorKind, nearest};
pub use fact_tables::{Feature, FeatureNames, FeatureSet, Implications, Release, Releases, UnknownRelease};
pub use features::{Cause, FeatureMap, FeatureRequests, Position, Request, Requested, Step};
pub use hlsl::HlslOptions;
pub use info::{AddressSpaces, CxxAbi, FloatAbi, Gpu, TargetInfo};
pub use layout::{FloatFormat, IntType, Scalar, TypeLayout};
pub use macros::Macros;
pub use opencl::OpenClProfile;
pub use options::{
    CodegenOptions, ControlFlowProtection, ExceptionModel, Given, LabelScheme, Language, LanguageOptions, ObjcRuntime,
    OffloadOptions, TargetOptions,
};
pub use remark::{Remark, Severity, WarningGroup};
pub use target::{Target, unknown_cpu};
pub use triple::{Arch, Environment, Family, ObjectFormat, Os, Triple, Vendor, Version};
