//! Options that every family shares, but that clang refuses for some targets.

mod code_model;
mod coverage;
mod ignored;
mod sanitizers;
mod stack_guard;
mod usage;

pub(super) use coverage::is_pic_by_default;
use target_info::{Arch, Error, ErrorKind, Family, ObjectFormat, Os, Releases, Version};

pub(crate) use usage::{Usage, Use};

use super::Job;
use crate::Role;
use crate::args::{Opt, opt};

const OPENBSD_TRACKS_BRANCHES: Releases = Releases::since(21);
const UEFI_HAS_NO_DWARF_VERSION: Releases = Releases::since(21);

/// Embedded bitcode is compiled again later, without these.
const LOST_WITH_EMBEDDED_BITCODE: &[Opt] = opt![
    "-Wa,",
    "-Xassembler",
    "-fapple-kext",
    "-fbasic-block-sections=",
    "-fdata-sections",
    "-fdebug-types-section",
    "-fdwarf-directory-asm",
    "-ffixed-r9",
    "-ffixed-x18",
    "-ffunction-sections",
    "-fno-data-sections",
    "-fno-debug-types-section",
    "-fno-dwarf-directory-asm",
    "-fno-function-sections",
    "-fno-unique-basic-block-section-names",
    "-fno-unique-internal-linkage-names",
    "-fno-unique-section-names",
    "-ftrap-function=",
    "-funique-basic-block-section-names",
    "-funique-internal-linkage-names",
    "-funique-section-names",
    "-gdwarf-aranges",
    "-ggnu-pubnames",
    "-mcmodel=",
    "-mfix-cortex-a53-835769",
    "-mglobal-merge",
    "-mkernel",
    "-mllvm",
    "-mlong-calls",
    "-mno-fix-cortex-a53-835769",
    "-mno-global-merge",
    "-mno-long-calls",
    "-mno-red-zone",
    "-mno-relax-all",
    "-mno-restrict-it",
    "-mno-stackrealign",
    "-mred-zone",
    "-mrelax-all",
    "-mrestrict-it",
    "-mstack-alignment=",
    "-mstackrealign",
];

pub(super) fn check(job: &mut Job) -> Result<(), Error> {
    code_model::translate(job)?;
    coverage::check_options(job)?;
    stack_guard::check(job)?;
    // A device passes over the sanitizers that it lacks, since they are meant for the host.
    if job.role == Role::Host {
        sanitizers::translate(job)?;
    }
    ignored::warn(job)?;
    check_tls(job)?;
    check_dwarf(job)?;
    check_runtimes(job)?;
    check_darwin(job)?;

    // The front end judges these.
    if job.triple.os() == Os::Openbsd
        && job.triple.arch() == Arch::X86_64
        && OPENBSD_TRACKS_BRANCHES.contains(job.release)
    {
        job.pass(opt!("-fcf-protection="), "branch", None);
    }
    for &opt in opt!["-fc++-abi=", "-fcf-protection=", "-mabi=quadword-atomics", "-mfunction-return="] {
        job.forward(opt);
    }
    job.forward_if_on(opt!["-fprotect-parens", "-fno-protect-parens"]);
    if let Some(arg) = job.args.enabling(opt!["-mrtd", "-mno-rtd"]) {
        let convention = if job.triple.arch() == Arch::M68k { "rtdcall" } else { "stdcall" };
        job.pass(opt!("-fdefault-calling-conv="), convention, arg.position);
    }
    Ok(())
}

fn check_tls(job: &Job) -> Result<(), Error> {
    const SIZES: [&str; 4] = ["12", "24", "32", "48"];
    if let Some(arg) = job.args.last(opt!("-mtls-size=")).filter(|arg| !SIZES.contains(&arg.value())) {
        return Err(arg.invalid_value(SIZES));
    }
    if let Some(arg) = job.args.last(opt!("-mthread-model")).filter(|arg| !matches!(arg.value(), "posix" | "single")) {
        return Err(arg.invalid_value(["posix", "single"]));
    }
    let Some(arg) = job.args.last(opt!("-mtls-dialect=")) else { return Ok(()) };
    let dialects = match (job.triple.family(), job.triple.object_format()) {
        (Family::Loongarch | Family::Riscv, ObjectFormat::Elf) => ["desc", "trad"],
        (Family::X86, ObjectFormat::Elf) => ["gnu", "gnu2"],
        _ => return Err(arg.unsupported(&job.triple)),
    };
    if dialects.contains(&arg.value()) { Ok(()) } else { Err(arg.invalid_value(dialects)) }
}

/// The 64-bit format came with DWARF 3. OpenBSD and CUDA's own toolchain stay with DWARF 2.
fn check_dwarf(job: &Job) -> Result<(), Error> {
    let args = job.args;
    let Some(wide) = args.enabling(opt!["-gdwarf64", "-gdwarf32"]) else { return Ok(()) };
    let named = args.last_of(opt!["-gdwarf", "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-gdwarf-6"]);
    let is_version_2 =
        match (named.filter(|arg| arg.opt != opt!("-gdwarf")), args.value(opt!("-fdebug-default-version="))) {
            _ if job.triple.os() == Os::Cuda => true,
            (Some(arg), _) => arg.opt == opt!("-gdwarf-2"),
            (None, Some(default)) => default == "2",
            (None, None) if job.triple.is_darwin() => {
                return Err(wide.not_modelled("needs DWARF 3, and Apple's default depends on the system's version"));
            }
            (None, None) if job.triple.os() == Os::Uefi => UEFI_HAS_NO_DWARF_VERSION.contains(job.release),
            (None, None) => job.triple.os() == Os::Openbsd,
        };
    match is_version_2 {
        true => Err(wide.error(ErrorKind::Conflict, "`-gdwarf64` needs DWARF 3 or later, and this is DWARF 2")),
        false => Ok(()),
    }
}

fn check_runtimes(job: &Job) -> Result<(), Error> {
    let (args, triple) = (job.args, &job.triple);
    if let Some(arg) = args.last(opt!("-fobjc-runtime=")) {
        let gnustep = arg.value().strip_prefix("gnustep-").and_then(Version::parse).unwrap_or_default();
        if gnustep.major() >= 2 && !matches!(triple.object_format(), ObjectFormat::Coff | ObjectFormat::Elf) {
            return Err(arg.unsupported(triple));
        }
    }
    let has_xray_sections = triple.object_format() == ObjectFormat::Elf || triple.is_darwin();
    if let Some(arg) = args.enabling(opt!["-fxray-instrument", "-fno-xray-instrument"]).filter(|_| !has_xray_sections) {
        return Err(arg.unsupported(triple));
    }
    if triple.family() != Family::Nvptx || job.role == Role::Device {
        return Ok(());
    }
    let openmp =
        args.last_of(opt!["-fopenmp", "-fopenmp=", "-fno-openmp"]).filter(|arg| arg.opt != opt!("-fno-openmp"));
    match openmp.or_else(|| args.enabling(opt!["-fopenmp-simd", "-fno-openmp-simd"])) {
        Some(arg) => Err(arg.unsupported(triple).with_help("NVPTX can only be an OpenMP device: use `--offload-arch`")),
        None => Ok(()),
    }
}

fn check_darwin(job: &Job) -> Result<(), Error> {
    let args = job.args;
    if let Some(arg) = args.last_of(opt!["-fapple-kext", "-mkernel"]) {
        let is_old_kernel = job.triple.is_darwin() && job.triple.arch() == Arch::X86;
        if is_old_kernel && job.language.is_cxx() && !args.has(opt!("-fallow-unsupported")) {
            return Err(arg.error(ErrorKind::Unsupported, "clang cannot compile C++ for Apple's 32-bit x86 kernel"));
        }
    }
    let embedding = args.last(opt!("-fembed-bitcode=")).filter(|arg| matches!(arg.value(), "all" | "bitcode"));
    match embedding.filter(|_| args.enabling(opt!["-flto=", "-fno-lto"]).is_none()) {
        Some(arg) => args.last_of(LOST_WITH_EMBEDDED_BITCODE).map_or(Ok(()), |lost| Err(lost.conflicts_with(arg))),
        None => Ok(()),
    }
}
