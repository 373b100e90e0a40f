//! What each flag of a line did.

use std::ops::Range;

use driver::{Error, ErrorKind, Line, Position, Resolution, Resolver};

use crate::Difference;
use crate::differences::{of_macros, without_macros};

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
            // It mattered if it changes the line as it stands up to there.
            let matters_before = |end: Position| {
                let later = end..Position(u32::MAX);
                let cut: Vec<_> = flags
                    .iter()
                    .filter(|flag| later.contains(&flag.start) && !is_context(line, flag))
                    .cloned()
                    .collect();
                let [without, with] = [&shorter, &remaining].map(|line| resolver.resolve(&line.without(&cut)));
                with.is_ok_and(|with| effect(without.as_ref(), &with) != Effect::Nothing)
            };
            if pairs < MOST_PAIRS && index + 1 < flags.len() && matters_before(words.end) {
                pairs += flags.len() - index;
                let cancelling = flags[index + 1..].iter().find(|later| !matters_before(later.end));
                found = cancelling.map_or(Effect::Nothing, |later| Effect::OverriddenBy(later.clone()));
            }
            remaining = shorter;
        }
        effects.push(FlagEffect { words: words.clone(), effect: found });
    }
    Ok(effects)
}

/// Whether a flag names the target, which gives every other flag its meaning wherever it stands.
fn is_context(line: &Line, flag: &Range<Position>) -> bool {
    matches!(line.word(flag.start).split('=').next(), Some("--target" | "-target" | "-triple" | "-arch"))
}
