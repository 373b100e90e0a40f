//! RenderScript: Arm on Linux under another name, with a 64-bit `long` in both widths.

use super::{aarch64, arm, unknown_triple};
use crate::{Error, FeatureNames, Releases, Scalar, Target, TargetInfo, TargetOptions, Triple};

const EXISTS: Releases = Releases::until(19);

/// A target that renames the triple. From then on, the rules of the new one hold.
pub(crate) struct Renderscript {
    arch_name: &'static str,
    names: &'static FeatureNames,
}

pub(crate) const NARROW: Renderscript = Renderscript { arch_name: "armv7", names: &arm::f::NAMES };
pub(crate) const WIDE: Renderscript = Renderscript { arch_name: "aarch64", names: &aarch64::f::NAMES };

impl Target for Renderscript {
    fn feature_names(&self) -> &'static FeatureNames {
        self.names
    }

    fn describe(&self, info: &mut TargetInfo, options: &TargetOptions) -> Result<(), Error> {
        let old = &info.triple;
        if !EXISTS.contains(old.release()) {
            return Err(unknown_triple(old));
        }
        let parts = [self.arch_name, old.vendor_name(), old.os_name(), old.environment_name()];
        info.triple = Triple::new(parts.join("-"), old.release());
        info.target()?.describe(info, options)?;
        info.types.long = Scalar::natural(64);
        info.language.announcements.push("__RENDERSCRIPT__".into());
        Ok(())
    }
}
