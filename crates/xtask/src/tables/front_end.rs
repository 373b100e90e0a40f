//! Questions to one release's front end about one triple.

use anyhow::Result;
use fact_tables::Release;

use crate::clang::{Clangs, EMPTY_FUNCTION, Output};

#[derive(Clone, Copy)]
pub struct FrontEnd<'a> {
    pub clangs: &'a Clangs,
    pub release: Release,
    pub triple: &'a str,
}

impl FrontEnd<'_> {
    pub fn run(self, flags: &[impl AsRef<str>], action: &[&str]) -> Result<Output> {
        let flags: Vec<&str> = flags.iter().map(AsRef::as_ref).collect();
        self.clangs.run(self.release, &[&["-cc1", "-triple", self.triple], &flags[..], action].concat())
    }

    /// Prints the macros.
    pub fn preprocess(self, flags: &[impl AsRef<str>]) -> Result<Output> {
        self.run(flags, &["-dM", "-E", EMPTY_FUNCTION])
    }

    /// Prints the macros of a line with no flag.
    pub fn baseline(self) -> Result<Output> {
        self.preprocess(&[""; 0])
    }

    /// Prints the IR of an empty function.
    pub fn compile(self, flags: &[impl AsRef<str>]) -> Result<Output> {
        self.run(flags, &["-emit-llvm", "-disable-llvm-passes", "-o", "-", EMPTY_FUNCTION])
    }

    /// The CPUs that clang lists after an unknown one.
    pub fn cpus(self) -> Result<Vec<String>> {
        Ok(self.preprocess(&["-target-cpu", "?"])?.valid_values().into_iter().map(str::to_owned).collect())
    }
}

/// The flags that turn each of these features on (`+`) or off (`-`).
pub fn requests(sign: char, features: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    features.into_iter().flat_map(|name| ["-target-feature".to_owned(), format!("{sign}{}", name.as_ref())]).collect()
}
