//! The smallest addition to a line that turns a feature on.

use target_info::{Feature, FeatureSet, Release, TargetInfo};

use crate::args::{Grammar, Shape, options};
use crate::resolver::{grammar, parse};
use crate::{Line, Resolver, toolchain};

/// Everything that is on for the backend or for clang itself.
fn all_on(target: &TargetInfo) -> FeatureSet {
    target.enabled(None).map_or(FeatureSet::EMPTY, |enabled| *enabled.on()) | *target.features.on()
}

impl Resolver<'_> {
    /// The flags that, put at the end of the line, turn a feature on in one of its passes, with as
    /// little else changed as may be. Where only another CPU has the feature, there are none.
    pub fn flags_to_enable(&self, line: &Line, pass: usize, feature: Feature) -> Option<Vec<String>> {
        let resolver = Resolver { record: false, ..*self };
        let before = resolver.resolve(line).ok()?.passes.into_iter().nth(pass)?.target;
        let (release, grammar, was_on) = (before.release(), grammar(line).ok()?, all_on(&before));
        let distance = |flags: &Vec<String>| {
            let after = resolver.resolve(&line.with(flags)).ok()?.passes.into_iter().nth(pass)?.target;
            let is_on = all_on(&after);
            let keeps_target = after.triple.arch().bits() == before.triple.arch().bits() && after.abi == before.abi;
            (after.is_on(feature) && keeps_target)
                .then(|| (was_on - is_on).len() * FeatureSet::CAPACITY + (is_on - was_on).len())
        };
        let best = |candidates: Vec<String>| {
            let spelled =
                candidates.iter().map(|flags| flags.split(' ').map(|flag| spell(flag, grammar, release)).collect());
            spelled
                .filter_map(|flags| Some((distance(&flags)?, flags)))
                .min_by_key(|(distance, _)| *distance)
                .map(|(_, flags)| flags)
        };

        let name = before.features.names().name(feature);
        if grammar == Grammar::Cc1 {
            return best(vec![format!("-target-feature +{name}")]);
        }
        let args = parse(line, grammar, release).ok()?;
        let of_family =
            || toolchain::for_triple(&before.triple).map(|family| family.ways_to_enable(feature, &before, &args));
        let every_switch = || {
            let is_switch =
                |row: &&options::Row| row.driver() && row.shape() == Shape::Flag && row.spelling().starts_with("-m");
            options::rows(release).filter(is_switch).map(|row| row.spelling().to_owned()).collect()
        };
        best(vec![format!("-m{name}")]).or_else(|| best(of_family().ok()?)).or_else(|| best(every_switch()))
    }
}

/// A flag of the GCC-style driver, as a line in this grammar takes it.
fn spell(flag: &str, grammar: Grammar, release: Release) -> String {
    let name = flag.split_inclusive('=').next().unwrap_or(flag);
    let is_foreign = grammar == Grammar::Cl && !options::named(name).any(|row| grammar.has(row, release));
    if is_foreign { format!("/clang:{flag}") } else { flag.to_owned() }
}
