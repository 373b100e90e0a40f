//! What each flag of a line did.

use std::ops::Range;

use driver::{Error, ErrorKind, Line, Position, Resolution, Resolver};

use crate::differences::{of_macros, without_macros};
use crate::{Aspect, Difference};

/// Each flag costs one more resolution of the whole line, so their number has a limit.
const MOST_FLAGS: usize = 1000;
/// Looking for the flag that cancelled another costs a resolution for each pair of flags.
const MOST_PAIRS: usize = 5000;

/// What a flag did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Each difference has the value without the flag, then the one with it.
    Changes(Vec<Difference>),
    /// It adds or removes a pass of an offload line.
    Passes,
    /// Without it the line has no answer.
    Needed,
    /// It would have an effect, but for this later flag.
    OverriddenBy(Range<Position>),
    /// The answer is the same without it.
    Nothing,
}

/// A flag and what it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlagEffect {
    /// The flag's words.
    pub words: Range<Position>,
    /// What it did.
    pub effect: Effect,
}

fn effect(without: Result<&Resolution, &Error>, with: &Resolution) -> Effect {
    let Ok(without) = without else { return Effect::Needed };
    if without.passes.len() != with.passes.len() {
        return Effect::Passes;
    }
    let mut changes = Vec::new();
    for (before, after) in without.passes.iter().zip(&with.passes) {
        let sides = [&before.target, &after.target];
        let mut found = without_macros(sides);
        if found.is_empty() && (sides[0].language != sides[1].language || sides[0].fp_math != sides[1].fp_math) {
            found = of_macros(sides);
        }
        found.retain(|difference| !changes.contains(difference));
        changes.extend(found);
    }
    if changes.is_empty() { Effect::Nothing } else { Effect::Changes(changes) }
}

/// What each flag that could bear on the target did, found by leaving it out.
pub fn effects(resolver: &Resolver, line: &Line) -> Result<Vec<FlagEffect>, Error> {
    let (resolver, flags) = (Resolver { record: false, ..*resolver }, resolver.target_flags(line)?);
    if flags.len() > MOST_FLAGS {
        let message = format!("the line has {} flags, and the limit for explaining each is {MOST_FLAGS}", flags.len());
        return Err(Error::new(ErrorKind::Limit, message));
    }
    let whole = resolver.resolve(line)?;
    // A flag without effect stays out from then on. Else each of two equal flags would excuse the other.
    let (mut remaining, mut effects, mut pairs) = (line.clone(), Vec::new(), 0);
    for (index, words) in flags.iter().enumerate() {
        let shorter = remaining.without(std::slice::from_ref(words));
        let mut found = effect(resolver.resolve(&shorter).as_ref(), &whole);
        if found == Effect::Nothing {
            if pairs < MOST_PAIRS && !is_context(line, words) {
                let later: Vec<_> = flags[index + 1..].iter().filter(|flag| !is_context(line, flag)).cloned().collect();
                found = cancelled(&resolver, [&shorter, &remaining], &later, &whole, &mut pairs)
                    .map_or(found, Effect::OverriddenBy);
            }
            remaining = shorter;
        }
        effects.push(FlagEffect { words: words.clone(), effect: found });
    }
    Ok(effects)
}

/// The later flag that undoes what a flag did. The lines are without the flag and with it.
fn cancelled(
    resolver: &Resolver,
    lines: [&Line; 2],
    later: &[Range<Position>],
    whole: &Resolution,
    pairs: &mut usize,
) -> Option<Range<Position>> {
    let up_to = |line: &Line, kept: usize| resolver.resolve(&line.without(&later[kept..]));
    let changes = |before: Result<&Resolution, &Error>, after: &Resolution| match effect(before, after) {
        Effect::Changes(changes) => changes,
        _ => Vec::new(),
    };
    let at_first = up_to(lines[1], 0).ok()?;
    let own = changes(up_to(lines[0], 0).as_ref(), &at_first);
    let is_undone_in = |after: &Resolution| {
        let undone = changes(Ok(&at_first), after);
        own.iter().any(|change| {
            change.aspect != Aspect::FeatureString && undone.iter().any(|other| other.name == change.name)
        })
    };
    if own.is_empty() || !is_undone_in(whole) {
        return None;
    }
    *pairs += later.len();
    let kept = (1..=later.len()).find(|&kept| up_to(lines[1], kept).is_ok_and(|after| is_undone_in(&after)))?;
    Some(later[kept - 1].clone())
}

/// Whether a flag names the target, which gives every other flag its meaning wherever it stands.
fn is_context(line: &Line, flag: &Range<Position>) -> bool {
    matches!(line.word(flag.start).split('=').next(), Some("--target" | "-target" | "-triple" | "-arch"))
}
