//! How a program would call each name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::Result;
use fact_tables::Release;

use super::calls::{Call, Compiler};
use super::dump::{Builtin, Constants};
use super::riscv_vector;
use crate::clang::Clangs;
use crate::tables::catalog::x86_headers;

/// One of these suits nearly every immediate: a lane, a shift, a rounding mode, a scale, a rotation.
#[rustfmt::skip]
const IMMEDIATES: [Constants; 11] =
    [(0, 0), (1, 1), (4, 4), (2, 2), (0, 1), (8, 8), (0, 4), (1, 0), (0, 90), (16, 16), (4, 0)];

/// What AMD's SPIR-V, which has no processor yet, wants around a call that needs a feature.
const GUARD: &str = "__builtin_amdgcn_is_invocable";

const ALIAS: &str = "__clang_arm_builtin_alias(";

/// A function in SME's streaming mode that has all of its state, or at least ZA.
const SME_CALLERS: [&str; 2] = ["__arm_streaming __arm_inout(\"za\")", "__arm_streaming __arm_inout(\"za\", \"zt0\")"];

/// Arm's headers that declare aliases, each with a line on which it declares them all. The last to have one counts.
const ARM_HEADERS: [(&str, &str, &str); 3] = [
    ("aarch64", "arm_sme.h", "--target=aarch64"),
    ("arm", "arm_cde.h", "--target=arm-none-eabihf -march=armv8.1-m.main+mve.fp+cdecp0"),
    ("arm", "arm_mve.h", "--target=arm-none-eabihf -march=armv8.1-m.main+mve.fp"),
];

#[derive(Clone)]
pub struct Subject {
    /// What to include first.
    pub header: Option<String>,
    /// Whether `__has_builtin` knows the name.
    pub is_builtin: bool,
    /// For the name to be available, one of these must compile.
    pub calls: Vec<Call>,
}

pub type Subjects = BTreeMap<String, Subject>;

/// The builtins of the triple's family, and for x86 its header functions.
pub fn of_family(clangs: &Clangs, release: Release, triple: &str, builtins: &[Builtin]) -> Result<Subjects> {
    let mut subjects = by_own_names(clangs, release, builtins)?;
    for (_, header, line) in ARM_HEADERS.into_iter().filter(|(family, ..)| *family == triple) {
        subjects.extend(arm_aliases(&Compiler::new(clangs, release, line), header)?);
    }
    match triple {
        "riscv64" => subjects.extend(riscv_vector::subjects(clangs, release, builtins)?),
        // A header's macro hides a builtin of the same name.
        "x86_64" => subjects.extend(x86_functions(clangs, release)?),
        _ => {}
    }
    Ok(subjects)
}

pub fn by_own_names(clangs: &Clangs, release: Release, builtins: &[Builtin]) -> Result<Subjects> {
    let has = |part| builtins.iter().any(|builtin| builtin.name.contains(part));
    let neon_header = if has("_neon_") { read_header(clangs, release, "arm_neon.h")? } else { String::new() };
    let type_codes = neon_type_codes(&neon_header);
    let has_guards = has(GUARD);
    let subject = |builtin: &Builtin| {
        let constants = match type_codes.get(&*builtin.name) {
            Some(codes) => codes.iter().flat_map(|&code| [(0, code), (1, code)]).collect(),
            // These are for aliases: the types are missing, or scalable ones that clang cannot build.
            None if builtin.types.is_empty() || builtin.types.contains('q') => Vec::new(),
            None => IMMEDIATES.to_vec(),
        };
        let mut calls = distinct(constants.into_iter().map(|constants| builtin.call(constants)));
        if has_guards {
            let guarded = |call: &Call| call.behind(&format!("if ({GUARD}({}))", builtin.name));
            calls = calls.iter().flat_map(|call| [call.clone(), guarded(call)]).collect();
        }
        (builtin.name.clone(), Subject { header: None, is_builtin: true, calls })
    };
    Ok(builtins.iter().map(subject).collect())
}

fn read_header(clangs: &Clangs, release: Release, name: &str) -> Result<String> {
    Ok(fs::read_to_string(clangs.prefix(release)?.join(format!("lib/clang/{release}/include/{name}")))?)
}

/// An overloaded builtin of NEON ends with a code for its types. These are the ones that the header passes.
fn neon_type_codes(header: &str) -> BTreeMap<&str, BTreeSet<i32>> {
    let mut codes: BTreeMap<&str, BTreeSet<i32>> = BTreeMap::new();
    for (start, _) in header.match_indices("__builtin_neon_") {
        let statement = header[start..].split(';').next().and_then(|statement| statement.split_once('('));
        let Some((name, arguments)) = statement else { continue };
        if let Some(Ok(code)) = arguments.trim_end_matches(')').rsplit(' ').next().map(str::parse) {
            codes.entry(name).or_default().insert(code);
        }
    }
    codes
}

fn distinct(calls: impl Iterator<Item = Call>) -> Vec<Call> {
    let mut seen = BTreeSet::new();
    calls.filter(|call| seen.insert(call.statement.clone())).collect()
}

/// SVE's and SME's headers without their aliases, which take long to read and are the same for every line.
fn scalable_types(compiler: &Compiler) -> Result<String> {
    let mut text = String::new();
    for name in ["arm_sve.h", "arm_sme.h"] {
        let mut is_alias = false;
        for line in read_header(compiler.clangs, compiler.release, name)?.lines() {
            is_alias |= line.contains(ALIAS);
            text.extend([line, "\n"].into_iter().filter(|_| !is_alias));
            is_alias &= !line.ends_with(';');
        }
    }
    compiler.clangs.source(&text, "h")
}

/// Reads `__clang_arm_builtin_alias(BUILTIN))) RESULT FUNCTION(PARAMETERS);`. The first function of
/// each builtin is not overloaded.
fn arm_aliases(compiler: &Compiler, header: &str) -> Result<Subjects> {
    let is_scalable = header == "arm_sme.h";
    let included = if is_scalable { scalable_types(compiler)? } else { header.to_owned() };
    let text = compiler.preprocess(&format!("#include <{header}>\n"))?;
    let mut subjects = Subjects::new();
    for declaration in text.split(ALIAS).skip(1) {
        let parts = declaration.split_once(")))").and_then(|(builtin, rest)| {
            let (head, rest) = rest.split_once('(')?;
            Some((builtin, head.rsplit([' ', '*']).next()?, rest.split(')').next()?))
        });
        let Some((builtin, function, parameters)) = parts.filter(|(builtin, ..)| !subjects.contains_key(*builtin))
        else {
            continue;
        };
        let prototype = declaration.split(';').next().unwrap_or_default().replace('\n', " ");
        let alias =
            if is_scalable { format!("static inline __attribute__(({ALIAS}{prototype};") } else { String::new() };
        let parameters: Vec<&str> = parameters.split(',').filter(|text| !["", "void"].contains(text)).collect();
        let call = |(others, last): Constants| {
            let argument = |(position, parameter): (usize, &&str)| match parameter.trim().trim_end_matches(" op") {
                name if name.starts_with(['i', 'u']) && !name.contains(['x', '*']) => {
                    (if position + 1 == parameters.len() { last } else { others }).to_string()
                }
                name if name.starts_with("enum") => "Any<0>()".to_owned(),
                name => format!("*({name} *)0"),
            };
            Call { declaration: alias.clone(), ..Call::new(function, parameters.iter().enumerate().map(argument)) }
        };
        let callers = std::iter::once("").chain(SME_CALLERS.into_iter().filter(|_| is_scalable));
        let in_each_caller = |call: Call| callers.clone().map(move |attributes| Call { attributes, ..call.clone() });
        let calls = distinct(IMMEDIATES.into_iter().map(call)).into_iter().flat_map(in_each_caller).collect();
        subjects.insert(builtin.to_owned(), Subject { header: Some(included.clone()), is_builtin: true, calls });
    }
    Ok(subjects)
}

fn x86_functions(clangs: &Clangs, release: Release) -> Result<Subjects> {
    let mut subjects = Subjects::new();
    for triple in ["i386", "x86_64"] {
        for (name, count) in x86_headers::parameter_counts(&x86_headers::read(clangs, release, triple)?) {
            // Clang folds some calls with only constant arguments, and then checks no feature.
            let call = |(others, last): Constants, (unknowns, literals): (usize, usize)| {
                let argument = |position| match if position + 1 == count { last } else { others } {
                    _ if position < unknowns => "Unknown()".to_owned(),
                    number if position + literals >= count => number.to_string(),
                    number => format!("Any<{number}>()"),
                };
                Call::new(name, (0..count).map(argument))
            };
            // Some macros do arithmetic on their last arguments, and AMX wants three different tiles.
            let shapes = [(1, 0), (0, 0), (1, 2), (1, 3)];
            let calls = shapes.into_iter().flat_map(|shape| IMMEDIATES.map(|constants| call(constants, shape)));
            let calls = distinct(calls.chain([Call::new(name, (0..count).map(|tile| tile.to_string()))]));
            subjects.insert(name.to_owned(), Subject { header: Some("x86intrin.h".into()), is_builtin: false, calls });
        }
    }
    Ok(subjects)
}
