//! `-fsanitize`: which sanitizers a target has, and what they need of it.

use fact_tables::table;
use target_info::{Arch, Error, ErrorKind, Family, Os, Release, Releases, Triple, Version};

use super::coverage::Place;
use crate::args::{Arg, opt};
use crate::toolchain::Job;
use crate::toolchain::platform::Platform;

table!(sanitizers = "restrictions/sanitizers");
table!(targets = "restrictions/sanitizer-targets");

/// For another object format, Apple's toolchain does not read the system's version, and takes it to be too old.
const ONLY_MACH_O_HAS_A_VERSION: Releases = Releases::until(22);
const HEXAGON_RESERVES_A_REGISTER: Releases = Releases::since(23);

fn is_supported(name: &str, triple: &Triple, place: Place) -> bool {
    // The C++ library of these versions lacks what `vptr` calls. Apple silicon counts as macOS 11 or later.
    let oldest: &[u32] = match triple.os() {
        Os::Darwin | Os::Macos if name == "vptr" && triple.family() != Family::Aarch64 => &[10, 9],
        Os::Ios | Os::Tvos if name == "vptr" && triple.family() != Family::X86 => &[5],
        _ => &[],
    };
    let lacks_version = || Platform::of(triple) == Platform::Apple && !triple.is_macho();
    if name == "vptr" && ONLY_MACH_O_HAS_A_VERSION.contains(triple.release()) && lacks_version() {
        return false;
    }
    // These two read data from in front of a function, and code cannot be read on a real PlayStation 5.
    if matches!(name, "function" | "kcfi") && triple.os() == Os::Ps5 && triple.arch() == Arch::X86_64 {
        return !triple.is_playstation();
    }
    let mut rows = targets::named(name).filter(|row| row.holds_in(triple.release())).peekable();
    (oldest.is_empty() || triple.os_version() >= Version::new(oldest))
        && (rows.peek().is_none() || rows.any(|row| place.is_among(row.architectures(), row.systems())))
}

/// The sanitizers that a name in an argument stands for.
fn members(name: &str, arg: &Arg, release: Release) -> Result<Vec<&'static str>, Error> {
    let all = || sanitizers::rows(release).map(sanitizers::Row::name);
    match sanitizers::find(name, release) {
        Some(row) if row.members().is_empty() => Ok(vec![row.name()]),
        Some(row) => Ok(row.members().split(' ').collect()),
        None if name == "all" && arg.opt == opt!("-fno-sanitize=") => Ok(all().collect()),
        None => Err(arg
            .error(ErrorKind::InvalidValue, format!("clang {release} has no sanitizer `{name}`"))
            .suggest(name, all())),
    }
}

/// Each sanitizer that ends up on, with its argument. A group drops the members that cannot work.
fn enabled<'a>(job: &Job<'a>) -> Result<Vec<(&'static str, &'a Arg<'a>)>, Error> {
    let (mut enabled, mut removed) = (Vec::new(), Vec::new());
    for arg in job.args.all(opt!["-fsanitize=", "-fno-sanitize="]).rev() {
        for name in arg.values() {
            let mut members = members(name, arg, job.release)?;
            members.retain(|member| !removed.contains(member));
            if arg.opt == opt!("-fno-sanitize=") {
                removed.extend(members);
                continue;
            }
            let is_wanted = !members.is_empty();
            if members == [name] {
                check_named(name, arg, job)?;
            }
            let place = Place::of_job(job);
            members.retain(|member| is_supported(member, &job.triple, place));
            if is_wanted && members.is_empty() {
                let message = format!("the target `{}` has no `{name}` sanitizer", job.triple);
                return Err(arg.error(ErrorKind::Unsupported, message));
            }
            members.retain(|member| enabled.iter().all(|(known, _)| known != member));
            enabled.extend(members.into_iter().map(|member| (member, arg)));
        }
    }
    Ok(enabled)
}

/// Refuses a sanitizer that is asked for by name, where its group would leave it out in silence.
fn check_named(name: &str, arg: &Arg, job: &Job) -> Result<(), Error> {
    let args = job.args;
    // These two read a word of data from in front of a function's code.
    let execute_only = args.peek_last_of(opt!["-mexecute-only", "-mno-execute-only"]);
    let execute_only = execute_only.filter(|arg| arg.opt == opt!("-mexecute-only"));
    let obstacle = match name {
        "function" => args.last(opt!("-mcmodel=")).filter(|model| model.value() != "small").or(execute_only),
        "kcfi" => execute_only,
        "vptr" => args
            .last_of(opt!["-frtti", "-fno-rtti", "-fapple-kext", "-mkernel"])
            .filter(|arg| arg.opt != opt!("-frtti")),
        _ => None,
    };
    obstacle.map_or(Ok(()), |obstacle| Err(arg.conflicts_with(obstacle)))
}

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    if job.args.peek_last_of(opt!["-fsanitize=", "-fno-sanitize="]).is_none() {
        return Ok(());
    }
    let (args, enabled) = (job.args, enabled(job)?);
    for &(name, arg) in &enabled {
        let excluded = sanitizers::find(name, job.release).map_or("", sanitizers::Row::excludes);
        let is_excused = |other: &str| {
            job.triple.os() == Os::Fuchsia && [name, other].contains(&"leak") && [name, other].contains(&"safe-stack")
        };
        if let Some((other, _)) =
            enabled.iter().find(|(other, _)| excluded.split(' ').any(|listed| listed == *other) && !is_excused(other))
        {
            return Err(
                arg.error(ErrorKind::Conflict, format!("the sanitizers `{name}` and `{other}` exclude each other"))
            );
        }
        let needs = |what: &str| Err(arg.error(ErrorKind::Conflict, format!("the `{name}` sanitizer needs {what}")));
        match name {
            _ if name.starts_with("cfi-") && name != "cfi-cast-strict" => {
                if args.enabling(opt!["-flto=", "-fno-lto"]).is_none() {
                    return needs("`-flto`");
                } else if name != "cfi-icall" && !job.triple.is_windows() && !args.has(opt!("-fvisibility=")) {
                    return needs("`-fvisibility=`");
                }
            }
            "hwaddress" => {
                let aliasing =
                    opt!["-fsanitize-hwaddress-experimental-aliasing", "-fno-sanitize-hwaddress-experimental-aliasing"];
                if job.triple.arch() != Arch::X86_64 || args.enabling(aliasing).is_none() {
                    job.features.push_named("tagged-globals", true, arg.cause());
                }
            }
            "memtag-stack" if !job.features.iter().any(|request| request.on && job.features.name(request) == "mte") => {
                return needs("memory tagging, as in `-march=armv8-a+memtag`");
            }
            "pointer-compare" | "pointer-subtract" if !enabled.iter().any(|(other, _)| *other == "address") => {
                return needs("the `address` sanitizer");
            }
            "shadow-call-stack"
                if job.triple.family() == Family::Aarch64
                    && !reserves_x18(&job.triple)
                    && !args.has(opt!("-ffixed-x18")) =>
            {
                return needs("`-ffixed-x18`");
            }
            "shadow-call-stack"
                if job.triple.arch() == Arch::Hexagon && HEXAGON_RESERVES_A_REGISTER.contains(job.release) =>
            {
                let flag = ["-ffixed-", args.peek(opt!("-mscs-reg=")).map_or("r18", Arg::value)].concat();
                if args.iter().all(|arg| arg.name() != flag) {
                    return needs(&format!("`{flag}`"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn reserves_x18(triple: &Triple) -> bool {
    triple.is_android() || triple.is_darwin() || triple.is_ohos() || matches!(triple.os(), Os::Fuchsia | Os::Windows)
}
