//! What the driver does differently for each operating system.

use target_info::{DenormalMode, Denormals, Error};

use super::Job;

/// Finishes the triple, after the family has adjusted it.
pub(super) fn effective_triple(_job: &mut Job) -> Result<(), Error> {
    Ok(())
}

/// Passes on the options that the OS sets or implies.
pub(super) fn translate(_job: &mut Job) -> Result<(), Error> {
    Ok(())
}

pub(super) fn default_denormals(job: &Job) -> Denormals {
    let mode = if job.triple.is_playstation() { DenormalMode::FLUSH } else { DenormalMode::IEEE };
    Denormals { f32: mode, f64: mode }
}
