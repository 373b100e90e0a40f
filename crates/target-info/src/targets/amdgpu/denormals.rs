//! The denormal-feature rule, which states the denormal modes as features too. No released clang has it.

use super::f;
use crate::{Cause, CodegenOptions, DenormalMode, TargetInfo, TargetOptions};

/// The rule goes by the spelling: `gfx803` is the same processor, and is left alone.
const STATES_ITS_MODES: &str = "fiji";

pub(super) fn adjust(info: &mut TargetInfo, options: &TargetOptions, codegen: &CodegenOptions) {
    if !codegen.denormal_features {
        return;
    }
    let states_modes = info.cpu_name() == STATES_ITS_MODES;
    let flush = codegen.flush_denormals;
    let modes = [
        (f::FP32_DENORMALS, &mut info.denormals.f32, flush),
        (f::FP64_DENORMALS, &mut info.denormals.f64, flush.filter(|_| states_modes)),
    ];
    for (feature, mode, flush) in modes {
        // A feature that is written out wins, and the mode follows it.
        match (options.features.last(feature), flush) {
            (Some(true), _) => *mode = DenormalMode::IEEE,
            (Some(false), None) if *mode != DenormalMode::IEEE => {}
            (Some(false), _) | (None, Some(_)) => *mode = DenormalMode::FLUSH,
            (None, None) => {}
        }
        if states_modes && options.features.last(feature).is_none() {
            let is_kept = *mode == DenormalMode::IEEE;
            let cause = match (flush, is_kept) {
                (Some(_), _) => {
                    Cause::Rule("`adjust_target_options` turns it off for `fiji` when denormals are zero", flush)
                }
                (None, false) => {
                    Cause::Rule("`adjust_target_options` turns it off for `fiji` unless the mode is `ieee`", None)
                }
                (None, true) => Cause::Rule(
                    "`adjust_target_options` turns it on for `fiji`, which keeps denormals",
                    options.cpu.and_then(|cpu| cpu.argument),
                ),
            };
            info.features.set(feature, is_kept, cause);
        }
    }
}
