//! RISC-V's extensions, the relations between them, its profiles and its CPUs, read from libLLVM.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use fact_tables::Release;

use super::{Table, names, yes};
use crate::clang::Clangs;

const XLENS: [&str; 2] = ["32", "64"];

type Names = BTreeSet<String>;

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let table = |name, about, columns| Table::new(&format!("target-info/data/riscv/{name}.tsv"), about, columns);
    let mut extensions = table(
        "extensions",
        "The extensions that an ISA string can name, each with the one version that clang takes.",
        "name:key feature:feature major:u8 minor:u8 experimental:bool only_rv32:bool",
    );
    let mut implications = table(
        "implications",
        "What an extension brings along. One that is a `bundle` is itself added when all its parts are present.",
        "feature:feature implies:implies bundle:bool",
    );
    let mut needs = table(
        "needs",
        "Extensions that are refused without one of some others, which they do not bring along.",
        "feature:feature any_of:features",
    );
    let mut conflicts =
        table("conflicts", "Extensions that are refused beside some others.", "feature:feature xlen:u8 with:features");
    let mut profiles = table(
        "profiles",
        "The profiles that can start an ISA string. The rest of the string cannot repeat their `extensions`.",
        "name:key xlen:u8 experimental:bool extensions:features",
    );
    let mut cpus = table(
        "cpus",
        "The CPUs. One without an `xlen` is only a name for -mtune. `directives` can follow that name.",
        "name:key xlen:u8 fast_unaligned_scalar:bool fast_unaligned_vector:bool extensions:features directives:text",
    );
    let mut directives = table(
        "directives",
        "The words of `-mtune=CPU:WORD,...`, with the tuning features that each turns on or off.",
        "name:key on:features off:features",
    );
    for release in clangs.asked.iter() {
        let llvm = Llvm::new(clangs, release)?;
        llvm.add_implications(&mut implications)?;
        llvm.add_limits(&mut extensions, &mut needs, &mut conflicts)?;
        llvm.add_profiles(&mut profiles)?;
        llvm.add_cpus(&mut cpus, &mut directives)?;
    }
    Ok(vec![extensions, implications, needs, conflicts, profiles, cpus, directives])
}

struct Extension {
    major: String,
    minor: String,
    experimental: bool,
}

/// One release's library, and the names that it lists.
struct Llvm<'a> {
    clangs: &'a Clangs,
    release: Release,
    extensions: BTreeMap<String, Extension>,
    /// With whether each is experimental.
    profiles: Vec<(String, bool)>,
}

impl<'a> Llvm<'a> {
    fn new(clangs: &'a Clangs, release: Release) -> Result<Llvm<'a>> {
        let listing = clangs.run(release, &["--target=riscv64", "--print-supported-extensions"])?.stdout;
        let (mut extensions, mut profiles, mut heading) = (BTreeMap::new(), Vec::new(), "");
        for line in listing.lines() {
            let (experimental, mut words) = (heading.starts_with("Experimental"), line.split_whitespace());
            match (words.next(), words.next().and_then(|version| version.split_once('.'))) {
                _ if !line.starts_with(' ') => heading = line,
                (Some(name), _) if heading.ends_with("Profiles") => profiles.push((name.to_owned(), experimental)),
                (Some(name), Some((major, minor))) => {
                    let (major, minor) = (major.to_owned(), minor.to_owned());
                    extensions.insert(name.to_owned(), Extension { major, minor, experimental });
                }
                _ => {}
            }
        }
        ensure!(!extensions.is_empty(), "clang {release} lists no extensions");
        Ok(Llvm { clangs, release, extensions, profiles })
    }

    /// One answer per question, or none where LLVM refuses. `probes/riscv.cpp` has the questions.
    fn ask(&self, questions: impl IntoIterator<Item = String>) -> Result<Vec<Option<String>>> {
        let text: String = questions.into_iter().map(|question| question + "\n").collect();
        let answers = self.clangs.probe_on(self.release, "riscv.cpp", &[], &text)?;
        ensure!(answers.lines().count() == text.lines().count(), "the probe skipped a question");
        Ok(answers.lines().map(|answer| (answer != "!").then(|| answer.to_owned())).collect())
    }

    /// Asks questions whose answers are ISA strings.
    fn ask_for_names(&self, questions: impl IntoIterator<Item = String>) -> Result<Vec<Names>> {
        self.ask(questions)?.iter().map(|isa| Ok(names_in(isa.as_ref().context("an ISA string is refused")?))).collect()
    }

    /// Every extension but the two bases.
    fn additions(&self) -> Vec<&str> {
        self.extensions.keys().map(String::as_str).filter(|name| !matches!(*name, "i" | "e")).collect()
    }

    fn with_version(&self, name: &str) -> String {
        format!("{name}{}p{}", self.extensions[name].major, self.extensions[name].minor)
    }

    /// A question about the base and exactly these extensions.
    fn question(&self, step: &str, xlen: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let mut parts: Vec<String> = names.into_iter().map(|name| self.with_version(name.as_ref())).collect();
        parts.sort();
        parts.dedup();
        parts.insert(0, self.with_version("i"));
        format!("{step} rv{xlen}{}", parts.join("_"))
    }

    fn features(&self, extensions: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        names(extensions.into_iter().map(|name| {
            let prefix = if self.extensions[name.as_ref()].experimental { "experimental-" } else { "" };
            format!("{prefix}{}", name.as_ref())
        }))
    }

    fn add_implications(&self, table: &mut Table) -> Result<()> {
        let additions = self.additions();
        // Some additions depend on the width and on `d`. Those that hold in both settings are the facts.
        let alone = self.ask_for_names(additions.iter().map(|name| self.question("imply", "64", [name])))?;
        let beside_d = self.ask_for_names(additions.iter().map(|&name| self.question("imply", "32", [name, "d"])))?;
        let mut closures = BTreeMap::new();
        for ((&name, alone), beside_d) in additions.iter().zip(&alone).zip(&beside_d) {
            let closure: Names = (alone & beside_d).into_iter().filter(|other| other != name && other != "i").collect();
            closures.insert(name, closure);
        }
        let combined = self.ask_for_names(closures.values().map(|parts| self.question("combine", "32", parts)))?;
        for ((&name, closure), combined) in closures.iter().zip(combined).filter(|((_, set), _)| !set.is_empty()) {
            let is_indirect = |part: &String| {
                closure.iter().filter_map(|other| closures.get(other.as_str())).any(|set| set.contains(part))
            };
            let direct = self.features(closure.iter().filter(|part| !is_indirect(part)));
            table.add(self.release, &[&self.features([name]), &direct, yes(combined.contains(name))]);
        }
        Ok(())
    }

    /// Tries every extension alone and every pair, at both widths.
    fn add_limits(&self, extensions: &mut Table, needs: &mut Table, conflicts: &mut Table) -> Result<()> {
        let additions = self.additions();
        let mut stands_alone = BTreeSet::new();
        for xlen in XLENS {
            let pairs = (0..additions.len()).flat_map(|a| (a..additions.len()).map(move |b| (a, b)));
            let pairs: Vec<[&str; 2]> = pairs.map(|(a, b)| [additions[a], additions[b]]).collect();
            // Some releases object to `zcd` only once `d`, which it implies, is present too.
            let with_d = |pair: &[&'_ str; 2]| pair.contains(&"zcd").then_some("d");
            let question = |pair: &[&str; 2]| self.question("check", xlen, pair.iter().copied().chain(with_d(pair)));
            let answers = self.ask(pairs.iter().map(question))?;
            let refused: BTreeSet<_> =
                pairs.iter().zip(answers).filter(|(_, ok)| ok.is_none()).map(|(pair, _)| *pair).collect();
            let is_refused = |a: &str, b: &str| refused.contains(&[a.min(b), a.max(b)]);
            for &name in &additions {
                let others = additions.iter().filter(|&&other| !is_refused(other, other));
                if !is_refused(name, name) {
                    stands_alone.insert((name, xlen));
                    let with = self.features(others.filter(|&&other| other > name && is_refused(name, other)));
                    if !with.is_empty() {
                        conflicts.add(self.release, &[&self.features([name]), xlen, &with]);
                    }
                } else if xlen == "32" {
                    let any_of = self.features(others.filter(|other| !is_refused(name, other)));
                    needs.add(self.release, &[&self.features([name]), &any_of]);
                }
            }
        }
        for (name, Extension { major, minor, experimental }) in &self.extensions {
            let [on_rv32, on_rv64] = XLENS.map(|xlen| stands_alone.contains(&(name.as_str(), xlen)));
            let row = [name, &self.features([name]), major, minor, yes(*experimental), yes(on_rv32 && !on_rv64)];
            extensions.add(self.release, &row);
        }
        Ok(())
    }

    fn add_profiles(&self, table: &mut Table) -> Result<()> {
        let contents = self.ask_for_names(self.profiles.iter().map(|(name, _)| format!("parse {name}")))?;
        for ((name, experimental), all) in self.profiles.iter().zip(contents) {
            let repeats = self.ask(all.iter().map(|part| format!("parse {name}_{}", self.with_version(part))))?;
            let written = all.iter().zip(repeats).filter(|(_, isa)| isa.is_none()).map(|(part, _)| part);
            table.add(self.release, &[name, &name[name.len() - 2..], yes(*experimental), &self.features(written)]);
        }
        Ok(())
    }

    fn add_cpus(&self, cpus: &mut Table, directives: &mut Table) -> Result<()> {
        let words = |answers: &[Option<String>]| -> Names {
            answers.iter().flatten().flat_map(|list| list.split_whitespace()).map(str::to_owned).collect()
        };
        let all = words(&self.ask(XLENS.map(|xlen| format!("tunings {xlen}")))?);
        let facts = self.ask(all.iter().map(|name| format!("cpu {name}")))?;
        let allowed = self.ask(all.iter().map(|name| format!("directives {name}")))?;
        for ((name, facts), allowed) in all.iter().zip(facts.iter().flatten()).zip(allowed.iter().flatten()) {
            let isa = facts.split(' ').next().unwrap_or_default();
            let [scalar, vector] = [" scalar", " vector"].map(|word| yes(facts.contains(word)));
            let (xlen, extensions) = (isa.get(2..4).unwrap_or_default(), self.features(names_in(isa)));
            cpus.add(self.release, &[name, xlen, scalar, vector, &extensions, &names(allowed.split_whitespace())]);
        }
        let all = words(&allowed);
        for (name, changes) in all.iter().zip(self.ask(all.iter().map(|name| format!("directive {name}")))?) {
            let changes = changes.with_context(|| format!("the directive {name} is refused"))?;
            let [on, off] = ['+', '-'].map(|sign| names(changes.split(' ').filter_map(|word| word.strip_prefix(sign))));
            directives.add(self.release, &[name, &on, &off]);
        }
        Ok(())
    }
}

/// The names in an ISA string that gives every version in full, as `rv32i2p1_m2p0` does.
fn names_in(isa: &str) -> Names {
    let name = |part: &str| Some(part.rsplit_once('p')?.0.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned());
    isa.get(4..).unwrap_or_default().split('_').filter_map(name).collect()
}
