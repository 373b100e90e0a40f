//! Clang's front end, `-cc1`: from its arguments to a resolved target.
//!
//! Read an argument with a claiming query (`last`, `has`), since the `cc1` view prints the claimed ones.

mod architecture;
pub(crate) mod codegen;
mod hlsl;
mod language;
pub(crate) mod offload;
mod platform;

use std::borrow::Cow;

use target_info::{
    Error, FeatureNames, FeatureRequests, Given, LanguageOptions, Release, Remark, TargetInfo, TargetOptions, Triple,
    WarningGroup, targets,
};

use crate::args::{Arg, Args, opt};
use crate::invocation::{Invocation, words};
use crate::{Context, Pass, Record};

/// Adds the invocation's pass. It is filled in where it stays, since it is a kilobyte to move.
pub(crate) fn resolve(mut invocation: Invocation, context: &Context, passes: &mut Vec<Pass>) -> Result<(), Error> {
    let args = invocation.args;
    args.refuse_unknown()?;
    let mut triple = invocation.triple;
    match args.last(opt!("-triple")) {
        Some(arg) => triple = triple_of(arg, context.release)?,
        None if triple.value.is_plainly_normal() => {}
        None => triple.value = triple.value.renormalized()?,
    }
    let target = targets::for_triple(&triple.value).map_err(|error| error.at(triple.argument))?;

    let features = invocation.features;
    if !std::ptr::eq(features.names(), target.feature_names()) {
        *features = renamed(features, target.feature_names());
    }
    for arg in args.all(&[opt!("-target-feature")]) {
        push_feature(features, arg, &mut invocation.remarks);
    }
    invocation.final_features.iter().for_each(|&(name, on, cause)| features.push_named(name, on, cause));
    let named = |opt| args.last(opt).map(Arg::given).filter(|given| !given.value.is_empty());
    let mut options = TargetOptions {
        cpu: named(opt!("-target-cpu")),
        tune_cpu: named(opt!("-tune-cpu")),
        abi: named(opt!("-target-abi")),
        fp_math: named(opt!("-mfpmath")),
        code_model: code_model(args)?,
        record: context.record,
        ..TargetOptions::new(triple, features)
    };
    let language = language::options(args, &options.triple.value)?;
    let other_side =
        auxiliary(args, &options.triple.value, &language, invocation.host_features, &mut invocation.remarks)?;
    let is_device = language.cuda_device || language.openmp_device;
    let host_triple = other_side.as_ref().filter(|_| is_device).map(|host| host.triple.clone());
    options.host_triple = host_triple.as_ref();

    let index = passes.len();
    // Most lines have one pass, and a `Vec` would make room for four.
    if index == 0 {
        passes.reserve_exact(1);
    }
    passes.push(Pass { role: invocation.role, target: TargetInfo::blank(&options, language), record: None });
    let Pass { target: info, record, .. } = &mut passes[index];
    info.auxiliary = other_side;
    info.decide(&options, &codegen::options(args, context)?)?;
    platform::check(info, args)?;
    codegen::check_strict_floats(info, args);
    if let Some(spec) = context.function_target {
        target.apply_function_target(info, &options, spec)?;
    }
    if !invocation.remarks.is_empty() {
        info.remarks.splice(0..0, invocation.remarks);
    }

    if context.record {
        *record = Some(Box::new(Record {
            cc1: words(args, &options.triple.value, features, invocation.host_features),
            requests: features.clone(),
            driver_steps: invocation.steps.to_vec(),
            overridden: invocation.overridden.to_vec(),
            cpu_argument: options.cpu.and_then(|cpu| cpu.argument),
        }));
    }
    Ok(())
}

fn triple_of(arg: &Arg, release: Release) -> Result<Given<Triple>, Error> {
    let value = Triple::normalized(arg.value(), release).map_err(|error| error.at(arg.value_position))?;
    Ok(Given { value, argument: arg.value_position })
}

/// The same requests in another family's numbering. `-Xclang -triple` can change the family.
fn renamed(requests: &FeatureRequests, names: &'static FeatureNames) -> FeatureRequests {
    let mut renamed = FeatureRequests::new(names);
    requests.iter().for_each(|request| renamed.push_named(requests.name(request), request.on, request.cause));
    renamed
}

fn push_feature(features: &mut FeatureRequests, arg: &Arg, remarks: &mut Vec<Remark>) {
    match arg.value().split_at_checked(1) {
        Some((sign @ ("+" | "-"), name)) => features.push_named(name, sign == "+", arg.cause()),
        _ if arg.value().is_empty() => {}
        _ => {
            let message = format!("clang ignores the feature `{}`, which lacks a `+` or `-`", arg.value());
            remarks.push(Remark::warning(WarningGroup::InvalidArgument, message, arg.value_position));
        }
    }
}

fn code_model<'a>(args: &'a Args) -> Result<Option<Given<&'a str>>, Error> {
    const MODELS: [&str; 6] = ["default", "tiny", "small", "kernel", "medium", "large"];
    match args.last(opt!("-mcmodel=")) {
        Some(arg) if !MODELS.contains(&arg.value()) => {
            let error = arg.not_modelled("is none of the front end's code models, and clang does not check that");
            Err(error.with_help(format!("the front end has {}", MODELS.join(", "))))
        }
        arg => Ok(arg.map(Arg::given).filter(|model| model.value != "default")),
    }
}

/// The other side of an offload compilation, which `-aux-triple` names.
fn auxiliary(
    args: &Args,
    own_triple: &Triple,
    language: &LanguageOptions,
    from_driver: Option<&FeatureRequests>,
    remarks: &mut Vec<Remark>,
) -> Result<Option<Box<TargetInfo>>, Error> {
    use target_info::Language::{Cuda, Hip};
    let is_offload = matches!(language.language, Cuda | Hip) || language.openmp_device;
    let Some(arg) = args.last(opt!("-aux-triple")).filter(|_| is_offload) else { return Ok(None) };
    let triple = triple_of(arg, own_triple.release())?;
    let target = targets::for_triple(&triple.value).map_err(|error| error.at(triple.argument))?;
    let mut features = match from_driver {
        Some(features) if std::ptr::eq(features.names(), target.feature_names()) => Cow::Borrowed(features),
        Some(features) => Cow::Owned(renamed(features, target.feature_names())),
        None => Cow::Owned(FeatureRequests::new(target.feature_names())),
    };
    args.all(&[opt!("-aux-target-feature")]).for_each(|arg| push_feature(features.to_mut(), arg, remarks));
    let options = TargetOptions {
        cpu: args.last(opt!("-aux-target-cpu")).map(Arg::given).filter(|cpu| !cpu.value.is_empty()),
        // Clang leaves the other side's code model blank, and its macros show that.
        code_model: Some(Given::by_default("")),
        host_triple: Some(own_triple),
        ..TargetOptions::new(triple, &features)
    };
    let mut other_side = Box::new(TargetInfo::blank(&options, language.clone()));
    other_side.decide_machine(&options).map(|()| Some(other_side))
}
