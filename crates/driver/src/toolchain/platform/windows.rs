//! The version of MSVC that clang imitates, and how far it imitates MSVC or GCC.

use target_info::{Environment, Error, Family, Os, Releases, Triple, Version};

use crate::Mode;
use crate::args::{Args, opt};
use crate::toolchain::Job;

const UEFI_HAS_MS_EXTENSIONS: Releases = Releases::since(20);
/// Before, only clang-cl gave `volatile` Microsoft's meaning by default.
const MS_VOLATILE_GOES_BY_TARGET: Releases = Releases::since(20);

/// What clang assumes when it finds no Visual Studio.
const DEFAULT_MSVC: Version = Version::new(&[19, 33]);

/// GNU's linker takes the toolchain for cross-compiling instead.
fn uses_msvc_toolchain(triple: &Triple, args: &Args) -> bool {
    let is_bfd = |linker: &str| linker.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("bfd"));
    triple.is_msvc() && !args.value(opt!("-fuse-ld=")).is_some_and(is_bfd)
}

pub(super) fn add_compiler_version(job: &mut Job) -> Result<(), Error> {
    if job.triple.environment() != Environment::Msvc || !uses_msvc_toolchain(&job.triple, job.args) {
        return Ok(());
    }
    let version = compiler_version(&job.triple, job.args)?;
    let mut name = format!("msvc{}.{}.{}", version.major(), version.minor(), version.patch());
    if let Some((_, format)) = job.triple.environment_name().split_once('-') {
        name = [&name, "-", format].concat();
    }
    job.triple.set_environment_name(&name);
    Ok(())
}

fn compiler_version(triple: &Triple, args: &Args) -> Result<Version, Error> {
    let requested = match (args.last(opt!("-fms-compatibility-version=")), args.last(opt!("-fmsc-version="))) {
        (Some(dotted), Some(packed)) => return Err(packed.conflicts_with(dotted)),
        (Some(dotted), None) => Version::parse(dotted.value()).ok_or_else(|| dotted.invalid_value([]))?,
        (None, Some(packed)) => unpack(packed.value()).ok_or_else(|| packed.invalid_value([]))?,
        (None, None) => Version::default(),
    };
    if !requested.is_empty() || !uses_msvc_toolchain(triple, args) {
        return Ok(requested);
    }
    let has_extensions = args.switch(opt!["-fms-extensions", "-fno-ms-extensions"]).unwrap_or(true);
    let named = triple.environment_version();
    Ok(if named.is_empty() && has_extensions { DEFAULT_MSVC } else { named })
}

/// Reads a value of `_MSC_VER` or `_MSC_FULL_VER`: two digits, two more, and the build.
fn unpack(text: &str) -> Option<Version> {
    let packed: u32 = text.parse().ok().filter(|_| !text.starts_with('+'))?;
    let build_scale = 10u32.pow(packed.checked_ilog10().unwrap_or(0).saturating_sub(3));
    let (version, build) = (packed / build_scale, packed % build_scale);
    Some(match packed {
        0..100 => Version::new(&[packed]),
        100..10_000 => Version::new(&[version / 100, version % 100]),
        _ => Version::new(&[version / 100, version % 100, build]),
    })
}

pub(super) fn translate(job: &mut Job, host: Option<&Triple>) -> Result<(), Error> {
    let (args, release) = (job.args, job.release);
    let is_msvc = job.triple.is_msvc() || host.is_some_and(Triple::is_msvc);
    let extensions = args.switch(opt!["-fms-extensions", "-fno-ms-extensions"]);
    if extensions.unwrap_or(is_msvc || (job.triple.os() == Os::Uefi && UEFI_HAS_MS_EXTENSIONS.contains(release))) {
        job.pass_flag(opt!("-fms-extensions"), None);
    }
    let compatibility = args.switch(opt!["-fms-compatibility", "-fno-ms-compatibility"]);
    let imitates_msvc = compatibility.unwrap_or(is_msvc && extensions != Some(false));
    if imitates_msvc {
        job.pass_flag(opt!("-fms-compatibility"), None);
    }
    let gpu_host = job.device.and_then(|device| device.gpu_host);
    let version = compiler_version(host.or(gpu_host).unwrap_or(&job.triple), args)?;
    if !version.is_empty() {
        job.pass(opt!("-fms-compatibility-version="), version.to_string(), None);
    }
    match args.last(opt!("-fgnuc-version=")) {
        Some(arg) => {
            let is_valid = |gcc: &Version| gcc.numbers().len() < 4 && gcc.minor() < 100 && gcc.patch() < 100;
            Version::parse(arg.value()).filter(is_valid).ok_or_else(|| arg.invalid_value([]))?;
            job.forward(opt!("-fgnuc-version="));
        }
        None if imitates_msvc => {}
        None => job.pass(opt!("-fgnuc-version="), "4.2.1", None),
    }

    let wants_ms_volatile = match MS_VOLATILE_GOES_BY_TARGET.contains(release) {
        true => is_msvc,
        false => job.context.line.mode() == Mode::Cl,
    };
    let volatile = args.switch(opt!["-fms-volatile", "-fno-ms-volatile"]);
    if volatile.unwrap_or(wants_ms_volatile && job.triple.family() == Family::X86) {
        job.pass_flag(opt!("-fms-volatile"), None);
    }
    match args.switch(opt!["-fdeclspec", "-fno-declspec"]) {
        Some(false) => job.pass_flag(opt!("-fno-declspec"), None),
        None if !job.triple.is_playstation() => {}
        _ => job.pass_flag(opt!("-fdeclspec"), None),
    }
    job.forward_if_on(opt!["-fborland-extensions", "-fno-borland-extensions"]);

    // Unlike the usual default, this dialect is not a GNU one.
    let is_plain_cxx =
        job.language.is_cxx() && !job.language.is_opencl() && job.language != target_info::Language::Hlsl;
    if is_msvc && is_plain_cxx && job.cc1.peek(opt!("-std=")).is_none() && args.peek(opt!("-std=")).is_none() {
        let is_2015_or_later = version.is_empty() || version.major() >= 19;
        job.pass(opt!("-std="), if is_2015_or_later { "c++14" } else { "c++11" }, None);
    }
    if uses_msvc_toolchain(&job.triple, args) && args.switch(opt!["-frtti", "-fno-rtti"]) == Some(false) {
        job.pass(opt!("-D"), "_HAS_STATIC_RTTI=0", None);
    }
    if let Some(arg) = args.last(opt!("-municode")) {
        job.pass(opt!("-D"), "UNICODE", arg.position);
    }
    Ok(())
}
