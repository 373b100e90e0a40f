//! CUDA, HIP and OpenMP offloading: one pass for the host, and one for each device.

mod architectures;
mod arguments;
mod passes;
mod rules;
mod spirv;
mod triples;

pub(super) use arguments::WRAPPERS;
use rules::*;
use target_info::{
    Denormals, Error, ErrorKind, Family, FeatureRequests, Given, Language, Position, Release, Remark, Severity, Triple,
};
use triples::Maker;

use super::{Usage, Use};
use crate::args::{Arg, Args, Opt, opt};
use crate::{Brand, Context, Pass};

/// What sends code to devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Cuda,
    Hip,
    OpenMp,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::Cuda => "CUDA",
            Kind::Hip => "HIP",
            Kind::OpenMp => "OpenMP",
        }
    }

    /// Whose GPUs it is for, unless it is for anyone's.
    fn maker(self) -> Option<Maker> {
        match self {
            Kind::Cuda => Some(Maker::Nvidia),
            Kind::Hip => Some(Maker::Amd),
            Kind::OpenMp => None,
        }
    }
}

/// What a device's job knows of the offload compilation around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeviceSide<'a> {
    /// The host's triple, if the device follows its conventions, such as the sign of `char`.
    pub host: Option<&'a Triple>,
    /// The host's triple, if the device is a GPU. Its toolchain asks the host's for the version of MSVC.
    pub gpu_host: Option<&'a Triple>,
    /// The features that the host is asked for, if the device is told of them.
    pub host_features: Option<&'a FeatureRequests>,
    /// The default denormal modes, where the language decides them.
    pub denormals: Option<Denormals>,
}

impl DeviceSide<'_> {
    /// Whether the toolchain of a Darwin host adds its options to the device's.
    pub fn is_on_darwin(&self) -> bool {
        self.gpu_host.is_some_and(|host| host.is_darwin() && DARWIN_REACHES_DEVICES.contains(host.release()))
    }
}

/// What holds for every pass of an offload line.
struct Plan<'a> {
    context: &'a Context<'a>,
    release: Release,
    args: &'a Args<'a>,
    host: &'a Triple,
    host_argument: Option<Position>,
    language: Language,
    kind: Kind,
    has_host: bool,
    has_devices: bool,
    /// Clang has two drivers for offloading, which check and order things differently.
    is_new_driver: bool,
}

impl Plan<'_> {
    /// Whether clang looks at the devices' architectures at all.
    fn checks_devices(&self) -> bool {
        self.has_devices || !self.is_new_driver || NEW_DRIVER_ALWAYS_CHECKS.contains(self.release)
    }
}

/// Adds the passes of a line that offloads, or that hands arguments to some passes only. `false` for any other line.
pub(super) fn resolve(
    args: &Args,
    context: &Context,
    host: &Given<Triple>,
    language: Language,
    remarks: &mut Vec<Remark>,
    resolved: &mut Vec<Pass>,
) -> Result<bool, Error> {
    let is_parallel_cxx = language == Language::Cxx && args.has(opt!("--hipstdpar"));
    let language = if is_parallel_cxx { Language::Hip } else { language };
    let Some(kind) = kind(args, language, context.release)? else {
        return match args.peek_last_of(arguments::WRAPPERS) {
            Some(_) => passes::plain(args, context, host, language, resolved).map(|()| true),
            None => Ok(false),
        };
    };

    let side = args.last_of(opt!["--offload-host-only", "--offload-device-only", "--offload-host-device"]);
    let is_new_by_default = if kind == Kind::Cuda { NEW_DRIVER_FOR_CUDA } else { NEW_DRIVER_FOR_HIP };
    let is_new = args.switch(opt!["--offload-new-driver", "--no-offload-new-driver"]);
    let plan = Plan {
        context,
        release: context.release,
        args,
        host: &host.value,
        host_argument: host.argument,
        language,
        kind,
        has_host: side.is_none_or(|arg| arg.opt != opt!("--offload-device-only")),
        has_devices: side.is_none_or(|arg| arg.opt != opt!("--offload-host-only")),
        is_new_driver: kind == Kind::OpenMp || is_new.unwrap_or(is_new_by_default.contains(context.release)),
    };
    if !plan.is_new_driver && matches!(host.value.family(), Family::Amdgpu | Family::Nvptx) {
        let message = format!("`{}` is a GPU, and cannot be the host of {}", host.value, kind.name());
        let error = Error::new(ErrorKind::Unsupported, message).at(host.argument);
        return Err(error.with_help("name the host with `--target=`, and the GPU with `--offload-arch=`"));
    }
    if args.peek(opt!("--offload-arch=")).is_none() {
        note_default_architecture(context, remarks)?;
    }
    let devices = architectures::devices(&plan)?;
    passes::all(&plan, host, &devices, resolved)?;
    let Some(usage) = &context.usage else { return Ok(true) };
    let doubtful = doubtful_use(&plan, usage);
    architectures::overlooked(&plan, &devices).for_each(|arg| usage.set(arg, Use::Overlooked));
    match doubtful {
        Some(arg) => {
            Err(arg.not_modelled("may lead to a warning of an unused flag, which this line would make an error"))
        }
        None => Ok(true),
    }
}

/// The argument that keeps us from telling whether clang uses all the flags for the host and the devices.
fn doubtful_use<'a>(plan: &Plan<'a>, usage: &Usage) -> Option<&'a Arg<'a>> {
    let args = plan.args;
    let names_architecture =
        |arg: &Arg| [arg.name(), arg.value(), arg.second_value].iter().any(|word| word.starts_with("--offload-arch="));
    if !plan.has_devices && (plan.kind == Kind::OpenMp || usage.first_unused(args, plan.host).is_some()) {
        return args.peek(opt!("--offload-host-only"));
    }
    let wrapper = args.peek_last_of(opt!["-Xopenmp-target", "-Xopenmp-target="]);
    wrapper.filter(|_| args.iter().any(names_architecture)).or(usage.first_left(args, Use::Doubtful, plan.release))
}

fn kind(args: &Args, language: Language, release: Release) -> Result<Option<Kind>, Error> {
    if let Some(arg) = args.enabling(opt!["-fsycl", "-fno-sycl"]) {
        return Err(arg.not_modelled("offloads with SYCL"));
    }
    let openmp =
        args.last_of(opt!["-fopenmp", "-fopenmp=", "-fno-openmp"]).filter(|arg| arg.opt != opt!("-fno-openmp"));
    let targets = args.last_of(triples::OPTIONS);
    if let Some(arg) = targets.filter(|_| openmp.is_none() && !INFERS_TRIPLES.contains(release)) {
        return Err(arg.error(ErrorKind::Conflict, format!("`{}` needs `-fopenmp`", arg.text())));
    }

    let kind = match (language, openmp.and(targets)) {
        (Language::Cuda, None) => Kind::Cuda,
        (Language::Hip, None) => Kind::Hip,
        (Language::Cuda, Some(arg)) if !INFERS_TRIPLES.contains(release) => {
            return Err(arg.not_modelled("offloads with OpenMP from within CUDA"));
        }
        (Language::Cuda | Language::Hip, Some(arg)) => {
            return Err(arg.error(ErrorKind::Conflict, "OpenMP cannot offload from a CUDA or HIP source"));
        }
        (Language::Assembly, _) => return Ok(None),
        _ if openmp.is_some() && targets.or(args.last(opt!("--offload-arch="))).is_some() => Kind::OpenMp,
        _ => return Ok(None),
    };
    // Clang changes course for either form of this option.
    if let Some(arg) = args.last_of(opt!["-foffload-via-llvm", "-fno-offload-via-llvm"]) {
        return Err(arg.not_modelled("chooses whether to offload through LLVM's own runtime"));
    }
    if let Some(arg) = args.last_of(opt!["--hip-link", "--hipstdpar"]).filter(|_| kind == Kind::Cuda) {
        return Err(arg.error(ErrorKind::Conflict, format!("`{}` is for HIP, and the source is CUDA", arg.text())));
    }
    match args.last(opt!("-fopenmp=")) {
        Some(arg) if kind == Kind::OpenMp && !matches!(arg.value(), "libomp" | "libiomp5") => {
            let error = arg.error(ErrorKind::Conflict, format!("the OpenMP runtime `{}` cannot offload", arg.value()));
            Err(error.with_help("`libomp` and `libiomp5` can"))
        }
        _ => Ok(Some(kind)),
    }
}

/// Does what hipcc does before it runs clang: it has an older name for `--offload-arch`, and splits lists itself.
pub(crate) fn respell_for_hipcc(args: Args) -> Args {
    let mut respelled = Args::with_capacity(args.iter().len());
    for arg in args.iter() {
        let older = arg.value().strip_prefix("--amdgpu-target=").filter(|_| arg.opt == Opt::UNKNOWN);
        match older.or((arg.opt == opt!("--offload-arch=")).then(|| arg.value())) {
            Some(list) => list
                .split_terminator(',')
                .for_each(|name| respelled.push(Arg::new(opt!("--offload-arch="), name.to_owned(), arg.position))),
            None => respelled.push(arg.clone()),
        }
    }
    respelled
}

/// The vendors' own compilers do not use clang's default architecture.
fn note_default_architecture(context: &Context, remarks: &mut Vec<Remark>) -> Result<(), Error> {
    match context.line.compiler().brand {
        Brand::Nvcc => {
            let error = Error::new(ErrorKind::NotModelled, "nvcc's way of naming GPUs is not modelled");
            return Err(error.with_help("name them with `--offload-arch=`").at(context.line.compiler_position()));
        }
        Brand::Hipcc => {
            let message =
                "with no `--offload-arch`, hipcc builds for the GPUs it finds; this answer is for clang's default";
            remarks.push(Remark::new(Severity::Note, message, context.line.compiler_position()));
        }
        _ => {}
    }
    Ok(())
}
