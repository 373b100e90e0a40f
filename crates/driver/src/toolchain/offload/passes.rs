//! Runs the driver and the front end for the host and for each device.

use std::borrow::Cow;
use std::collections::BTreeSet;

use target_info::targets::amdgpu::{Processor, TargetId};
use target_info::{Arch, DenormalMode, Denormals, Error, Family, FeatureRequests, Given, Language, Triple, targets};

use super::architectures::Device;
use super::arguments::{self, Addressee};
use super::rules::*;
use super::triples::{self, Maker};
use super::{DeviceSide, Kind, Plan, spirv};
use crate::args::{Arg, Args, opt};
use crate::toolchain::{self, Job, amdgpu};
use crate::{Context, Pass, Role, frontend};

/// The one pass of a line that does not offload.
#[inline(never)]
pub(super) fn plain(
    line: &Args,
    context: &Context,
    host: &Given<Triple>,
    language: Language,
    passes: &mut Vec<Pass>,
) -> Result<(), Error> {
    let args = host_arguments(line, &host.value)?;
    let mut job = Job::new(context, &args, host.clone(), language);
    job.run()?;
    arguments::return_claims(line, &args);
    job.finish(passes)
}

/// The host's pass, then the devices' in clang's order.
#[inline(never)]
pub(super) fn all(plan: &Plan, host: &Given<Triple>, devices: &[Device], passes: &mut Vec<Pass>) -> Result<(), Error> {
    let sees_whole_line = plan.has_host && plan.args.peek_last_of(arguments::WRAPPERS).is_none();
    let mut args =
        if sees_whole_line { Cow::Borrowed(plan.args) } else { Cow::Owned(host_arguments(plan.args, plan.host)?) };
    let list = architecture_list(plan, devices);
    passes.reserve_exact(devices.len() + 1);
    if plan.kind == Kind::Hip && devices.iter().any(|device| Maker::of(&device.triple.value).is_some()) {
        amdgpu::check_code_object_version(plan.args)?;
    }

    if plan.kind == Kind::OpenMp {
        devices.iter().try_for_each(|device| triples::check_for_openmp(&device.triple, plan.host))?;
    }

    // OpenMP's devices start from the host's IR, so its host is compiled even if it is not wanted.
    if plan.has_host || plan.kind == Kind::OpenMp {
        let first = devices.first().filter(|_| plan.kind != Kind::OpenMp);
        let other_side = first.map(|device| (spirv::triple_for_host(plan, device), device.triple.argument));
        let mut job = Job::new(plan.context, &args, host.clone(), plan.language);
        job.run()?;
        if let Some((triple, argument)) = &other_side {
            job.pass(opt!("-aux-triple"), triple.as_str(), *argument);
            amdgpu::forward_unsafe_atomics(&mut job);
            forward_language_options(plan, &mut job, list.as_deref());
        }
        job.finish(passes)?;
        if !plan.has_host && !devices.is_empty() {
            passes.pop();
        }
    }
    if plan.has_devices {
        let description = describe_host(plan, host, &args)?;
        for device in devices {
            device_pass(plan, device, &args, &description, list.as_deref(), passes)?;
        }
    }
    // The old driver sets up its devices' arguments even for the host alone.
    let is_set_up = !plan.has_devices && !plan.is_new_driver && plan.kind == Kind::Hip;
    if let Some(device) = devices.first().filter(|_| is_set_up && HIP_CHECKS_HOST_MCPU.contains(plan.release)) {
        check_mcpu(plan, Maker::of(&device.triple.value), &args, &args)?;
    }
    if let Cow::Owned(copies) = &mut args {
        copies.retain(|arg| plan.has_host || plan.kind == Kind::OpenMp || !needs_host_pass(arg, plan));
        arguments::return_claims(plan.args, copies);
    }
    Ok(())
}

/// Whether only the host's own pass uses an option: clang does not look at it for the host's CPU and features.
fn needs_host_pass(arg: &Arg, plan: &Plan) -> bool {
    let reads_abi = if plan.kind == Kind::Cuda { CUDA_READS_AARCH64_ABI } else { HIP_READS_AARCH64_ABI };
    opt!["-mbranch-protection=", "-msign-return-address="].contains(&arg.opt)
        || (arg.opt == opt!("-mabi=") && plan.host.family() == Family::Aarch64 && !reads_abi.contains(plan.release))
}

fn host_arguments<'a>(line: &'a Args<'a>, triple: &Triple) -> Result<Args<'a>, Error> {
    arguments::for_pass(
        line,
        Addressee { triple, device: None, architecture: None, is_compiled: true },
        triple.release(),
    )
}

/// What a device is told of its host, beyond the triple.
#[derive(Default)]
struct HostDescription {
    cpu: Option<Given<String>>,
    features: Option<FeatureRequests>,
}

fn describe_host(plan: &Plan, host: &Given<Triple>, args: &Args) -> Result<HostDescription, Error> {
    let knows_cpu = plan.kind != Kind::OpenMp || OPENMP_KNOWS_HOST_CPU.contains(plan.release);
    if !knows_cpu || plan.args.has(opt!("--gpu-use-aux-triple-only")) {
        // RISC-V has used these to choose its triple.
        if plan.host.family() == Family::Riscv {
            args.claim(opt!["-march=", "-mabi="]);
        } else if plan.kind == Kind::Hip && HIP_CLAIMS_MARCH.contains(plan.release) {
            args.claim(&[opt!("-march=")]);
        }
        return Ok(HostDescription::default());
    }
    let mut job = Job::new(plan.context, args, host.clone(), plan.language);
    job.features = FeatureRequests::new(targets::for_triple(plan.host)?.feature_names());
    toolchain::for_triple(plan.host)?.translate(&mut job)?;
    if let Some(usage) = plan.context.usage.as_ref().filter(|_| !plan.has_host) {
        usage.note_description(&job);
    }
    job.features.keep_last_of_each();

    let cpu = job
        .cc1
        .peek(opt!("-target-cpu"))
        .map(|cpu| Given { value: cpu.value().to_owned(), argument: cpu.value_position });
    Ok(HostDescription { cpu, features: Some(job.features) })
}

fn device_pass(
    plan: &Plan,
    device: &Device,
    host: &Args,
    description: &HostDescription,
    list: Option<&str>,
    passes: &mut Vec<Pass>,
) -> Result<(), Error> {
    let (triple, kind) = (&device.triple.value, plan.kind);
    let architecture = device.architecture.as_ref().map(|given| given.value.as_str());
    let mut args = arguments::for_pass(
        plan.args,
        Addressee { triple, device: Some((kind, plan.host)), architecture, is_compiled: true },
        plan.release,
    )?;
    let maker = Maker::of(triple);
    if kind == Kind::Hip && maker.is_some() {
        check_mcpu(plan, maker, host, &args)?;
    }
    bind(plan, device, &mut args);

    let mut job = Job::new(plan.context, &args, device.triple.clone(), plan.language);
    job.role = Role::Device;
    let follows_host = kind != Kind::OpenMp || (maker.is_some() && OPENMP_KNOWS_HOST_CPU.contains(plan.release));
    job.device = Some(DeviceSide {
        host: follows_host.then_some(plan.host),
        gpu_host: maker.map(|_| plan.host),
        host_features: description.features.as_ref().filter(|_| follows_host),
        denormals: (kind != Kind::OpenMp).then(|| default_denormals(plan, maker, architecture, &args)),
    });
    job.run()?;

    job.pass(opt!("-aux-triple"), plan.host.as_str(), plan.host_argument);
    if let Some(cpu) = description.cpu.as_ref().filter(|_| follows_host) {
        job.pass(opt!("-aux-target-cpu"), cpu.value.as_str(), cpu.argument);
    }
    if kind == Kind::OpenMp {
        opt!["-fopenmp", "-fopenmp-is-target-device"].iter().for_each(|&opt| job.pass_flag(opt, None));
    } else {
        forward_language_options(plan, &mut job, list);
    }
    if kind != Kind::OpenMp || (maker == Some(Maker::Nvidia) && OPENMP_IS_CUDA_DEVICE.contains(plan.release)) {
        job.pass_flag(opt!("-fcuda-is-device"), None);
    }
    arguments::return_claims(plan.args, &args);
    job.finish(passes)
}

/// Names the architecture by the option that its toolchain reads, in place of the host's CPU.
fn bind(plan: &Plan, device: &Device, args: &mut Args) {
    let (march, mcpu) = (opt!("-march="), opt!("-mcpu="));
    let maker = Maker::of(&device.triple.value);
    if plan.kind != Kind::OpenMp {
        args.retain(|arg| arg.opt != march && arg.opt != mcpu);
    }
    let written = args.peek(march).map(|arg| Given { value: arg.value().to_owned(), argument: arg.value_position });
    let Some(architecture) = device.architecture.as_ref().or(written.as_ref()) else { return };
    let is_valid_id = || TargetId::parse(&architecture.value, Arch::Amdgcn, plan.release).is_ok();
    let option = match (maker, plan.kind) {
        // An OpenMP device takes the value of `-march` for its architecture, and AArch64's toolchain takes that for a CPU.
        (None, _) if device.triple.value.family() == Family::Aarch64 && BINDS_OVER_MARCH.contains(plan.release) => mcpu,
        (None | Some(Maker::AmdSpirv), _) => return,
        (Some(Maker::Amd), Kind::Hip) => mcpu,
        (Some(Maker::Amd), _) if OPENMP_BINDS_AS_HIP_DOES.contains(plan.release) => mcpu,
        (Some(Maker::Amd), _) if host_adds_mcpu(plan) && is_valid_id() => mcpu,
        _ if written.is_some() && !BINDS_OVER_MARCH.contains(plan.release) => return,
        _ => march,
    };
    args.push(Arg::new(option, architecture.value.clone(), architecture.argument));
}

/// The host's toolchain sees a device's arguments first, and may add the architecture as if it were its own CPU.
/// That matters, because an old AMD GPU flushes denormals only if `-mcpu` names it.
fn host_adds_mcpu(plan: &Plan) -> bool {
    let is_like_gcc = !plan.host.is_windows() && !plan.host.is_darwin();
    let has_mcpu = matches!(plan.host.family(), Family::Aarch64 | Family::Arm | Family::Powerpc);
    is_like_gcc && has_mcpu && BINDS_OVER_MARCH.contains(plan.release)
}

fn check_mcpu(plan: &Plan, maker: Option<Maker>, host: &Args, device: &Args) -> Result<(), Error> {
    let is_linked_later = plan.args.switch(opt!["-fgpu-rdc", "-fno-gpu-rdc"]) == Some(true)
        || (plan.is_new_driver && NEW_DRIVER_LINKS_HIP_LATER.contains(plan.release));
    // It is the device's link step that asks for the flag, until the device's compile step does.
    if HIP_CLAIMS_MCPU.contains(plan.release) && (!is_linked_later || HIP_CHECKS_HOST_MCPU.contains(plan.release)) {
        plan.args.claim(&[opt!("-mcpu=")]);
    }
    let checked = [host, device].into_iter().filter_map(|args| args.peek(opt!("-mcpu=")));
    let is_checked = HIP_CHECKS_HOST_MCPU.contains(plan.release) && maker == Some(Maker::Amd);
    for arg in checked.filter(|arg| is_checked && !arg.value().is_empty()) {
        TargetId::parse(arg.value(), Arch::Amdgcn, plan.release).map_err(|error| {
            let help =
                format!("clang {} takes `-mcpu` on a HIP line for a GPU; name the host's with `-march=`", plan.release);
            error.with_help(help).at(arg.position)
        })?;
    }
    Ok(())
}

/// CUDA and HIP flush f32 on request, and HIP does by default where the processor is slow without it.
fn default_denormals(plan: &Plan, maker: Option<Maker>, architecture: Option<&str>, args: &Args) -> Denormals {
    let processor =
        architecture.and_then(|id| Processor::named(TargetId::processor_name(id), Arch::Amdgcn, plan.release));
    let requested = args.switch(opt!["-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero"]);
    let flushes = maker.is_some() && requested.unwrap_or(processor.is_some_and(Processor::flushes_f32));
    Denormals { f32: if flushes { DenormalMode::FLUSH } else { DenormalMode::IEEE }, f64: DenormalMode::IEEE }
}

/// The options of CUDA and HIP that show in macros or layouts.
fn forward_language_options(plan: &Plan, job: &mut Job, architecture_list: Option<&str>) {
    let args = job.args;
    let approximate = opt!["-fgpu-approx-transcendentals", "-fno-gpu-approx-transcendentals"];
    let is_fast = args.last_of(opt!["-O", "-O0", "-O4", "-Ofast"]).is_some_and(|arg| arg.opt == opt!("-Ofast"));
    let is_fast = args.switch(opt!["-ffast-math", "-fno-fast-math"]).unwrap_or(is_fast);
    if args.switch(approximate).unwrap_or(is_fast) {
        job.pass_flag(approximate[0], None);
    }
    let short_pointers =
        (plan.kind == Kind::Cuda).then(|| args.enabling(opt!["-fcuda-short-ptr", "-fno-cuda-short-ptr"])).flatten();
    for arg in [args.enabling(opt!["-fgpu-rdc", "-fno-gpu-rdc"]), short_pointers].into_iter().flatten() {
        job.pass_flag(arg.opt, arg.position);
    }
    if plan.kind == Kind::Hip {
        opt!["-fgpu-default-stream=", "--hipstdpar", "--hipstdpar-interpose-alloc"]
            .iter()
            .for_each(|&opt| job.forward(opt));
    }
    if let Some(list) = architecture_list {
        job.pass(opt!("-D"), [frontend::offload::ARCHITECTURE_LIST, list].concat(), None);
    }
}

/// The value of `__CUDA_ARCH_LIST__`: `sm_90a` and `sm_52` give `520,900`.
fn architecture_list(plan: &Plan, devices: &[Device]) -> Option<String> {
    (plan.kind == Kind::Cuda && HAS_ARCHITECTURE_LIST.contains(plan.release)).then(|| {
        let number = |name: &str| name.strip_prefix("sm_")?.trim_end_matches(char::is_alphabetic).parse::<u32>().ok();
        let numbers: BTreeSet<u32> =
            devices.iter().filter_map(|device| number(&device.architecture.as_ref()?.value)).collect();
        numbers.iter().map(|number| format!("{number}0")).collect::<Vec<_>>().join(",")
    })
}
