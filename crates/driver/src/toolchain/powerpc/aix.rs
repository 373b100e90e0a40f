//! The options that only AIX has.

use target_info::targets::powerpc::{f, rules};
use target_info::{Cause, Error, ErrorKind, ObjectFormat, Os};

use crate::args::opt;
use crate::toolchain::Job;

pub(super) fn translate(job: &mut Job) -> Result<(), Error> {
    let (args, triple) = (job.args, &job.triple);
    let small_tls = args.last_of(opt!["-maix-small-local-exec-tls", "-maix-small-local-dynamic-tls"]);
    let shared_tls = args.last(opt!("-maix-shared-lib-tls-model-opt"));
    let for_64_bits = small_tls.or(shared_tls.filter(|_| rules::CHECKS_SHARED_LIB_TLS.contains(job.release)));
    if let Some(arg) = for_64_bits.filter(|_| triple.os() != Os::Aix || !triple.is_64_bit()) {
        return Err(arg.unsupported(triple).with_help("it is for 64-bit AIX"));
    }
    if triple.os() != Os::Aix {
        return Ok(());
    }

    let is_integrated = args.switch(opt!["-fintegrated-as", "-fno-integrated-as"]) != Some(false);
    if is_integrated && rules::ASSUMES_MODERN_AIX_ASSEMBLER.contains(job.release) {
        job.features.push(f::MODERN_AIX_AS, true, Cause::Rule("the integrated assembler is in use on AIX", None));
    }
    if let Some(arg) = args.enabling(opt!["-maix-use-ptrgl", "-mno-aix-use-ptrgl"]) {
        job.features.push(f::USE_PTRGL_HELPER, true, arg.cause());
    }
    // Clang takes `-mno-tocdata` only where there is something for it to cancel.
    if args.last_of(opt!["-mtocdata", "-mtocdata=", "-mno-tocdata="]).is_some() {
        args.claim(&[opt!("-mno-tocdata")]);
    }
    args.claim(opt!["-mignore-xcoff-visibility", "-msave-reg-params"]);
    let read_only_pointers = args.enabling(opt!["-mxcoff-roptr", "-mno-xcoff-roptr"]);
    let has_data_sections = args.switch(opt!["-fdata-sections", "-fno-data-sections"]);
    match small_tls.or(read_only_pointers) {
        Some(arg) if !has_data_sections.unwrap_or(triple.object_format() == ObjectFormat::Xcoff) => {
            Err(arg.error(ErrorKind::Conflict, format!("`{}` needs `-fdata-sections`", arg.name())))
        }
        _ => Ok(()),
    }
}
