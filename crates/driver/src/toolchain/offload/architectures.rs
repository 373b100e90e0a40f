//! The devices of a line: `--offload-arch`, its negation and its defaults.

use std::collections::BTreeMap;

use target_info::targets::amdgpu::{Processor, TargetId};
use target_info::targets::nvptx::{foreign_processors, processors};
use target_info::{Arch, Error, ErrorKind, Given, Position, Release, Triple};

use super::arguments::{self, Addressee};
use super::rules::*;
use super::spirv::{self, AMD_SPIRV};
use super::triples::{self, Maker};
use super::{Kind, Plan};
use crate::args::{Arg, Args, Opt, Shape, opt};

const OPTIONS: &[Opt] = opt!["--offload-arch=", "--no-offload-arch="];

/// One device pass.
pub(super) struct Device {
    pub triple: Given<Triple>,
    /// In canonical form. A CPU, and plain SPIR-V, have none.
    pub architecture: Option<Given<String>>,
}

/// Architectures in clang's order, which is that of their names, with the argument that asked for each.
type Chosen = BTreeMap<String, (Maker, Option<Position>)>;

pub(super) fn devices(plan: &Plan) -> Result<Vec<Device>, Error> {
    if plan.kind == Kind::Cuda && !plan.is_new_driver && NEW_DRIVER_ALWAYS_CHECKS.contains(plan.release) {
        // The new driver reads the whole of a list, where the old one stops at its first name.
        devices(&Plan { is_new_driver: true, ..*plan })?;
    }
    let mut devices = Vec::new();
    match triples::named(plan)? {
        Some(named) => {
            for triple in named {
                let args = arguments_of(plan, &triple.value)?;
                let (maker, mut chosen) = (Maker::of(&triple.value), Chosen::new());
                match (maker, args.last_of(OPTIONS)) {
                    (Some(_), _) => choose(plan, args.all(OPTIONS), maker, &mut chosen)?,
                    (None, Some(arg)) if BINDS_OVER_MARCH.contains(plan.release) => {
                        return Err(arg.not_modelled(&format!("is applied to `{}`, which is no GPU", triple.value)));
                    }
                    (None, _) => {}
                }
                add_devices(plan, triple, chosen, &args, &mut devices)?;
            }
        }
        None => {
            let mut all = of_whole_line(plan)?;
            let mut makers: Vec<Maker> = all.values().map(|(maker, _)| *maker).collect();
            makers.sort();
            makers.dedup();
            if makers.is_empty() {
                makers.extend(default_maker(plan)?);
            }
            for &maker in &makers {
                let is_wide = plan.host.is_64_bit()
                    || (plan.kind == Kind::OpenMp && OPENMP_INFERS_64_BITS.contains(plan.release));
                let triple = maker.triple(is_wide, plan.release);
                let has_wrappers = plan.args.peek_last_of(arguments::WRAPPERS).is_some();
                // CUDA and HIP show a device the whole line, so the copy is spared.
                let own =
                    (has_wrappers || plan.kind == Kind::OpenMp).then(|| arguments_of(plan, &triple)).transpose()?;
                let args = own.as_ref().unwrap_or(plan.args);
                let mut chosen = if makers.len() == 1 { std::mem::take(&mut all) } else { all.clone() };
                chosen.retain(|_, (other, _)| *other == maker);
                if has_wrappers {
                    let is_own = |arg: &Arg| plan.args.peek_all(OPTIONS).all(|other| other.position != arg.position);
                    choose(plan, args.all(OPTIONS).filter(|arg| is_own(arg)), Some(maker), &mut chosen)?;
                }
                add_devices(plan, Given::by_default(triple), chosen, args, &mut devices)?;
            }
        }
    }
    Ok(devices)
}

/// The arguments about architectures that the new driver, in its first releases, reads and still reports as unused.
pub(super) fn overlooked<'a>(plan: &Plan<'a>, devices: &[Device]) -> impl Iterator<Item = &'a Arg<'a>> + use<'a> {
    let is_named = |device: &Device| device.architecture.as_ref().is_some_and(|name| name.argument.is_some());
    let options = match plan.kind {
        _ if !plan.is_new_driver || !NEW_DRIVER_OVERLOOKS_ARCHITECTURES.contains(plan.release) => &[],
        Kind::OpenMp if plan.args.peek_last_of(triples::OPTIONS).is_none() => &OPTIONS[1..],
        _ if plan.has_devices && devices.iter().any(is_named) => &[],
        _ => OPTIONS,
    };
    plan.args.peek_all(options)
}

/// What a device triple's passes see, before any is bound to an architecture.
fn arguments_of<'a>(plan: &Plan<'a>, triple: &Triple) -> Result<Args<'a>, Error> {
    let pass = Addressee { triple, device: Some((plan.kind, plan.host)), architecture: None, is_compiled: false };
    match arguments::for_pass(plan.args, pass, plan.release) {
        Err(_) if !plan.has_devices && !plan.checks_devices() => Ok(plan.args.clone()),
        result => result,
    }
}

fn default_maker(plan: &Plan) -> Result<Option<Maker>, Error> {
    match plan.args.last_of(OPTIONS) {
        Some(arg) if plan.kind == Kind::OpenMp && !INFERS_TRIPLES.contains(plan.release) => {
            Err(arg.error(ErrorKind::Conflict, "no offload architecture is left to tell OpenMP its devices"))
        }
        _ if plan.kind == Kind::Hip && !INFERS_TRIPLES.contains(plan.release) && spirv::has_own_toolchain(plan) => {
            Ok(Some(Maker::AmdSpirv))
        }
        _ => Ok(plan.kind.maker()),
    }
}

/// The architectures of a line that names no triple.
fn of_whole_line(plan: &Plan) -> Result<Chosen, Error> {
    let mut chosen = Chosen::new();
    if !INFERS_TRIPLES.contains(plan.release) {
        choose(plan, plan.args.all(OPTIONS), plan.kind.maker(), &mut chosen)?;
        let is_alias = |name: &str| !name.starts_with("gfx") && !name.starts_with("sm_");
        let has_inner_alias = |arg: &&Arg| arg.value().rsplit(',').skip(1).any(is_alias);
        if plan.kind == Kind::OpenMp
            && NEW_DRIVER_SPLITS_NAMES.contains(plan.release)
            && let Some(arg) = plan.args.peek_all(&OPTIONS[..1]).find(has_inner_alias)
        {
            let error = arg.not_modelled("makes clang add a pass for the rest of the list, by mistake");
            return Err(error.with_help("use the processors' `gfx` names"));
        }
        // OpenMP reads the architectures to choose its triples, even if it compiles for the host alone.
        if plan.kind == Kind::OpenMp {
            check_modes_agree(&chosen, plan.release)?;
        }
        return Ok(chosen);
    }
    let mut spelled = BTreeMap::new();
    for (arg, name) in plan.args.all(OPTIONS).flat_map(|arg| names(arg, plan).map(move |name| (arg, name))) {
        match (arg.opt == OPTIONS[0], name) {
            (true, _) => _ = spelled.insert(name, arg),
            (false, "all") => spelled.clear(),
            (false, _) => _ = spelled.remove(name),
        }
    }
    for (name, arg) in spelled {
        // The processor decides the triple, so it is checked even where its modes are not.
        let bare = if name.starts_with("sm_") { name } else { TargetId::processor_name(name) };
        let (processor, maker) = canonical(bare, plan.kind.maker(), arg, plan)?;
        // The name is then parsed anew, which splits a list that its option left whole.
        for name in name.split_terminator(',') {
            let name = match canonical(name, Some(maker), arg, plan) {
                Err(_) if !plan.checks_devices() => processor.clone(),
                result => result?.0,
            };
            chosen.insert(name, (maker, arg.position));
        }
    }
    Ok(chosen)
}

/// Follows `--offload-arch` and `--no-offload-arch` in order, matching names in canonical form.
fn choose<'s>(
    plan: &Plan,
    args: impl Iterator<Item = &'s Arg<'s>>,
    maker: Option<Maker>,
    chosen: &mut Chosen,
) -> Result<(), Error> {
    for arg in args {
        let adds = arg.opt == OPTIONS[0];
        for name in names(arg, plan) {
            if !adds && name == "all" {
                chosen.clear();
                continue;
            }
            match canonical(name, maker, arg, plan) {
                Ok((name, maker)) if adds => _ = chosen.insert(name, (maker, arg.position)),
                Ok((name, _)) => _ = chosen.remove(&name),
                Err(error) if !adds && maker.is_none() && error.kind() == ErrorKind::UnknownCpu => {}
                Err(error) if plan.checks_devices() || !error.is_rejection() || maker.is_none() => return Err(error),
                Err(_) => {}
            }
        }
    }
    Ok(())
}

/// The names in an argument. Whether commas separate them depends on who splits: the option table or the driver.
fn names<'s>(arg: &'s Arg, plan: &Plan) -> impl Iterator<Item = &'s str> + use<'s> {
    let is_list = arg.row.is_some_and(|row| row.shape() == Shape::CommaJoined);
    let is_split_by_driver = match plan.is_new_driver && arg.opt == OPTIONS[0] {
        true => NEW_DRIVER_SPLITS_NAMES.contains(plan.release),
        false => DRIVER_SPLITS_NAMES.contains(plan.release),
    };
    let parts = arg.value().splitn(if is_list || is_split_by_driver { usize::MAX } else { 1 }, ',');
    // A driver that splits for itself asks for the option's first value only, and so misses the rest of a list.
    let count = if is_list && is_split_by_driver { 1 } else { usize::MAX };
    parts.filter(move |name| !is_list || !name.is_empty()).take(count)
}

/// The name as clang writes it, and its maker, which must be `wanted` if that is given.
fn canonical(name: &str, wanted: Option<Maker>, arg: &Arg, plan: &Plan) -> Result<(String, Maker), Error> {
    let release = plan.release;
    if name == "native" || (name.is_empty() && plan.is_new_driver) {
        return Err(arg.not_modelled("names the GPUs of the machine that compiles"));
    }
    let is_amd =
        || Processor::named(TargetId::processor_name(name), Arch::Amdgcn, release).is_some() && name != "generic";
    let maker = match name {
        AMD_SPIRV => Maker::AmdSpirv,
        _ if processors::find(name, release).is_some() => Maker::Nvidia,
        _ if is_amd() => Maker::Amd,
        _ => return Err(unknown_architecture(name, wanted, release).at(arg.position)),
    };
    if wanted.is_some_and(|wanted| (wanted == Maker::Nvidia) != (maker == Maker::Nvidia)) {
        let (owner, other) = if maker == Maker::Nvidia { ("NVIDIA's", "AMD's") } else { ("AMD's", "NVIDIA's") };
        return Err(arg.error(ErrorKind::UnknownCpu, format!("`{name}` is {owner}, and this pass is for {other} GPUs")));
    }
    match maker {
        Maker::Amd => match TargetId::parse(name, Arch::Amdgcn, release) {
            Ok(id) => Ok((id.to_string(), maker)),
            Err(error) => Err(error.at(arg.position)),
        },
        Maker::AmdSpirv if plan.kind == Kind::OpenMp && wanted == Some(Maker::Amd) => {
            Err(arg.error(ErrorKind::UnknownCpu, format!("`{AMD_SPIRV}` needs the triple `spirv64-amd-amdhsa`")))
        }
        Maker::AmdSpirv if !INFERS_TRIPLES.contains(release) && !spirv::is_allowed(plan) => {
            let message = format!("clang {release} cannot combine `{AMD_SPIRV}` with the rest of this line");
            Err(arg.error(ErrorKind::Conflict, message))
        }
        _ => Ok((name.to_owned(), maker)),
    }
}

fn unknown_architecture(name: &str, wanted: Option<Maker>, release: Release) -> Error {
    let name = TargetId::processor_name(name);
    let nvidia = processors::rows(release).map(processors::Row::name).filter(|_| wanted != Some(Maker::Amd));
    let amd = foreign_processors::rows(release).map(foreign_processors::Row::name);
    let error = Error::new(ErrorKind::UnknownCpu, format!("clang {release} has no offload architecture `{name}`"));
    error.suggest(name, nvidia.chain(amd.filter(|_| wanted != Some(Maker::Nvidia))))
}

fn add_devices(
    plan: &Plan,
    triple: Given<Triple>,
    chosen: Chosen,
    args: &Args,
    devices: &mut Vec<Device>,
) -> Result<(), Error> {
    if plan.checks_devices() {
        check_modes_agree(&chosen, plan.release)?;
    }
    let maker = Maker::of(&triple.value);
    if chosen.is_empty() {
        let default = match (plan.kind, maker) {
            (Kind::Hip, Some(Maker::Amd)) => Some("gfx906"),
            (Kind::Hip, Some(Maker::AmdSpirv)) if SPIRV_HAS_A_DEFAULT.contains(plan.release) => Some(AMD_SPIRV),
            (Kind::Cuda, Some(Maker::Nvidia)) => Some("sm_52"),
            (_, Some(Maker::Amd | Maker::Nvidia)) if args.peek(opt!("-march=")).is_none() && plan.checks_devices() => {
                let message =
                    format!("with no architecture, `{}` means the GPUs of the machine that compiles", triple.value);
                let error = Error::new(ErrorKind::NotModelled, message).at(triple.argument);
                return Err(error.with_help("name one with `--offload-arch=`"));
            }
            _ => None,
        };
        devices.push(Device { triple, architecture: default.map(|name| Given::by_default(name.to_owned())) });
        return Ok(());
    }
    devices.extend(chosen.into_iter().map(|(name, (_, argument))| Device {
        triple: triple.clone(),
        architecture: Some(Given { value: name, argument }),
    }));
    Ok(())
}

/// The runtime could not choose between `gfx90a` and `gfx90a:xnack+`. Clang holds each ID against
/// the first of its processor only: the later one may not set a mode that the first leaves open.
fn check_modes_agree(chosen: &Chosen, release: Release) -> Result<(), Error> {
    let mut firsts: BTreeMap<&str, TargetId> = BTreeMap::new();
    for (name, (_, position)) in chosen.iter().filter(|(_, (maker, _))| *maker == Maker::Amd) {
        let id = TargetId::parse(name, Arch::Amdgcn, release)?;
        let first = *firsts.entry(id.processor.name()).or_insert(id);
        if id.settings().any(|(mode, _)| first.settings().all(|(other, _)| other != mode)) {
            let message = format!("`{first}` and `{id}` overlap: one GPU could run the code of both");
            let error = Error::new(ErrorKind::Conflict, message).at(*position);
            return Err(error.with_help("set each mode in all the IDs of a processor, or in none"));
        }
    }
    Ok(())
}
