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

/// Room for the requests of most lines, so that the list seldom grows.
const USUAL_COUNT: usize = 80;

/// Kept small, since a RISC-V line has hundreds.
#[derive(Clone, Copy, Debug)]
struct Entry {
    /// A feature's number, or `FeatureSet::CAPACITY` plus an index into `unknown`.
    name: u32,
    cause: u32,
    on: bool,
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
        self.entries.push(Entry { name: feature.0.into(), cause, on });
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
        self.entries.extend(features.iter().map(|feature| Entry { name: feature.0.into(), cause, on }));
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
        self.entries.push(Entry { name: (FeatureSet::CAPACITY + self.unknown.len()) as u32, cause, on });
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
        let (mut seen, mut seen_unknown) = (FeatureSet::EMPTY, BTreeSet::new());
        // The entries that stay are gathered at the end, from the last one back.
        let mut first_kept = self.entries.len();
        for index in (0..self.entries.len()).rev() {
            let entry = self.entries[index];
            let is_last = match (entry.name as usize).checked_sub(FeatureSet::CAPACITY) {
                Some(index) => seen_unknown.insert(&self.unknown[index]),
                None => {
                    let feature = Feature(entry.name as u16);
                    let is_last = !seen.contains(feature);
                    seen.insert(feature);
                    is_last
                }
            };
            self.entries[first_kept - 1] = entry;
            first_kept -= usize::from(is_last);
        }
        self.entries.drain(..first_kept);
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
        self.entries.iter().map(|entry| Request {
            feature: match (entry.name as usize).checked_sub(FeatureSet::CAPACITY) {
                Some(index) => Requested::Unknown(&self.unknown[index]),
                None => Requested::Known(Feature(entry.name as u16)),
            },
            on: entry.on,
            cause: self.causes[entry.cause as usize],
        })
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
        self.last(feature)?;
        let entry = self.entries.iter().rfind(|entry| entry.name == u32::from(feature.0) && entry.on == on)?;
        Some(self.causes[entry.cause as usize])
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
