//! Versions of operating systems, environments and compilers.

use std::fmt;

/// Up to four numbers. Missing ones compare as 0, and are not printed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version {
    parts: [u32; 4],
    length: u8,
}

impl Version {
    /// The version with these numbers; any beyond four are dropped.
    pub const fn new(numbers: &[u32]) -> Version {
        let mut version = Version { parts: [0; 4], length: 0 };
        while (version.length as usize) < numbers.len() && version.length < 4 {
            version.parts[version.length as usize] = numbers[version.length as usize];
            version.length += 1;
        }
        version
    }

    /// Reads one to four numbers with dots between them, and nothing else.
    pub fn parse(text: &str) -> Option<Version> {
        let mut version = Version::default();
        for part in text.as_bytes().split(|&byte| byte == b'.') {
            // Like LLVM, let a number that is too large wrap around.
            let digit = |number: u32, &byte| Some(number.wrapping_mul(10).wrapping_add(char::from(byte).to_digit(10)?));
            let number = part.iter().try_fold(0, digit).filter(|_| !part.is_empty())?;
            *version.parts.get_mut(usize::from(version.length))? = number;
            version.length += 1;
        }
        Some(version)
    }

    /// The numbers that were given.
    pub fn numbers(&self) -> &[u32] {
        &self.parts[..usize::from(self.length)]
    }

    /// The first number.
    pub fn major(self) -> u32 {
        self.parts[0]
    }

    /// The second number, or 0.
    pub fn minor(self) -> u32 {
        self.parts[1]
    }

    /// The third number, or 0.
    pub fn patch(self) -> u32 {
        self.parts[2]
    }

    /// Whether all numbers are 0 or missing.
    pub fn is_empty(self) -> bool {
        self.parts == [0; 4]
    }

    /// What a triple's part says after its name: at most three numbers, and none if it is malformed.
    pub(super) fn in_triple(text: &str) -> Version {
        let version = Version::parse(text).unwrap_or_default();
        Version::new(&version.numbers()[..version.numbers().len().min(3)])
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Version) -> bool {
        self.parts == other.parts
    }
}

impl Eq for Version {}

impl PartialOrd for Version {
    fn partial_cmp(&self, other: &Version) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Version {
    fn cmp(&self, other: &Version) -> std::cmp::Ordering {
        self.parts.cmp(&other.parts)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.major())?;
        self.numbers().iter().skip(1).try_for_each(|number| write!(out, ".{number}"))
    }
}
