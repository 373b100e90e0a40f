//! Features as numbers, and sets of them as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::{Index, Release, Text};

const WORDS: usize = 8;

/// A feature of one target family. Features order as their names do, which is clang's output order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(#[doc(hidden)] pub u16);

/// A set of one family's features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FeatureSet(#[doc(hidden)] pub [u64; WORDS]);

impl FeatureSet {
    /// The most features that a family can have.
    pub const CAPACITY: usize = WORDS * 64;
    /// The set with no feature.
    pub const EMPTY: FeatureSet = FeatureSet([0; WORDS]);

    /// The set of these features.
    pub const fn of(mut features: &[Feature]) -> FeatureSet {
        let mut set = Self::EMPTY;
        while let [feature, rest @ ..] = features {
            set.insert(*feature);
            features = rest;
        }
        set
    }

    /// Whether the feature is in the set.
    #[inline]
    pub const fn contains(&self, feature: Feature) -> bool {
        self.0[feature.0 as usize / 64 % WORDS] >> (feature.0 % 64) & 1 != 0
    }

    /// Adds the feature.
    #[inline]
    pub const fn insert(&mut self, feature: Feature) {
        self.0[feature.0 as usize / 64 % WORDS] |= 1 << (feature.0 % 64);
    }

    /// Takes the feature out.
    #[inline]
    pub const fn remove(&mut self, feature: Feature) {
        self.0[feature.0 as usize / 64 % WORDS] &= !(1 << (feature.0 % 64));
    }

    /// The features of either set, where `|` cannot be used: in a constant.
    #[inline]
    pub const fn union(mut self, other: FeatureSet) -> FeatureSet {
        let mut index = 0;
        while index < WORDS {
            self.0[index] |= other.0[index];
            index += 1;
        }
        self
    }

    /// Whether the set has no feature.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of features.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the sets share a feature.
    #[inline]
    pub fn intersects(&self, other: &FeatureSet) -> bool {
        !(*self & *other).is_empty()
    }

    /// Whether every feature of `other` is in this set.
    #[inline]
    pub fn contains_all(&self, other: &FeatureSet) -> bool {
        (*other - *self).is_empty()
    }

    /// The features, in the order of their names.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Feature> + Clone + use<> {
        let (mut words, mut index) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros();
            words[index] &= words[index] - 1;
            Some(Feature(index as u16 * 64 + bit as u16))
        })
    }

    #[inline]
    fn combine(self, other: FeatureSet, operation: impl Fn(u64, u64) -> u64) -> FeatureSet {
        FeatureSet(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

impl BitOr for FeatureSet {
    type Output = FeatureSet;
    #[inline]
    fn bitor(self, other: FeatureSet) -> FeatureSet {
        self.union(other)
    }
}

impl BitAnd for FeatureSet {
    type Output = FeatureSet;
    #[inline]
    fn bitand(self, other: FeatureSet) -> FeatureSet {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for FeatureSet {
    type Output = FeatureSet;
    #[inline]
    fn sub(self, other: FeatureSet) -> FeatureSet {
        self.combine(other, |a, b| a & !b)
    }
}

impl BitOrAssign for FeatureSet {
    #[inline]
    fn bitor_assign(&mut self, other: FeatureSet) {
        *self = *self | other;
    }
}

impl SubAssign for FeatureSet {
    #[inline]
    fn sub_assign(&mut self, other: FeatureSet) {
        *self = *self - other;
    }
}

impl From<Feature> for FeatureSet {
    #[inline]
    fn from(feature: Feature) -> FeatureSet {
        FeatureSet::of(&[feature])
    }
}

impl FromIterator<Feature> for FeatureSet {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> FeatureSet {
        let mut set = FeatureSet::EMPTY;
        features.into_iter().for_each(|feature| set.insert(feature));
        set
    }
}

/// The names of one family's features, over all releases.
#[derive(Debug)]
pub struct FeatureNames {
    /// Every name in order, each as `-name,`; then the same with `+`.
    #[doc(hidden)]
    pub pool: &'static str,
    #[doc(hidden)]
    pub names: &'static [Text],
    #[doc(hidden)]
    pub index: Index,
}

impl FeatureNames {
    /// The names of a family that has no features.
    pub const NONE: FeatureNames = FeatureNames { pool: "", names: &[], index: Index(&[Index::EMPTY]) };

    /// The feature's name, as LLVM spells it.
    #[inline]
    pub fn name(&self, feature: Feature) -> &'static str {
        self.names[usize::from(feature.0)].in_pool(self.pool)
    }

    /// Appends `+name,` or `-name,` for each feature.
    pub fn write_list(&self, features: &FeatureSet, on: bool, text: &mut String) {
        let pool = if on { &self.pool[self.pool.len() / 2..] } else { self.pool };
        // RISC-V turns hundreds off on every line, so neighbours are copied in one piece.
        for (names, mut word) in self.names.chunks(64).zip(features.0) {
            while word != 0 {
                // Adding its lowest bit carries through a stretch of neighbours, and so clears it.
                let carried = word.wrapping_add(word & word.wrapping_neg());
                let Text(start, _) = names[word.trailing_zeros() as usize];
                let Text(last, length) = names[carried.trailing_zeros() as usize - 1];
                append(text, &pool[start as usize - 1..], (last + length + 2 - start) as usize);
                word &= carried;
            }
        }
    }

    /// The feature with this name.
    pub fn find(&self, name: &str) -> Option<Feature> {
        let row = self.index.find(name.as_bytes(), |row| self.names[row].equals(self.pool, name.as_bytes()))?;
        Some(Feature(row as u16))
    }

    /// Every feature, in the order of their names.
    pub fn all(&self) -> impl Iterator<Item = Feature> + Clone + use<> {
        (0..self.names.len() as u16).map(Feature)
    }
}

/// Appends the first bytes of `source`. To copy a fixed number and cut the surplus off is faster than a call of `memcpy`.
#[inline]
fn append(text: &mut String, source: &str, length: usize) {
    const PIECE: usize = 64;
    match source.get(..PIECE).filter(|_| length <= PIECE) {
        Some(piece) => {
            text.push_str(piece);
            text.truncate(text.len() - PIECE + length);
        }
        None => text.push_str(&source[..length]),
    }
}

/// Which features turn on which, in each release, with the closures worked out at build time.
#[derive(Debug)]
pub struct Implications {
    #[doc(hidden)]
    pub sets: &'static [FeatureSet],
    /// Per feature and release, the positions in `sets` of: direct, closure, dependents.
    #[doc(hidden)]
    pub positions: &'static [[[u16; 3]; Release::COUNT]],
}

impl Implications {
    #[inline]
    fn set(&self, feature: Feature, release: Release, which: usize) -> &'static FeatureSet {
        &self.sets[usize::from(self.positions[usize::from(feature.0)][release.index()][which])]
    }

    /// What the feature implies in one step.
    #[inline]
    pub fn direct(&self, feature: Feature, release: Release) -> &'static FeatureSet {
        self.set(feature, release, 0)
    }

    /// Everything that turning the feature on turns on, less the feature itself.
    #[inline]
    pub fn implied(&self, feature: Feature, release: Release) -> &'static FeatureSet {
        self.set(feature, release, 1)
    }

    /// Everything that turning the feature off turns off, less the feature itself.
    #[inline]
    pub fn dependents(&self, feature: Feature, release: Release) -> &'static FeatureSet {
        self.set(feature, release, 2)
    }

    /// The features with all that they imply.
    pub fn close(&self, features: &FeatureSet, release: Release) -> FeatureSet {
        features.iter().fold(*features, |set, feature| set | *self.implied(feature, release))
    }
}
