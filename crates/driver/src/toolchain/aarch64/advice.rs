//! Flags that might turn a feature on.

use target_info::targets::aarch64::{architectures, modifiers};
use target_info::{Feature, TargetInfo};

use crate::args::{Args, opt};

pub(super) fn ways_to_enable(feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
    let release = target.release();
    // `-march` decides the extensions, even where there is an `-mcpu`.
    let base = match args.peek(opt!("-march=")).or(args.peek(opt!("-mcpu="))) {
        Some(arg) => arg.text(),
        None if target.cpu_name() == "generic" => "-march=armv8-a".to_owned(),
        None => format!("-mcpu={}", target.cpu_name()),
    };
    let own = modifiers::rows(release).filter(|row| row.feature() == feature);
    let extended: Vec<String> = own.map(|row| format!("{base}+{}", row.name())).collect();
    if !extended.is_empty() {
        return extended;
    }
    let kept = base.find('+').map_or("", |start| &base[start..]);
    architectures::rows(release).map(|row| format!("-march={}{kept}", row.name())).collect()
}
