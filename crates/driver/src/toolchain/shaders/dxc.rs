//! `--driver-mode=dxc`: the options of Microsoft's shader compiler.

use fact_tables::table;
use target_info::{Arch, Error, ErrorKind, Given, Release, Releases, Triple, Version};

use crate::args::{Arg, Args, opt};
use crate::toolchain::Job;

table!(extensions = "shaders/spirv-extensions");

/// `-spirv` names the version of SPIR-V that goes with `-fspv-target-env`.
const NAMES_SPIRV_VERSION: Releases = Releases::since(20);
/// Without `-fspv-target-env`, `-spirv` is for Vulkan 1.3.
const HAS_DEFAULT_VULKAN: Releases = Releases::since(21);
/// Root signatures can be compiled by themselves.
const HAS_ROOT_SIGNATURES: Releases = Releases::since(22);
/// With `-spirv` too, dxc's own options are translated and checked.
const TRANSLATES_FOR_SPIRV: Releases = Releases::since(20);
/// `-fspv-extension` takes the names of whole sets.
const HAS_EXTENSION_SETS: Releases = Releases::since(22);

/// The minor version that `lib_6_x` stands for: a library for any later shader model.
const OFFLINE_LIBRARY: u32 = 15;

/// The first part of a profile, with the environment that it names and that stage's first shader model.
const STAGES: [(&str, &str, [u32; 2]); 10] = [
    ("as", "amplification", [6, 5]),
    ("cs", "compute", [4, 0]),
    ("ds", "domain", [4, 0]),
    ("gs", "geometry", [4, 0]),
    ("hs", "hull", [4, 0]),
    ("lib", "library", [6, 3]),
    ("ms", "mesh", [6, 5]),
    ("ps", "pixel", [4, 0]),
    ("rootsig", "rootsignature", [1, 0]),
    ("vs", "vertex", [4, 0]),
];
const LAST_ROOT_SIGNATURE: Version = Version::new(&[1, 2]);

/// The triple that `-T` and `-spirv` ask for.
pub(crate) fn triple(args: &Args, release: Release) -> Result<Given<Triple>, Error> {
    let Some(arg) = args.last(opt!("/T")) else {
        let error = Error::new(ErrorKind::MissingValue, "dxc mode needs a target profile");
        return Err(error.with_help("name the stage and the shader model, as in `-T cs_6_6`"));
    };
    let (stage, model) = profile(arg, release)?;
    let (arch, os) = if args.has(opt!("/spirv")) {
        let (arch, os) = vulkan(args, release)?;
        (arch.to_owned(), os.to_owned())
    } else {
        let minor = model.minor().min(newest_dxil(release));
        (format!("dxilv1.{minor}"), format!("shadermodel{model}"))
    };
    Ok(Given { value: Triple::new([&arch, "unknown", &os, stage].join("-"), release), argument: arg.value_position })
}

fn newest_dxil(release: Release) -> u32 {
    let minors = Arch::spellings(release).filter_map(|(name, _)| name.strip_prefix("dxilv1.")?.parse().ok());
    minors.max().unwrap_or_default()
}

/// Reads `STAGE_MAJOR_MINOR`.
fn profile(arg: &Arg, release: Release) -> Result<(&'static str, Version), Error> {
    let invalid = || arg.invalid_value(arg.row.map_or("", |row| row.choices()).split(' '));
    let mut parts = arg.value().split('_');
    let [Some(name), Some(major), Some(minor), None] = std::array::from_fn(|_| parts.next()) else {
        return Err(invalid());
    };
    let is_known =
        |stage: &&(&str, _, _)| stage.0 == name && (name != "rootsig" || HAS_ROOT_SIGNATURES.contains(release));
    let (_, stage, first) = STAGES.iter().find(is_known).ok_or_else(invalid)?;
    let minor = if (name, minor) == ("lib", "x") { Some(OFFLINE_LIBRARY) } else { number(minor) };
    let minor = minor.filter(|&minor| minor == OFFLINE_LIBRARY || minor <= newest_dxil(release));
    let model = Version::new(&[number(major).ok_or_else(invalid)?, minor.ok_or_else(invalid)?]);
    if model < Version::new(first) {
        let message = format!("the stage `{stage}` needs shader model {} or later", Version::new(first));
        return Err(arg.error(ErrorKind::InvalidValue, message));
    }
    if name == "rootsig" && model > LAST_ROOT_SIGNATURE {
        return Err(invalid());
    }
    Ok((stage, model))
}

/// A number in any of C's notations.
fn number(text: &str) -> Option<u32> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', b'o', ..] => (&text[2..], 8),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The architecture and the OS of `-spirv`.
fn vulkan(args: &Args, release: Release) -> Result<(&'static str, &'static str), Error> {
    const VERSIONS: [(&str, &str); 2] = [("spirv1.5", "vulkan1.2"), ("spirv1.6", "vulkan1.3")];
    let (arch, os) = match args.last(opt!("-fspv-target-env=")) {
        Some(arg) => {
            let named = VERSIONS.into_iter().find(|(_, os)| *os == arg.value());
            named.ok_or_else(|| arg.invalid_value(VERSIONS.map(|(_, os)| os)))?
        }
        None if HAS_DEFAULT_VULKAN.contains(release) => VERSIONS[1],
        None => ("spirv", "vulkan"),
    };
    Ok((if NAMES_SPIRV_VERSION.contains(release) { arch } else { "spirv" }, os))
}

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let args = job.args;
    // Until 16-bit integers had a switch of their own, `-enable-16bit-types` was an alias of this.
    job.forward(opt!("-fnative-half-type"));
    if job.triple.arch() == Arch::Spirv && !TRANSLATES_FOR_SPIRV.contains(job.release) {
        return Ok(());
    }
    for arg in args.all(&[opt!("/HV")]) {
        let versions = arg.row.map_or("", |row| row.choices()).split(' ');
        if !versions.clone().any(|version| version == arg.value()) {
            return Err(arg.invalid_value(versions));
        }
        job.pass(opt!("-std="), ["hlsl", arg.value()].concat(), arg.value_position);
    }
    if let Some(arg) = args.last(opt!("/enable-16bit-types")) {
        job.pass_flag(opt!("-fnative-half-type"), arg.position);
        job.pass_flag(opt!("-fnative-int16-type"), arg.position);
    }

    let is_validator =
        |text| Version::parse(text).is_some_and(|version| version.numbers().len() == 2 && version.major() >= 1);
    if let Some(arg) = args.all(&[opt!("/validator-version")]).find(|arg| !is_validator(arg.value())) {
        return Err(arg.invalid_value([]).with_help("it takes a major and a minor version, from 1.0 on"));
    }
    if let Some(arg) = args.last_of(opt!["/fvk-use-gl-layout", "/fvk-use-scalar-layout"]) {
        return Err(arg.error(ErrorKind::Unsupported, "clang lays buffers out only as DirectX does"));
    }
    let release = job.release;
    match args.all(&[opt!("-fspv-extension=")]).find(|arg| !is_extension(arg.value(), release)) {
        Some(arg) if job.triple.arch() == Arch::Spirv => {
            Err(arg.invalid_value(extensions::rows(release).map(extensions::Row::name)))
        }
        _ => Ok(()),
    }
}

fn is_extension(name: &str, release: Release) -> bool {
    let is_set = matches!(name, "dxc" | "DXC" | "khr" | "KHR") && HAS_EXTENSION_SETS.contains(release);
    is_set || extensions::find(name, release).is_some()
}
