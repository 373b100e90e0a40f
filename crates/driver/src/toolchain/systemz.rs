//! The driver's rules for IBM Z.

use target_info::targets::systemz::{f, rules};
use target_info::{Error, Os};

use super::Job;
use super::plain::{self, Plain};
use crate::args::opt;

pub(super) const SYSTEMZ: Plain = Plain(translate);

fn translate(job: &mut Job) -> Result<(), Error> {
    let (args, is_zos) = (job.args, job.triple.os() == Os::Zos);
    let default = if is_zos && rules::ZOS_STARTS_AT_ZEC12.contains(job.release) { "zEC12" } else { "z10" };
    let march = plain::named_cpu(job, opt!("-march="))?;
    job.pass(opt!("-target-cpu"), march.map_or(default, |arg| arg.value()), march.and_then(|arg| arg.position));
    plain::tune(job)?;

    job.switch_feature(opt!["-mhtm", "-mno-htm"], f::TRANSACTIONAL_EXECUTION);
    job.switch_feature(opt!["-mvx", "-mno-vx"], f::VECTOR);
    job.switch_feature(opt!["-munaligned-symbols", "-mno-unaligned-symbols"], f::UNALIGNED_SYMBOLS);
    if let Some(arg) = args.last(opt!("-mfloat-abi=")) {
        return Err(arg.unsupported(&job.triple).with_help("use `-msoft-float` or `-mhard-float`"));
    }
    let packed_stack = args.enabling(opt!["-mpacked-stack", "-mno-packed-stack"]);
    let backchain = args.enabling(opt!["-mbackchain", "-mno-backchain"]);
    match (args.enabling(opt!["-msoft-float", "-mhard-float"]), packed_stack.zip(backchain)) {
        (Some(arg), _) if is_zos && rules::ZOS_NEEDS_HARD_FLOAT.contains(job.release) => {
            return Err(arg.unsupported(&job.triple));
        }
        (Some(arg), _) => plain::use_soft_float(job, f::SOFT_FLOAT, arg.cause()),
        (None, Some((one, other))) => return Err(one.conflicts_with(other).with_help("they need `-msoft-float`")),
        (None, None) => {}
    }

    for &opt in opt!["-fzvector", "-pg", "-mfentry", "-mnop-mcount", "-mrecord-mcount"] {
        job.forward(opt);
    }
    Ok(())
}
