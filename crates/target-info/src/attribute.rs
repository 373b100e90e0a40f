//! `__attribute__((target("...")))` in its plain form, which every family without a grammar of its own has.

use crate::{Cause, Error, ErrorKind, FeatureRequests, Remark, Severity, TargetInfo};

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
    info.remarks.push(Remark::new(Severity::Warning, message, None));
}
