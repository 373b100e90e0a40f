//! The arguments that one pass sees: the line's, with those wrapped for it by `-Xarch_` and its kin.

use smallvec::SmallVec;
use target_info::{Error, ErrorKind, Family, Release, Triple};

use super::rules::{XARCH_IS_USED_ON_ARRIVAL, XARCH_TAKES_AMDGPU, XARCH_TAKES_TRIPLE_ARCH};
use super::{Kind, triples};
use crate::args::{Arg, Args, Grammar, Opt, opt};

/// The options that hand another to some passes only.
pub(in crate::toolchain) const WRAPPERS: &[Opt] =
    opt!["-Xarch_", "-Xarch_host", "-Xarch_device", "-Xopenmp-target", "-Xopenmp-target="];

/// Whom arguments are picked for.
#[derive(Clone, Copy)]
pub(super) struct Addressee<'t> {
    pub triple: &'t Triple,
    /// The kind of offloading and the host's triple, for a device.
    pub device: Option<(Kind, &'t Triple)>,
    /// The offload architecture, in canonical form.
    pub architecture: Option<&'t str>,
    /// Whether the arguments are for a pass, rather than for finding out which passes there are.
    pub is_compiled: bool,
}

/// Copies the arguments for a pass. Afterwards, [`return_claims`] tells the line which were used.
pub(super) fn for_pass<'a>(line: &'a Args<'a>, pass: Addressee, release: Release) -> Result<Args<'a>, Error> {
    // OpenMP keeps the host's machine flags from a device of another kind.
    let drops_machine_flags =
        pass.device.is_some_and(|(kind, host)| kind == Kind::OpenMp && !is_same(host, pass.triple));
    let mut args = Args::with_capacity(line.iter().len() + 1);
    for arg in line.iter() {
        if WRAPPERS.contains(&arg.opt) {
            if is_addressed(arg, pass, line, release)? {
                unwrap(arg, &mut args, release)?;
                if pass.is_compiled && is_xarch(arg) && XARCH_IS_USED_ON_ARRIVAL.contains(release) {
                    arg.claim();
                }
            }
        } else if !(drops_machine_flags && is_machine_flag(arg)) {
            args.push(arg.clone());
        }
    }
    Ok(args)
}

/// Claims each argument of the line whose copy a pass has claimed.
pub(super) fn return_claims(line: &Args, copies: &Args) {
    let claimed = copies.iter().filter(|arg| arg.is_claimed() && arg.treatment().is_some());
    let mut claimed: SmallVec<[_; 8]> = claimed.map(|arg| (arg.position, arg.opt)).collect();
    claimed.sort_unstable();
    line.iter().filter(|arg| claimed.binary_search(&(arg.position, arg.opt)).is_ok()).for_each(Arg::claim);
}

fn is_addressed(arg: &Arg, pass: Addressee, line: &Args, release: Release) -> Result<bool, Error> {
    let is_openmp = pass.device.is_some_and(|(kind, _)| kind == Kind::OpenMp);
    Ok(match arg.name() {
        "-Xarch_host" => pass.device.is_none(),
        "-Xarch_device" => pass.device.is_some(),
        "-Xarch_" => pass.architecture == Some(arg.value()) || names_architecture(arg.value(), pass.triple, release),
        "-Xopenmp-target=" => is_openmp && triples::completed(arg.value(), release).as_str() == pass.triple.as_str(),
        _ if !is_openmp => false,
        _ if line.all(triples::OPTIONS).flat_map(Arg::values).count() == 1 => true,
        _ => {
            let error =
                Error::new(ErrorKind::Conflict, "`-Xopenmp-target` needs exactly one triple in `-fopenmp-targets`");
            return Err(error.with_help("name the triple: `-Xopenmp-target=TRIPLE`").at(arg.position));
        }
    })
}

fn names_architecture(name: &str, triple: &Triple, release: Release) -> bool {
    let is_amd_name = [name, triple.arch_name()].iter().all(|name| matches!(*name, "amdgcn" | "amdgpu"));
    (name == triple.arch_name() && (XARCH_TAKES_TRIPLE_ARCH.contains(release) || triple.is_macho()))
        || (is_amd_name && XARCH_TAKES_AMDGPU.contains(release))
}

/// Appends the option inside a wrapper. One that clang does not know is passed over, as clang does.
fn unwrap<'a>(wrapper: &'a Arg<'a>, args: &mut Args<'a>, release: Release) -> Result<(), Error> {
    let word = if wrapper.second_value.is_empty() { wrapper.value() } else { wrapper.second_value };
    let refusal =
        |why| wrapper.error(ErrorKind::InvalidValue, format!("`{}` cannot pass on `{word}`: {why}", wrapper.name()));
    let mut inner = Args::default();
    let parsed = inner.parse(wrapper.value_position.map(|position| (position, word)), Grammar::Driver, release);
    parsed.map_err(|_| refusal("it takes one word, and that option has its value in the next"))?;
    for arg in inner.iter().filter(|arg| arg.opt != Opt::UNKNOWN && arg.opt != Opt::INPUT) {
        if is_xarch(wrapper) && arg.row.is_some_and(|row| row.no_xarch()) {
            return Err(refusal("that option holds for the whole line"));
        }
        args.push(arg.clone());
    }
    Ok(())
}

fn is_xarch(wrapper: &Arg) -> bool {
    wrapper.name().starts_with("-Xarch")
}

fn is_machine_flag(arg: &Arg) -> bool {
    let group = arg.group();
    (matches!(group, "m" | "m-libc" | "LongDouble") || group.ends_with("-features"))
        && arg.opt != opt!("-mcode-object-version=")
}

fn is_same(one: &Triple, other: &Triple) -> bool {
    let parts = |triple: &Triple| (triple.arch(), triple.vendor(), triple.os(), triple.environment());
    parts(one) == parts(other) && (one.family() != Family::Arm || one.arch_name() == other.arch_name())
}
