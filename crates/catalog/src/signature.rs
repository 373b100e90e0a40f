//! The types of an intrinsic, and the overloads that they allow.
//!
//! A signature has overloaded types `T0`, `T1` and so on, each of a [`Class`]. A result or parameter
//! is a fixed type, one of those (a second mention is LLVM's `LLVMMatchType`), or derived from one:
//!
//! | Term | Meaning |
//! | --- | --- |
//! | `wide(T0)`, `narrow(T0)` | Elements of twice or half the size. |
//! | `halves(T0)`, `quarters(T0)` | A vector of the same size, with each element cut in two or four. |
//! | `part(T0,2)` | That fraction of the lanes. |
//! | `element(T0)` | One lane. |
//! | `like(T0,i1)` | As many lanes of that type. |
//! | `bits(T0)` | Integer lanes of the same size. |

use std::fmt;

use crate::argument_of;
use crate::value_type::{Element, Lanes, ValueType};

/// What an overloaded type may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(&'static str);

impl Class {
    /// `types` are all of the overloaded types, since a class can depend on another of them.
    fn admits(self, candidate: ValueType, types: &[ValueType]) -> bool {
        if let Some(other) = argument_of(self.0, "pointers") {
            let lanes = overloaded(other, types).and_then(|other| other.lanes);
            return candidate.is_pointer() && lanes.is_some() && candidate.lanes == lanes;
        }
        self.0.split('-').all(|word| match word {
            "int" => candidate.is_int(),
            "float" => candidate.is_float(),
            "pointer" => candidate.is_pointer(),
            "vector" => candidate.lanes.is_some(),
            "scalar" => candidate.lanes.is_none(),
            _ => !matches!(candidate.element, Element::Other(_)),
        })
    }
}

impl fmt::Display for Class {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(other) = argument_of(self.0, "pointers") {
            return write!(out, "a vector of pointers as long as {other}");
        }
        let (element, shape) = self.0.split_once('-').unwrap_or((self.0, ""));
        let (one, many) = match element {
            "int" => ("an integer", "integers"),
            "float" => ("a float", "floats"),
            "pointer" => ("a pointer", "pointers"),
            "vector" => return out.write_str("a vector"),
            _ => return out.write_str("a number, a pointer or a vector"),
        };
        match shape {
            "scalar" => out.write_str(one),
            "vector" => write!(out, "a vector of {many}"),
            _ => write!(out, "{one} or a vector of {many}"),
        }
    }
}

/// The results and parameters of an intrinsic, in the notation of this module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    pub(crate) results: &'static str,
    pub(crate) parameters: &'static str,
    pub(crate) overloads: &'static str,
}

/// One overload of an intrinsic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// What follows the intrinsic's name in IR, such as `.v4f32`.
    pub suffix: String,
    /// The signature with its types filled in.
    pub signature: String,
}

/// Why types do not fit a signature.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Mismatch {
    #[error("it is not overloaded, so it takes no types")]
    NotOverloaded,
    #[error("it takes {expected} overloaded type{}, not {given}", if *expected == 1 { "" } else { "s" })]
    Count { expected: usize, given: usize },
    #[error("T{slot} must be {class}, not {given}")]
    Class { slot: usize, class: Class, given: ValueType },
    #[error("these types have no {0}")]
    Derived(&'static str),
}

impl Signature {
    /// The results. An intrinsic with several returns them as a structure.
    pub fn results(self) -> impl Iterator<Item = &'static str> {
        self.results.split_whitespace()
    }

    /// The parameters. The last is `...` if more may follow.
    pub fn parameters(self) -> impl Iterator<Item = &'static str> {
        self.parameters.split_whitespace()
    }

    /// The classes of `T0`, `T1` and so on.
    pub fn overloads(self) -> impl Iterator<Item = Class> {
        self.overloads.split_whitespace().map(Class)
    }

    /// The overload with these types for `T0`, `T1` and so on.
    pub fn instantiate(self, types: &[ValueType]) -> Result<Instance, Mismatch> {
        match self.overloads().count() {
            expected if expected == types.len() => {}
            0 => return Err(Mismatch::NotOverloaded),
            expected => return Err(Mismatch::Count { expected, given: types.len() }),
        }
        for (slot, (class, &given)) in self.overloads().zip(types).enumerate() {
            if !class.admits(given, types) {
                return Err(Mismatch::Class { slot, class, given });
            }
        }
        let fill = |term: &'static str| match term {
            "..." => Ok(term.to_owned()),
            _ => resolve(term, types).map(|resolved| resolved.to_string()).ok_or(Mismatch::Derived(term)),
        };
        let results: Vec<String> = self.results().map(fill).collect::<Result<_, _>>()?;
        let parameters: Vec<String> = self.parameters().map(fill).collect::<Result<_, _>>()?;
        let suffix = types.iter().map(|given| format!(".{given}")).collect();
        Ok(Instance { suffix, signature: arrow(&parameters, &results) })
    }
}

/// Writes `(T0, T0, i1) -> T0`.
impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&arrow(&self.parameters().collect::<Vec<_>>(), &self.results().collect::<Vec<_>>()))
    }
}

fn arrow<T: std::borrow::Borrow<str>>(parameters: &[T], results: &[T]) -> String {
    let result = match results {
        [] => "void".to_owned(),
        [only] => only.borrow().to_owned(),
        several => format!("{{{}}}", several.join(", ")),
    };
    format!("({}) -> {result}", parameters.join(", "))
}

fn overloaded(name: &str, types: &[ValueType]) -> Option<ValueType> {
    types.get(name.strip_prefix('T')?.parse::<usize>().ok()?).copied()
}

fn resolve(term: &str, types: &[ValueType]) -> Option<ValueType> {
    let Some((derivation, arguments)) = term.strip_suffix(')').and_then(|term| term.split_once('(')) else {
        return overloaded(term, types).or_else(|| term.parse().ok());
    };
    let (source, detail) = arguments.split_once(',').unwrap_or((arguments, ""));
    let ValueType { element, lanes } = overloaded(source, types)?;
    let divided = |whole: u32, parts: u32| (whole.checked_rem(parts)? == 0).then_some(whole / parts);
    let with_lanes = |element, count| Some(ValueType { element, lanes: Some(Lanes { count, ..lanes? }) });
    let cut = |parts| with_lanes(element.resized(divided(element.bits()?, parts)?)?, lanes?.count.checked_mul(parts)?);
    match derivation {
        "wide" => Some(ValueType { element: element.resized(element.bits()? * 2)?, lanes }),
        "narrow" => Some(ValueType { element: element.resized(divided(element.bits()?, 2)?)?, lanes }),
        "halves" => cut(2),
        "quarters" => cut(4),
        "part" => with_lanes(element, divided(lanes?.count, detail.parse().ok()?)?),
        "element" => lanes.map(|_| ValueType::scalar(element)),
        "like" => Some(ValueType { element: resolve(detail, types)?.element, lanes }),
        "bits" => with_lanes(Element::Int { bits: element.bits()? }, lanes?.count),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instance(parameters: &'static str, overloads: &'static str, types: &str) -> Result<String, String> {
        let types: Vec<ValueType> = types.split_whitespace().map(|text| text.parse().unwrap()).collect();
        let instance = Signature { results: "", parameters, overloads }.instantiate(&types);
        instance.map(|instance| instance.signature.replace(" -> void", "")).map_err(|mismatch| mismatch.to_string())
    }

    #[test]
    fn each_derivation_follows_its_source() {
        let terms = "T0 wide(T0) narrow(T0) halves(T0) quarters(T0) part(T0,2) element(T0) like(T0,i1) ...";
        let expected = "(nxv4i32, nxv4i64, nxv4i16, nxv8i16, nxv16i8, nxv2i32, i32, nxv4i1, ...)";
        assert_eq!(instance(terms, "vector", "nxv4i32").as_deref(), Ok(expected));
        let terms = "bits(T0) halves(T0) like(T0,element(T1))";
        assert_eq!(instance(terms, "vector vector", "v2f32 v8i8").as_deref(), Ok("(v2i32, v4f16, v2i8)"));
    }

    #[test]
    fn each_class_refuses_what_is_outside_it() {
        let cases = [
            ("int", "v2i8", "f32"),
            ("float", "v2f16", "i32"),
            ("vector", "v2p0", "i32"),
            ("pointer-scalar", "p3", "v2p3"),
            ("int-vector", "v2i8", "i8"),
            ("any", "p1", "ch"),
        ];
        for (class, inside, outside) in cases {
            assert!(instance("T0", class, inside).is_ok(), "{class}");
            assert_eq!(instance("T0", class, outside), Err(format!("T0 must be {}, not {outside}", Class(class))));
        }
        assert!(instance("T0 T1", "vector pointers(T0)", "v4i32 v4p1").is_ok());
        assert!(instance("T0 T1", "vector pointers(T0)", "v4i32 v2p1").is_err());
    }

    #[test]
    fn impossible_derivations_and_wrong_counts_are_named() {
        assert_eq!(instance("part(T0,2)", "vector", "v3i8"), Err("these types have no part(T0,2)".into()));
        assert_eq!(instance("narrow(T0)", "float", "f16"), Err("these types have no narrow(T0)".into()));
        assert_eq!(instance("T0", "int", "i8 i8"), Err("it takes 1 overloaded type, not 2".into()));
        assert_eq!(instance("i8", "", "i8"), Err(Mismatch::NotOverloaded.to_string()));
    }
}
