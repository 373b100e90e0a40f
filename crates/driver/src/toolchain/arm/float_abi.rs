//! The floating-point ABI: `-mfloat-abi`, each system's default, and the `hf` of the triple.

use target_info::targets::arm::{Architecture, f, is_watch_abi, rules};
use target_info::{Environment, Error, ErrorKind, FloatAbi, Given, Os, Triple, WarningGroup};

use crate::args::{Arg, Args, opt};
use crate::toolchain::Job;

const ALL: [FloatAbi; 3] = [FloatAbi::Soft, FloatAbi::SoftFp, FloatAbi::Hard];

/// The environments that name the calling convention, each with its hard-float twin.
const TWINS: [[Environment; 2]; 4] = {
    use Environment::*;
    [[Eabi, EabiHf], [GnuEabi, GnuEabiHf], [GnuEabiT64, GnuEabiHfT64], [MuslEabi, MuslEabiHf]]
};

pub(in crate::toolchain) fn requested<'a>(args: &'a Args) -> Result<Option<(FloatAbi, &'a Arg<'a>)>, Error> {
    let Some(arg) = args.last_of(opt!["-msoft-float", "-mhard-float", "-mfloat-abi="]) else { return Ok(None) };
    let name = match arg.name() {
        "-msoft-float" => "soft",
        "-mhard-float" => "hard",
        _ if arg.value().is_empty() => return Ok(None),
        _ => arg.value(),
    };
    let abi = ALL.into_iter().find(|abi| abi.name() == name);
    Ok(Some((abi.ok_or_else(|| arg.invalid_value(ALL.map(FloatAbi::name)))?, arg)))
}

/// The ABI of the triple's system, where it has one.
fn of_system(triple: &Triple) -> Option<FloatAbi> {
    use {Environment::*, FloatAbi::*};
    let (release, architecture) = (triple.release(), || Architecture::of_triple(triple));
    let version = || architecture().map_or(0, Architecture::version);
    Some(match (triple.os(), triple.environment()) {
        (Os::Darwin | Os::Macos | Os::Ios | Os::Tvos | Os::Driverkit | Os::Xros, _) => match version() {
            _ if is_watch_abi(triple) => Hard,
            6 | 7 => SoftFp,
            _ => Soft,
        },
        (Os::Watchos, _) => Hard,
        // The old ABI, which Mach-O has by default, cannot pass values in the FPU's registers.
        (Os::Windows, environment) if triple.is_macho() && !matches!(environment, Eabi | EabiHf) => {
            if architecture().is_some_and(Architecture::is_m_profile) { Hard } else { Soft }
        }
        (Os::Windows, _) | (Os::Netbsd, EabiHf | GnuEabiHf) | (Os::Freebsd, GnuEabiHf) => Hard,
        (Os::Netbsd | Os::Freebsd, _) => Soft,
        (Os::Haiku | Os::Openbsd, _) => SoftFp,
        (Os::Fuchsia, _) if rules::HAS_FUCHSIA.contains(release) => Hard,
        _ if triple.is_ohos() => Soft,
        (_, EabiHf | GnuEabiHf | GnuEabiHfT64 | MuslEabiHf) => Hard,
        (_, Android) if rules::OLD_ANDROID_IS_SOFT.contains(release) && version() < 7 => Soft,
        (_, Android | Eabi | GnuEabi | GnuEabiT64 | MuslEabi) => SoftFp,
        _ => return None,
    })
}

fn guess(triple: &Triple) -> FloatAbi {
    let is_v7em = Architecture::of_triple(triple).is_some_and(|architecture| architecture.feature() == f::ARMV7E_M);
    if triple.is_macho() && is_v7em { FloatAbi::Hard } else { FloatAbi::Soft }
}

pub(super) fn choose(job: &mut Job) -> Result<Given<FloatAbi>, Error> {
    if let Some((value, arg)) = requested(job.args)? {
        return Ok(Given { value, argument: arg.position });
    }
    let value = of_system(&job.triple).unwrap_or_else(|| {
        if !job.triple.is_macho() || !matches!(job.triple.os(), Os::Unknown | Os::Firmware) {
            job.warn(
                WarningGroup::Unnamed,
                "the triple names no floating-point ABI, so clang assumes `soft`",
                job.triple_argument,
            );
        }
        guess(&job.triple)
    });
    Ok(Given { value, argument: job.triple_argument })
}

/// Makes the environment say whether the ABI is hard. A system with no way to say so has no choice.
pub(super) fn name_in_triple(job: &mut Job) -> Result<(), Error> {
    let triple = &mut job.triple;
    if triple.os() == Os::Liteos {
        triple.set_environment(Environment::Ohos);
        return Ok(());
    }
    let (requested, usual) = (requested(job.args)?, of_system(triple));
    let is_hard = requested.map(|(abi, _)| abi).or(usual) == Some(FloatAbi::Hard);
    if let Some(twins) = TWINS.iter().find(|twins| twins.contains(&triple.environment())) {
        triple.set_environment(twins[usize::from(is_hard)]);
    } else if let Some(((_, arg), usual)) = requested.zip(usual)
        && is_hard != (usual == FloatAbi::Hard)
        && triple.environment() != Environment::Ohos
    {
        let message = format!("`{}` changes the calling convention, which `{triple}` fixes", arg.text());
        let help = format!("the floating-point ABI of this system is `{}`", usual.name());
        return Err(arg.error(ErrorKind::Unsupported, message).with_help(help));
    }
    Ok(())
}
