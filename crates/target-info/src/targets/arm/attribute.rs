//! `__attribute__((target("...")))`, which chooses a function's state, CPU and features.

use super::{Architecture, GENERIC, f, feature_map};
use crate::attribute::{PlainAttribute, ignore};
use crate::{BranchProtection, Error, FeatureMap, TargetInfo, TargetOptions};

const BRANCH_PROTECTION: &str = "branch-protection=";

pub(super) fn apply(info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
    // The plain grammar passes over this key only when it has no value.
    let parts = || spec.split(',').map(str::trim_ascii);
    let protection = parts().filter_map(|part| part.strip_prefix(BRANCH_PROTECTION)).next_back().map(str::trim_ascii);
    let rest: Vec<&str> =
        parts().map(|part| if part.starts_with(BRANCH_PROTECTION) { BRANCH_PROTECTION } else { part }).collect();
    let rest = rest.join(",");
    let attribute = PlainAttribute::parse(&rest)?;

    let of_cpu = |name| Architecture::of_cpu(name, info.release());
    let mut flaw = match attribute.cpu {
        _ if spec.contains("tune=") => Some("it does not take `tune=`".to_owned()),
        _ if attribute.features.iter().any(|&(name, _)| name == f::NAMES.name(f::SOFT_FLOAT_ABI)) => {
            Some("a function cannot change the calling convention".to_owned())
        }
        Some(name) if name != GENERIC && of_cpu(name).is_none() => Some(format!("`{name}` is no CPU")),
        _ => attribute.flaw.clone(),
    };
    if let Some(protection) = protection.filter(|text| flaw.is_none() && !text.is_empty()) {
        BranchProtection::parse(protection, false)?;
        let architecture = attribute.cpu.and_then(of_cpu).or_else(|| Architecture::of_triple(&info.triple));
        if !architecture.is_some_and(|architecture| architecture.is_m_profile() && architecture.has_thumb2()) {
            flaw = Some("branch protection needs an M-profile architecture with Thumb-2".to_owned());
        }
    }
    if let Some(flaw) = flaw {
        ignore(info, &flaw);
        return Ok(());
    }

    let mut options = options.clone();
    if let Some(name) = attribute.cpu {
        (info.cpu, info.tune_cpu, options.cpu) = (Some(name.to_owned().into()), None, None);
    }
    info.features = FeatureMap::new(&f::NAMES, options.record);
    feature_map::fill(info, &options, &attribute.requests_after(options.features));
    Ok(())
}
