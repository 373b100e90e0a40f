//! The functions and macros of `<x86intrin.h>`, read from the preprocessor's output.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use fact_tables::Release;

use super::patterns::Row;
use crate::clang::Clangs;

/// A line of the source that separates what `<immintrin.h>` brings from the rest.
const BOUNDARY: &str = "only_in_x86intrin;";

pub struct Builtin<'a> {
    pub needs: &'a str,
    pub only: &'a str,
}

/// A function or a macro.
#[derive(Default)]
pub struct Definition {
    header: &'static str,
    /// The argument of a function's `target` attribute.
    target: Option<String>,
    /// The identifiers of its body that start with an underscore.
    uses: BTreeSet<String>,
    /// `None` for a macro that takes no arguments.
    parameter_count: Option<usize>,
}

pub type Definitions = BTreeMap<String, Definition>;

pub fn rows(clangs: &Clangs, release: Release, builtins: &BTreeMap<&str, Builtin>) -> Result<Vec<Row>> {
    let (wide, narrow) = (read(clangs, release, "x86_64")?, read(clangs, release, "i386")?);
    let only_narrow = narrow.iter().filter(|(name, _)| !wide.contains_key(*name)).map(|entry| (entry, &narrow));
    let mut rows = Vec::new();
    for ((name, definition), definitions) in wide.iter().map(|entry| (entry, &wide)).chain(only_narrow) {
        let mut reach = Reach::default();
        reach.visit(definition, definitions, builtins);
        // Other macros are constants.
        let is_callable = definition.parameter_count.is_some() || reach.meets_function;
        if !is_callable || !is_public(name) {
            continue;
        }
        // A macro can be defined at a width that lacks its builtin.
        let works_without = |definitions: &Definitions, other_width: &str| {
            let mut reach = Reach::default();
            definitions.get(name).inspect(|definition| reach.visit(definition, definitions, builtins)).is_some()
                && reach.builtins.iter().all(|name| builtins[name].only != other_width)
        };
        let only = match (works_without(&wide, "bits32"), works_without(&narrow, "bits64")) {
            (true, false) => "bits64",
            (false, true) => "bits32",
            _ => "",
        };
        // Masking wraps the operation in a select.
        let operations: Vec<_> = reach.builtins.iter().filter(|name| !name.contains("_select")).collect();
        let becomes = if let [only] = operations[..] { only } else { "" };
        let cells = ["x86", "function", only, definition.header, &all_of(reach.needs), becomes, ""];
        rows.push((name.clone(), cells.map(str::to_owned).to_vec()));
    }
    Ok(rows)
}

/// The names that can be called, each with the number of its arguments. A macro can be another name for one.
pub fn parameter_counts(definitions: &Definitions) -> Vec<(&str, usize)> {
    let count = |definition: &Definition| {
        let renamed = || definitions.get(definition.uses.first().filter(|_| definition.uses.len() == 1)?);
        definition.parameter_count.or_else(|| renamed()?.parameter_count)
    };
    let public = definitions.iter().filter(|(name, _)| is_public(name));
    public.filter_map(|(name, definition)| Some((&**name, count(definition)?))).collect()
}

/// The headers define macros for their own attributes.
fn is_public(name: &str) -> bool {
    !name.starts_with("__DEFAULT") && !name.starts_with("__INTRINSIC")
}

/// What a use of a definition brings into the calling function.
#[derive(Default)]
struct Reach<'a> {
    needs: Vec<&'a str>,
    builtins: BTreeSet<&'a str>,
    /// The definitions being visited: a macro may name itself.
    open: Vec<&'a str>,
    meets_function: bool,
}

impl<'a> Reach<'a> {
    fn visit(&mut self, definition: &'a Definition, all: &'a Definitions, builtins: &BTreeMap<&str, Builtin<'a>>) {
        let outside = self.needs.len();
        for name in &definition.uses {
            if let Some(used) = all.get(name).filter(|_| !self.open.contains(&&**name)) {
                self.meets_function |= used.parameter_count.is_some();
                self.open.push(name);
                self.visit(used, all, builtins);
                self.open.pop();
            } else if let Some(builtin) = builtins.get(&**name) {
                self.builtins.insert(name);
                self.needs.push(builtin.needs);
            }
        }
        // Clang holds the caller to the attribute, which covers everything inside the function.
        if let Some(target) = &definition.target {
            self.needs.truncate(outside);
            self.needs.push(target);
        }
    }
}

/// The expression that asks for each of these.
pub fn all_of<'a>(expressions: impl IntoIterator<Item = &'a str>) -> String {
    let mut terms = BTreeSet::new();
    for expression in expressions.into_iter().filter(|expression| !expression.is_empty()) {
        if expression.contains('|') {
            terms.insert(expression);
        } else {
            terms.extend(expression.split(','));
        }
    }
    let is_alone = terms.len() == 1;
    let bracketed = |term: &str| if term.contains('|') && !is_alone { format!("({term})") } else { term.to_owned() };
    terms.into_iter().map(bracketed).collect::<Vec<_>>().join(",")
}

pub fn read(clangs: &Clangs, release: Release, triple: &str) -> Result<Definitions> {
    let source = clangs.source(&format!("#include <immintrin.h>\n{BOUNDARY}\n#include <x86intrin.h>\n"), "c")?;
    let output = clangs.run(release, &["-target", triple, "-ffreestanding", "-E", "-P", "-dD", &source])?;
    ensure!(output.accepted(), "clang {release} cannot read its x86 headers: {}", output.stderr);
    // What comes before the header's guard is predefined.
    let text = output.stdout.split_once("__IMMINTRIN_H").map_or("", |(_, text)| text);
    let (common, rest) = text.split_once(BOUNDARY).unwrap_or((text, ""));
    let mut definitions = Definitions::new();
    parse(common, "immintrin.h", &mut definitions);
    parse(rest, "x86intrin.h", &mut definitions);
    definitions.retain(|name, _| name.starts_with('_'));
    Ok(definitions)
}

fn parse(text: &str, header: &'static str, definitions: &mut Definitions) {
    let mut code = String::new();
    for line in text.lines() {
        if let Some(definition) = line.strip_prefix("#define ") {
            let (head, body) = definition.split_once(' ').unwrap_or((definition, ""));
            let (name, parameters) = head.split_once('(').map_or((head, None), |(name, rest)| (name, Some(rest)));
            let parameter_count = parameters.map(count_parameters);
            definitions.insert(name.to_owned(), Definition { header, target: None, uses: uses(body), parameter_count });
        } else if let Some(name) = line.strip_prefix("#undef ") {
            definitions.remove(name);
        } else if !line.starts_with('#') {
            code.extend([line, " "]);
        }
    }

    let (mut depth, mut start, mut opening) = (0, 0, 0);
    for (position, mark) in code.match_indices(['{', '}', ';']) {
        match (mark, depth) {
            ("{", 0) => opening = position,
            ("}", 1) => definitions.extend(function(&code[start..opening], &code[opening..position], header)),
            _ => {}
        }
        depth += i32::from(mark == "{") - i32::from(mark == "}");
        if depth == 0 {
            start = position + 1;
        }
    }
}

/// Reads `static __m128i __attribute__((__target__("sse2"))) name(parameters)` and its body.
fn function(head: &str, body: &str, header: &'static str) -> Option<(String, Definition)> {
    let (mut depth, mut start, mut opening, mut declarator) = (0, 0, 0, None);
    for (position, bracket) in head.match_indices(['(', ')']) {
        if depth == 0 {
            opening = position;
        }
        depth += if bracket == "(" { 1 } else { -1 };
        if depth == 0 {
            let name = head[start..opening].split([' ', '*']).rfind(|word| !word.is_empty());
            let parameters = &head[opening + 1..=position];
            declarator = name.filter(|&name| name != "__attribute__").map(|name| (name, parameters)).or(declarator);
            start = position + 1;
        }
    }
    let (name, parameters) = declarator.filter(|_| head.contains("static"))?;
    let attribute =
        head.split_once("target__(").or(head.split_once("target(")).and_then(|(_, rest)| rest.split(')').next());
    let target = attribute.map(|list| {
        let list = list.replace(['"', ' '], "");
        let wanted = list.split(',').filter(|name| !name.starts_with("no-") && *name != "general-regs-only");
        wanted.collect::<Vec<_>>().join(",")
    });
    let parameter_count = Some(count_parameters(parameters));
    Some((name.to_owned(), Definition { header, target, uses: uses(body), parameter_count }))
}

/// Counts the parameters in `a, b)`.
fn count_parameters(list: &str) -> usize {
    if matches!(list.trim_end_matches(')').trim(), "" | "void") { 0 } else { list.matches(',').count() + 1 }
}

fn uses(body: &str) -> BTreeSet<String> {
    let words = body.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with('_')).map(str::to_owned).collect()
}
