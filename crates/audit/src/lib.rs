//! Finds the faults that lie between the files of a build, from its `compile_commands.json`.
//!
//! ```
//! let database = r#"[
//!     {"directory": "/src", "file": "a.c", "command": "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard -c a.c"},
//!     {"directory": "/src", "file": "b.c", "command": "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard -c b.c"},
//!     {"directory": "/src", "file": "c.c", "command": "arm-none-eabi-gcc -mcpu=cortex-m4 -c c.c"}]"#;
//! let options = audit::Options::default();
//! let build = audit::Build::read(database.as_bytes(), &options)?;
//! let report = build.audit(&options)?;
//! assert_eq!(report.findings[0].kind, audit::Kind::AbiMismatch);
//! assert_eq!(report.findings[0].files, ["/src/c.c"]);
//! # Ok::<(), audit::Error>(())
//! ```
//!
//! The database is streamed. Entries with the same target flags are resolved once, and all that
//! is kept of each is its file's name.

mod build;
mod command;
mod compilation;
mod database;
mod findings;
mod relay;
mod report;
mod sarif;
mod setting;

use std::path::PathBuf;

pub use build::Build;
use driver::Release;
pub use glob::Pattern;
pub use report::{Finding, Group, Kind, Level, Omission, Report, Unchecked};

/// What to hold a build to.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The release that reads every entry, whatever its compiler.
    pub release: Option<Release>,
    /// The release for a compiler whose name and path give none.
    pub default_release: Option<Release>,
    /// The folder that holds the database. A relative `directory` starts from there.
    pub folder: PathBuf,
    /// Flags that describe the least capable machine that the build must run on.
    pub baseline: Option<String>,
    /// Files that may use wider instruction sets than the baseline and their peers.
    pub allow: Vec<Pattern>,
}

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The database cannot be read.
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    /// It is not JSON, is cut off, or is not a list of entries.
    #[error("line {line}, column {column}: {problem}")]
    Malformed {
        /// Counted from 1.
        line: usize,
        /// Counted from 1, in bytes.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// No architecture takes the baseline's flags.
    #[error("`--baseline` fits no architecture: {0}")]
    Baseline(driver::Error),
}
