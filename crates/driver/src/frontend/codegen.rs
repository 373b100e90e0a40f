//! The front end's options for code generation.

use target_info::targets::powerpc;
use target_info::{
    CodegenOptions, Denormal, DenormalMode, Denormals, Error, Family, Remark, TargetInfo, WarningGroup, ascii,
};

use crate::Context;
use crate::args::{Arg, Args, opt};

pub(super) fn options(args: &Args, context: &Context) -> Result<CodegenOptions, Error> {
    let mode = |opt| args.last(opt).map(denormal_mode).transpose();
    let f64 = mode(opt!("-fdenormal-fp-math="))?.unwrap_or_default();
    Ok(CodegenOptions {
        denormals: Denormals { f64, f32: mode(opt!("-fdenormal-fp-math-f32="))?.unwrap_or(f64) },
        denormal_features: context.denormal_features,
        flush_denormals: args.last(opt!("-cl-denorms-are-zero")).and_then(|arg| arg.position),
        soft_float: args.has(opt!("-msoft-float")),
    })
}

/// Warns of options that need the backend to respect the floating-point environment, where it does not.
pub(super) fn check_strict_floats(info: &mut TargetInfo, args: &Args) {
    let is_respected = || match info.triple.family() {
        Family::Aarch64 | Family::Riscv | Family::Systemz | Family::X86 => true,
        Family::Powerpc => !info.features.has(powerpc::f::SPE) && !info.features.has(powerpc::f::EFPU2),
        _ => false,
    };
    // These are not claimed, since they leave the answer alone.
    let rounding = args
        .peek_last_of(opt!["-frounding-math", "-fno-rounding-math"])
        .filter(|arg| arg.opt == opt!("-frounding-math"));
    let exceptions = args.peek(opt!("-ffp-exception-behavior=")).filter(|arg| arg.value() != "ignore");
    if let Some(arg) = rounding.or(exceptions)
        && !is_respected()
        && args.peek(opt!("-fexperimental-strict-floating-point")).is_none()
    {
        let message = "this target's code assumes the default rounding, and that no floating-point exception traps";
        info.remarks.push(Remark::warning(WarningGroup::UnsupportedFloatOption, message, arg.position));
    }
}

/// Reads `OUTPUT[,INPUT]`.
pub(crate) fn denormal_mode(arg: &Arg) -> Result<DenormalMode, Error> {
    let read = |name: &str, blank: Denormal| match name {
        "" => Ok(blank),
        _ => (Denormal::ALL.into_iter().find(|known| known.name() == name))
            .ok_or_else(|| arg.invalid_value(Denormal::ALL.map(Denormal::name))),
    };
    let (output, input) = ascii::split_first(arg.value(), b',');
    let output = read(output, Denormal::Ieee)?;
    Ok(DenormalMode { output, input: read(input, output)? })
}
