//! `__attribute__((target("arch=...;cpu=...;tune=...")))`.

use super::isa_string::find_extension;
use super::{Isa, IsaString, all_extensions, cpus, f, find_cpu, rules};
use crate::attribute::CAUSE;
use crate::{Error, ErrorKind, FeatureMap, FeatureRequests, Release, TargetInfo, TargetOptions};

#[derive(Default)]
struct Attribute<'a> {
    cpu: &'a str,
    tune_cpu: &'a str,
    repeated: Option<&'a str>,
    /// What takes the place of the command line's extensions.
    replacement: Option<Replacement<'a>>,
    /// Items such as `+zbb`, which apply after it.
    changes: Vec<&'a str>,
}

enum Replacement<'a> {
    Isa(Isa),
    /// What stands for an ISA string, and is none.
    Invalid(&'a str),
}

impl<'a> Attribute<'a> {
    fn parse(spec: &'a str, release: Release) -> Attribute<'a> {
        let (mut attribute, mut has_arch) = (Attribute::default(), false);
        let items = |list: &'a str| list.split(',').filter(|item| !item.is_empty());
        for part in spec.split(';').map(str::trim_ascii) {
            let (key, value) = part.split_once('=').map_or(("", ""), |(key, value)| (key, value.trim_ascii()));
            let is_repeat = match key {
                "arch" => {
                    (attribute.replacement, attribute.changes) = match value.starts_with('+') {
                        true => (None, items(value).collect()),
                        false => (Some(replacement(value, release)), Vec::new()),
                    };
                    std::mem::replace(&mut has_arch, true)
                }
                "cpu" => {
                    if let Some(isa) = cpus::find(value, release).filter(|_| !has_arch).and_then(|cpu| cpu.isa(release))
                    {
                        (attribute.replacement, attribute.changes) = (Some(Replacement::Isa(isa)), Vec::new());
                    }
                    !std::mem::replace(&mut attribute.cpu, value).is_empty()
                }
                "tune" => !std::mem::replace(&mut attribute.tune_cpu, value).is_empty(),
                _ if part.starts_with('+') && rules::ATTRIBUTE_TAKES_BARE_LIST.contains(release) => {
                    attribute.changes.extend(items(part));
                    false
                }
                _ => false,
            };
            attribute.repeated = is_repeat.then_some(key).or(attribute.repeated);
        }
        attribute
    }
}

fn replacement(text: &str, release: Release) -> Replacement<'_> {
    let valid = IsaString::parse(text, release).ok().map(|parsed| parsed.isa).filter(|&(mut isa)| {
        isa.complete(|_, _| {});
        isa.check(|_| None).is_ok()
    });
    valid.map_or(Replacement::Invalid(text), Replacement::Isa)
}

pub(super) fn apply(info: &mut TargetInfo, options: &TargetOptions, spec: &str) -> Result<(), Error> {
    let attribute = Attribute::parse(spec, info.release());
    if spec.contains("fpmath=") {
        return ignore(info, "`fpmath=` has no meaning here");
    }
    // Unlike -mtune, `tune=` takes only the names of whole CPUs.
    let is_unknown = |name: &&str| !name.is_empty() && find_cpu(name, &info.triple).is_none();
    if let Some(name) = [attribute.cpu, attribute.tune_cpu].into_iter().find(is_unknown) {
        return ignore(info, &format!("`{name}` is no CPU for `{}`", info.triple.arch_name()));
    }
    if let Some(key) = attribute.repeated {
        return Err(Error::new(ErrorKind::Conflict, format!("the `target` attribute has `{key}=` twice")));
    }

    let mut features = FeatureMap::new(&f::NAMES, options.record);
    if rules::CHECKS_ATTRIBUTE_NAMES.contains(info.release()) {
        match checked_requests(&attribute, options.features, info.release()) {
            Ok(requests) => super::fill(&mut features, &info.triple, &requests)?,
            Err(item) => return ignore(info, &format!("`{item}` is neither an ISA string nor a signed extension")),
        }
    } else {
        fill_unchecked(&mut features, info, &attribute, options.features)?;
    }
    info.features = features;
    if !attribute.cpu.is_empty() {
        (info.cpu, info.tune_cpu) = (Some(attribute.cpu.to_owned().into()), None);
    }
    if !attribute.tune_cpu.is_empty() {
        info.tune_cpu = Some(attribute.tune_cpu.to_owned().into());
    }
    Ok(())
}

fn ignore(info: &mut TargetInfo, reason: &str) -> Result<(), Error> {
    crate::attribute::ignore(info, reason);
    Ok(())
}

fn push_isa(requests: &mut FeatureRequests, mut isa: Isa) {
    isa.complete(|_, _| {});
    requests.push_all(&isa.listed(), true, CAUSE);
    requests.push_all(&isa.absent(), false, CAUSE);
}

/// `+zbb1p0` becomes true and `zbb1p0`.
fn split_sign(item: &str) -> Option<(bool, &str)> {
    Some((item.starts_with('+'), item.strip_prefix(['+', '-'])?))
}

/// The line's requests and then the attribute's, or the item that voids the attribute.
fn checked_requests<'a>(
    attribute: &Attribute<'a>,
    line: &FeatureRequests,
    release: Release,
) -> Result<FeatureRequests, &'a str> {
    let mut requests = line.clone();
    let by_feature_name = |name| f::NAMES.find(name).filter(|&feature| all_extensions(release).contains(feature));
    match attribute.replacement {
        Some(Replacement::Isa(isa)) => push_isa(&mut requests, isa),
        // Clang passes the text on as a feature, which happens to work for `arch=-c`.
        Some(Replacement::Invalid(text)) => {
            requests.push(text.strip_prefix('-').and_then(by_feature_name).ok_or(text)?, false, CAUSE);
        }
        None => {}
    }
    for &item in &attribute.changes {
        let (on, name) = split_sign(item).ok_or(item)?;
        let feature = find_extension(name, release).map(|row| row.feature()).or_else(|| by_feature_name(name));
        requests.push(feature.ok_or(item)?, on, CAUSE);
    }
    Ok(requests)
}

/// Where names are not checked, whatever the attribute has reaches the feature string.
fn fill_unchecked(
    map: &mut FeatureMap,
    info: &TargetInfo,
    attribute: &Attribute,
    line: &FeatureRequests,
) -> Result<(), Error> {
    let release = info.release();
    let Some(replacement) = &attribute.replacement else {
        let mut requests = line.clone();
        for item in &attribute.changes {
            let (on, name) = split_sign(item).ok_or_else(|| {
                let message = format!("the effect of `{item}`, which has no sign, is not modelled for clang {release}");
                Error::new(ErrorKind::NotModelled, message)
            })?;
            let name = find_extension(name, release).map_or(name, |row| f::NAMES.name(row.feature()));
            requests.push_named(name, on, CAUSE);
        }
        return super::fill(map, &info.triple, &requests);
    };

    let mut requests = FeatureRequests::new(&f::NAMES);
    match replacement {
        Replacement::Isa(isa) => push_isa(&mut requests, *isa),
        Replacement::Invalid(text) => requests.push_named(text, true, CAUSE),
    }
    let is_extension = |feature| all_extensions(release).contains(feature);
    line.iter()
        .filter(|request| !request.known().is_some_and(is_extension))
        .for_each(|kept| requests.push_request(kept));
    super::set_width(map, &info.triple);
    map.apply_all(&requests);
    Ok(())
}
