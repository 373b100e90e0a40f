//! The driver's rules for SPARC.

use target_info::targets::sparc::{f, rules};
use target_info::{Arch, Error, Feature, Os};

use super::Job;
use super::plain::{self, Plain};
use crate::args::{Opt, opt};

pub(super) const SPARC: Plain = Plain(translate);

const SWITCHES: [(&[Opt; 2], Feature); 6] = [
    (opt!["-mfsmuld", "-mno-fsmuld"], f::FSMULD),
    (opt!["-mpopc", "-mno-popc"], f::POPC),
    (opt!["-mvis", "-mno-vis"], f::VIS),
    (opt!["-mvis2", "-mno-vis2"], f::VIS2),
    (opt!["-mvis3", "-mno-vis3"], f::VIS3),
    (opt!["-mhard-quad-float", "-msoft-quad-float"], f::HARD_QUAD_FLOAT),
];

/// The errata of LEON processors that each flag works around.
const ERRATA: [(Opt, &[Feature]); 2] = [
    (opt!("-mfix-gr712rc"), &[f::FIX_TN0009, f::FIX_TN0011, f::FIX_TN0012, f::FIX_TN0013]),
    (opt!("-mfix-ut700"), &[f::FIX_TN0009, f::FIX_TN0010, f::FIX_TN0013]),
];

fn translate(job: &mut Job) -> Result<(), Error> {
    let (args, arch, os) = (job.args, job.triple.arch(), job.triple.os());
    let starts_at_v9 = os == Os::Solaris || (os == Os::Linux && rules::LINUX_STARTS_AT_V9.contains(job.release));
    match plain::named_cpu(job, opt!("-mcpu="))? {
        Some(arg) => job.pass(opt!("-target-cpu"), arg.value(), arg.position),
        None if arch == Arch::Sparc && starts_at_v9 => job.pass(opt!("-target-cpu"), "v9", None),
        None => {}
    }
    plain::tune(job)?;

    let float_flags = opt!["-msoft-float", "-mno-fpu", "-mhard-float", "-mfpu", "-mfloat-abi="];
    if let Some((true, arg)) = plain::asks_for_soft_float(job, float_flags)? {
        plain::use_soft_float(job, f::SOFT_FLOAT, arg.cause());
    }
    let v8plus = args.last_of(opt!["-mv8plus", "-mno-v8plus"]);
    if rules::SYSTEMS_HAVE_FEATURES.contains(job.release) {
        if arch == Arch::Sparcv9 && matches!(os, Os::Linux | Os::Freebsd | Os::Openbsd) {
            plain::request_by_default(job, f::VIS, "the system requires an UltraSPARC");
        }
        if os == Os::Solaris {
            plain::request_by_default(job, f::VIS2, "Solaris requires it");
        }
        if os == Os::Solaris && arch == Arch::Sparc && v8plus.is_none() {
            plain::request_by_default(job, f::V8PLUS, "32-bit Solaris runs on 64-bit CPUs");
        }
    }
    if let Some(arg) = v8plus.filter(|arg| arg.opt == opt!("-mv8plus")) {
        job.features.push(f::V8PLUS, true, arg.cause());
    }

    SWITCHES.into_iter().for_each(|(pair, feature)| job.switch_feature(pair, feature));
    job.reserve_registers("reserve-", |arg, _| arg.is_in("sparc-features"));
    for (arg, fixes) in ERRATA.into_iter().filter_map(|(flag, fixes)| Some((args.last(flag)?, fixes))) {
        fixes.iter().for_each(|&fix| job.features.push(fix, true, arg.cause()));
    }
    Ok(())
}
