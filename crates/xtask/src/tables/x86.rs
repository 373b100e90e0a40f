//! The CPUs and features of x86, with their implications and macros.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use fact_tables::Release;

use super::{FrontEnd, Table, names, requests, yes};
use crate::clang::Clangs;
use crate::parallel;

type Names = BTreeSet<String>;

/// Features that clang adds by rules of its own. Turning them off first leaves pure implications.
const ADDED_BY_RULE: [&str; 7] = ["x87", "cx8", "popcnt", "mmx", "xsave", "crc32", "evex512"];
/// Names that `-target-feature` expands by a rule, and which so imply nothing.
const SHORTHANDS: [&str; 3] = ["apxf", "general-regs-only", "sse4"];
/// Parts of the names of macros that depend on more than one feature, or on the type layout.
const DERIVED_MACROS: [&str; 3] = ["_MATH__", "__FLT16_", "__GCC_"];
/// Features that no `-m` flag is named after.
const WITHOUT_FLAG: &str = "64bit branch-hint ccmp cf cmov cx8 egpr harden-sls-ijmp harden-sls-ret inline-asm-use-gpr32 \
    jmpabs lvi-cfi lvi-load-hardening ndd nf ppx prefer-no-gather prefer-no-scatter push2pop2 \
    retpoline-indirect-branches retpoline-indirect-calls seses zu";

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut cpus = Table::new(
        "target-info/data/x86/cpus.tsv",
        "The x86 CPUs with all their features, and the macros that only name the CPU.
         Clang accepts those that are not `listed`, but does not offer them. `skips_cet` says that the
         markers of control-flow protection are at worst no-ops on it.",
        "name:key listed:bool is_64_bit:bool tunable:bool skips_cet:bool features:features macros:text",
    );
    let mut features = Table::new(
        "target-info/data/x86/features.tsv",
        "The x86 features, what clang turns on with each, and the macros that each adds.
         `in_attribute` says whether `__attribute__((target))` takes it.",
        "name:feature implies:implies in_attribute:bool macros:text",
    );
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple: "i386" };
        let listing = clangs.run(release, &["--target=x86_64", "--print-supported-cpus"])?;
        let backend_cpus = listing.stderr.lines().filter_map(|line| line.strip_prefix('\t'));
        let dump = clangs.probe(release, "x86-cpus.cpp", &backend_cpus.collect::<Vec<_>>())?;
        let rows: Vec<Vec<&str>> = dump.lines().map(|line| line.split('\t').collect()).collect();

        let of_cpus = rows.iter().flat_map(|row| row[4].split_whitespace());
        let known = feature_names(front_end, of_cpus)?;
        let implied = closures(front_end, &known)?;
        let macros = feature_macros(front_end, &implied)?;
        let in_attribute = attribute_features(clangs, release, &known)?;
        for (name, closure) in &implied {
            let direct = closure.iter().filter(|one| !closure.iter().any(|other| implied[other].contains(*one)));
            features.add(release, &[name, &names(direct), yes(in_attribute.contains(name)), &names(&macros[name])]);
        }

        let describe = |row: &Vec<&str>| {
            let protected = front_end.compile(&["-target-cpu", row[0], "-fcf-protection"])?;
            Ok((defined(front_end, &["-target-cpu", row[0]])?, protected.accepted()))
        };
        let descriptions = parallel::map(&rows, describe)?;
        let baseline = defined(front_end, &[""; 0])?;
        for (row, (defined, skips_cet)) in rows.iter().zip(descriptions) {
            let [name, listed, is_64_bit, tunable, own] = row[..] else { bail!("unexpected CPU row {row:?}") };
            let closed = own.split_whitespace().flat_map(|one| implied[one].iter().map(String::as_str).chain([one]));
            let is_about_cpu = |name: &&String| name.contains(char::is_lowercase);
            let macros = names(defined.difference(&baseline).filter(is_about_cpu));
            let [listed, is_64_bit, tunable] = [listed, is_64_bit, tunable].map(|cell| yes(cell == "1"));
            cpus.add(release, &[name, listed, is_64_bit, tunable, yes(skips_cet), &names(closed), &macros]);
        }
    }
    Ok(vec![cpus, features])
}

fn defined(front_end: FrontEnd, flags: &[impl AsRef<str>]) -> Result<Names> {
    let output = front_end.preprocess(flags)?.or_fail()?;
    Ok(output.macros().into_iter().filter(|(_, value)| *value == "1").map(|(name, _)| name.to_owned()).collect())
}

/// The flags that leave just this feature on, with those that it implies.
fn alone(feature: &str) -> Vec<String> {
    [requests('-', ADDED_BY_RULE), requests('+', [feature])].concat()
}

/// Those of the CPUs and the flags, and any other that goes off with one of them.
fn feature_names<'a>(front_end: FrontEnd, of_cpus: impl Iterator<Item = &'a str>) -> Result<Names> {
    let mut known = Names::from_iter(super::options::flag_names(front_end.release, "x86-")?);
    known.extend(of_cpus.chain(WITHOUT_FLAG.split(' ')).chain(SHORTHANDS).map(str::to_owned));
    let all_off = front_end.compile(&requests('-', &known))?.or_fail()?;
    known.extend(all_off.features('-').into_iter().map(str::to_owned));
    Ok(known)
}

fn closures(front_end: FrontEnd, known: &Names) -> Result<BTreeMap<String, Names>> {
    let closures = parallel::map(&Vec::from_iter(known), |&name| {
        let output = front_end.compile(&alone(name))?.or_fail()?;
        let others = output.features('+').into_iter().filter(|other| other != name && !SHORTHANDS.contains(&&**name));
        Ok((name.clone(), others.map(str::to_owned).collect()))
    })?;
    Ok(closures.into_iter().collect())
}

/// The macros that each feature defines beyond those of the features that it implies.
fn feature_macros(front_end: FrontEnd, implied: &BTreeMap<String, Names>) -> Result<BTreeMap<String, Names>> {
    let baseline = defined(front_end, &requests('-', ADDED_BY_RULE))?;
    let whole: BTreeMap<&String, Names> =
        parallel::map(&Vec::from_iter(implied.keys()), |&name| Ok((name, defined(front_end, &alone(name))?)))?
            .into_iter()
            .collect();
    let own = |name: &String| {
        let is_inherited = |found: &&String| implied[name].iter().any(|other| whole[other].contains(*found));
        let found = whole[name].difference(&baseline).filter(|found| !is_inherited(found));
        let is_derived = |found: &str| DERIVED_MACROS.iter().any(|part| found.contains(part));
        found.filter(|found| !is_derived(found) && !SHORTHANDS.contains(&name.as_str())).cloned().collect()
    };
    Ok(implied.keys().map(|name| (name.clone(), own(name))).collect())
}

/// One function a feature: clang warns on the line of each attribute that it ignores.
fn attribute_features(clangs: &Clangs, release: Release, known: &Names) -> Result<Names> {
    let function = |(line, name)| format!("__attribute__((target(\"{name}\"))) void f{line}(void);\n");
    let source = clangs.source(&known.iter().enumerate().map(function).collect::<String>(), "c")?;
    let output = clangs.run(release, &["-cc1", "-triple", "x86_64", "-fsyntax-only", &source])?;
    let is_taken = |(line, _): &(usize, &String)| !output.stderr.contains(&format!("{source}:{}:", line + 1));
    Ok(known.iter().enumerate().filter(is_taken).map(|(_, name)| name.clone()).collect())
}
