//! LLVM's types, spelled as in the names of intrinsics and in DAG dumps: `f32`, `v2i16`, `p3`, `ch`.

use std::fmt;
use std::str::FromStr;

/// The widest integer that LLVM has.
const MOST_BITS: u32 = 1 << 23;
const FLOATS: [&str; 7] = ["f16", "bf16", "f32", "f64", "f80", "f128", "ppcf128"];
/// Types that are neither numbers nor pointers, and that no vector holds.
const OTHERS: [&str; 9] = ["ch", "glue", "token", "metadata", "x86mmx", "x86amx", "svcount", "externref", "funcref"];
/// How IR spells some types.
const SYNONYMS: [(&str, &str); 5] =
    [("half", "f16"), ("bfloat", "bf16"), ("float", "f32"), ("double", "f64"), ("ptr", "p0")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Int { bits: u32 },
    Float(&'static str),
    Pointer { address_space: u32 },
    Other(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lanes {
    pub count: u32,
    /// The count is multiplied by a number that only the hardware knows.
    pub scalable: bool,
}

/// A scalar or vector type, or a DAG's chain or glue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub(crate) element: Element,
    pub(crate) lanes: Option<Lanes>,
}

impl ValueType {
    pub(crate) const CHAIN: ValueType = ValueType::scalar(Element::Other("ch"));
    pub(crate) const GLUE: ValueType = ValueType::scalar(Element::Other("glue"));

    pub(crate) const fn scalar(element: Element) -> ValueType {
        ValueType { element, lanes: None }
    }

    pub(crate) fn is_int(self) -> bool {
        matches!(self.element, Element::Int { .. })
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self.element, Element::Float(_))
    }

    pub(crate) fn is_pointer(self) -> bool {
        matches!(self.element, Element::Pointer { .. })
    }
}

impl Element {
    /// The size of a number.
    pub fn bits(self) -> Option<u32> {
        match self {
            Element::Int { bits } => Some(bits),
            Element::Float(name) => name.rsplit('f').next()?.parse().ok(),
            _ => None,
        }
    }

    /// The same kind of number in another size.
    pub fn resized(self, bits: u32) -> Option<Element> {
        match self {
            Element::Int { .. } => (1..=MOST_BITS).contains(&bits).then_some(Element::Int { bits }),
            Element::Float(_) => Element::parse(&format!("f{bits}")),
            _ => None,
        }
    }

    fn parse(text: &str) -> Option<Element> {
        let known = |names: &[&'static str]| names.iter().copied().find(|&name| name == text);
        let int = || Element::Int { bits: 1 }.resized(number(text.strip_prefix('i')?)?);
        let pointer = || Some(Element::Pointer { address_space: number(text.strip_prefix('p')?)? });
        known(&FLOATS).map(Element::Float).or(known(&OTHERS).map(Element::Other)).or_else(int).or_else(pointer)
    }
}

/// Digits alone, without the sign that `parse` would allow.
fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// Text that names no type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not a type; types look like i32, f16, v4f32, nxv2i64, p1, ch and glue", .0.escape_debug())]
pub struct UnknownType(pub String);

impl FromStr for ValueType {
    type Err = UnknownType;

    fn from_str(text: &str) -> Result<ValueType, UnknownType> {
        let text = SYNONYMS.iter().find(|(synonym, _)| *synonym == text).map_or(text, |(_, name)| name);
        let vector = || {
            let rest = text.strip_prefix("nxv").or(text.strip_prefix('v'))?;
            let (count, element) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
            let lanes = Lanes { count: number(count).filter(|&count| count > 0)?, scalable: text.starts_with('n') };
            let element = Element::parse(element).filter(|element| !matches!(element, Element::Other(_)))?;
            Some(ValueType { element, lanes: Some(lanes) })
        };
        Element::parse(text).map(ValueType::scalar).or_else(vector).ok_or_else(|| UnknownType(text.to_owned()))
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Lanes { count, scalable }) = self.lanes {
            write!(out, "{}v{count}", if scalable { "nx" } else { "" })?;
        }
        match self.element {
            Element::Int { bits } => write!(out, "i{bits}"),
            Element::Pointer { address_space } => write!(out, "p{address_space}"),
            Element::Float(name) | Element::Other(name) => out.write_str(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_print_as_they_are_read() {
        for text in ["i1", "bf16", "v4f32", "nxv2i64", "v2p3", "p0", "ppcf128", "ch", "glue"] {
            assert_eq!(text.parse::<ValueType>().unwrap().to_string(), text);
        }
        assert_eq!("double".parse::<ValueType>().unwrap().to_string(), "f64");
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "i0", "i+8", "i99999999999", "f31", "v0i8", "v4", "vf32", "v2ch", "v2v2i8", "é", "v2é"] {
            assert_eq!(text.parse::<ValueType>(), Err(UnknownType(text.into())));
        }
    }
}
