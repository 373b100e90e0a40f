//! The deployment target: which of Apple's systems, and its oldest version that the code runs on.

use target_info::{
    Arch, Environment, Error, ErrorKind, Family, Os, Position, Releases, Remark, Severity, Triple, Version,
    WarningGroup,
};

use super::versions::{self, KNOWS_VERSION_26};
use crate::args::{Arg, Args, Opt, opt};
use crate::toolchain::Job;

const ARMV6_IMPLIES_IOS: Releases = Releases::since(20);
/// The names of visionOS SDKs, and those with a prefix such as `internal.`, are understood.
const READS_MORE_SDK_NAMES: Releases = Releases::until(22);

/// Each system's options for its version: that for devices, then that for the simulator.
const VERSION_OPTIONS: [(Os, &[Opt]); 4] = [
    (Os::Macos, &[opt!("-mmacos-version-min=")]),
    (Os::Ios, opt!["-mios-version-min=", "-mios-simulator-version-min="]),
    (Os::Tvos, opt!["-mtvos-version-min=", "-mtvos-simulator-version-min="]),
    (Os::Watchos, opt!["-mwatchos-version-min=", "-mwatchos-simulator-version-min="]),
];

/// How an SDK's name starts, its system, and whether it is the simulator's.
const SDK_NAMES: [(&str, Os, bool); 10] = [
    ("AppleTVOS", Os::Tvos, false),
    ("AppleTVSimulator", Os::Tvos, true),
    ("DriverKit", Os::Driverkit, false),
    ("MacOSX", Os::Macos, false),
    ("WatchOS", Os::Watchos, false),
    ("WatchSimulator", Os::Watchos, true),
    ("XROS", Os::Xros, false),
    ("XRSimulator", Os::Xros, true),
    ("iPhoneOS", Os::Ios, false),
    ("iPhoneSimulator", Os::Ios, true),
];

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Triple,
    TargetOs,
    VersionOption,
    Sdk,
    Architecture,
}

#[derive(Clone, Copy)]
pub(in crate::toolchain) struct Deployment {
    os: Os,
    /// `Simulator`, `Macabi` or `Unknown`.
    environment: Environment,
    /// `None` if it is malformed.
    version: Option<Version>,
    source: Source,
    argument: Option<Position>,
}

impl Deployment {
    /// The deployment target of a job for one of Apple's systems.
    pub fn of(job: &mut Job) -> Result<Option<Deployment>, Error> {
        let triple = &job.triple;
        if !triple.is_darwin() || !triple.is_macho() || triple.os() == Os::Bridgeos {
            return Ok(None);
        }
        let mut deployment = choose(job)?;
        let written = deployment.version;
        deployment.check(&job.triple)?;
        if let Some((written, version)) = written.zip(deployment.version).filter(|(written, version)| written < version)
        {
            let message = format!("version {written} of {} is called {version}", deployment.os.name());
            job.warn(WarningGroup::OverriddenDeployment, message, deployment.argument);
        }
        check_variants(&job.triple, job.args, deployment.source)?;

        let is_guessable = !matches!(deployment.source, Source::TargetOs | Source::Sdk);
        let has_simulator = !matches!(deployment.os, Os::Macos | Os::Driverkit);
        if deployment.environment == Environment::Unknown
            && is_guessable
            && has_simulator
            && job.triple.family() == Family::X86
        {
            deployment.environment = Environment::Simulator;
        }
        if deployment.environment != Environment::Unknown {
            job.triple.set_environment(deployment.environment);
        }
        Ok(Some(deployment))
    }

    pub fn write_into(self, triple: &mut Triple) {
        let version = self.version.unwrap_or_default();
        triple.set_os_name(&match (self.os, self.environment) {
            // Mac Catalyst is a kind of iOS. With any other system, clang writes the first macOS that had it.
            (os, Environment::Macabi) if os != Os::Ios => [os.name(), "10.15"].concat(),
            (os, _) => format!("{}{}.{}.{}", os.name(), version.major(), version.minor(), version.patch()),
        });
    }

    fn check(&mut self, triple: &Triple) -> Result<(), Error> {
        let canonical = self.version.and_then(|version| versions::canonical(self.os, version, triple.release()));
        let Some(version) = canonical.filter(|&version| versions::is_in_range(self.os, self.environment, version))
        else {
            let system = if self.environment == Environment::Macabi { "Mac Catalyst" } else { self.os.name() };
            let message = match self.version {
                Some(version) => format!("there is no version {version} of {system}"),
                None => format!("the version of {system} is not valid"),
            };
            return Err(Error::new(ErrorKind::InvalidValue, message).at(self.argument));
        };
        self.version = Some(version);
        if self.os == Os::Ios && triple.arch().bits() == 32 && version.major() >= 11 {
            if !matches!(self.source, Source::Sdk | Source::Architecture) {
                let message = format!("iOS {version} runs no 32-bit code; iOS 10 was the last that did");
                return Err(Error::new(ErrorKind::Unsupported, message).at(self.argument));
            }
            self.version = Some(Version::new(&[10, 99, 99]));
        }
        Ok(())
    }
}

/// Takes the first of the places that can name a deployment target.
fn choose(job: &mut Job) -> Result<Deployment, Error> {
    let (args, triple) = (job.args, &job.triple);
    let (target_os, option) = (args.last(opt!("-mtargetos=")), from_version_option(args, triple)?);
    if triple.os() != Os::Darwin {
        if let Some(arg) = target_os {
            let message = format!("`{}` cannot be combined with a triple that names the system", arg.text());
            return Err(arg.error(ErrorKind::Conflict, message));
        }
        let mut named = from_triple(triple, Source::Triple, job.triple_argument);
        let is_lenient = !KNOWS_VERSION_26.contains(job.release);
        let has_version = if is_lenient { triple.os_version().major() != 0 } else { !triple.os_version().is_empty() };
        if !has_version {
            named.version = versions::implied(named.os, triple);
        }
        let is_readable = |arg: &Arg| !is_lenient || starts_with_version(arg.value());
        match option {
            Some((option, arg)) if option.os == named.os && !has_version && is_readable(arg) => {
                (named.version, named.argument) = (option.version, option.argument);
            }
            Some((option, arg)) if (option.os, option.version) != (named.os, named.version) => {
                job.warn(
                    WarningGroup::OverriddenOption,
                    format!("the triple's system overrides `{}`", arg.text()),
                    arg.position,
                );
            }
            _ => {}
        }
        return Ok(named);
    }
    match (target_os, option) {
        (Some(arg), Some((_, other))) => Err(arg.conflicts_with(other)),
        (Some(arg), None) => from_target_os(arg, triple),
        (None, Some((option, _))) => Ok(option),
        (None, None) => {
            let inferred = from_sdk(args, triple).unwrap_or_else(|| from_architecture(triple, job.triple_argument));
            let note =
                "an installed SDK, or a variable such as MACOSX_DEPLOYMENT_TARGET, would set the system's version";
            job.remarks.push(Remark::new(Severity::Assumption, note, None));
            Ok(inferred)
        }
    }
}

/// Whether it is a version, or three numbers with anything after them.
fn starts_with_version(text: &str) -> bool {
    let numbers = text.find(|letter: char| !letter.is_ascii_digit() && letter != '.').map_or(text, |end| &text[..end]);
    Version::parse(text).is_some() || Version::parse(numbers).is_some_and(|version| version.numbers().len() >= 3)
}

fn from_triple(triple: &Triple, source: Source, argument: Option<Position>) -> Deployment {
    let environment = match triple.environment() {
        environment @ (Environment::Simulator | Environment::Macabi) => environment,
        _ => Environment::Unknown,
    };
    Deployment { os: triple.os(), environment, version: Some(triple.os_version()), source, argument }
}

fn from_target_os(arg: &Arg, triple: &Triple) -> Result<Deployment, Error> {
    let named = Triple::new(["unknown-apple-", arg.value()].concat(), triple.release());
    if !matches!(named.os(), Os::Macos | Os::Ios | Os::Tvos | Os::Watchos | Os::Xros) || named.os_version().major() == 0
    {
        return Err(arg.invalid_value([]).with_help("it takes a system with its version, such as `ios17-simulator`"));
    }
    Ok(from_triple(&named, Source::TargetOs, arg.position))
}

fn from_version_option<'s>(args: &'s Args, triple: &Triple) -> Result<Option<(Deployment, &'s Arg<'s>)>, Error> {
    let mut given = VERSION_OPTIONS.iter().filter_map(|&(os, options)| Some((os, options, args.last_of(options)?)));
    let Some((os, options, arg)) = given.next() else { return Ok(None) };
    if let Some((.., other)) = given.next() {
        return Err(other.conflicts_with(arg));
    }
    let is_strict = KNOWS_VERSION_26.contains(triple.release());
    if is_strict && arg.value().is_empty() {
        return Err(arg.error(ErrorKind::MissingValue, format!("`{}` needs a version", arg.text())));
    }
    // The later driver reads a malformed version as 0.
    let version = Version::parse(arg.value()).or(is_strict.then(Version::default));
    let environment = if arg.opt == options[0] { Environment::Unknown } else { Environment::Simulator };
    Ok(Some((Deployment { os, environment, version, source: Source::VersionOption, argument: arg.position }, arg)))
}

/// Reads a path such as `/SDKs/iPhoneOS17.2.sdk`.
fn from_sdk(args: &Args, triple: &Triple) -> Option<Deployment> {
    let arg = args.last(opt!("-isysroot"))?;
    let name = arg.value().rsplit('/').find_map(|part| part.strip_suffix(".sdk"))?;
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (first, last) = (name.find(is_digit)?, name.rfind(is_digit)?);
    let reads_more = READS_MORE_SDK_NAMES.contains(triple.release());
    let unprefixed = name.split_once('.').map(|(_, rest)| rest).filter(|_| reads_more);
    let known = |name: &str| {
        SDK_NAMES.into_iter().find(|(start, os, _)| name.starts_with(start) && (reads_more || *os != Os::Xros))
    };
    let (_, os, is_simulator) = known(name).or_else(|| known(unprefixed?)).filter(|_| last > first)?;
    let environment = if is_simulator { Environment::Simulator } else { Environment::Unknown };
    let version = Version::parse(&name[first..=last]);
    Some(Deployment { os, environment, version, source: Source::Sdk, argument: arg.value_position })
}

fn from_architecture(triple: &Triple, argument: Option<Position>) -> Deployment {
    let os = match triple.arch_name() {
        "armv6" if ARMV6_IMPLIES_IOS.contains(triple.release()) => Os::Ios,
        "armv7" | "armv7s" => Os::Ios,
        "armv7k" | "arm64_32" => Os::Watchos,
        _ => Os::Macos,
    };
    let version = versions::implied(os, triple);
    Deployment { os, environment: Environment::Unknown, version, source: Source::Architecture, argument }
}

/// One object can be for both macOS and Mac Catalyst, and for no other pair.
fn check_variants(triple: &Triple, args: &Args, source: Source) -> Result<(), Error> {
    let is_catalyst = |triple: &Triple| triple.os() == Os::Ios && triple.environment() == Environment::Macabi;
    for arg in args.all(&[opt!("-darwin-target-variant")]).filter(|_| source == Source::Triple) {
        let variant = Triple::new(arg.value(), triple.release());
        let is_arm64 = |triple: &Triple| triple.arch() == Arch::Aarch64 && triple.arch_name() != "arm64e";
        let is_same_arch = variant.arch_name() == triple.arch_name() || (is_arm64(triple) && is_arm64(&variant));
        if is_same_arch && variant.vendor() == triple.vendor() {
            let is_pair = (triple.is_macos() && is_catalyst(&variant)) || (variant.is_macos() && is_catalyst(triple));
            let message = "a target variant must pair macOS with Mac Catalyst";
            return if is_pair { Ok(()) } else { Err(arg.error(ErrorKind::InvalidValue, message)) };
        }
    }
    Ok(())
}
