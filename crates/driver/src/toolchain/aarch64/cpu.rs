//! `-march`, `-mcpu` and `-mtune`, with their `+ext` and `+noext`, and each system's default CPU.

use target_info::ascii::lowercase;
use target_info::targets::aarch64::{Architecture, ExtensionSet, architectures, cpus, f, modifiers, rules};
use target_info::{Arch, Cause, Environment, Error, ErrorKind, Given, Os, Release, Triple, ascii, unknown_cpu};

use crate::args::{Arg, opt};
use crate::toolchain::Job;

/// What the three options decided.
pub(super) struct Selection {
    pub extensions: ExtensionSet,
    /// Whether the CPU is `generic` or a Cortex-A53.
    pub may_be_cortex_a53: bool,
}

/// `-march` alone decides the extensions if it is there. `-mcpu` then only names the CPU.
pub(super) fn translate(job: &mut Job) -> Result<Selection, Error> {
    let [march, mcpu, mtune] = opt!["-march=", "-mcpu=", "-mtune="].map(|opt| job.args.last(opt));
    let (release, default_cpu) = (job.release, default_cpu(&job.triple));
    let mut extensions = ExtensionSet::new(release, job.context.record);
    match (march, mcpu) {
        (Some(arg), _) => read_architecture(job, arg, &mut extensions)?,
        (None, Some(arg)) => read_cpu(job, arg, &mut extensions)?,
        (None, None) => match cpus::find(default_cpu, release).filter(|_| job.triple.is_darwin()) {
            Some(cpu) => extensions.add_cpu(cpu, None),
            None => architectures::find("armv8-a", release)
                .into_iter()
                .for_each(|base| extensions.add_architecture(base, None)),
        },
    }
    // The option that decides the tuning must be valid too, though its extensions go nowhere.
    if let Some(arg) = mtune.or(march.and(mcpu)) {
        read_cpu(job, arg, &mut ExtensionSet::new(release, false))?;
    }

    let cpu = match mcpu.map(|arg| lowercase(split(arg.value()).0)).filter(|name| !name.is_empty()) {
        Some(name) => match cpus::find(&name, release).map(cpus::Row::means) {
            None | Some("") => name,
            Some(meant) => meant.into(),
        },
        None => default_cpu.into(),
    };
    let may_be_cortex_a53 = matches!(&*cpu, "generic" | "cortex-a53");
    let tuned_for = match mtune {
        Some(arg) => Some(lowercase(arg.value())),
        None => (mcpu.is_some() || job.triple.is_darwin()).then(|| cpu.clone()),
    };
    if tuned_for.is_some_and(|name| name.starts_with("apple") || name == "cyclone")
        && rules::PASSES_ZERO_CYCLE_FEATURES.contains(release)
    {
        let cause = Cause::Rule("the code is tuned for an Apple CPU", mtune.or(mcpu).and_then(|arg| arg.position));
        [f::ZCM, f::ZCZ].into_iter().for_each(|feature| job.features.push(feature, true, cause));
    }

    job.pass(opt!("-target-cpu"), cpu, mcpu.and_then(|arg| arg.position));
    match mtune {
        Some(arg) if rules::TUNE_IGNORES_CASE.contains(release) => {
            job.pass(opt!("-tune-cpu"), lowercase(arg.value()), arg.position);
        }
        Some(arg) => job.pass(opt!("-tune-cpu"), arg.value(), arg.position),
        None if mcpu.is_none() && is_mac(&job.triple) && rules::TUNES_FOR_RECENT_MAC.contains(release) => {
            job.pass(opt!("-tune-cpu"), "apple-m5", None);
        }
        None => {}
    }
    Ok(Selection { extensions, may_be_cortex_a53 })
}

fn read_architecture(job: &Job, arg: &Arg, extensions: &mut ExtensionSet) -> Result<(), Error> {
    let value = lowercase(arg.value());
    let (name, modifiers) = split(&value);
    let Some(architecture) = Architecture::parse(name, job.release) else {
        return Err(unknown_architecture(job, arg, name));
    };
    extensions.add_architecture(architecture, arg.position);
    modify(extensions, modifiers, arg, job.release)
}

fn read_cpu(job: &Job, arg: &Arg, extensions: &mut ExtensionSet) -> Result<(), Error> {
    let value = lowercase(arg.value());
    let (name, modifiers) = split(&value);
    match cpus::find(name, job.release) {
        Some(cpu) => extensions.add_cpu(cpu, arg.position),
        None if name == "native" => return Err(job.foreign_native(arg)),
        None => {
            let valid = cpus::rows(job.release).map(cpus::Row::name);
            let error = unknown_cpu(&job.triple, Given { value: name, argument: arg.position }, valid);
            return Err(match (Architecture::parse(name, job.release), name.split_once('.')) {
                (Some(_), _) => error.with_help(format!("that is an architecture: write `-march={name}`")),
                (_, Some((big, _))) if cpus::find(big, job.release).is_some() => {
                    error.with_help(format!("only GCC takes a pair of CPUs: name one, such as `{big}`"))
                }
                _ => error,
            });
        }
    }
    modify(extensions, modifiers, arg, job.release)
}

fn modify(extensions: &mut ExtensionSet, modifiers: &str, arg: &Arg, release: Release) -> Result<(), Error> {
    for modifier in ascii::split(modifiers, b'+').filter(|modifier| !modifier.is_empty()) {
        if !extensions.modify(modifier, arg.cause()) {
            return Err(unknown_modifier(arg, modifier, release));
        }
    }
    Ok(())
}

fn unknown_architecture(job: &Job, arg: &Arg, name: &str) -> Error {
    if name == "native" {
        return job.foreign_native(arg);
    }
    let error = arg.error(ErrorKind::InvalidValue, format!("clang {} has no AArch64 version `{name}`", job.release));
    match cpus::find(name, job.release) {
        Some(_) => error.with_help(format!("that is a CPU: write `-mcpu={name}`")),
        None => error.suggest(name, architectures::rows(job.release).map(Architecture::name)),
    }
}

fn unknown_modifier(arg: &Arg, modifier: &str, release: Release) -> Error {
    let (prefix, name) = modifier.strip_prefix("no").map_or(("", modifier), |name| ("no", name));
    let error = arg.error(ErrorKind::InvalidValue, format!("clang {release} has no AArch64 extension `{name}`"));
    // The backend's name for an extension is the likeliest mistake: `neon` for `simd`, `mte` for `memtag`.
    let renamed = modifiers::rows(release).find(|row| f::NAMES.name(row.feature()) == name).map(modifiers::Row::name);
    match renamed.or_else(|| target_info::nearest(name, modifiers::rows(release).map(modifiers::Row::name))) {
        Some(meant) => error.with_help(format!("did you mean `+{prefix}{meant}`?")),
        None => error,
    }
}

/// The name, and the modifiers after it.
fn split(value: &str) -> (&str, &str) {
    ascii::split_first(value, b'+')
}

/// Whether the code runs on a Mac, as that of a simulator does.
fn is_mac(triple: &Triple) -> bool {
    let is_hosted = matches!(triple.environment(), Environment::Simulator | Environment::Macabi);
    triple.arch() == Arch::Aarch64 && (triple.is_macos() || (triple.is_darwin() && is_hosted))
}

fn default_cpu(triple: &Triple) -> &'static str {
    let (is_arm64e, is_narrow) = (triple.arch_name() == "arm64e", !triple.is_64_bit());
    let follows_version = rules::APPLE_CPU_FOLLOWS_VERSION.contains(triple.release());
    let is_since = |major| follows_version && triple.os_version().major() >= major;
    match triple.os() {
        _ if is_mac(triple) => "apple-m1",
        Os::Ios if is_since(26) => "apple-a12",
        Os::Ios if !is_arm64e && is_since(18) => "apple-a10",
        Os::Watchos if follows_version && !is_narrow && !is_arm64e => "apple-s9",
        Os::Watchos if is_since(26) => "apple-s6",
        Os::Watchos if follows_version => "apple-s4",
        Os::Xros => "apple-a12",
        _ if is_arm64e => "apple-a12",
        _ if triple.is_darwin() && is_narrow => "apple-s4",
        _ if triple.is_darwin() => "apple-a7",
        _ => "generic",
    }
}
