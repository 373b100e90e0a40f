//! The triples of the devices.

use target_info::{Arch, Error, ErrorKind, Family, Given, Os, Release, Triple, Vendor};

use super::rules::{INFERS_TRIPLES, OPENMP_HAS_NEWER_DEVICES};
use super::{Kind, Plan};
use crate::args::{Arg, Opt, opt};

/// The options that name device triples. Which are aliases of which depends on the release.
pub(super) const OPTIONS: &[Opt] = opt!["-fopenmp-targets=", "--offload-targets="];

/// The maker of an offload architecture, which decides its triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Maker {
    Amd,
    Nvidia,
    /// `amdgcnspirv`: SPIR-V that any AMD GPU's runtime finishes compiling.
    AmdSpirv,
}

impl Maker {
    pub fn of(triple: &Triple) -> Option<Maker> {
        match triple.family() {
            Family::Nvptx => Some(Maker::Nvidia),
            Family::Amdgpu if triple.arch() == Arch::Amdgcn => Some(Maker::Amd),
            Family::Spirv if triple.vendor() == Vendor::Amd => Some(Maker::AmdSpirv),
            _ => None,
        }
    }

    pub fn triple(self, is_64_bit: bool, release: Release) -> Triple {
        let text = match self {
            Maker::Amd => "amdgcn-amd-amdhsa",
            Maker::Nvidia if is_64_bit => "nvptx64-nvidia-cuda",
            Maker::Nvidia => "nvptx-nvidia-cuda",
            Maker::AmdSpirv => "spirv64-amd-amdhsa",
        };
        Triple::new(text, release)
    }
}

/// A device triple as written, or the usual one if a GPU's lacks its vendor or its OS.
pub(super) fn completed(text: &str, release: Release) -> Triple {
    let triple = Triple::new(text, release);
    match Maker::of(&triple) {
        Some(maker @ (Maker::Amd | Maker::Nvidia))
            if triple.vendor() == Vendor::Unknown || triple.os() == Os::Unknown =>
        {
            maker.triple(triple.is_64_bit(), release)
        }
        _ => triple,
    }
}

/// The triples that the line names, sorted and each once, or `None` if it leaves them to the architectures.
pub(super) fn named(plan: &Plan) -> Result<Option<Vec<Given<Triple>>>, Error> {
    let (args, release) = (plan.args, plan.release);
    let given: Vec<&Arg> = match plan.kind {
        _ if INFERS_TRIPLES.contains(release) => args.all(OPTIONS).collect(),
        Kind::OpenMp => args.last_of(OPTIONS).into_iter().collect(),
        Kind::Cuda | Kind::Hip => args.all(&[opt!("--offload=")]).collect(),
    };
    let Some(last) = given.last() else { return Ok(None) };

    let mut triples = Vec::new();
    for (arg, text) in given.iter().flat_map(|arg| arg.values().map(move |text| (arg, text))) {
        let is_completed = plan.kind == Kind::OpenMp || INFERS_TRIPLES.contains(release);
        let triple = if is_completed { completed(text, release) } else { Triple::new(text, release) };
        if triple.arch() == Arch::Unknown {
            return Err(target_info::targets::unknown_triple(&triple).at(arg.position));
        }
        check_language(plan, &triple, arg)?;
        triples.push(Given { value: triple, argument: arg.position });
    }
    if plan.kind != Kind::OpenMp && !INFERS_TRIPLES.contains(release) {
        if triples.len() != 1 {
            return Err(
                last.error(ErrorKind::InvalidValue, format!("clang {release} takes exactly one offload triple"))
            );
        }
        if let Some(architecture) = args.last_of(opt!["--offload-arch=", "--no-offload-arch="]) {
            return Err(architecture.conflicts_with(last));
        }
    }
    triples.sort_by(|one, other| one.value.as_str().cmp(other.value.as_str()));
    triples.dedup_by(|one, other| one.value == other.value);
    Ok(Some(triples))
}

/// CUDA and HIP each have their own GPUs, and SPIR-V.
fn check_language(plan: &Plan, triple: &Triple, arg: &Arg) -> Result<(), Error> {
    let is_open = INFERS_TRIPLES.contains(plan.release);
    match (plan.kind, triple.arch()) {
        (Kind::OpenMp, _) | (Kind::Hip, Arch::Spirv64) => Ok(()),
        (Kind::Hip, Arch::Amdgcn) if triple.vendor() == Vendor::Amd && triple.os() == Os::Amdhsa => Ok(()),
        (Kind::Cuda, Arch::Nvptx | Arch::Nvptx64) if is_open && triple.os() == Os::Cuda => Ok(()),
        (kind, _) if is_open || (kind == Kind::Cuda && triple.family() == Family::Spirv) => {
            Err(arg.not_modelled(&format!("sends {} to a kind of device that is not its own", kind.name())))
        }
        (kind, _) => {
            let message = format!("clang {} cannot offload {} to `{triple}`", plan.release, kind.name());
            Err(arg.error(ErrorKind::Unsupported, message))
        }
    }
}

/// OpenMP has a runtime for some architectures only, and passes pointers between host and device as they are.
pub(super) fn check_for_openmp(device: &Given<Triple>, host: &Triple) -> Result<(), Error> {
    let Given { value: triple, argument } = device;
    let has_runtime = match triple.family() {
        Family::Powerpc | Family::Nvptx | Family::Systemz | Family::X86 => true,
        Family::Spirv | Family::Loongarch => {
            matches!(triple.arch(), Arch::Spirv64 | Arch::Loongarch64)
                && OPENMP_HAS_NEWER_DEVICES.contains(host.release())
        }
        _ => matches!(triple.arch(), Arch::Aarch64 | Arch::Amdgcn),
    };
    let message = match (has_runtime, triple.arch().bits() == host.arch().bits()) {
        (true, true) => return Ok(()),
        (true, false) => format!("the pointers of `{triple}` are not as wide as those of its host, `{host}`"),
        (false, _) => format!("OpenMP in clang {} cannot offload to `{triple}`", host.release()),
    };
    Err(Error::new(ErrorKind::Unsupported, message).at(*argument))
}
