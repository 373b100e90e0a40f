//! The CPU and the ABI, each of which has a say in the other's default.

use target_info::targets::mips::{Abi, cpus};
use target_info::{Error, ErrorKind, Given, Os, Position, Triple, Vendor, unknown_cpu};

use crate::args::{Arg, opt};
use crate::toolchain::Job;

pub(super) struct Selection {
    pub cpu: &'static cpus::Row,
    pub cpu_argument: Option<Position>,
    pub abi: Abi,
    pub abi_argument: Option<Position>,
}

impl Selection {
    pub fn of(job: &Job) -> Result<Selection, Error> {
        let (triple, is_given) = (&job.triple, |arg: &&Arg| !arg.value().is_empty());
        let march = job.args.last_of(opt!["-march=", "-mcpu="]).filter(is_given);
        let mabi = job.args.last(opt!("-mabi=")).filter(is_given);
        let named_abi = mabi.map(abi_of).transpose()?;

        let is_wide = named_abi.map_or(triple.is_64_bit(), |abi| abi != Abi::O32);
        let name = march.map_or(Given::by_default(default_cpu(triple, is_wide)), Arg::given);
        let valid = || cpus::rows(job.release).map(cpus::Row::name);
        let cpu = cpus::find(name.value, job.release).ok_or_else(|| unknown_cpu(triple, name, valid()))?;

        let goes_by_cpu = matches!(triple.vendor(), Vendor::MipsTechnologies | Vendor::Imagination);
        let abi = (named_abi.or(Abi::is_n32(triple).then_some(Abi::N32)))
            .or(cpu.vendor_abi().filter(|_| goes_by_cpu))
            .unwrap_or(Abi::of_triple(triple));
        Ok(Selection { cpu, cpu_argument: name.argument, abi, abi_argument: mabi.and_then(|arg| arg.position) })
    }
}

fn abi_of(arg: &Arg) -> Result<Abi, Error> {
    let abi = match arg.value() {
        "32" => Some(Abi::O32),
        "64" => Some(Abi::N64),
        name => Abi::named(name),
    };
    let unknown = || arg.error(ErrorKind::UnknownAbi, format!("clang has no MIPS ABI `{}`", arg.value()));
    abi.ok_or_else(|| unknown().with_help("it has 32 or o32, n32, and 64 or n64"))
}

fn default_cpu(triple: &Triple, is_wide: bool) -> &'static str {
    let is_release_6 =
        triple.is_mips_release_6() || (triple.vendor() == Vendor::Imagination && triple.environment().is_gnu());
    match (triple.os(), is_wide) {
        (Os::Freebsd | Os::Openbsd, true) => "mips3",
        (Os::Freebsd, false) => "mips2",
        (_, true) if is_release_6 => "mips64r6",
        (_, false) if is_release_6 => "mips32r6",
        (_, true) => "mips64r2",
        (_, false) => "mips32r2",
    }
}
