//! Lines that depend on the machine, against a made-up one.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use driver::target_info::targets::x86::Cpuid;
use driver::{Error, ErrorKind, Host, Line, Release, Resolver, TargetInfo};

#[derive(Default)]
struct Machine {
    files: HashMap<PathBuf, Vec<u8>>,
    cpuid: Option<Cpuid>,
}

impl Host for Machine {
    fn default_triple(&self) -> &str {
        "x86_64-unknown-linux-gnu"
    }

    fn canonical_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.contains_key(path).then(|| path.to_owned()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        Some(self.files[path].clone()).filter(|bytes| bytes.len() <= limit).ok_or(io::ErrorKind::FileTooLarge.into())
    }

    fn cpuid(&self) -> Option<Cpuid> {
        self.cpuid.clone()
    }
}

impl Machine {
    fn with_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Machine {
        Machine { files: files.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect(), cpuid: None }
    }

    fn resolve(&self, major: u32, words: &[&str]) -> Result<TargetInfo, Error> {
        let resolver = Resolver { release: Release::new(major), host: self, ..Resolver::default() };
        Ok(resolver.resolve(&Line::read(words, self)?)?.passes.remove(0).target)
    }
}

/// Recorded on a Zen 5 under KVM, which hides some of that CPU's features.
fn zen5() -> Cpuid {
    let leaves = [
        ((0, 0), [0x1c, 0x6874_7541, 0x444d_4163, 0x6974_6e65]),
        ((1, 0), [0xb0_0f21, 0x2_0800, 0xfffa_3203, 0x178b_fbfd]),
        ((7, 0), [1, 0xf1bf_07ab, 0x40_5fc6, 0x110]),
        ((7, 1), [0x30, 0, 0, 0]),
        ((0xd, 1), [0xf, 0x9a8, 0x1800, 0]),
        ((0x8000_0001, 0), [0xb0_0f21, 0x4000_0000, 0x40_03f3, 0x2fd3_fbfd]),
        ((0x8000_0008, 0), [0x30_3030, 0x5012_0005, 0x7001, 0]),
        ((0x8000_0021, 0), [0x2_0204, 0, 0, 0]),
    ];
    Cpuid { leaves: leaves.into(), xcr0: 0xe7 }
}

#[test]
fn native_gives_what_clang_gave_on_the_recorded_machine() {
    let machine = Machine { cpuid: Some(zen5()), ..Machine::default() };
    for (major, recorded) in [(19, include_str!("native/zen5-19.txt")), (23, include_str!("native/zen5-23.txt"))] {
        let target = machine.resolve(major, &["-march=native"]).unwrap();
        assert_eq!((target.cpu_name(), target.features.to_string().as_str()), ("znver5", recorded.trim()));
    }
}

#[test]
fn native_tells_intel_s_server_cpus_apart_by_their_features() {
    let mut cpuid = zen5();
    cpuid.leaves.insert((0, 0), [0x1c, 0x756e_6547, 0x6c65_746e, 0x4965_6e69]);
    cpuid.leaves.get_mut(&(1, 0)).unwrap()[0] = 0x5_0657;
    assert_eq!(cpuid.cpu(Release::NEWEST), Some("cooperlake"));
    cpuid.leaves.remove(&(7, 1));
    assert_eq!(cpuid.cpu(Release::NEWEST), Some("cascadelake"));
    cpuid.xcr0 = 0b111;
    assert_eq!(cpuid.cpu(Release::NEWEST), Some("skylake-avx512"));
}

#[test]
fn native_tuning_leaves_the_cpu_alone() {
    let machine = Machine { cpuid: Some(zen5()), ..Machine::default() };
    let target = machine.resolve(23, &["--target=i686-elf", "-march=tigerlake", "-mtune=native"]).unwrap();
    assert_eq!((target.cpu_name(), target.tune_cpu.as_deref()), ("tigerlake", Some("znver5")));
}

#[test]
fn native_is_refused_for_another_family() {
    let machine = Machine { cpuid: Some(zen5()), ..Machine::default() };
    for line in [
        ["--target=thumbv6eb-linux-gnueabihf", "-mcpu=native"],
        ["--target=mips-unknown-netbsd", "-mcpu=native"],
        ["--target=systemz-unknown-linux-musl", "-march=native"],
        ["--target=hexagon-unknown-elf", "-march=native"],
    ] {
        assert!(machine.resolve(22, &line).unwrap_err().is_rejection(), "{line:?}");
    }
}

#[test]
fn native_has_no_answer_without_an_x86() {
    assert_eq!(Machine::default().resolve(23, &["-march=native"]).unwrap_err().kind(), ErrorKind::NotModelled);
}

#[test]
fn a_response_file_reads_alike_however_it_was_saved() {
    let text = "-march=haswell\r\n\"-mno-fma\"\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let expected = Machine::default().resolve(23, &["-march=haswell", "-mno-fma"]).unwrap().features.to_string();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        let machine = Machine::with_files([("flags".into(), bytes)]);
        assert_eq!(machine.resolve(23, &["@flags"]).unwrap().features.to_string(), expected);
    }
}

#[test]
fn clang_cl_reads_response_files_with_windows_quoting() {
    let machine = Machine::with_files([("flags".into(), br"/IC:\include\ /arch:AVX".to_vec())]);
    assert_eq!(machine.resolve(23, &["clang-cl", "@flags"]).unwrap().cpu_name(), "sandybridge");
    assert_eq!(machine.resolve(23, &["clang-cl", "--rsp-quoting=posix", "@flags"]).unwrap().cpu_name(), "x86-64");
}

#[test]
fn files_that_multiply_each_other_hit_the_limit() {
    let doubling = (0..100).map(|level| (format!("f{level}"), format!("@f{0} @f{0}", level + 1).into_bytes()));
    let machine = Machine::with_files(doubling.chain([("f100".into(), b"-O2".to_vec())]));
    assert_eq!(machine.resolve(23, &["@f0"]).unwrap_err().kind(), ErrorKind::Limit);
    assert!(machine.resolve(23, &["@f95"]).is_ok());
}

#[test]
fn a_long_chain_of_files_needs_no_deep_stack() {
    let chain = (0..50_000).map(|level| (format!("f{level}"), format!("@f{}", level + 1).into_bytes()));
    let machine = Machine::with_files(chain.chain([("f50000".into(), b"-march=znver2".to_vec())]));
    assert_eq!(machine.resolve(23, &["@f0"]).unwrap().cpu_name(), "znver2");
}
