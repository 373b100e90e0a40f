//! Turns verdicts on every pair of an architecture and a system into a few readable rows.

use std::collections::BTreeMap;

use fact_tables::Release;

use crate::data::{self, Arch};

/// The name of a kind of system or of an object format, and the end of a triple that stands for it.
pub type Kind = (&'static str, &'static str);

pub const FORMATS: &[Kind] = &[
    ("elf", "unknown-unknown-elf"),
    ("coff", "unknown-unknown-coff"),
    ("goff", "unknown-unknown-goff"),
    ("macho", "unknown-unknown-macho"),
    ("spirv", "unknown-unknown-spirv"),
    ("wasm", "unknown-unknown-wasm"),
    ("xcoff", "unknown-unknown-xcoff"),
];

/// The kinds of system that the driver tells apart. `system_name` in the driver's `restrictions`
/// sorts every triple into one of them.
pub const SYSTEMS: &[Kind] = &[
    ("linux", "unknown-linux-gnu"),
    ("aix", "ibm-aix"),
    // Some releases take ROCm's toolchain only for OpenCL, and else that of `amdpal`.
    ("amdhsa", "amd-amdhsa -x cl"),
    ("amdpal", "amd-amdpal"),
    ("android", "unknown-linux-android"),
    ("cuda", "nvidia-cuda"),
    ("cygwin", "pc-windows-cygnus"),
    ("dragonfly", "unknown-dragonfly"),
    ("eabi", "unknown-none-eabi"),
    ("elf", "unknown-none-elf"),
    ("emscripten", "unknown-emscripten"),
    ("freebsd", "unknown-freebsd"),
    ("fuchsia", "unknown-fuchsia"),
    ("haiku", "unknown-haiku"),
    ("hurd", "unknown-hurd-gnu"),
    ("ios", "apple-ios10"),
    ("macho", "apple-none-macho"),
    ("macos", "apple-macos13"),
    ("managarm", "unknown-managarm"),
    ("mingw", "w64-windows-gnu"),
    ("msvc", "pc-windows-msvc"),
    ("netbsd", "unknown-netbsd"),
    ("ohos", "unknown-linux-ohos"),
    ("openbsd", "unknown-openbsd"),
    ("other", "unknown-unknown"),
    ("ps4", "scei-ps4"),
    ("ps5", "sie-ps5"),
    ("serenity", "unknown-serenity"),
    ("simulator", "apple-ios10-simulator"),
    ("solaris", "pc-solaris"),
    ("uefi", "unknown-uefi"),
    ("vulkan", "unknown-vulkan1.3"),
    ("wasi", "unknown-wasi"),
    ("windows-itanium", "unknown-windows-itanium"),
    ("zos", "ibm-zos"),
];

/// An architecture and a kind of system or an object format.
#[derive(Clone, Copy)]
pub struct Pair {
    pub arch: Arch,
    pub kind: &'static str,
    ending: &'static str,
}

impl Pair {
    pub fn all(release: Release, kinds: &'static [Kind]) -> Vec<Pair> {
        let architectures = data::architectures(release).filter(|arch| arch.family != "unsupported");
        let pairs = architectures.flat_map(|arch| kinds.iter().map(move |&(kind, ending)| Pair { arch, kind, ending }));
        pairs.filter(Pair::exists).collect()
    }

    /// Clang's drivers for these systems crash on, or have no target for, any other architecture.
    fn exists(&self) -> bool {
        match self.kind {
            "ios" | "macho" | "macos" | "simulator" => {
                matches!(self.arch.name, "aarch64" | "aarch64_32" | "arm" | "i386" | "x86_64")
            }
            "vulkan" => self.arch.family == "spirv",
            _ => self.arch.family != "directx",
        }
    }

    pub fn flags(&self) -> String {
        let arch = match (self.arch.name, self.ending.starts_with("apple") || self.kind == "macho") {
            ("aarch64_32", true) => "arm64_32",
            ("arm", _) => "armv7",
            ("thumb", _) => "thumbv7",
            (name, _) => name,
        };
        // Without a GPU, some releases look for one in the machine.
        format!("--target={arch}-{}{}", self.ending, if self.arch.family == "nvptx" { " -march=sm_80" } else { "" })
    }
}

/// The architectures and the systems of each row that it takes to cover the accepted pairs. A pair
/// without a verdict goes wherever it makes the rows shorter.
pub fn rows(verdicts: impl IntoIterator<Item = (Pair, bool)>) -> Vec<[String; 2]> {
    type Column = BTreeMap<&'static str, bool>;
    let mut columns: BTreeMap<&str, Column> = BTreeMap::new();
    for (pair, accepted) in verdicts {
        columns.entry(pair.kind).or_default().insert(pair.arch.name, accepted);
    }

    let mut groups: Vec<(Column, Vec<&str>)> = Vec::new();
    // The fullest columns go first, so that a sparse one joins a group and does not found it.
    let mut ordered: Vec<(&str, &Column)> = columns.iter().map(|(system, column)| (*system, column)).collect();
    ordered.sort_by_key(|(_, column)| std::cmp::Reverse(column.len()));
    for (system, column) in ordered {
        let agrees =
            |known: &Column| column.iter().all(|(arch, verdict)| known.get(arch).is_none_or(|other| other == verdict));
        match groups.iter_mut().find(|(known, _)| agrees(known)) {
            Some((known, systems)) => {
                known.extend(column);
                systems.push(system);
            }
            None => groups.push((column.clone(), vec![system])),
        }
    }

    let row = |(column, systems): &(Column, Vec<&str>)| {
        let membership = columns.keys().map(|system| (*system, systems.contains(system))).collect();
        [cell(column), cell(&membership)]
    };
    let rows: Vec<_> = groups.iter().filter(|(column, _)| column.values().any(|&accepted| accepted)).map(row).collect();
    if rows.is_empty() { vec![Default::default()] } else { rows }
}

/// The names that are in, or `all` followed by the names that are out, whichever is shorter.
fn cell(membership: &BTreeMap<&str, bool>) -> String {
    let (members, others): (Vec<&str>, Vec<&str>) = membership.keys().partition(|name| membership[**name]);
    match others.len() {
        0 => "all".to_owned(),
        count if count < members.len() => format!("all but {}", others.join(" ")),
        _ => members.join(" "),
    }
}
