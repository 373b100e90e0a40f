//! Options that every family shares, but that clang refuses for some targets.

use target_info::Error;

use super::Job;
use crate::args::opt;

pub(super) fn check(job: &mut Job) -> Result<(), Error> {
    job.forward(opt!("-mcmodel="));
    Ok(())
}
