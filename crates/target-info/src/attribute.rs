//! `__attribute__((target("...")))` in its plain form, which every family without a grammar of its own has.

use crate::{
    Cause, Error, ErrorKind, FeatureMap, FeatureRequests, Given, Remark, Target, TargetInfo, TargetOptions,
    WarningGroup,
};

/// The cause of a feature that the attribute names.
pub(crate) const CAUSE: Cause = Cause::Rule("the function's `target` attribute asks for it", None);

/// `arch=CPU`, `tune=CPU`, `NAME` and `no-NAME`, separated by commas.
#[derive(Default)]
pub(crate) struct PlainAttribute<'a> {
    pub cpu: Option<&'a str>,
    pub tune_cpu: Option<&'a str>,
    pub features: Vec<(&'a str, bool)>,
    /// Why clang ignores the whole attribute, whatever the target is.
    pub flaw: Option<String>,
}

impl<'a> PlainAttribute<'a> {
    pub fn parse(spec: &'a str) -> Result<PlainAttribute<'a>, Error> {
        if spec == "default" {
            let message = "`target(\"default\")` declares one of several versions of a function, which is not modelled";
            return Err(Error::new(ErrorKind::NotModelled, message));
        }
        let mut attribute = PlainAttribute::default();
        for part in spec.split(',').map(str::trim_ascii) {
            let (slot, key, name) = match part.split_once('=') {
                Some((key @ "arch", name)) => (&mut attribute.cpu, key, name),
                Some((key @ "tune", name)) => (&mut attribute.tune_cpu, key, name),
                Some(("branch-protection", "")) => continue,
                Some((key @ ("fpmath" | "branch-protection"), _)) => {
                    attribute.flaw = Some(format!("it does not take `{key}=`"));
                    continue;
                }
                _ => {
                    attribute.features.push(part.strip_prefix("no-").map_or((part, true), |name| (name, false)));
                    continue;
                }
            };
            match slot {
                Some(_) => attribute.flaw = Some(format!("it has `{key}=` twice")),
                None => *slot = Some(name.trim_ascii()).filter(|name| !name.is_empty()),
            }
        }
        Ok(attribute)
    }

    /// The line's requests, then the attribute's.
    pub fn requests_after(&self, line: &FeatureRequests) -> FeatureRequests {
        let mut requests = line.clone();
        self.features.iter().for_each(|&(name, on)| requests.push_named(name, on, CAUSE));
        requests
    }
}

/// Clang warns of an attribute that it cannot use, and compiles the function without it.
pub(crate) fn ignore(info: &mut TargetInfo, reason: &str) {
    let message = format!("clang ignores the whole `target` attribute, because {reason}");
    info.remarks.push(Remark::warning(WarningGroup::IgnoredAttribute, message, None));
}

/// Applies the attribute on a target that takes no `tune=` and does not check the names of features.
///
/// While the features are worked out, `info.cpu` is still the line's, and `options.cpu` is the function's.
pub(crate) fn apply_plain(
    target: &dyn Target,
    info: &mut TargetInfo,
    options: &TargetOptions,
    spec: &str,
) -> Result<(), Error> {
    let attribute = PlainAttribute::parse(spec)?;
    let flaw = match attribute.cpu.filter(|name| !target.is_tune_cpu(&info.triple, name)) {
        Some(name) => Some(format!("`{name}` is no CPU of this target")),
        None if spec.contains("tune=") => Some("this target does not take `tune=`".to_owned()),
        None => attribute.flaw.clone(),
    };
    if let Some(reason) = flaw {
        ignore(info, &reason);
        return Ok(());
    }
    let features = attribute.requests_after(options.features);
    let cpu = attribute.cpu.map(Given::by_default).or(options.cpu);
    info.features = FeatureMap::new(target.feature_names(), options.record);
    target.init_features(info, &TargetOptions { cpu, features: &features, ..options.clone() })?;
    if let Some(name) = attribute.cpu {
        (info.cpu, info.tune_cpu) = (Some(name.to_owned().into()), None);
    }
    Ok(())
}
