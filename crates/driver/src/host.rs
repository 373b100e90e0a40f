//! The machine that clang would run on. Nothing else in this crate touches the world.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The files and the CPU that a command line can depend on.
pub trait Host {
    /// The triple of a line that names no target.
    fn default_triple(&self) -> &str;

    /// A name that is the same for every path to one file.
    fn canonical_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// A file's bytes, or [`io::ErrorKind::FileTooLarge`] if it has more than `limit`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;
}

/// The machine that this program runs on.
#[derive(Clone, Copy, Debug, Default)]
pub struct ThisMachine;

impl Host for ThisMachine {
    fn default_triple(&self) -> &str {
        // Clang's default does not depend on the C library that this program was linked with.
        match (std::env::consts::ARCH, std::env::consts::OS) {
            ("x86_64", "linux") => "x86_64-unknown-linux-gnu",
            ("aarch64", "linux") => "aarch64-unknown-linux-gnu",
            ("riscv64", "linux") => "riscv64-unknown-linux-gnu",
            ("aarch64", "macos") => "arm64-apple-darwin",
            _ => env!("BUILT_FOR"),
        }
    }

    fn canonical_path(&self, path: &Path) -> io::Result<PathBuf> {
        // A pipe such as `/dev/fd/63` exists, but has no canonical name.
        path.canonicalize().or_else(|_| path.metadata().map(|_| path.to_owned()))
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let fits =
            file.metadata()?.len() <= limit as u64 && file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit;
        if fits { Ok(bytes) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    }
}
