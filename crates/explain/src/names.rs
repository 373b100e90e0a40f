//! The features of a target, by the names that users know them by.

use target_info::{
    Cause, Error, ErrorKind, Feature, FeatureMap, FeatureRequests, FeatureSet, Given, TargetInfo, TargetOptions, Triple,
};

/// The features that the target's release has: the backend's, and those that only clang names.
pub fn known_features(target: &TargetInfo) -> FeatureSet {
    let of_clang = *target.features.on() | *target.features.off();
    match target.backend() {
        Ok(backend) => backend.features(target.release()) | of_clang,
        Err(_) => target.features.names().all().collect(),
    }
}

/// The feature meant by `avx2`, `+sve2`, `FEAT_LSE` or `__AVX2__`.
pub fn find_feature(target: &TargetInfo, written: &str) -> Result<Feature, Error> {
    let names = target.features.names();
    let mut spellings: Vec<(&str, Feature)> = names.all().map(|feature| (names.name(feature), feature)).collect();
    spellings.extend(target.target()?.feature_synonyms(target.release()));
    spellings
        .extend(names.all().filter_map(|feature| Some((names.name(feature).strip_prefix("experimental-")?, feature))));
    // Where a name has moved to another feature, the release's own comes first.
    let known = known_features(target);
    spellings.sort_by_key(|(_, feature)| !known.contains(*feature));

    let bare = written.trim_start_matches(['+', '-']);
    let of_flag = written.strip_prefix("-m").map(|name| name.trim_start_matches("no-"));
    let spelled =
        |name: &str| spellings.iter().find(|(spelling, _)| spelling.eq_ignore_ascii_case(name)).map(|found| found.1);
    let found = spelled(bare)
        .or_else(|| spelled(of_flag?))
        .or_else(|| written.starts_with('_').then(|| behind_macro(target, written))?);
    found.ok_or_else(|| {
        let error =
            Error::new(ErrorKind::NotModelled, format!("`{}` has no feature `{written}`", target.triple.arch_name()));
        let error = error.suggest(bare.trim_matches('_'), spellings.iter().map(|(spelling, _)| *spelling));
        error.with_help("`targetopts list features -- LINE` shows them all")
    })
}

/// The feature that decides whether a macro is defined, found by trying each.
fn behind_macro(target: &TargetInfo, name: &str) -> Option<Feature> {
    let defines = |target: &TargetInfo| target.architecture_macros().is_ok_and(|macros| macros.get(name).is_some());
    let (names, is_defined) = (target.features.names(), defines(target));
    let letters = |text: &str| text.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let (wanted, mut features): (_, Vec<Feature>) = (letters(name), names.all().collect());
    // The likeliest first: the longest feature name that the macro's ends in.
    features.sort_by_cached_key(|&feature| {
        let own = letters(names.name(feature));
        std::cmp::Reverse(if wanted.ends_with(&own) { own.len() } else { 0 })
    });
    let decides = |feature: Feature, with_implied: bool| {
        let mut changed = target.clone();
        match target.target().ok().and_then(|family| family.implications()).filter(|_| with_implied) {
            Some(graph) => changed.features.set_closed(feature, !is_defined, graph, target.release(), Cause::Earlier),
            None => changed.features.set(feature, !is_defined, Cause::Earlier),
        }
        defines(&changed) != is_defined
    };
    [false, true]
        .into_iter()
        .find_map(|with_implied| features.iter().copied().find(|&feature| decides(feature, with_implied)))
}

/// The target's CPUs that have every one of these features by themselves.
pub fn cpus_with(target: &TargetInfo, features: &FeatureSet) -> Result<Vec<&'static str>, Error> {
    let (family, release) = (target.target()?, target.release());
    // A version in the triple, as in `thumbv7em`, would add its own features to every CPU's.
    let plain = Triple::new(target.triple.arch().name(), release);
    let (requests, nothing) =
        (FeatureRequests::new(family.feature_names()), FeatureMap::new(family.feature_names(), false));
    let of_backend = target.backend().ok().map(|backend| (backend, backend.features(release), backend.cpus(release)));
    let has_all = |cpu: &&str| {
        let mut missing = *features;
        if let Some((backend, known, _)) = of_backend.as_ref().filter(|(.., cpus)| cpus.contains(cpu)) {
            if !backend.enabled(&plain, cpu, None, &nothing).on().contains_all(&(missing & *known)) {
                return false;
            }
            missing -= *known;
        }
        let options = TargetOptions {
            cpu: Some(Given::by_default(cpu)),
            ..TargetOptions::new(Given::by_default(target.triple.clone()), &requests)
        };
        missing.is_empty()
            || TargetInfo::create(&options, Default::default(), None)
                .is_ok_and(|info| missing.iter().all(|feature| info.is_on(feature)))
    };
    Ok(family.cpus(&target.triple).into_iter().filter(has_all).collect())
}
