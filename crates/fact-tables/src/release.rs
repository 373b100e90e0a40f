//! Major releases of clang, and sets of them.

use std::fmt;
use std::str::FromStr;

/// A major release of clang that the tables describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    /// The first release that the tables describe.
    pub const OLDEST: Release = Release(19);
    /// The last release that the tables describe.
    pub const NEWEST: Release = Release(23);
    pub(crate) const COUNT: usize = Self::NEWEST.index() + 1;

    /// The release with this major number, if it is known.
    pub const fn new(major: u32) -> Option<Release> {
        if major >= Self::OLDEST.major() && major <= Self::NEWEST.major() { Some(Release(major as u8)) } else { None }
    }

    /// The known release that is closest to this major number.
    pub fn nearest(major: u32) -> Release {
        Release(major.clamp(Self::OLDEST.major(), Self::NEWEST.major()) as u8)
    }

    /// Every known release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Release> + Clone {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Release)
    }

    /// The major number, such as 20.
    pub const fn major(self) -> u32 {
        self.0 as u32
    }

    /// The position in [`Release::all`].
    pub const fn index(self) -> usize {
        (self.0 - Self::OLDEST.0) as usize
    }
}

impl fmt::Display for Release {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Text that names no known release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRelease(pub String);

impl fmt::Display for UnknownRelease {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (name, oldest, newest) = (self.0.escape_debug(), Release::OLDEST, Release::NEWEST);
        write!(out, "`{name}` is not a known clang release; the known ones are {oldest} to {newest}")
    }
}

impl std::error::Error for UnknownRelease {}

impl FromStr for Release {
    type Err = UnknownRelease;

    /// Reads `20` or `20.1.8`.
    fn from_str(text: &str) -> Result<Release, UnknownRelease> {
        let is_version = text.split('.').all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()));
        let major = text.split('.').next().filter(|_| is_version).and_then(|major| major.parse().ok());
        major.and_then(Release::new).ok_or_else(|| UnknownRelease(text.to_owned()))
    }
}

/// The releases in which a fact or a rule holds.
///
/// A rule that changed is a named constant: `const HAS_EVEX512: Releases = Releases::until(21);`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Releases(u64);

impl Releases {
    /// No release.
    pub const NONE: Releases = Releases(0);
    /// Every release.
    pub const ALL: Releases = Releases(u64::MAX);

    /// This major release and all later ones.
    pub const fn since(major: u32) -> Releases {
        Releases(u64::MAX << major)
    }

    /// This major release and all earlier ones.
    pub const fn until(major: u32) -> Releases {
        Releases(u64::MAX >> (63 - major))
    }

    /// These two major releases and those between them.
    pub const fn between(first: u32, last: u32) -> Releases {
        Releases(Self::since(first).0 & Self::until(last).0)
    }

    /// Just this major release.
    pub const fn only(major: u32) -> Releases {
        Self::between(major, major)
    }

    /// The releases of either set.
    pub const fn or(self, other: Releases) -> Releases {
        Releases(self.0 | other.0)
    }

    /// Whether the release is one of these.
    pub const fn contains(self, release: Release) -> bool {
        self.0 >> release.0 & 1 != 0
    }

    /// The known releases among these, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> + Clone {
        Release::all().filter(move |&release| self.contains(release))
    }

    /// Whether no known release is among these.
    pub fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }

    #[doc(hidden)]
    pub const fn from_bits(bits: u64) -> Releases {
        Releases(bits)
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

impl FromIterator<Release> for Releases {
    fn from_iter<I: IntoIterator<Item = Release>>(releases: I) -> Releases {
        releases.into_iter().fold(Releases::NONE, |set, release| set.or(Releases::only(release.major())))
    }
}

/// Writes the form that tables use: `19,21-23`.
impl fmt::Display for Releases {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let majors: Vec<u32> = self.iter().map(Release::major).collect();
        for (position, run) in majors.chunk_by(|a, b| a + 1 == *b).enumerate() {
            let separator = if position == 0 { "" } else { "," };
            match run {
                [first, .., last] => write!(out, "{separator}{first}-{last}")?,
                _ => write!(out, "{separator}{}", run[0])?,
            }
        }
        Ok(())
    }
}

/// Reads `19,21-23`. Tables kept by hand leave an end open (`21-`, `-20`, `-`), so that they hold
/// for a new release without an edit.
impl FromStr for Releases {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Releases, UnknownRelease> {
        let bound = |part: &str, open: u32| match part {
            "" => Some(open),
            _ => part.parse().ok().filter(|&major| major < 64),
        };
        let range = |run: &str| {
            let (first, last) = run.split_once('-').or((!run.is_empty()).then_some((run, run)))?;
            Some(Releases::between(bound(first, 0)?, bound(last, 63)?))
        };
        let releases = text.split(',').try_fold(Releases::NONE, |set, run| Some(set.or(range(run)?)));
        releases.ok_or_else(|| UnknownRelease(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_version_means_its_major() {
        assert_eq!("20.1.8".parse::<Release>().map(Release::major), Ok(20));
        for text in ["7", "99", "", "20.", "20.x", "+20"] {
            assert!(text.parse::<Release>().is_err(), "{text}");
        }
    }

    #[test]
    fn sets_print_as_they_are_read() {
        for text in ["19-23", "19,21-22", "20"] {
            assert_eq!(text.parse::<Releases>().unwrap().to_string(), text);
        }
        assert_eq!("21-".parse(), Ok(Releases::since(21)));
        assert_eq!("-".parse(), Ok(Releases::ALL));
        assert!("".parse::<Releases>().is_err());
    }
}
