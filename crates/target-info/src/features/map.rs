//! The state of every feature: on, off or not mentioned.

use std::collections::BTreeMap;
use std::fmt;

use super::{Cause, FeatureRequests, Request, Requested, Step};
use crate::{Feature, FeatureNames, FeatureSet, Implications, Release};

/// Which features are on and which are off. It prints as the `"target-features"` string.
///
/// Every change names its [`Cause`]. A map made with `record` keeps those as [`Step`]s, so an
/// explanation comes from the very code that gave the answer.
#[derive(Clone, Debug)]
pub struct FeatureMap {
    names: &'static FeatureNames,
    on: FeatureSet,
    off: FeatureSet,
    hidden: FeatureSet,
    unknown: BTreeMap<String, bool>,
    record: Option<Vec<Step>>,
}

impl FeatureMap {
    /// A map in which no feature is mentioned.
    pub fn new(names: &'static FeatureNames, record: bool) -> FeatureMap {
        let (on, off, hidden, unknown) = Default::default();
        FeatureMap { names, on, off, hidden, unknown, record: record.then(Vec::new) }
    }

    /// The family's features.
    pub fn names(&self) -> &'static FeatureNames {
        self.names
    }

    /// The features that are on.
    #[inline]
    pub fn on(&self) -> &FeatureSet {
        &self.on
    }

    /// The names of [`FeatureMap::on`], sorted.
    pub fn names_on(&self) -> impl Iterator<Item = &'static str> + use<> {
        let names = self.names;
        self.on.iter().map(move |feature| names.name(feature))
    }

    /// The features that were turned off.
    #[inline]
    pub fn off(&self) -> &FeatureSet {
        &self.off
    }

    /// Whether the feature is on.
    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.on.contains(feature)
    }

    /// Whether the feature with this name is on.
    pub fn has_named(&self, name: &str) -> bool {
        self.names.find(name).map_or_else(|| self.unknown.get(name) == Some(&true), |feature| self.has(feature))
    }

    /// Whether the feature is on or off, if it is mentioned.
    #[inline]
    pub fn get(&self, feature: Feature) -> Option<bool> {
        (self.has(feature) || self.off.contains(feature)).then(|| self.has(feature))
    }

    /// Turns one feature on or off, and no other.
    #[inline]
    pub fn set(&mut self, feature: Feature, on: bool, cause: Cause) {
        if let Some(record) = &mut self.record {
            record.push(Step { cause, on, named: feature.into(), carried: FeatureSet::EMPTY });
        }
        let (gaining, losing) = if on { (&mut self.on, &mut self.off) } else { (&mut self.off, &mut self.on) };
        gaining.insert(feature);
        losing.remove(feature);
    }

    /// Turns these features on or off, and no others.
    #[inline]
    pub fn set_all(&mut self, features: &FeatureSet, on: bool, cause: Cause) {
        if self.is_recording() {
            return self.set_carrying(features, &FeatureSet::EMPTY, on, cause);
        }
        self.switch(features, on);
    }

    /// Turns features on or off, along with others that they imply or that depend on them.
    #[inline]
    pub fn set_carrying(&mut self, named: &FeatureSet, carried: &FeatureSet, on: bool, cause: Cause) {
        if let Some(record) = &mut self.record {
            record.push(Step { cause, on, named: *named, carried: *carried - *named });
        }
        self.switch(&(*named | *carried), on);
    }

    #[inline(always)]
    fn switch(&mut self, features: &FeatureSet, on: bool) {
        let (gaining, losing) = if on { (&mut self.on, &mut self.off) } else { (&mut self.off, &mut self.on) };
        *gaining |= *features;
        *losing -= *features;
    }

    /// Turns a feature on with all that it implies, or off with all that depends on it.
    #[inline]
    pub fn set_closed(&mut self, feature: Feature, on: bool, graph: &Implications, release: Release, cause: Cause) {
        let carried = if on { graph.implied(feature, release) } else { graph.dependents(feature, release) };
        if self.is_recording() {
            return self.set_carrying(&feature.into(), carried, on, cause);
        }
        self.switch(carried, on);
        self.set(feature, on, cause);
    }

    /// Follows a request to the letter, with no implications.
    #[inline]
    pub fn apply(&mut self, request: Request) {
        match request.feature {
            Requested::Known(feature) => self.set(feature, request.on, request.cause),
            Requested::Unknown(name) => _ = self.unknown.insert(name.to_owned(), request.on),
        }
    }

    /// Follows every request to the letter.
    pub fn apply_all(&mut self, requests: &FeatureRequests) {
        if self.is_recording() || requests.has_unknown() {
            requests.iter().for_each(|request| self.apply(request));
        } else {
            self.set_all(requests.on(), true, Cause::Earlier);
            self.set_all(requests.off(), false, Cause::Earlier);
        }
    }

    /// Makes features unmentioned again.
    pub fn forget(&mut self, features: &FeatureSet, cause: Cause) {
        self.set_all(&(*features & self.on), false, cause);
        self.off -= *features;
    }

    /// Leaves features out of the string, though they keep their state.
    pub fn hide(&mut self, features: &FeatureSet) {
        self.hidden |= *features;
    }

    /// The features that the string lists with this sign.
    pub fn listed(&self, on: bool) -> FeatureSet {
        (if on { self.on } else { self.off }) - self.hidden
    }

    /// The names that no table has, with their signs.
    pub fn unknown(&self) -> impl Iterator<Item = (&str, bool)> {
        self.unknown.iter().map(|(name, on)| (name.as_str(), *on))
    }

    /// Whether changes are recorded.
    pub fn is_recording(&self) -> bool {
        self.record.is_some()
    }

    /// The recorded changes, oldest first.
    pub fn steps(&self) -> &[Step] {
        self.record.as_deref().unwrap_or_default()
    }

    /// Appends the `"target-features"` string: sorted by bytes, so every `+` precedes every `-`.
    pub fn write_to(&self, text: &mut String) {
        let start = text.len();
        for (on, sign) in [(true, "+"), (false, "-")] {
            if self.unknown.is_empty() {
                self.names.write_list(&self.listed(on), on, text);
                continue;
            }
            let unknown = self.unknown().filter(|&(_, state)| state == on).map(|(name, _)| name);
            let mut names: Vec<&str> = unknown.collect();
            names.extend(self.listed(on).iter().map(|feature| -> &str { self.names.name(feature) }));
            names.sort();
            names.into_iter().for_each(|name| text.extend([sign, name, ","]));
        }
        if text.len() > start {
            text.pop();
        }
    }
}

impl fmt::Display for FeatureMap {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        out.write_str(&text)
    }
}
