//! What a program said about a line, and how two such answers differ.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use anyhow::{Result, anyhow};

use crate::{Line, macros};

/// What is asked about a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The triple, data layout, CPUs, feature string, ABI and denormal modes, as the IR has them.
    Target,
    /// The predefined macros that describe the target.
    Macros,
    /// The features that the backend has on.
    Enabled,
    /// What the JSON says of types. It takes several probes, which xtask has.
    Types,
}

impl Aspect {
    pub const ALL: &[Aspect] = &[Aspect::Target, Aspect::Macros, Aspect::Enabled, Aspect::Types];

    pub fn name(self) -> &'static str {
        match self {
            Aspect::Target => "target",
            Aspect::Macros => "macros",
            Aspect::Enabled => "enabled",
            Aspect::Types => "types",
        }
    }
}

impl FromStr for Aspect {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Aspect> {
        let names = || Aspect::ALL.iter().map(|aspect| aspect.name()).collect::<Vec<_>>().join(", ");
        let found = Aspect::ALL.iter().find(|aspect| aspect.name() == name);
        found.copied().ok_or_else(|| anyhow!("`{name}` is not one of {}", names()))
    }
}

/// Values by name. No name has a space in it.
pub type Facts = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Accepted(Facts),
    Rejected,
    /// `targetopts` says that it does not model the line.
    Declined,
    Crashed,
}

/// An answer, with the first error message that came with it.
#[derive(Clone, Debug)]
pub struct Reply {
    pub answer: Answer,
    pub error: String,
}

impl Reply {
    /// Classifies a finished run. `facts` is called if it succeeded.
    pub fn of_run(status: i32, stderr: &str, facts: impl FnOnce() -> Facts) -> Reply {
        const CRASH_MARKS: [&str; 4] = ["error in backend", "LLVM ERROR", "PLEASE submit a bug", "panicked at"];
        let answer = match status {
            _ if CRASH_MARKS.iter().any(|mark| stderr.contains(mark)) => Answer::Crashed,
            0 => return Answer::Accepted(facts()).into(),
            1 => Answer::Rejected,
            2 => Answer::Declined,
            _ => Answer::Crashed,
        };
        let error = stderr.lines().find_map(|line| Some(line.split_once("error: ")?.1.to_owned()));
        Reply { answer, error: error.unwrap_or_else(|| stderr.trim().lines().take(2).collect::<Vec<_>>().join(" ")) }
    }

    /// Reads a run that was given [`Line::request`].
    pub fn read(line: &Line, aspect: Aspect, status: i32, stdout: &str, stderr: &str) -> Reply {
        Reply::of_run(status, stderr, || match aspect {
            Aspect::Target => read_passes(stdout, read_ir),
            Aspect::Macros => read_passes(stdout, |text| read_macros(text, line)),
            Aspect::Enabled | Aspect::Types => Facts::from([(aspect.name().into(), stdout.trim().into())]),
        })
    }
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Reply {
        Reply { answer, error: String::new() }
    }
}

impl Answer {
    pub fn verb(&self) -> &'static str {
        match self {
            Answer::Accepted(_) => "accepts",
            Answer::Rejected => "rejects",
            Answer::Declined => "declines",
            Answer::Crashed => "crashes",
        }
    }

    /// One sentence for each way in which `ours` departs from this answer of clang's.
    pub fn differences(&self, ours: &Answer) -> Vec<String> {
        match (self, ours) {
            _ if self == ours => Vec::new(),
            (Answer::Accepted(theirs), Answer::Accepted(ours)) => {
                let names: BTreeSet<&String> = theirs.keys().chain(ours.keys()).collect();
                let differing = names.into_iter().filter(|&name| theirs.get(name) != ours.get(name));
                differing.map(|name| difference(name, theirs.get(name), ours.get(name))).collect()
            }
            _ => vec![format!("clang {}, targetopts {}", self.verb(), ours.verb())],
        }
    }
}

fn difference(name: &str, theirs: Option<&String>, ours: Option<&String>) -> String {
    if !name.ends_with("target-features") && name != "enabled" {
        let shown = |value: Option<&String>| value.map_or("nothing".into(), |value| format!("`{value}`"));
        return format!("{name}: clang {}, targetopts {}", shown(theirs), shown(ours));
    }
    let [theirs, ours] = [theirs, ours].map(|list| list.map_or(BTreeSet::new(), |list| list.split(',').collect()));
    if theirs == ours {
        return format!("{name}: the same names, in another order or with repeats");
    }
    let list = |names: BTreeSet<&str>| names.into_iter().collect::<Vec<_>>().join(" ");
    format!("{name}: missing [{}], extra [{}]", list(&theirs - &ours), list(&ours - &theirs))
}

/// Reads each pass of an output in which a comment such as `; device ...` labels each. The facts of several
/// passes get names such as `device2.triple`, in an order that does not depend on that of the passes.
fn read_passes(text: &str, read: impl Fn(&str) -> Facts) -> Facts {
    let mut passes: Vec<(&str, String)> = Vec::new();
    for row in text.split_inclusive('\n') {
        let label = row.strip_prefix("; ").or(row.strip_prefix("// ")).and_then(|label| label.split(' ').next());
        match (label, passes.last_mut()) {
            (Some(role @ ("host" | "device")), _) => passes.push((role, String::new())),
            (_, Some((_, pass))) => *pass += row,
            (_, None) => return read(text),
        }
    }
    let distinct: BTreeSet<(&str, Facts)> = passes.iter().map(|(role, pass)| (*role, read(pass))).collect();
    let is_single = distinct.len() == 1;
    let named = distinct.into_iter().enumerate().flat_map(|(index, (role, facts))| {
        let prefix = if is_single { String::new() } else { format!("{role}{}.", index + 1) };
        facts.into_iter().map(move |(name, value)| (prefix.clone() + &name, value))
    });
    named.collect()
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    text.split_once(start)?.1.split(end).next()
}

/// The module's target, and the target attributes of its first function.
fn read_ir(module: &str) -> Facts {
    const ATTRIBUTES: [&str; 6] =
        ["target-cpu", "tune-cpu", "target-features", "use-soft-float", "denormal-fp-math", "denormal-fp-math-f32"];
    let after = |start: &str| module.lines().find_map(|line| line.strip_prefix(start));
    let group = after("define ").and_then(|function| between(function, "#", ' '));
    let attributes = group.and_then(|group| after(&format!("attributes #{group} = "))).unwrap_or_default();

    let of_module = [
        ("triple", between(module, "target triple = \"", '"')),
        ("datalayout", between(module, "target datalayout = \"", '"')),
        ("target-abi", between(module, "!\"target-abi\", !\"", '"')),
        ("denormal_fpenv", between(attributes, "denormal_fpenv(", ')')),
    ];
    let of_function = ATTRIBUTES.map(|name| (name, between(attributes, &format!("\"{name}\"=\""), '"')));
    of_module.into_iter().chain(of_function).filter_map(|(name, value)| Some((name.into(), value?.into()))).collect()
}

fn read_macros(text: &str, line: &Line) -> Facts {
    (text.lines().filter_map(|line| line.strip_prefix("#define ")))
        .map(|definition| definition.split_once(' ').unwrap_or((definition, "")))
        .filter(|(name, _)| macros::is_about_the_target(name, line))
        .map(|(name, value)| (name.into(), value.trim().into()))
        .collect()
}

#[cfg(test)]
mod tests {
    use fact_tables::Release;

    use super::*;

    fn answer(aspect: Aspect, stdout: &str) -> Answer {
        Reply::read(&Line::parse(Release::NEWEST, "-D MINE=2").unwrap(), aspect, 0, stdout, "").answer
    }

    #[test]
    fn only_the_first_function_counts() {
        let module = |features| {
            format!(
                "target triple = \"arm\"\ndefine void @f() #1 {{\n}}\nattributes #0 = {{ \"target-cpu\"=\"other\" }}\n\
                 attributes #1 = {{ \"target-features\"=\"{features}\" }}\n"
            )
        };
        let theirs = answer(Aspect::Target, &module("+a,+b"));
        let facts = [("target-features", "+a,+b"), ("triple", "arm")].map(|(name, value)| (name.into(), value.into()));
        assert_eq!(theirs, Answer::Accepted(facts.into()));
        let differences = |features| theirs.differences(&answer(Aspect::Target, &module(features)));
        assert_eq!(differences("+a,-c"), ["target-features: missing [+b], extra [-c]"]);
        assert_eq!(differences("+b,+a").len(), 1);
    }

    #[test]
    fn macros_of_the_compiler_and_of_the_line_are_left_out() {
        let macros = answer(Aspect::Macros, "#define MINE 2\n#define __clang_major__ 23\n#define __AVX__ 1\n");
        assert_eq!(macros, Answer::Accepted([("__AVX__".into(), "1".into())].into()));
    }
}
