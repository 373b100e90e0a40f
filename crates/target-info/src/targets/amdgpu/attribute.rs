//! `__attribute__((target("...")))`.

use super::{f, feature_map, is_cpu};
use crate::attribute::{self, PlainAttribute};
use crate::{Cause, Error, ErrorKind, FeatureMap, Given, TargetInfo, TargetOptions};

pub(super) fn apply(info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
    if spec == "default" {
        return Err(Error::new(ErrorKind::Unsupported, "a function for an AMD GPU cannot have several versions"));
    }
    let attribute = PlainAttribute::parse(spec)?;
    let unknown_cpu = attribute.cpu.filter(|name| !is_cpu(&info.triple, name));
    let flaw = match (unknown_cpu, spec.contains("tune=")) {
        (Some(name), _) => Some(format!("`{name}` is no processor of this target")),
        (_, true) => Some("AMD GPUs do not take `tune=`".to_owned()),
        _ => attribute.flaw.clone(),
    };
    if let Some(reason) = flaw {
        attribute::ignore(info, &reason);
        return Ok(());
    }

    // Which features are read-only stays as the line's processor has it.
    let read_only = feature_map::read_only(info);
    if let Some(name) = attribute.cpu {
        (info.cpu, info.tune_cpu) = (Some(name.to_owned().into()), None);
    }
    let features = attribute.requests_after(options.features);
    let cpu = attribute.cpu.map(Given::by_default).or(options.cpu);
    let line = std::mem::replace(&mut info.features, FeatureMap::new(&f::NAMES, options.record));
    // The function keeps the line's denormal modes, and so the features that state them.
    for feature in [f::FP32_DENORMALS, f::FP64_DENORMALS] {
        line.get(feature).into_iter().for_each(|on| info.features.set(feature, on, Cause::Earlier));
    }
    feature_map::fill(info, &TargetOptions { cpu, features: &features, ..options.clone() }, &read_only)?;
    super::describe_gpu(info);
    Ok(())
}
