//! The builtins that a release's libclang-cpp holds.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use fact_tables::Release;

use super::calls::Call;
use crate::clang::Clangs;

/// Where the builtins of every target are listed.
pub const ANY_TARGET: &str = "any";

/// Bits of the languages in which a builtin exists.
const PLAIN_C: u32 = 1 << 1;
const MICROSOFT: u32 = 1 << 4;

/// The integers of a call: all but the last, and the last.
pub type Constants = (i32, i32);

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
    /// Each type has one letter that is neither a modifier, a vector's prefix nor a qualifier, and
    /// then its qualifiers.
    fn parameters(&self) -> Vec<&str> {
        let is_suffix = |letter: char| letter.is_ascii_digit() || "*&CDR".contains(letter);
        let (mut types, mut start) = (Vec::new(), 0);
        for (position, letter) in self.types.char_indices() {
            let rest = &self.types[position + 1..];
            // PowerPC's matrix builtins write an accumulator as `W512`, and a vector as a bare `V`.
            let has_size = rest.starts_with(|next: char| next.is_ascii_digit());
            let is_matrix_type = letter == if has_size { 'W' } else { 'V' };
            if is_matrix_type || letter.is_ascii_alphabetic() && !"ILSUNWZOVEqXQCDR".contains(letter) {
                let end = self.types.len() - rest.trim_start_matches(is_suffix).len();
                types.push(&self.types[start..end]);
                start = end;
            }
        }
        types.into_iter().skip(1).collect()
    }

    /// A call in which the last number is `last`, and the other numbers are `others`.
    pub fn call(&self, (others, last): Constants) -> Call {
        let parameters = self.parameters();
        let argument = |(position, parameter): (usize, &&str)| match *parameter {
            "cC*" => "\"\"".to_owned(),
            // Without conversions, an argument needs a type of its own.
            _ if self.checks_own_types && parameter.contains('*') => "(int *)0".to_owned(),
            "V2s" | "E2s" if self.checks_own_types => "Vector<short, 2>()".to_owned(),
            "V2h" | "V2x" | "E2x" if self.checks_own_types => "Vector<_Float16, 2>()".to_owned(),
            "V16Uc" if self.checks_own_types => "Vector<unsigned char, 16>()".to_owned(),
            _ if parameter.contains('*') => "nullptr".to_owned(),
            _ if parameter.contains(['V', 'E', 'Q', 'q', 'a', 'A', 'y', 'm', '&']) || parameter.contains("W256") => {
                "Unknown()".to_owned()
            }
            _ => (if position + 1 == parameters.len() { last } else { others }).to_string(),
        };
        Call::new(&self.name, parameters.iter().enumerate().map(argument))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_parameter_gets_an_argument_of_its_kind() {
        let cases = [
            ("v", "f();"),
            ("V4fV4fIiIi", "f(Unknown(), 1, 2);"),
            ("ULLiv*3UiC*cC*", "f(nullptr, nullptr, \"\");"),
            ("q4iq16bQa", "f(Unknown(), Unknown());"),
            ("vW512*VVi15", "f(nullptr, Unknown(), Unknown(), 2);"),
        ];
        for (types, call) in cases {
            let builtin = Builtin { name: "f".into(), types: types.into(), ..Builtin::default() };
            assert_eq!(builtin.call((1, 2)).statement, call);
        }
    }
}
