//! The AMDGPU driver rules that changed between releases.

use target_info::Releases;

/// AMDGPU's own toolchain rewrites `-march` as `-mcpu`, and a target ID's modes as `-mxnack` and
/// `-msramecc` at the end of the line. No other toolchain then reads `-march` or those modes.
pub(super) const REWRITES_TARGET_ID: Releases = Releases::since(23);
/// `-ffp-model=fast` assumes that there are no NaNs. Later, only `aggressive` does.
pub(super) const FAST_MODEL_DROPS_NANS: Releases = Releases::until(19);
/// The driver warns of version 6 of the code object.
pub const CODE_OBJECT_6_IS_UNFINISHED: Releases = Releases::until(20);
