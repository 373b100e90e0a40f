//! AMDGPU's SelectionDAG nodes, and the checking of a node's types against its profile.

use std::fmt;

use fact_tables::{Release, Releases, table};

use crate::value_type::Element;
use crate::{ValueType, argument_of};

table!(nodes = "nodes");

/// What `iPTR` stands for: the integer as wide as a generic pointer.
const GENERIC_POINTER: ValueType = ValueType::scalar(Element::Int { bits: 64 });
/// Pointers to LDS and to scratch are narrower.
const LOCAL_POINTER: ValueType = ValueType::scalar(Element::Int { bits: 32 });

/// The nodes that LLVM does not verify, because the backend builds them against their own profiles.
const EXEMPTIONS: [(&str, &str); 4] = [
    ("IF", "its result is a lane mask, i32 or i64, where the profile says i1"),
    ("ELSE", "operand 1 is a lane mask, i32 or i64, where the profile says i1"),
    ("LOOP", "operand 1 is a lane mask, i32 or i64, where the profile says i1"),
    ("LDS", "its result is an i32 address in LDS, where the profile says iPTR, which is i64"),
];

/// Whether a node's last operand is glue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Glue {
    Required,
    Optional,
}

/// A result or operand, numbered as in a DAG dump: a chain is operand 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Place {
    Result(usize),
    Operand(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Place::Result(number) => write!(out, "result {number}"),
            Place::Operand(number) => write!(out, "operand {number}"),
        }
    }
}

/// What a type must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Just this.
    Exactly(ValueType),
    /// The integer that holds a pointer of some address space.
    Pointer,
    /// An integer or a vector of them.
    Int,
    /// A float or a vector of them.
    Float,
    /// A vector.
    Vector,
    /// The type of that other place.
    SameAs(Place),
    /// A scalar if that other place has one, and otherwise a vector of as many lanes.
    SameLanesAs(Place),
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Rule::Exactly(expected) => expected.fmt(out),
            Rule::Pointer => out.write_str("a pointer (i32 or i64)"),
            Rule::Int => out.write_str("an integer type"),
            Rule::Float => out.write_str("a floating-point type"),
            Rule::Vector => out.write_str("a vector"),
            Rule::SameAs(other) => write!(out, "the same as {other}"),
            Rule::SameLanesAs(other) => write!(out, "as many lanes wide as {other}"),
        }
    }
}

/// A rule for one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Constraint {
    pub place: Place,
    pub rule: Rule,
}

/// How given types break a profile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Violation {
    #[error("the number of {what} must be {expected}, not {given}")]
    Count { what: &'static str, expected: String, given: usize },
    #[error("{} must be {}, not {given}", constraint.place, constraint.rule)]
    Type { constraint: Constraint, given: ValueType },
}

/// A node of the `AMDGPUISD` namespace, as it is in some releases.
#[derive(Clone, Copy, Debug)]
pub struct Node(&'static nodes::Row);

impl Node {
    /// What comes before each node's name in C++ and in DAG dumps.
    pub const NAMESPACE: &str = "AMDGPUISD::";

    /// The releases whose libraries describe their nodes.
    pub fn described_releases() -> Releases {
        Self::all().fold(Releases::NONE, |releases, node| releases.or(node.releases()))
    }

    /// The node in each release that has it. The namespace may be left out.
    pub fn named(name: &str) -> impl Iterator<Item = Node> + use<> {
        nodes::named(name.strip_prefix(Self::NAMESPACE).unwrap_or(name)).map(Node)
    }

    /// The node in one release.
    pub fn find(name: &str, release: Release) -> Option<Node> {
        Self::named(name).find(|node| node.releases().contains(release))
    }

    /// Every node of every release.
    pub fn all() -> impl Iterator<Item = Node> {
        nodes::ROWS.iter().map(Node)
    }

    /// Without the namespace.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The releases in which it is so.
    pub fn releases(self) -> Releases {
        self.0.releases()
    }

    /// `None` for a node that has only a name.
    pub fn profile(self) -> Option<Profile> {
        self.0.profiled().then_some(Profile(self.0))
    }

    /// Why LLVM does not hold this node to its profile, if it does not.
    pub fn exemption(self) -> Option<&'static str> {
        EXEMPTIONS.iter().find(|(name, _)| *name == self.name()).map(|(_, reason)| *reason)
    }

    /// How the types break the profile. Each list includes chain and glue; `None` leaves a list unchecked.
    pub fn verify(self, results: Option<&[ValueType]>, operands: Option<&[ValueType]>) -> Vec<Violation> {
        let profile = self.profile().filter(|_| self.exemption().is_none());
        profile.map_or(Vec::new(), |profile| profile.verify(results, operands))
    }
}

/// The results and operands that a node must have.
#[derive(Clone, Copy, Debug)]
pub struct Profile(&'static nodes::Row);

impl Profile {
    /// The number of results, with chain and glue.
    pub fn result_count(self) -> usize {
        usize::from(self.0.results()) + usize::from(self.has_chain()) + usize::from(self.gives_glue())
    }

    /// The number of operands that must be there, with the chain but without glue.
    pub fn fixed_operand_count(self) -> usize {
        // A call has any number of operands, but a rule for its callee.
        let constrained = || match self.constraints().last() {
            Some(Constraint { place: Place::Operand(last), .. }) => last + 1,
            _ => 0,
        };
        usize::try_from(self.0.operands()).map_or_else(|_| constrained(), |count| count + usize::from(self.has_chain()))
    }

    /// Whether more operands may follow the fixed ones.
    pub fn is_variadic(self) -> bool {
        self.0.variadic() || self.0.operands() < 0
    }

    /// Whether operand 0 is a chain, and so is the result after the values.
    pub fn has_chain(self) -> bool {
        self.0.chain()
    }

    /// Whether the last result is glue.
    pub fn gives_glue(self) -> bool {
        self.0.glue_out()
    }

    /// Whether the last operand is glue.
    pub fn takes_glue(self) -> Option<Glue> {
        self.0.glue_in()
    }

    /// Whether the node carries a description of a memory access.
    pub fn has_memory_operand(self) -> bool {
        self.0.memory()
    }

    /// The rules for the results and the fixed operands, chain and glue included, in their order.
    pub fn constraints(self) -> Vec<Constraint> {
        let exactly = |place, expected| Constraint { place, rule: Rule::Exactly(expected) };
        let mut all: Vec<Constraint> = self.0.constraints().split(' ').filter_map(|text| self.parse(text)).collect();
        if self.has_chain() {
            let chains = [Place::Result(self.0.results().into()), Place::Operand(0)];
            all.extend(chains.map(|place| exactly(place, ValueType::CHAIN)));
        }
        if self.gives_glue() {
            all.push(exactly(Place::Result(self.result_count() - 1), ValueType::GLUE));
        }
        all.sort_by_key(|constraint| constraint.place);
        all.dedup();
        all
    }

    /// Reads `1:same(0)`. A rule between two places is given to the later one, which takes the blame.
    fn parse(self, text: &str) -> Option<Constraint> {
        let place = |number: &str| {
            let number: usize = number.parse().ok()?;
            let operand = number.checked_sub(self.0.results().into());
            Some(
                operand
                    .map_or(Place::Result(number), |operand| Place::Operand(operand + usize::from(self.has_chain()))),
            )
        };
        let (number, rule) = text.split_once(':')?;
        let own = place(number)?;
        let relation = |name, rule_of: fn(Place) -> Rule| {
            let other = place(argument_of(rule, name)?)?;
            Some(Constraint { place: own.max(other), rule: rule_of(own.min(other)) })
        };
        let rule = match rule {
            "pointer" => Rule::Pointer,
            "int" => Rule::Int,
            "float" => Rule::Float,
            "vector" => Rule::Vector,
            "iPTR" => Rule::Exactly(GENERIC_POINTER),
            _ if rule.contains('(') => return relation("same", Rule::SameAs).or(relation("lanes", Rule::SameLanesAs)),
            _ => Rule::Exactly(rule.parse().ok()?),
        };
        Some(Constraint { place: own, rule })
    }

    fn verify(self, results: Option<&[ValueType]>, operands: Option<&[ValueType]>) -> Vec<Violation> {
        let miscounts = [
            results.and_then(|given| self.count_results(given)),
            operands.and_then(|given| self.count_operands(given)),
        ];
        let mut violations: Vec<Violation> = miscounts.into_iter().flatten().collect();
        // With a wrong count, the places mean something else than the user thinks.
        if !violations.is_empty() {
            return violations;
        }

        let mut constraints = self.constraints();
        let has_extra = |given: &&[ValueType]| !self.is_variadic() && given.len() > self.fixed_operand_count();
        if let Some(given) = operands.filter(|given| has_extra(given) || self.takes_glue() == Some(Glue::Required)) {
            constraints
                .push(Constraint { place: Place::Operand(given.len() - 1), rule: Rule::Exactly(ValueType::GLUE) });
        }
        // Without the results, the first operand that must match one stands in for it.
        let stand_in = |result| {
            constraints.iter().find_map(|constraint| match constraint.place {
                Place::Operand(number) if constraint.rule == Rule::SameAs(result) => operands?.get(number).copied(),
                _ => None,
            })
        };
        // A place that is wrong is named once, and is no measure for the places after it.
        let mut wrong = Vec::new();
        for &constraint in &constraints {
            let type_at = |place: Place| match place {
                _ if wrong.contains(&place) => None,
                Place::Result(number) => results.map_or_else(|| stand_in(place), |given| given.get(number).copied()),
                Place::Operand(number) => operands?.get(number).copied(),
            };
            let Some(given) = type_at(constraint.place) else { continue };
            let holds = match constraint.rule {
                Rule::Exactly(expected) => given == expected,
                Rule::Pointer => given == GENERIC_POINTER || given == LOCAL_POINTER,
                Rule::Int => given.is_int(),
                Rule::Float => given.is_float(),
                Rule::Vector => given.lanes.is_some(),
                Rule::SameAs(other) => type_at(other).is_none_or(|other| other == given),
                Rule::SameLanesAs(other) => type_at(other).is_none_or(|other| other.lanes == given.lanes),
            };
            if !holds {
                wrong.push(constraint.place);
                violations.push(Violation::Type { constraint, given });
            }
        }
        violations
    }

    fn count_results(self, given: &[ValueType]) -> Option<Violation> {
        let miscount =
            || Violation::Count { what: "results", expected: self.result_count().to_string(), given: given.len() };
        (given.len() != self.result_count()).then(miscount)
    }

    fn count_operands(self, given: &[ValueType]) -> Option<Violation> {
        let fewest = self.fixed_operand_count() + usize::from(self.takes_glue() == Some(Glue::Required));
        let (most, expected) = match self.takes_glue() {
            _ if self.is_variadic() => (usize::MAX, format!("at least {fewest}")),
            Some(Glue::Optional) => (fewest + 1, format!("{fewest} or {}", fewest + 1)),
            _ => (fewest, fewest.to_string()),
        };
        let miscount = Violation::Count { what: "operands", expected, given: given.len() };
        (!(fewest..=most).contains(&given.len())).then_some(miscount)
    }
}
