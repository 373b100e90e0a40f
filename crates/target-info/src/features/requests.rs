//! The ordered list of `-target-feature` values that reaches the front end.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{Cause, Step};
use crate::{Feature, FeatureNames, FeatureSet};

/// The feature that a request names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requested<'a> {
    /// One of the family's.
    Known(Feature),
    /// A name that no table has. Clang passes those on to the backend.
    Unknown(&'a str),
}

/// One `-target-feature` value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request<'a> {
    /// What it names.
    pub feature: Requested<'a>,
    /// Whether its sign is `+`.
    pub on: bool,
    /// Why it is there.
    pub cause: Cause,
}

impl Request<'_> {
    /// The feature, if it is one of the family's.
    pub fn known(&self) -> Option<Feature> {
        match self.feature {
            Requested::Known(feature) => Some(feature),
            Requested::Unknown(_) => None,
        }
    }
}

/// Room for the entries of most lines, so that the list seldom grows.
const USUAL_COUNT: usize = 40;

/// The words of a [`FeatureSet`].
const WORDS: usize = FeatureSet::CAPACITY / 64;

/// Requests with one sign and cause, for neighbouring features. A RISC-V line has hundreds in a few entries.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The features, as one word of a [`FeatureSet`]; for an unknown name, the lowest bit. A dropped request has none.
    bits: u64,
    /// Which word that is, or `WORDS` plus an index into `unknown`.
    word: u32,
    cause: u32,
    on: bool,
}

impl Entry {
    fn names(&self, feature: Feature) -> bool {
        (self.word == u32::from(feature.0 / 64)) & (self.bits >> (feature.0 % 64) & 1 != 0)
    }
}

/// Requests for features, in order.
#[derive(Clone, Debug)]
pub struct FeatureRequests {
    names: &'static FeatureNames,
    entries: Vec<Entry>,
    causes: SmallVec<[Cause; 4]>,
    unknown: Vec<String>,
    on: FeatureSet,
    off: FeatureSet,
    may_repeat: bool,
}

/// An empty list for a family without features.
impl Default for FeatureRequests {
    fn default() -> FeatureRequests {
        FeatureRequests::new(&FeatureNames::NONE)
    }
}

impl FeatureRequests {
    /// An empty list for the family with these features.
    pub fn new(names: &'static FeatureNames) -> FeatureRequests {
        let (entries, causes, unknown, on, off) = Default::default();
        FeatureRequests { names, entries, causes, unknown, on, off, may_repeat: false }
    }

    /// The family's features.
    pub fn names(&self) -> &'static FeatureNames {
        self.names
    }

    /// Asks for a feature to be on or off.
    #[inline]
    pub fn push(&mut self, feature: Feature, on: bool, cause: Cause) {
        let cause = self.number(cause);
        self.entries.push(Entry { bits: 1 << (feature.0 % 64), word: (feature.0 / 64).into(), cause, on });
        self.may_repeat |= self.last(feature).is_some();
        let (gaining, losing) = if on { (&mut self.on, &mut self.off) } else { (&mut self.off, &mut self.on) };
        gaining.insert(feature);
        losing.remove(feature);
    }

    /// Asks for each feature of a set, in the order of their names.
    pub fn push_all(&mut self, features: &FeatureSet, on: bool, cause: Cause) {
        if features.is_empty() {
            return;
        }
        let cause = self.number(cause);
        // Each word is written, and an empty one overwritten: the processor could not foresee which those are.
        let mut count = self.entries.len();
        self.entries.resize(count + WORDS, Entry { bits: 0, word: 0, cause, on });
        for (word, bits) in (0..).zip(features.0) {
            (self.entries[count].bits, self.entries[count].word) = (bits, word);
            count += usize::from(bits != 0);
        }
        self.entries.truncate(count);
        self.may_repeat |= features.intersects(&(self.on | self.off));
        let (gaining, losing) = if on { (&mut self.on, &mut self.off) } else { (&mut self.off, &mut self.on) };
        *gaining |= *features;
        *losing -= *features;
    }

    /// Asks for a feature by a name that need not be known.
    pub fn push_named(&mut self, name: &str, on: bool, cause: Cause) {
        if let Some(feature) = self.names.find(name) {
            return self.push(feature, on, cause);
        }
        let cause = self.number(cause);
        self.entries.push(Entry { bits: 1, word: (WORDS + self.unknown.len()) as u32, cause, on });
        self.unknown.push(name.to_owned());
        self.may_repeat = true;
    }

    /// Appends a request from another list.
    pub fn push_request(&mut self, request: Request) {
        match request.feature {
            Requested::Known(feature) => self.push(feature, request.on, request.cause),
            Requested::Unknown(name) => self.push_named(name, request.on, request.cause),
        }
    }

    #[inline]
    fn number(&mut self, cause: Cause) -> u32 {
        if self.causes.is_empty() {
            self.entries = Vec::with_capacity(USUAL_COUNT);
        }
        if self.causes.last() != Some(&cause) {
            self.causes.push(cause);
        }
        self.causes.len() as u32 - 1
    }

    /// Drops each request that a later one for the same feature overrides, as the driver does.
    pub fn keep_last_of_each(&mut self) {
        if !std::mem::take(&mut self.may_repeat) {
            return;
        }
        let (mut seen, mut seen_unknown) = ([0; WORDS], BTreeSet::new());
        for entry in self.entries.iter_mut().rev() {
            match seen.get_mut(entry.word as usize) {
                Some(later) => (entry.bits, *later) = (entry.bits & !*later, entry.bits | *later),
                None => entry.bits &= u64::from(seen_unknown.insert(&self.unknown[entry.word as usize - WORDS])),
            }
        }
    }

    /// The requests whose sign a later one reverses.
    pub fn overridden(&self) -> Vec<Step> {
        let step = |Request { on, cause, .. }, feature: Feature| Step {
            cause,
            on,
            named: feature.into(),
            carried: FeatureSet::EMPTY,
        };
        let reversed = |request: Request| request.known().filter(|&feature| self.last(feature) != Some(request.on));
        self.iter().filter_map(|request| Some(step(request, reversed(request)?))).collect()
    }

    /// The requests, in order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Request<'_>> + ExactSizeIterator + Clone {
        Walk { requests: self, entries: &self.entries, taken: [0; 2] }
    }

    /// The name in a request.
    pub fn name<'a>(&self, request: Request<'a>) -> &'a str {
        match request.feature {
            Requested::Known(feature) => self.names.name(feature),
            Requested::Unknown(name) => name,
        }
    }

    /// The features whose last request turns them on.
    pub fn on(&self) -> &FeatureSet {
        &self.on
    }

    /// The features whose last request turns them off.
    pub fn off(&self) -> &FeatureSet {
        &self.off
    }

    /// The sign of the last request for the feature.
    #[inline]
    pub fn last(&self, feature: Feature) -> Option<bool> {
        (self.on.contains(feature) || self.off.contains(feature)).then(|| self.on.contains(feature))
    }

    /// The cause of the last request for the feature with this sign, even if a later one overrides it.
    pub fn find(&self, feature: Feature, on: bool) -> Option<Cause> {
        Some(self.causes[self.entries[self.time_of(feature, on)?.0].cause as usize])
    }

    /// When the last such request was made, as a value that is only for comparing with others.
    #[inline]
    pub fn time_of(&self, feature: Feature, on: bool) -> Option<(usize, Feature)> {
        self.last(feature)?;
        Some((self.entries.iter().rposition(|entry| entry.names(feature) & (entry.on == on))?, feature))
    }

    /// Whether any request names a feature that no table has.
    pub fn has_unknown(&self) -> bool {
        !self.unknown.is_empty()
    }

    /// Whether there is no request.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// The requests one by one, from either end.
#[derive(Clone)]
struct Walk<'a> {
    requests: &'a FeatureRequests,
    entries: &'a [Entry],
    /// The bits of the first and of the last entry that have been walked.
    taken: [u64; 2],
}

impl<'a> Walk<'a> {
    #[inline]
    fn step(&mut self, from_back: bool) -> Option<Request<'a>> {
        let (own, other) = (usize::from(from_back), usize::from(!from_back));
        loop {
            let (entry, rest) = if from_back { self.entries.split_last()? } else { self.entries.split_first()? };
            let left = entry.bits & !self.taken[own] & !(if rest.is_empty() { self.taken[other] } else { 0 });
            if left == 0 {
                (self.entries, self.taken[own]) = (rest, 0);
                continue;
            }
            let bit = if from_back { left.ilog2() } else { left.trailing_zeros() };
            self.taken[own] |= 1 << bit;
            let feature = match (entry.word as usize).checked_sub(WORDS) {
                Some(index) => Requested::Unknown(&self.requests.unknown[index]),
                None => Requested::Known(Feature((entry.word * 64 + bit) as u16)),
            };
            return Some(Request { feature, on: entry.on, cause: self.requests.causes[entry.cause as usize] });
        }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Request<'a>;

    #[inline]
    fn next(&mut self) -> Option<Request<'a>> {
        self.step(false)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let all: usize = self.entries.iter().map(|entry| entry.bits.count_ones() as usize).sum();
        let left = all.saturating_sub(self.taken.iter().map(|bits| bits.count_ones() as usize).sum());
        (left, Some(left))
    }
}

impl DoubleEndedIterator for Walk<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.step(true)
    }
}

impl ExactSizeIterator for Walk<'_> {}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::Position;
    use crate::targets::arm::f::NAMES;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        /// An empty set stands for an unknown name.
        #[test]
        fn it_acts_as_a_plain_list_from_either_end(
            pushes in prop::collection::vec((prop::collection::vec(56..72u16, 0..5), any::<bool>()), 0..8),
            keeps_last: bool,
            ends: u64,
        ) {
            let (mut requests, mut plain) = (FeatureRequests::new(&NAMES), Vec::new());
            for (position, (numbers, on)) in (0..).zip(pushes) {
                let (set, cause) = (numbers.into_iter().map(Feature).collect::<FeatureSet>(), Cause::Argument(Position(position)));
                requests.push_all(&set, on, cause);
                plain.extend(set.iter().map(|feature| Request { feature: Requested::Known(feature), on, cause }));
                if set.is_empty() {
                    requests.push_named("unheard-of", on, cause);
                    plain.push(Request { feature: Requested::Unknown("unheard-of"), on, cause });
                }
            }
            if keeps_last {
                requests.keep_last_of_each();
                let is_last = |&index: &usize| plain[index + 1..].iter().all(|later| later.feature != plain[index].feature);
                plain = (0..plain.len()).filter(is_last).map(|index| plain[index]).collect();
            }
            let (mut ours, mut plain) = (requests.iter(), plain.into_iter());
            for step in 0..40 {
                prop_assert_eq!(ours.len(), plain.len());
                match ends >> step & 1 {
                    0 => prop_assert_eq!(ours.next(), plain.next()),
                    _ => prop_assert_eq!(ours.next_back(), plain.next_back()),
                }
            }
        }
    }
}
