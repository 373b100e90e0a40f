//! The machine that clang would run on. Nothing else in this crate touches the world.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use target_info::targets::x86::Cpuid;

/// The files and the CPU that a command line can depend on.
pub trait Host {
    /// The triple of a line that names no target.
    fn default_triple(&self) -> &str;

    /// A name that is the same for every path to one file.
    fn canonical_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// A file's bytes, or [`io::ErrorKind::FileTooLarge`] if it has more than `limit`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// What the CPU says of itself, if it is an x86. Without it, `-march=native` has no answer.
    fn cpuid(&self) -> Option<Cpuid> {
        None
    }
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

    #[cfg(target_arch = "x86_64")]
    fn cpuid(&self) -> Option<Cpuid> {
        use std::arch::is_x86_feature_detected;

        let ask = |(leaf, subleaf): (u32, u32)| {
            let answer = raw_cpuid::cpuid!(leaf, subleaf);
            [answer.eax, answer.ebx, answer.ecx, answer.edx]
        };
        // Each question can cost a trip to the hypervisor, so the answers are kept.
        static ANSWERS: std::sync::OnceLock<Cpuid> = std::sync::OnceLock::new();
        let answers = ANSWERS.get_or_init(|| {
            let highest = [0, 0x8000_0000].map(|leaf| ask((leaf, 0))[0]);
            let present = Cpuid::LEAVES.into_iter().filter(|(leaf, _)| *leaf <= highest[(leaf >> 31) as usize]);
            // Reading XCR0 takes `unsafe`. The standard library reads it for AVX and AVX-512, and an
            // OS that saves those registers also turns on the other kinds that the CPU can save.
            let mut xcr0 = if is_x86_feature_detected!("xsave") { ask((0xd, 0))[0] } else { 0 };
            xcr0 &= if is_x86_feature_detected!("avx") { !0 } else { 0b11 };
            xcr0 &= if is_x86_feature_detected!("avx512f") { !0 } else { !0b1110_0000 };
            Cpuid { leaves: present.map(|leaf| (leaf, ask(leaf))).collect(), xcr0 }
        });
        Some(answers.clone())
    }
}
