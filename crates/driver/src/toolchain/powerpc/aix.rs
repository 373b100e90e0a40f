//! The options that only AIX has.

use target_info::targets::powerpc::rules;
use target_info::{Error, ErrorKind, ObjectFormat, Os};

use crate::args::opt;
use crate::toolchain::Job;

pub(super) fn translate(job: &Job) -> Result<(), Error> {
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

    args.claim(opt!["-mtocdata", "-mno-tocdata", "-mtocdata=", "-mno-tocdata=", "-mignore-xcoff-visibility"]);
    let read_only_pointers = args.enabling(opt!["-mxcoff-roptr", "-mno-xcoff-roptr"]);
    let has_data_sections = args.switch(opt!["-fdata-sections", "-fno-data-sections"]);
    match small_tls.or(read_only_pointers) {
        Some(arg) if !has_data_sections.unwrap_or(triple.object_format() == ObjectFormat::Xcoff) => {
            Err(arg.error(ErrorKind::Conflict, format!("`{}` needs `-fdata-sections`", arg.name())))
        }
        _ => Ok(()),
    }
}
