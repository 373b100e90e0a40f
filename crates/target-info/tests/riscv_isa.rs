//! Properties of RISC-V ISA strings, on strings that are close to valid and on any text at all.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use target_info::targets::riscv::{Isa, IsaString, extensions, f, profiles};
use target_info::{Error, FeatureSet, Release};

fn releases() -> impl Strategy<Value = Release> {
    select(Vec::from_iter(Release::all()))
}

fn isa_strings() -> impl Strategy<Value = String> {
    let starts = ["rv32i", "rv64i", "rv32e", "rv64g", "rv64gc", "rv32i2p1", "rv64y0p98", "rv64", "rv"];
    let start = select(Vec::from_iter(starts.into_iter().chain(profiles::ROWS.iter().map(profiles::Row::name))));
    let versioned = |row: &extensions::Row| format!("_{}{}p{}", row.name(), row.major(), row.minor());
    let part = prop_oneof![
        12 => select(Vec::from_iter(extensions::ROWS.iter().map(versioned))),
        3 => select(Vec::from_iter(extensions::ROWS.iter().map(|row| row.name().to_owned()))),
        1 => "[_pzsx0-9]{1,3}|9{30}",
        1 => ".{0,2}",
    ];
    prop_oneof![
        9 => (start, prop::collection::vec(part, 0..5)).prop_map(|(start, parts)| start.to_owned() + &parts.concat()),
        1 => "(rv(32|64)?)?.{0,8}",
    ]
}

fn resolve(text: &str, release: Release) -> Result<Isa, Error> {
    let mut isa = IsaString::parse(text, release)?.isa;
    isa.complete(|_, _| {});
    isa.check(|_| None).map(|()| isa)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_string_gets_a_closed_set_with_one_base_or_a_rejection(text in isa_strings(), release in releases()) {
        match resolve(&text, release) {
            Err(error) => prop_assert!(error.is_rejection()),
            Ok(isa) => {
                prop_assert_ne!(isa.has(f::I), isa.has(f::E));
                let mut again = isa;
                again.complete(|_, _| {});
                prop_assert_eq!(again, isa);
            }
        }
    }

    #[test]
    fn every_addition_is_reported_once(text in isa_strings(), release in releases()) {
        if let Ok(IsaString { mut isa, .. }) = IsaString::parse(&text, release) {
            let (mut accounted, mut repeated) = (isa.extensions, FeatureSet::EMPTY);
            isa.complete(|added, _| {
                repeated |= accounted & *added;
                accounted |= *added;
            });
            prop_assert!(repeated.is_empty() && accounted.contains_all(&isa.extensions));
        }
    }
}

#[test]
fn every_profile_and_cpu_of_a_release_holds_together() {
    for release in Release::all() {
        for profile in profiles::rows(release) {
            assert!(resolve(profile.name(), release).is_ok(), "{} in {release}", profile.name());
        }
        for cpu in target_info::targets::riscv::cpus::rows(release) {
            if let Some(mut isa) = cpu.isa(release) {
                isa.complete(|_, _| {});
                assert_eq!(isa.check(|_| None), Ok(()), "{} in {release}", cpu.name());
            }
        }
    }
}
