//! Sets of features that are gathered from a table at compile time.

use crate::{FeatureSet, Release};

/// One set for each release. [`by_release!`](crate::by_release) makes one, and a [`Release`] indexes it.
#[derive(Clone, Copy, Debug)]
pub struct FeaturesByRelease(#[doc(hidden)] pub [FeatureSet; Release::COUNT]);

impl std::ops::Index<Release> for FeaturesByRelease {
    type Output = FeatureSet;

    #[inline]
    fn index(&self, release: Release) -> &FeatureSet {
        &self.0[release.index()]
    }
}

/// The [`FeaturesByRelease`] of a table: the `feature` of each row, of each that meets a condition
/// (`|row| if ...`), or the union of a set from each row (`|row| ...`).
#[macro_export]
macro_rules! by_release {
    ($table:ident) => {
        $crate::by_release!($table, |row| if true)
    };
    ($table:ident, |$row:ident| if $condition:expr) => {
        $crate::by_release!($table, |$row| match $condition {
            true => $crate::FeatureSet::of(&[$row.feature()]),
            false => $crate::FeatureSet::EMPTY,
        })
    };
    ($table:ident, |$row:ident| $set:expr) => {{
        use $crate::{FeatureSet, Release};
        let (mut sets, mut major) = ([FeatureSet::EMPTY; Release::NEWEST.index() + 1], Release::OLDEST.major());
        while let Some(release) = Release::new(major) {
            let mut rows = $table::ROWS.as_slice();
            while let [$row, rest @ ..] = rows {
                if $row.holds_in(release) {
                    sets[release.index()] = sets[release.index()].union($set);
                }
                rows = rest;
            }
            major += 1;
        }
        $crate::FeaturesByRelease(sets)
    }};
}
