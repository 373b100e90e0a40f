//! The rules of the WebAssembly driver that changed between releases.

use target_info::Releases;

/// A WASI triple that ends in `-threads` asks for threads by itself.
pub(super) const TRIPLE_ASKS_FOR_THREADS: Releases = Releases::since(21);
/// Every backend option for WebAssembly's own exceptions brings the features that they need.
pub(super) const UNIFIES_EXCEPTION_OPTIONS: Releases = Releases::since(20);
/// The driver warns of the name `wasi` without a version.
pub const DEPRECATES_PLAIN_WASI: Releases = Releases::since(22);
