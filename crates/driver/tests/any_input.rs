//! No text makes a parser panic. `PROPTEST_CASES` makes the search longer.

use driver::target_info::Triple;
use driver::{Line, Quoting, Release, Resolver, ThisMachine};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn release() -> impl Strategy<Value = Release> {
    select(Release::all().collect::<Vec<_>>())
}

fn column(table: &'static str) -> Vec<&'static str> {
    table.lines().filter(|row| !row.starts_with('#')).skip(1).filter_map(|row| row.split('\t').next()).collect()
}

fn triple() -> impl Strategy<Value = String> {
    let arch = select(column(include_str!("../../target-info/data/triple/arch-names.tsv")));
    let part = "(|none|pc|apple|suse|linux|mingw32|win32|macos|ios|darwin|shadermodel|amdhsa|gnueabi|androideabi|msvc|elf|é)[0-9.]{0,12}";
    (arch, "(v[0-9]e?[amé])?", prop::collection::vec(part, 0..6)).prop_map(|(arch, version, parts)| {
        parts.iter().fold([arch, &version].concat(), |triple, part| triple + "-" + part)
    })
}

/// A real option, most often one about the target, with a value made of the pieces that parsers look for.
fn flag() -> impl Strategy<Value = String> {
    let any = select(column(include_str!("../data/options.tsv")));
    let about_target = select(
        ["-march=", "-mcpu=", "-mtune=", "-mfpu=", "-mabi=", "--offload-arch=", "-std=", "-x", "-Xclang="].as_slice(),
    );
    let value = "(|rv64|rv32g|armv8|v|gfx90a|sm_|cortex-m4|hip|cuda|cl|no|xnack|zba|1p0|é|[-+:_.,=]|[0-9]{1,12}){0,5}";
    (prop_oneof![any, about_target], value).prop_map(|(name, value)| [name, &value].concat())
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_triple_keeps_its_architecture_when_it_is_normalized(text in triple(), release in release()) {
        if let Ok(triple) = Triple::normalized(&text, release) {
            prop_assert_eq!(triple.arch(), Triple::new(text, release).arch());
        }
    }

    #[test]
    fn the_shortcut_for_a_settled_triple_agrees_with_normalizing(text in triple(), release in release()) {
        for triple in [Ok(Triple::new(&text, release)), Triple::normalized(&text, release)].into_iter().flatten() {
            prop_assert_eq!(triple.renormalized(), Triple::normalized(triple.as_str(), release));
        }
    }

    #[test]
    fn a_changed_triple_is_what_its_text_reads_as(text in triple(), other in triple(), release in release()) {
        let Ok(normal) = Triple::normalized(&text, release) else { return Ok(()) };
        prop_assert_eq!(&normal, &Triple::new(normal.as_str(), release));
        for set in [Triple::set_arch_name, Triple::set_vendor_name, Triple::set_os_name, Triple::set_environment_name] {
            for name in other.split('-').chain([other.as_str()]) {
                let mut changed = Triple::new(&text, release);
                set(&mut changed, name);
                prop_assert_eq!(&changed, &Triple::new(changed.as_str(), release));
            }
        }
    }

    #[test]
    fn splitting_never_adds_text(text in "[a\\\\\"' \r\n\0é]{0,30}") {
        for quoting in [Quoting::Gnu, Quoting::Windows] {
            prop_assert!(quoting.split(&text).map(|word| word.len()).sum::<usize>() <= text.len());
        }
    }

    #[test]
    fn a_line_gets_an_answer_or_an_error_within_it(
        mode in select(["clang", "clang", "clang", "clang-cl", "-cc1", "gcc"].as_slice()),
        target in triple(),
        flags in prop::collection::vec(flag(), 0..4),
        release in release(),
    ) {
        let target = format!("{}={target}", if mode == "-cc1" { "-triple" } else { "--target" });
        let words = [vec![mode.to_owned(), target], flags].concat();
        let Ok(line) = Line::read(&words, &ThisMachine) else { return Ok(()) };
        match (Resolver { release: Some(release), record: true, ..Resolver::default() }).resolve(&line) {
            Ok(resolution) => for pass in resolution.passes {
                prop_assert!(!pass.target.data_layout.is_empty());
                let _ = (pass.target.macros(), pass.target.enabled(None));
            },
            Err(error) => prop_assert!(error.argument().is_none_or(|at| (at.0 as usize) < words.len())),
        }
    }
}
