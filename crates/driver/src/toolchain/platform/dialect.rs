//! The options that change C's types, with each target's defaults for them.

use target_info::{Arch, Family, Os, Releases, Triple};

use crate::args::opt;
use crate::toolchain::Job;

const SMALL_CORES_HAVE_UNSIGNED_CHAR: Releases = Releases::since(20);

pub(super) fn translate(job: &mut Job, host: Option<&Triple>) {
    let (args, triple) = (job.args, host.unwrap_or(&job.triple));
    let (is_zos, is_arm) = (triple.os() == Os::Zos, matches!(triple.family(), Family::Aarch64 | Family::Arm));
    let wchar_is_unsigned = is_zos || (is_arm && !matches!(triple.os(), Os::Windows | Os::Netbsd | Os::Openbsd));

    match args.last_of(opt!["-fsigned-char", "-fno-signed-char", "-funsigned-char", "-fno-unsigned-char"]) {
        Some(arg) if matches!(arg.name(), "-fsigned-char" | "-fno-unsigned-char") => {}
        None if !has_unsigned_char(triple) => {}
        arg => job.pass_flag(opt!("-fno-signed-char"), arg.and_then(|arg| arg.position)),
    }
    if let Some(arg) = args.last_of(opt!["-fshort-wchar", "-fno-short-wchar"]) {
        let is_short = arg.opt == opt!("-fshort-wchar");
        job.pass(opt!("-fwchar-type="), if is_short { "short" } else { "int" }, arg.position);
        let sign = if is_short || wchar_is_unsigned { opt!("-fno-signed-wchar") } else { opt!("-fsigned-wchar") };
        job.pass_flag(sign, arg.position);
    }
    let enums = args.last_of(opt!["-fshort-enums", "-fno-short-enums"]);
    let is_short_by_default = job.triple.arch() == Arch::Hexagon || job.triple.os() == Os::Zos;
    if enums.map_or(is_short_by_default, |arg| arg.opt == opt!("-fshort-enums")) {
        job.pass_flag(opt!("-fshort-enums"), enums.and_then(|arg| arg.position));
    }

    job.forward_last_of(opt!["-mlong-double-64", "-mlong-double-80", "-mlong-double-128"]);
    job.forward_last_of(opt!["-fchar8_t", "-fno-char8_t"]);
    job.forward_if_on(opt!["-ffixed-point", "-fno-fixed-point"]);
    job.forward_if_on(opt!["-fforce-enable-int128", "-fno-force-enable-int128"]);
    for &opt in opt!["-mdouble=", "-fnew-alignment=", "-undef"] {
        job.forward(opt);
    }
}

fn has_unsigned_char(triple: &Triple) -> bool {
    match triple.family() {
        Family::Aarch64 | Family::Arm => !triple.is_darwin() && !triple.is_windows(),
        Family::Powerpc => !(triple.is_darwin() && triple.arch().is_big_endian()),
        Family::Hexagon | Family::Riscv | Family::Systemz | Family::Xcore => true,
        Family::Csky | Family::Msp430 | Family::Xtensa => SMALL_CORES_HAVE_UNSIGNED_CHAR.contains(triple.release()),
        _ => false,
    }
}
