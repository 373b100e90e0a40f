//! Apple's toolchains: `-arch`, and the version of the system that the code is deployed to.

mod architectures;
mod deployment;
mod versions;

pub(in crate::toolchain) use architectures::{apply_last_architecture, bind_architectures};
pub(in crate::toolchain) use deployment::Deployment;
