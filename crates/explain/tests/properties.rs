//! What holds for explanations on the random lines of every family that `tests/recorded` has.

use std::path::Path;

use driver::{Line, Resolution, Resolver, ThisMachine};
use target_info::Feature;

/// Calls `check` with every `step`th recorded line that has an answer, resolved with a record.
fn for_lines(step: usize, mut check: impl FnMut(&Resolver, &Line, &Resolution, &str)) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded");
    let mut checked = 0;
    for entry in folder.read_dir().unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        for row in text.lines().filter_map(|row| row.strip_prefix("target ")).step_by(step) {
            let (release, words) = row.split_once(' ').unwrap();
            let resolver = Resolver { release: release.parse().ok(), record: true, ..Resolver::default() };
            let line = Line::read(&shlex::split(words).unwrap(), &ThisMachine).unwrap();
            if let Ok(resolution) = resolver.resolve(&line) {
                check(&resolver, &line, &resolution, row);
                checked += 1;
            }
        }
    }
    assert!(checked > 10, "only {checked} lines");
}

#[test]
fn recording_never_changes_the_answer() {
    for_lines(1, |resolver, line, recorded, row| {
        let plain = Resolver { record: false, ..*resolver }.resolve(line).unwrap();
        assert_eq!(plain.passes.len(), recorded.passes.len(), "{row}");
        for (one, other) in plain.passes.iter().zip(&recorded.passes) {
            let state = |target: &driver::TargetInfo| {
                (target.features.to_string(), target.enabled(None).ok().map(|map| *map.on()), target.types)
            };
            assert_eq!(state(&one.target), state(&other.target), "{row}");
        }
    });
}

#[test]
fn each_enabled_feature_has_a_cause() {
    for_lines(3, |_, line, resolution, row| {
        for pass in &resolution.passes {
            let Ok(enabled) = pass.target.enabled(None) else { continue };
            for feature in enabled.on().iter() {
                let (why, name) = (explain::why(pass, feature).unwrap(), enabled.names().name(feature));
                let reason = why.reason.unwrap_or_else(|| panic!("{name} has no cause in {row}"));
                assert!(
                    why.on && reason.cause.argument().is_none_or(|at| !line.word(at).is_empty()),
                    "{name} in {row}"
                );
            }
        }
    });
}

#[test]
fn a_flag_offered_to_turn_a_feature_on_does_so() {
    let mut offered = 0;
    for_lines(15, |resolver, line, resolution, row| {
        let target = &resolution.passes[0].target;
        let Ok(backend) = target.backend() else { return };
        let off = backend.instruction_sets(&backend.features(target.release())) - *target.enabled(None).unwrap().on();
        let off: Vec<Feature> = off.iter().collect();
        let Some(&feature) = off.get(row.len() % off.len().max(1)) else { return };
        if let Some(flags) = resolver.flags_to_enable(line, 0, feature) {
            let after = resolver.resolve(&line.with(&flags)).unwrap();
            assert!(after.passes[0].target.enabled(None).unwrap().has(feature), "{flags:?} in {row}");
            offered += 1;
        }
    });
    assert!(offered > 3, "only {offered} offers");
}
