//! The front end's options for code generation.

use target_info::{CodegenOptions, Denormal, DenormalMode, Denormals, Error};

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

/// Reads `OUTPUT[,INPUT]`.
pub(crate) fn denormal_mode(arg: &Arg) -> Result<DenormalMode, Error> {
    let read = |name: &str, blank: Denormal| match name {
        "" => Ok(blank),
        _ => (Denormal::ALL.into_iter().find(|known| known.name() == name))
            .ok_or_else(|| arg.invalid_value(Denormal::ALL.map(Denormal::name))),
    };
    let (output, input) = arg.value().split_once(',').unwrap_or((arg.value(), ""));
    let output = read(output, Denormal::Ieee)?;
    Ok(DenormalMode { output, input: read(input, output)? })
}
