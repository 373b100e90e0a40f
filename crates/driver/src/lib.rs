//! What clang 19 to 23 decide about the target for a command line, without running clang.
//!
//! ```
//! let resolution = driver::resolve(&["clang-20", "--target=i686-linux-gnu", "-march=i686", "-msse"])?;
//! let target = &resolution.passes[0].target;
//! assert_eq!(target.triple.as_str(), "i686-unknown-linux-gnu");
//! assert_eq!(target.features.to_string(), "+cmov,+cx8,+mmx,+sse,+x87");
//!
//! let error = driver::resolve(&["--target=x86_64", "-march=skylak"]).unwrap_err();
//! assert_eq!(error.kind(), driver::ErrorKind::UnknownCpu);
//! assert_eq!(error.help(), ["did you mean `skylake`?"]);
//! # Ok::<(), driver::Error>(())
//! ```
//!
//! For more control, read a [`Line`] and give it to a [`Resolver`].

mod advice;
mod args;
mod frontend;
mod host;
mod invocation;
mod language;
mod line;
mod resolution;
mod resolver;
mod toolchain;
mod warnings;

pub use host::{Host, ThisMachine};
pub use line::{Brand, Compiler, Line, Mode, Quoting};
pub use resolution::{Pass, Record, Resolution, Role, Wanted};
use resolver::Context;
pub use resolver::Resolver;
pub use target_info::{self, Error, ErrorKind, Position, Release, TargetInfo};

/// Resolves `[COMPILER] FLAGS...` on this machine.
pub fn resolve(words: &[impl AsRef<std::ffi::OsStr>]) -> Result<Resolution, Error> {
    Resolver::default().resolve(&Line::read(words, &ThisMachine)?)
}
