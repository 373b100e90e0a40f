//! Flags that might turn a feature on.

use target_info::targets::arm::{Architecture, extensions, fpus};
use target_info::{Feature, TargetInfo};

use crate::args::{Args, opt};

pub(super) fn ways_to_enable(feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
    let release = target.release();
    let base = match args.peek(opt!("-mcpu=")).or(args.peek(opt!("-march="))) {
        Some(arg) => Some(arg.text()),
        None => Architecture::of_triple(&target.triple).map(|architecture| format!("-march={}", architecture.name())),
    };
    let own = extensions::rows(release).filter(|row| row.on().contains(feature));
    let mut ways: Vec<String> = own.filter_map(|row| Some(format!("{}+{}", base.as_ref()?, row.name()))).collect();
    ways.extend(
        fpus::rows(release).filter(|row| row.name() == row.usual_name()).map(|row| format!("-mfpu={}", row.name())),
    );
    ways.extend(["-mhwdiv=thumb", "-mhwdiv=arm,thumb"].map(String::from));
    if target.soft_float {
        // No unit can be used under the soft ABI. `softfp` allows them and keeps the calling convention.
        let with_units: Vec<String> = ways.iter().map(|way| format!("{way} -mfloat-abi=softfp")).collect();
        ways.push("-mfloat-abi=softfp".to_owned());
        ways.extend(with_units);
    }
    ways
}
