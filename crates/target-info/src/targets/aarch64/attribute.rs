//! `__attribute__((target("...")))`.

use super::{Architecture, ExtensionSet, cpus, extensions, f, rules};
use crate::{
    BranchProtection, Cause, Error, ErrorKind, FeatureMap, FeatureRequests, FeatureSet, Release, SignedReturns,
    TargetInfo, TargetOptions,
};

const CAUSE: Cause = Cause::Rule("the function's `target` attribute asks for it", None);

/// The attribute on top of the line's features.
struct Attribute<'a> {
    extensions: ExtensionSet,
    /// Features that are no extensions, and names that are nothing at all. Clang passes both on.
    others: FeatureRequests,
    has_architecture: bool,
    cpu: &'a str,
    tune_cpu: &'a str,
    branch_protection: &'a str,
    repeated: Option<&'a str>,
}

pub(super) fn apply(info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
    if spec == "default" {
        let message = "`target(\"default\")` declares one of several versions of a function, which is not modelled";
        return Err(Error::new(ErrorKind::NotModelled, message));
    }
    let release = info.release();
    let mut attribute = Attribute::of_line(options, release);
    spec.split(',').for_each(|part| attribute.read(part.trim_ascii(), release));
    if let Some(reason) = attribute.reason_to_ignore(info, spec)? {
        crate::attribute::ignore(info, &reason);
        return Ok(());
    }

    if !attribute.cpu.is_empty() {
        (info.cpu, info.tune_cpu) = (Some(attribute.cpu.to_owned().into()), None);
    }
    if !attribute.tune_cpu.is_empty() {
        info.tune_cpu = Some(attribute.tune_cpu.to_owned().into());
    }
    let Attribute { extensions: ExtensionSet { map, base, .. }, others: mut requests, .. } = attribute;
    if let Some((architecture, cause)) = base {
        requests.push(architecture.feature(), true, cause);
    }
    // The line's extensions keep the causes that they have.
    let (on, off) = (*options.features.on(), *options.features.off());
    requests.push_all(&(*map.on() & on), true, Cause::Earlier);
    requests.push_all(&(*map.off() & off), false, Cause::Earlier);
    requests.push_all(&(*map.on() - on), true, CAUSE);
    requests.push_all(&(*map.off() - off), false, CAUSE);
    info.features = FeatureMap::new(&f::NAMES, options.record);
    super::apply(&mut info.features, &requests, release);
    Ok(())
}

impl<'a> Attribute<'a> {
    /// Sorts the line's features into extensions and others. Its architecture counts among the others.
    fn of_line(options: &TargetOptions, release: Release) -> Attribute<'a> {
        let all: FeatureSet = extensions::rows(release).map(extensions::Row::feature).collect();
        let (mut extensions, mut others) = (ExtensionSet::new(release, false), FeatureRequests::new(&f::NAMES));
        for request in options.features.iter() {
            let is_extension = request.known().is_some_and(|feature| all.contains(feature));
            match is_extension && (request.on || rules::ATTRIBUTE_SEES_DISABLED.contains(release)) {
                true => extensions.map.apply(request),
                false => others.push_request(request),
            }
        }
        let (has_architecture, cpu, tune_cpu, branch_protection, repeated) = Default::default();
        Attribute { extensions, others, has_architecture, cpu, tune_cpu, branch_protection, repeated }
    }

    fn read(&mut self, part: &'a str, release: Release) {
        let (key, value) = part.split_once('=').map_or(("", ""), |(key, value)| (key, value.trim_ascii()));
        let (name, modifiers) = value.split_once('+').unwrap_or((value, ""));
        match key {
            "branch-protection" => self.branch_protection = value,
            "arch" => {
                if std::mem::replace(&mut self.has_architecture, true) {
                    self.repeated = Some(key);
                }
                if let Some(architecture) = Architecture::parse(name, release) {
                    self.extensions.add_architecture(architecture, None);
                    self.modify(modifiers);
                }
            }
            "cpu" if self.cpu.is_empty() => {
                self.cpu = name;
                if let Some(cpu) = cpus::find(name, release) {
                    self.extensions.add_cpu(cpu, None);
                    self.modify(modifiers);
                }
            }
            "tune" if self.tune_cpu.is_empty() => self.tune_cpu = value,
            "cpu" | "tune" => self.repeated = Some(key),
            _ if part.starts_with('+') => self.modify(part),
            _ => match part.strip_prefix("no-") {
                Some(name) if self.extensions.switch(name, false, CAUSE) => {}
                Some(name) => self.others.push_named(name, false, CAUSE),
                None if self.extensions.modify(part, CAUSE) => {}
                None => self.others.push_named(part, true, CAUSE),
            },
        }
    }

    fn modify(&mut self, modifiers: &str) {
        for modifier in modifiers.split('+').filter(|modifier| !modifier.is_empty()) {
            if !self.extensions.modify(modifier, CAUSE) {
                let name = modifier.strip_prefix("no");
                self.others.push_named(name.unwrap_or(modifier), name.is_none(), CAUSE);
            }
        }
    }

    /// Most faults only make clang warn and drop the attribute.
    fn reason_to_ignore(&self, info: &TargetInfo, spec: &str) -> Result<Option<String>, Error> {
        let is_unknown = |name: &&str| !name.is_empty() && cpus::find(name, info.release()).is_none();
        if spec.contains("fpmath=") {
            return Ok(Some("it does not take `fpmath=` there".into()));
        } else if let Some(name) = [self.cpu, self.tune_cpu].into_iter().find(is_unknown) {
            return Ok(Some(format!("it has no CPU `{name}`")));
        } else if let Some(key) = self.repeated {
            return Ok(Some(format!("`{key}=` is given twice")));
        } else if self.branch_protection.is_empty() {
            return Ok(None);
        }
        let protection = BranchProtection::parse(self.branch_protection, false)?;
        let has_ptrauth = info.language.ptrauth_returns && rules::PTRAUTH_EXCLUDES_PAC_RET.contains(info.release());
        let clashes = has_ptrauth && (protection.returns != SignedReturns::None || protection.gcs);
        Ok(clashes.then(|| "its branch protection does not go with `-fptrauth-returns`".into()))
    }
}
