//! LLVM's intrinsics, current and retired.

use fact_tables::{Release, Releases, table};

use crate::pattern::{LONGEST_STEM, Pattern};
use crate::{Family, Name, Signature, ValueType};

table!(intrinsics = "intrinsics");
table!(amdil = "amdil");

impl Pattern for intrinsics::Row {
    const SEPARATOR: char = '.';

    fn with_stem(stem: &str) -> impl Iterator<Item = &'static Self> {
        intrinsics::named(stem)
    }

    fn stem_and_endings(&self) -> (&'static str, &'static str) {
        (self.stem(), self.endings())
    }
}

/// What an intrinsic is in some releases.
#[derive(Clone, Debug)]
pub struct Intrinsic {
    /// Without the types of an overload.
    pub name: String,
    /// Empty for a retired intrinsic.
    pub releases: Releases,
    /// `None` for an intrinsic of every target.
    pub family: Option<Family>,
    /// Its types.
    pub signature: Signature,
    memory: &'static str,
    builtins: &'static str,
}

impl Intrinsic {
    /// Every meaning of the name, in any release. AMDIL's are also found by their builtin's name.
    pub fn named(name: &str) -> impl Iterator<Item = Intrinsic> {
        let retired = amdil::ROWS.iter().filter(move |row| row.name() == name || row.builtin() == name);
        intrinsics::Row::matching(name).map(|row| Self::current(name.to_owned(), row)).chain(retired.map(Self::amdil))
    }

    /// Splits a name as IR writes it, such as `llvm.amdgcn.rcp.f32`, into an intrinsic's name and the
    /// types of its overload.
    pub fn demangle(name: &str) -> Option<(&str, Vec<ValueType>)> {
        let is_overloaded = |base| Self::named(base).any(|intrinsic| intrinsic.signature.overloads().next().is_some());
        let ends = name.rmatch_indices('.').take(LONGEST_STEM).map(|(end, _)| end);
        let end = ends.into_iter().find(|&end| is_overloaded(&name[..end]))?;
        Some((&name[..end], name[end + 1..].split('.').map(|text| text.parse().ok()).collect::<Option<_>>()?))
    }

    /// Every meaning of every name.
    pub fn all() -> impl Iterator<Item = Intrinsic> {
        let current =
            intrinsics::ROWS.iter().flat_map(|row| row.names().map(|name| Self::current(name.to_string(), row)));
        current.chain(amdil::ROWS.iter().map(Self::amdil))
    }

    /// The names that [`Intrinsic::named`] finds in a release, the retired ones included.
    pub fn names(release: Release) -> impl Iterator<Item = Name> {
        let current = intrinsics::ROWS.iter().filter(move |row| row.releases().contains(release));
        let retired = amdil::ROWS.iter().flat_map(|row| [row.name(), row.builtin()]);
        current.flat_map(Pattern::names).chain(retired.map(Name::from))
    }

    fn current(name: String, row: &intrinsics::Row) -> Intrinsic {
        let signature = Signature { results: row.results(), parameters: row.parameters(), overloads: row.overloads() };
        let (releases, family, memory, builtins) = (row.releases(), row.family(), row.memory(), row.builtins());
        Intrinsic { name, releases, family, signature, memory, builtins }
    }

    fn amdil(row: &amdil::Row) -> Intrinsic {
        Intrinsic {
            name: row.name().to_owned(),
            releases: Releases::NONE,
            family: Some(Family::Amdgpu),
            signature: Signature { results: row.results(), parameters: row.parameters(), overloads: row.overloads() },
            memory: row.memory(),
            builtins: row.builtin(),
        }
    }

    /// Whether LLVM dropped it before the oldest known release.
    pub fn is_retired(&self) -> bool {
        self.releases.is_empty()
    }

    /// The clang builtins that are known to become it.
    pub fn builtins(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.builtins.split_whitespace()
    }

    /// Its effect on memory as IR's `memory(...)` attribute writes it, such as `argmem: read`.
    pub fn memory(&self) -> &'static str {
        if self.memory.is_empty() { "readwrite" } else { self.memory }
    }

    /// The same in words.
    pub fn memory_in_words(&self) -> String {
        let in_words = |effect: &str| {
            let (location, access) = effect.split_once(": ").unwrap_or(("", effect));
            let verb = match access {
                "none" => return "touches no memory".to_owned(),
                "read" => "reads",
                "write" => "writes",
                _ => "reads and writes",
            };
            let object = match location {
                "" => "any memory",
                "argmem" => "through its pointer arguments",
                "inaccessiblemem" => "state that the program cannot address",
                _ => "state of the target",
            };
            format!("{verb} {object}")
        };
        self.memory().split(", ").map(in_words).collect::<Vec<_>>().join("; ")
    }
}
