//! Random triples: every architecture with every vendor, system and environment.

use super::Draw;
use crate::data::{ARCH_NAMES, SYSTEMS};

const VENDORS: &str = "target-info/data/triple/vendors.tsv";
const ENVIRONMENTS: &str = "target-info/data/triple/environments.tsv";
const RECORDS: &str = "target-info/data/os/records.tsv";

const POPULAR: &str = "x86_64 i386 i686 aarch64 arm64 arm64e arm64_32 arm armv6 armv7 armv7k armv7s armv7em armebv7
    thumb thumbv6m thumbv7 thumbv8m.main riscv32 riscv64 powerpc powerpc64 powerpc64le mips mipsel mips64el s390x
    sparcv9 loongarch64 wasm32";
const VERSIONS: &str = "0 1 2.0 3 4.1 7.2.0.0 8 9.3 10 10.5 10.9.5 10.15 10.16 11 12 13.1 14.0 16 17.2 19 20.6.0 24 25
    26.1 27";
const FORMATS: &str = "elf coff macho wasm xcoff goff";
const LANGUAGES: &str = "-xc++ -xobjective-c -std=c89 -std=c23 -std=gnu99 -pthread";

pub fn line(draw: &Draw) {
    let (arch, os) = match draw.below(4) {
        0 => (draw.name(ARCH_NAMES), draw.name(SYSTEMS)),
        1 => (draw.word(POPULAR).to_owned(), draw.name(SYSTEMS)),
        2 => (draw.name(ARCH_NAMES), draw.word("linux linux none unknown").to_owned()),
        _ => paired(draw),
    };
    let is_apple = ["darwin", "ios", "macos", "tvos", "watchos", "xros", "driverkit", "firmware"]
        .iter()
        .any(|name| os.starts_with(name));
    let versioned =
        |name: String, probability| if draw.chance(probability) { name + draw.word(VERSIONS) } else { name };

    let mut parts = vec![arch.clone()];
    match draw.below(5) {
        0 => {}
        _ if is_apple && draw.chance(0.8) => parts.push("apple".to_owned()),
        1 => parts.push(draw.word("unknown none pc w64").to_owned()),
        2 => parts.push(String::new()),
        _ => parts.push(draw.name(VENDORS)),
    }
    parts.push(versioned(os, if is_apple { 0.7 } else { 0.2 }));
    match draw.below(10) {
        0..3 => parts.push(versioned(draw.name(ENVIRONMENTS), 0.1)),
        3..5 if is_apple => parts.push(draw.word("simulator macabi").to_owned()),
        3..6 if !is_apple => {
            parts
                .push(versioned(draw.word("gnu musl android ohos msvc eabi gnueabihf cygnus itanium").to_owned(), 0.1));
        }
        _ => {}
    }
    if draw.chance(0.06) {
        parts.push(draw.word(FORMATS).to_owned());
    }
    if draw.chance(0.05) {
        let (from, to) = (draw.below(parts.len()), draw.below(parts.len()));
        parts.swap(from, to);
    }

    let triple = parts.join("-");
    if draw.chance(0.4) {
        draw.add(format!("-cc1 -triple={triple}"));
    } else {
        draw.add(format!("--target={triple}"));
        let is_gpu = ["amdgcn", "nvptx", "nvptx64", "r600"].contains(&&*arch);
        draw.sometimes(if is_gpu || triple.contains("amdhsa") { 1.0 } else { 0.0 }, "-nogpulib");
    }
    draw.sometimes(0.15, draw.word(LANGUAGES));
}

/// An architecture with a system that clang has a record for.
fn paired(draw: &Draw) -> (String, String) {
    if draw.chance(0.3) {
        let arch = draw.word("x86_64 x86_64h i386 arm64 arm64e arm64_32 aarch64 armv6 armv7 armv7k armv7s armv7m");
        return (arch.to_owned(), draw.word("darwin macos macosx ios tvos watchos xros driverkit").to_owned());
    }
    let arch = draw.pick(&draw.column(RECORDS, "architecture"));
    let systems = draw.column_where(RECORDS, "os", ("architecture", arch));
    (arch.to_owned(), if systems.is_empty() { "linux" } else { draw.pick(&systems) }.to_owned())
}
