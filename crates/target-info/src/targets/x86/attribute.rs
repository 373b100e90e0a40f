//! `__attribute__((target("...")))` on x86.

use super::{cpus, f, feature_map, features, runs_on};
use crate::{Error, ErrorKind, FeatureMap, TargetInfo, TargetOptions, attribute};

pub(super) fn apply(info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
    if spec == "default" {
        return Ok(());
    }
    let release = info.release();
    let (mut cpu, mut tune_cpu, mut requests) = (None, None, options.features.clone());
    let valid_cpu = |name| cpus::find(name, release).filter(|cpu| runs_on(cpu, &info.triple)).map(cpus::Row::name);
    for part in spec.split(',').map(str::trim) {
        let is_understood = match part.split_once('=') {
            Some(("arch" | "tune", "")) => true,
            Some(("arch", name)) => valid_cpu(name).is_some_and(|name| cpu.replace(name).is_none()),
            Some(("tune", name)) => valid_cpu(name).is_some_and(|name| tune_cpu.replace(name).is_none()),
            Some(("branch-protection", _)) => {
                return Err(Error::new(ErrorKind::NotModelled, "`branch-protection` is not modelled for x86"));
            }
            _ => {
                let (name, on) = part.strip_prefix("no-").map_or((part, true), |name| (name, false));
                let feature = f::NAMES.find(name);
                requests.push_named(name, on, attribute::CAUSE);
                features::rows(release).any(|row| Some(row.name()) == feature && row.in_attribute())
            }
        };
        if !is_understood {
            attribute::ignore(info, &format!("it cannot use `{part}`"));
            return Ok(());
        }
    }

    if let Some(name) = cpu {
        (info.cpu, info.tune_cpu) = (Some(name.into()), None);
    }
    if let Some(name) = tune_cpu {
        info.tune_cpu = Some(name.into());
    }
    info.features = FeatureMap::new(&f::NAMES, options.record);
    feature_map::fill(info, options, &requests);
    Ok(())
}
