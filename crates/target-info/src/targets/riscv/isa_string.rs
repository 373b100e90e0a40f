//! The grammar of ISA strings such as `rv64gc_zba1p0` and `rva23u64_zfh`.

use super::{Isa, Xlen, extensions, f, profiles, rules};
use crate::{Error, ErrorKind, FeatureSet, Release, Releases};

const G_LETTERS: FeatureSet = FeatureSet::of(&[f::I, f::M, f::A, f::F, f::D]);
const G_CSR_AND_FENCE: FeatureSet = FeatureSet::of(&[f::ZICSR, f::ZIFENCEI]);

/// The letters that can only come first.
const BASES: [char; 4] = ['i', 'e', 'g', 'y'];
/// The first letters of longer names, which run to the next underscore.
const PREFIXES: [char; 3] = ['z', 's', 'x'];

/// What an ISA string names, before anything is implied.
#[derive(Clone, Copy, Debug)]
pub struct IsaString {
    /// The extensions, those of the profile included.
    pub isa: Isa,
    /// The profile that it starts with.
    pub profile: Option<&'static profiles::Row>,
}

impl IsaString {
    /// Reads an ISA string. Experimental extensions and profiles are taken; the caller may refuse them.
    pub fn parse(text: &str, release: Release) -> Result<IsaString, Error> {
        if let Some(stray) = text.chars().find(|letter| !matches!(letter, 'a'..='z' | '0'..='9' | '_')) {
            return Err(stray_character(stray));
        }
        let mut words = text.split('_');
        let first = words.next().unwrap_or_default();
        let mut reader = Reader { release, named: FeatureSet::EMPTY, unspoken: FeatureSet::EMPTY };
        let profile = profiles::find(first, release);
        let xlen = IsaString::xlen(text, release).ok_or_else(|| unknown_start(first, release))?;
        match profile {
            Some(profile) => reader.named = *profile.extensions(),
            None => reader.read_base(&first["rv32".len()..])?,
        }
        for word in words {
            if word.is_empty() {
                return Err(invalid("an underscore in the ISA string has no extension after it"));
            }
            reader.read_word(word)?;
        }
        Ok(IsaString { isa: Isa::new(xlen, &(reader.named | reader.unspoken), release), profile })
    }

    /// The width that the start of an ISA string names, whatever follows.
    pub fn xlen(text: &str, release: Release) -> Option<Xlen> {
        match text.get(.."rv32".len())? {
            "rv32" => Some(Xlen::Rv32),
            "rv64" => Some(Xlen::Rv64),
            _ => Xlen::from_bits(profiles::find(text.split('_').next()?, release)?.xlen()),
        }
    }
}

/// The extension that one name stands for, with or without its version.
pub(super) fn find_extension(word: &str, release: Release) -> Option<&'static extensions::Row> {
    let (name, version) = split_trailing_version(word);
    extensions::find(name, release).filter(|row| version.is_empty() || has_version(row, version))
}

struct Reader {
    release: Release,
    /// What cannot be named again.
    named: FeatureSet,
    /// What is present, and can still be named once.
    unspoken: FeatureSet,
}

impl Reader {
    /// Reads the first word, less its `rv32` or `rv64`.
    fn read_base(&mut self, word: &str) -> Result<(), Error> {
        let (base, after) = word.split_at(word.len().min(1));
        let (version, rest) = split_leading_version(after);
        match base {
            "g" if !version.is_empty() => return Err(invalid("`g` is a shorthand, and has no version")),
            "g" if rules::G_NAMES_CSR_AND_FENCE.contains(self.release) => self.named = G_LETTERS | G_CSR_AND_FENCE,
            "g" => (self.named, self.unspoken) = (G_LETTERS, G_CSR_AND_FENCE),
            _ if base.starts_with(BASES) => self.add(base, version)?,
            _ => return Err(invalid("the width in an ISA string is followed by a base: `i`, `e` or `g`")),
        }
        self.read_word(rest)
    }

    /// Reads any number of single letters, and then at most one longer name.
    fn read_word(&mut self, mut word: &str) -> Result<(), Error> {
        while !word.is_empty() {
            if word.starts_with(PREFIXES) {
                let (name, version) = split_trailing_version(word);
                return self.add(name, version);
            }
            let (letter, after) = word.split_at(1);
            if letter.starts_with(BASES) {
                return Err(invalid(format!("the base `{letter}` can only follow the width in an ISA string")));
            }
            let (version, rest) = split_leading_version(after);
            self.add(letter, version)?;
            word = rest;
        }
        Ok(())
    }

    fn add(&mut self, name: &str, version: &str) -> Result<(), Error> {
        let row = extensions::find(name, self.release).ok_or_else(|| unknown_extension(name, self.release))?;
        let is_right = if version.is_empty() { !row.experimental() } else { has_version(row, version) };
        if !is_right {
            return Err(wrong_version(row, version, self.release));
        }
        if self.named.contains(row.feature()) {
            let error = invalid(format!("the ISA string names the extension `{name}` twice"));
            return Err(error.with_help("`g` or a profile counts as naming the extensions that it stands for"));
        }
        self.named.insert(row.feature());
        Ok(())
    }
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// `2p1mc` becomes `2p1` and `mc`. A `p` belongs to the version only after a digit.
fn split_leading_version(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(is_digit);
    let minor = rest.strip_prefix('p').filter(|_| rest.len() < text.len());
    let rest = minor.map_or(rest, |minor| minor.trim_start_matches(is_digit));
    text.split_at(text.len() - rest.len())
}

/// `zve32x1p0` becomes `zve32x` and `1p0`.
fn split_trailing_version(word: &str) -> (&str, &str) {
    let name = word.trim_end_matches(is_digit);
    let major = name.strip_suffix('p').filter(|before| before.ends_with(is_digit));
    word.split_at(major.map_or(name, |major| major.trim_end_matches(is_digit)).len())
}

fn has_version(row: &extensions::Row, version: &str) -> bool {
    let (major, minor) = version.split_once('p').unwrap_or((version, "0"));
    major.parse() == Ok(row.major()) && minor.parse() == Ok(row.minor())
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidValue, message)
}

fn stray_character(stray: char) -> Error {
    let error = invalid(format!("an ISA string cannot contain `{stray}`"));
    match stray {
        'A'..='Z' => error.with_help("write it in lower case"),
        '+' | ',' => error.with_help("extensions are joined with `_`, as in `rv64gc_zba_zbb`"),
        _ => error,
    }
}

/// Names the releases that have a name which this one lacks, or else the nearest name.
fn offer(error: Error, name: &str, elsewhere: impl Iterator<Item = Releases>, valid: Vec<&str>) -> Error {
    match elsewhere.reduce(Releases::or) {
        Some(releases) => error.with_help(format!("clang {releases} has it")),
        None => error.suggest(name, valid),
    }
}

fn unknown_start(word: &str, release: Release) -> Error {
    let error =
        invalid(format!("`{word}` is no profile of clang {release}, and starts with neither `rv32` nor `rv64`"));
    let valid = profiles::rows(release).map(profiles::Row::name).collect();
    offer(error, word, profiles::named(word).map(profiles::Row::releases), valid)
}

fn unknown_extension(name: &str, release: Release) -> Error {
    let error = invalid(format!("clang {release} has no RISC-V extension `{name}`"));
    let long_names = extensions::rows(release).map(extensions::Row::name).filter(|known| known.len() > 1);
    let valid = long_names.filter(|_| name.len() > 1).collect();
    offer(error, name, extensions::named(name).map(extensions::Row::releases), valid)
}

fn wrong_version(row: &extensions::Row, version: &str, release: Release) -> Error {
    let name = row.name();
    let error = invalid(match version {
        "" => format!("the extension `{name}` is experimental in clang {release}, so it needs its version"),
        _ => format!("clang {release} has no version `{version}` of the extension `{name}`"),
    });
    let error = error.with_help(format!("write `{name}{}p{}`", row.major(), row.minor()));
    let takes_it =
        |row: &&extensions::Row| if version.is_empty() { !row.experimental() } else { has_version(row, version) };
    match extensions::named(name).filter(takes_it).map(extensions::Row::releases).reduce(Releases::or) {
        Some(releases) => error.with_help(format!("clang {releases} takes it as written")),
        None => error,
    }
}
