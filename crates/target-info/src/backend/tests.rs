//! The expected sets are libLLVM's own answers.

use super::*;
use crate::Cause;

const ARCHITECTURES: &str = "aarch64 amdgcn arm avr bpfel hexagon lanai loongarch64 mips msp430 nvptx64 powerpc r600 \
                             riscv64 s390x sparc ve wasm32 x86_64 xcore";

fn resolve(major: u32, triple: &str, cpu: &str, features: &str, record: bool) -> FeatureMap {
    let triple = Triple::new(triple, Release::nearest(major));
    let backend = Backend::of(&triple).unwrap();
    let mut written = FeatureMap::new(backend.names(), record);
    for word in features.split_terminator(',') {
        let known = backend.names().find(&word[1..]).map(crate::Requested::Known);
        let feature = known.unwrap_or(crate::Requested::Unknown(&word[1..]));
        written.apply(crate::Request { feature, on: word.starts_with('+'), cause: Cause::Earlier });
    }
    backend.enabled(&triple, cpu, Some(Position(1)), &written)
}

fn enabled(major: u32, triple: &str, cpu: &str, features: &str) -> String {
    let map = resolve(major, triple, cpu, features, false);
    assert_eq!(map.on(), resolve(major, triple, cpu, features, true).on(), "recording changes the answer");
    map.names_on().collect::<Vec<_>>().join(",")
}

#[test]
fn every_feature_has_a_kind_and_every_instruction_set_a_description() {
    for release in Release::all() {
        for architecture in ARCHITECTURES.split(' ') {
            let backend = Backend::of(&Triple::new(architecture, release)).unwrap();
            for feature in backend.features(release).iter() {
                let name = backend.names().name(feature);
                let about = backend.about(feature).unwrap_or_else(|| panic!("{architecture}: {name} has no kind"));
                assert_eq!(about.description.is_empty(), about.kind != Kind::InstructionSet, "{architecture}: {name}");
            }
        }
    }
}

#[test]
fn the_triple_and_the_cpu_add_to_the_string() {
    assert_eq!(enabled(23, "x86_64", "x86-64", ""), "64bit,64bit-mode,cmov,cx8,fxsr,mmx,nopl,sse,sse2,x87");
    assert_eq!(enabled(23, "x86_64", "i386", "-sse"), "64bit-mode,x87");
    assert_eq!(enabled(23, "powerpc-ibm-aix", "", ""), "aix");
    assert_eq!(enabled(21, "sparcv9", "", ""), "v9");
    assert_eq!(enabled(22, "sparcv9", "", ""), "64bit,v9");
    assert_eq!(enabled(19, "mips", "", ""), "mips1,mips2,mips32,mips3_32,mips4_32");
}

#[test]
fn only_the_named_cpus_tuning_is_left_out() {
    assert_eq!(enabled(22, "riscv64", "generic-rv64", ""), "64bit,i");
    assert_eq!(enabled(22, "riscv64", "", ""), "64bit,i,optimized-nf2-segment-load-store");
    assert_eq!(enabled(23, "i386", "i386", "+vzeroupper"), "32bit-mode,vzeroupper,x87");
}

#[test]
fn backends_complete_the_set_by_release() {
    assert_eq!(enabled(22, "riscv64", "generic-rv64", "+c,+d"), "64bit,c,d,f,i,zca,zicsr");
    assert_eq!(enabled(23, "riscv64", "generic-rv64", "+c,+d"), "64bit,c,d,f,i,zca,zcd,zicsr");
    assert_eq!(enabled(19, "amdgcn", "", ""), "");
    assert_eq!(enabled(22, "amdgcn", "", ""), "southern-islands,wavefrontsize64");
    assert!(enabled(21, "i386", "i386", "+avx512f").contains("evex512"));
    assert!(enabled(23, "hexagon", "hexagonv68", "+hvxv68").contains("hvx-qfloat"));
}

#[test]
fn unknown_names_are_ignored_and_commas_split() {
    assert_eq!(enabled(23, "i386", "i386", "+no-such-thing,+avx10.1-256"), "32bit-mode,x87");
    let triple = Triple::new("i386", Release::NEWEST);
    let backend = Backend::of(&triple).unwrap();
    let mut written = FeatureMap::new(backend.names(), false);
    written.apply(crate::Request { feature: crate::Requested::Unknown("mmx,-x87"), on: true, cause: Cause::Earlier });
    assert_eq!(backend.enabled(&triple, "i386", None, &written).to_string(), "+32bit-mode,+mmx,-x87");
}

#[test]
fn the_record_names_the_cpu_that_brings_a_feature() {
    let map = resolve(23, "aarch64", "neoverse-n1", "-crc", true);
    let last_step = |name| {
        let feature = map.names().find(name).unwrap();
        map.steps().iter().rfind(|step| (step.named | step.carried).contains(feature)).map(|step| (step.on, step.cause))
    };
    assert_eq!(last_step("lse"), Some((true, Cause::Preset("neoverse-n1", Some(Position(1))))));
    assert_eq!(last_step("v8.1a"), Some((false, Cause::Earlier)));
}

#[test]
fn a_target_without_a_backend_is_declined() {
    for (triple, major) in [("spir64", 23), ("spirv64", 19), ("m68k", 23), ("dxil", 23)] {
        assert!(!Backend::of(&Triple::new(triple, Release::nearest(major))).unwrap_err().is_rejection());
    }
}
