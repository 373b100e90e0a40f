//! Position independence. It is no part of the answer, but other options depend on it.

use target_info::{Arch, Error, ErrorKind, Family, Os, Releases};

use crate::args::{Arg, opt};
use crate::toolchain::{Job, restrictions};

const PLAYSTATION_IS_NEVER_STATIC: Releases = Releases::until(19);

impl<'a> Job<'a> {
    /// Whether the code is position-independent through a global offset table. MIPS has further rules.
    pub fn is_pic(&self) -> bool {
        let (args, triple) = (self.args, &self.triple);
        let is_wide = matches!(triple.arch(), Arch::Aarch64 | Arch::X86_64);
        let is_forced =
            triple.is_mingw() || triple.os() == Os::Aix || (is_wide && (triple.is_windows() || triple.is_macho()));
        // Only Apple's later systems load position-independent kernel extensions.
        let loads_pic_extensions = match triple.os() {
            Os::Ios | Os::Tvos => triple.os_version().major() >= 6,
            os => matches!(os, Os::Watchos | Os::Driverkit),
        };
        if args.last_of(opt!["-mkernel", "-fapple-kext"]).is_some() && !loads_pic_extensions {
            return false;
        }
        match self.last_pic_option().filter(|_| !is_forced) {
            Some(arg) => !arg.name().starts_with("-fno-"),
            None => restrictions::is_pic_by_default(triple) && !(triple.is_macho() && args.has(opt!("-static"))),
        }
    }

    /// The last of `-fPIC`, `-fno-pie` and their kin.
    pub fn last_pic_option(&self) -> Option<&'a Arg<'a>> {
        self.args.last_of(opt!["-fPIC", "-fPIE", "-fpic", "-fpie", "-fno-PIC", "-fno-PIE", "-fno-pic", "-fno-pie"])
    }
}

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let args = job.args;
    let is_microsoft = job.triple.is_windows() && !job.triple.is_mingw() && !job.triple.is_cygwin();
    if let Some(arg) = job.last_pic_option().filter(|arg| is_microsoft && !arg.name().starts_with("-fno-")) {
        return Err(arg.unsupported(&job.triple).with_help("Windows relocates code as it loads it"));
    }
    let is_sonys = matches!(job.triple.os(), Os::Ps4 | Os::Ps5) && PLAYSTATION_IS_NEVER_STATIC.contains(job.release);
    if let Some(arg) = args.peek(opt!("-static")).filter(|_| is_sonys) {
        return Err(arg.unsupported(&job.triple));
    }
    if let Some(arg) = args.last_of(opt!["-mpic-data-is-text-relative", "-mno-pic-data-is-text-relative"]) {
        if job.triple.family() != Family::Systemz {
            return Err(arg.unsupported(&job.triple));
        } else if arg.opt == opt!("-mno-pic-data-is-text-relative") && !job.is_pic() {
            return Err(arg.error(ErrorKind::Conflict, format!("`{}` needs `-fpic` or `-fpie`", arg.text())));
        }
    }
    if let Some(arg) = args.last(opt!("-mdynamic-no-pic")) {
        return if job.triple.is_darwin() { Ok(()) } else { Err(arg.unsupported(&job.triple)) };
    }

    let is_strict = !args.has(opt!("-fallow-unsupported"));
    for pair in [opt!["-fropi", "-fno-ropi"], opt!["-frwpi", "-fno-rwpi"]] {
        let Some(arg) = args.enabling(pair) else { continue };
        let conflict = |what: &str| arg.error(ErrorKind::Conflict, format!("`{}` does not go with {what}", arg.text()));
        if job.triple.family() != Family::Arm {
            return Err(arg.unsupported(&job.triple));
        } else if job.is_pic() {
            return Err(conflict("code that uses a global offset table").with_help("add `-fno-pic`"));
        } else if let Some(security) = args.last(opt!("-mcmse")).filter(|_| is_strict) {
            return Err(arg.conflicts_with(security));
        } else if arg.opt == opt!("-fropi") && job.language.is_cxx() && is_strict {
            return Err(conflict("C++"));
        }
        job.pass_flag(arg.opt, arg.position);
    }
    Ok(())
}
