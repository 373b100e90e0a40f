//! The builtins that a release's libclang-cpp holds.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use fact_tables::Release;

use crate::clang::Clangs;

/// Where the builtins of every target are listed.
pub const ANY_TARGET: &str = "any";

/// Bits of the languages in which a builtin exists.
const PLAIN_C: u32 = 1 << 1;
const MICROSOFT: u32 = 1 << 4;

#[derive(Default)]
pub struct Builtin {
    pub name: String,
    /// The result and parameter types, in clang's letters. A builtin without any can only be called
    /// through the alias that a header declares.
    pub types: String,
    /// Features, with `,` for and, `|` for or, and brackets.
    pub needs: String,
    pub is_microsoft: bool,
    /// Clang does not convert the arguments to the parameter types.
    pub checks_own_types: bool,
}

/// The builtins of C, by triple. Library functions that clang merely recognizes are left out.
pub fn read(clangs: &Clangs, release: Release, triples: &[&str]) -> Result<BTreeMap<String, Vec<Builtin>>> {
    let mut lists: BTreeMap<String, Vec<Builtin>> = BTreeMap::new();
    for line in clangs.probe(release, "builtins.cpp", triples)?.lines() {
        let [triple, name, types, attributes, languages, needs] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("unexpected builtin row {line:?}");
        };
        let languages: u32 = languages.parse()?;
        if languages & PLAIN_C != 0 && !(triple == ANY_TARGET && attributes.contains('f')) {
            let (is_microsoft, checks_own_types) = (languages & MICROSOFT != 0, attributes.contains('t'));
            let builtin =
                Builtin { name: name.into(), types: types.into(), needs: needs.into(), is_microsoft, checks_own_types };
            lists.entry(triple.to_owned()).or_default().push(builtin);
        }
    }
    Ok(lists)
}

impl Builtin {
    /// Each type ends in one letter that is neither a modifier, a vector's prefix nor a qualifier.
    pub fn parameter_count(&self) -> usize {
        let mut letters = self.types.chars().peekable();
        let mut types = 0_usize;
        while let Some(letter) = letters.next() {
            // PowerPC's matrix builtins write an accumulator as `W512`, and a vector as a bare `V`.
            let has_size = letters.peek().is_some_and(char::is_ascii_digit);
            let is_matrix_type = letter == if has_size { 'W' } else { 'V' };
            types +=
                usize::from(is_matrix_type || letter.is_ascii_alphabetic() && !"ILSUNWZOVEqXQCDR".contains(letter));
        }
        types.saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_counted_past_modifiers() {
        for (types, count) in [("v", 0), ("V4fV4fV4fIi", 3), ("ULLiv*3UiC*", 2), ("q4iq16bQa", 2), ("vW512*VVi15", 4)] {
            let builtin = Builtin { types: types.into(), ..Builtin::default() };
            assert_eq!(builtin.parameter_count(), count, "{types}");
        }
    }
}
