//! Which record a triple gets. Clang pairs each architecture with some systems, and ignores the rest.

use fact_tables::table;

use crate::{Arch, Environment, Os, Releases, Triple, Vendor};

table!(records = "os/records");

const HAS_APPLE_MACH_O: Releases = Releases::since(20);

/// A set of conventions. Most belong to one OS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Aix,
    /// Apple's conventions without one of its systems.
    AppleMachO,
    Cygwin,
    Darwin,
    Dragonfly,
    Emscripten,
    Freebsd,
    Fuchsia,
    H2,
    Haiku,
    Hurd,
    Iamcu,
    Kfreebsd,
    Linux,
    Managarm,
    Nacl,
    Netbsd,
    Ohos,
    Openbsd,
    Ps3,
    Ps4,
    Ps5,
    Qurt,
    Rtems,
    Serenity,
    Solaris,
    Uefi,
    Wali,
    Wasi,
    Wasip1,
    Wasip2,
    Wasip3,
    /// WebAssembly with no system interface.
    Wasm,
    Windows,
    Zos,
}

impl Record {
    pub(crate) fn of(triple: &Triple) -> Option<Record> {
        Record::of_apple(triple).or_else(|| {
            let rows = records::named(triple.arch().name())
                .filter(|row| row.os().is_none_or(|os| os == triple.os()) && row.holds_in(triple.release()));
            let row = rows.filter(|row| row.environment().is_none_or(|wanted| wanted == triple.environment()));
            row.max_by_key(|row| row.environment().is_some()).map(records::Row::record)
        })
    }

    /// Apple's records go by the object format as much as by the OS, and differently on each architecture.
    fn of_apple(triple: &Triple) -> Option<Record> {
        match triple.arch() {
            Arch::Arm | Arch::Thumb => triple.is_macho().then_some(Record::Darwin),
            Arch::X86_64 => (triple.is_macho() || triple.is_darwin()).then_some(Record::Darwin),
            Arch::Armeb | Arch::Thumbeb | Arch::Aarch64 | Arch::Aarch64Ilp32 | Arch::X86 if triple.is_darwin() => {
                Some(Record::Darwin)
            }
            Arch::Armeb | Arch::Thumbeb | Arch::Aarch64 | Arch::Aarch64Ilp32 | Arch::X86 => {
                is_apple_mach_o(triple).then_some(Record::AppleMachO)
            }
            _ => None,
        }
    }
}

pub(super) fn is_apple_mach_o(triple: &Triple) -> bool {
    triple.is_macho() && triple.vendor() == Vendor::Apple && HAS_APPLE_MACH_O.contains(triple.release())
}

/// The system whose conventions apply to a triple: `Unknown` where clang ignores the one that it names.
pub(crate) fn conventions(triple: &Triple, record: Option<Record>) -> Os {
    match record {
        None | Some(Record::AppleMachO) => Os::Unknown,
        Some(Record::Darwin) if !triple.os().is_darwin() => Os::Darwin,
        Some(Record::Linux) => Os::Linux,
        Some(_) => triple.os(),
    }
}
