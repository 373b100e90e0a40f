//! Which features a builtin needs.

use std::fmt;

/// A list of alternatives that is longer than this is shown by its first ones.
const MOST_ALTERNATIVES_SHOWN: usize = 4;

/// Features joined by "and" and "or".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Requirement {
    /// This feature.
    Feature(&'static str),
    /// Each of these. With none, nothing is needed.
    All(Vec<Requirement>),
    /// One of these.
    Any(Vec<Requirement>),
}

impl Requirement {
    /// Reads clang's notation, in which `,` (and) binds tighter than `|` (or).
    pub(crate) fn parse(text: &'static str) -> Requirement {
        let operands = |operator| split_outside_brackets(text, operator);
        if text.is_empty() {
            Requirement::All(Vec::new())
        } else if let Some(parts) = operands('|') {
            Requirement::Any(parts.into_iter().map(Self::parse).collect())
        } else if let Some(parts) = operands(',') {
            Requirement::All(parts.into_iter().map(Self::parse).collect())
        } else {
            crate::argument_of(text, "").map_or(Requirement::Feature(text), Self::parse)
        }
    }

    /// What is still missing where `has` tells which features are on, or `None` if nothing is.
    pub fn missing(&self, has: &dyn Fn(&str) -> bool) -> Option<Requirement> {
        let joined = |mut parts: Vec<Requirement>, join: fn(Vec<Requirement>) -> Requirement| {
            if parts.len() > 1 { Some(join(parts)) } else { parts.pop() }
        };
        match self {
            Requirement::Feature(name) => (!has(name)).then(|| self.clone()),
            Requirement::All(parts) => joined(parts.iter().filter_map(|part| part.missing(has)).collect(), Self::All),
            Requirement::Any(parts) => {
                let mut ways: Vec<Requirement> = parts.iter().map(|part| part.missing(has)).collect::<Option<_>>()?;
                ways.sort_by_key(Requirement::fewest_features);
                ways.dedup();
                joined(ways, Self::Any)
            }
        }
    }

    /// The size of the smallest set of features that meets it.
    pub fn fewest_features(&self) -> usize {
        match self {
            Requirement::Feature(_) => 1,
            Requirement::All(parts) => parts.iter().map(Self::fewest_features).sum(),
            Requirement::Any(parts) => parts.iter().map(Self::fewest_features).min().unwrap_or_default(),
        }
    }

    /// Every feature that it names, in order, with repeats.
    pub fn features(&self) -> Vec<&'static str> {
        match self {
            Requirement::Feature(name) => vec![name],
            Requirement::All(parts) | Requirement::Any(parts) => parts.iter().flat_map(Self::features).collect(),
        }
    }
}

/// `None` if the operator does not occur outside brackets.
fn split_outside_brackets(text: &'static str, operator: char) -> Option<Vec<&'static str>> {
    let mut depth = 0;
    let is_split = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && letter == operator
    };
    Some(text.split(is_split).collect()).filter(|parts: &Vec<&str>| parts.len() > 1)
}

/// Writes `avx512vl and (avx512vnni or avxvnni)`. NVPTX's long lists are cut short.
impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (parts, operator, shown) = match self {
            Requirement::Feature(name) => return out.write_str(name),
            Requirement::All(parts) if parts.is_empty() => return out.write_str("no feature"),
            Requirement::All(parts) => (parts, " and ", parts.len()),
            Requirement::Any(parts) if parts.len() > MOST_ALTERNATIVES_SHOWN => (parts, " or ", 2),
            Requirement::Any(parts) => (parts, " or ", parts.len()),
        };
        for (position, part) in parts.iter().take(shown).enumerate() {
            let operator = if position == 0 { "" } else { operator };
            match part {
                Requirement::Feature(name) => write!(out, "{operator}{name}")?,
                _ => write!(out, "{operator}({part})")?,
            }
        }
        if shown < parts.len() { write!(out, " or {} others", parts.len() - shown) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn missing(text: &'static str, on: &[&str]) -> Option<String> {
        Requirement::parse(text).missing(&|name| on.contains(&name)).map(|missing| missing.to_string())
    }

    #[test]
    fn and_binds_tighter_than_or() {
        assert_eq!(missing("a,b|c", &["c"]), None);
        assert_eq!(missing("a,(b|c)", &["c"]).as_deref(), Some("a"));
        assert_eq!(missing("", &[]), None);
    }

    #[test]
    fn the_shortest_way_is_named_first() {
        assert_eq!(missing("(a,b,c)|(d,e)", &["e"]).as_deref(), Some("d or (a and b and c)"));
        assert_eq!(missing("(a,c)|(b,c)", &["a", "b"]).as_deref(), Some("c"));
        assert_eq!(missing("(a|b|c|d|e),(f)", &[]).as_deref(), Some("(a or b or 3 others) and f"));
    }
}
