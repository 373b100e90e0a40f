//! The macros of each architecture, and those that each of its CPUs adds.

use std::collections::BTreeSet;

use anyhow::Result;
use fact_tables::Release;

use super::{ARCHITECTURES, Architecture, FrontEnd};
use crate::clang::Clangs;
use crate::parallel;
use crate::tables::{Table, names, yes};

/// Macros that many architectures define, each for itself.
const REPEATED: [&str; 3] = ["__GCC_HAVE_SYNC_COMPARE_AND_SWAP_", "__GCC_ASM_FLAG_OUTPUTS__", "__REGISTER_PREFIX__"];

fn name_of(definition: &str) -> &str {
    definition.split('=').next().unwrap_or_default()
}

/// The macros under one CPU.
struct Answer {
    all: BTreeSet<String>,
    only_gnu: BTreeSet<String>,
    has_float16: bool,
}

impl Answer {
    fn ask(front_end: FrontEnd, flags: &[&str]) -> Result<Option<Answer>> {
        let output = front_end.preprocess(flags)?;
        let (float16, all): (BTreeSet<_>, BTreeSet<_>) =
            output.definitions().into_iter().partition(|name| name.starts_with("__FLT16_"));
        let is_bare = |name: &&String| !name.starts_with('_') && !name.starts_with("OBJC");
        let mut only_gnu: BTreeSet<String> = all.iter().filter(is_bare).cloned().collect();
        if !only_gnu.is_empty() {
            only_gnu = &only_gnu - &front_end.preprocess(&[flags, &["-std=c17"]].concat())?.definitions();
        }
        Ok(output.accepted().then_some(Answer { all, only_gnu, has_float16: !float16.is_empty() }))
    }

    /// The cells for the chosen macros: those of every dialect, and those of GNU's alone.
    fn cells(&self, is_chosen: impl Fn(&String) -> bool) -> [String; 2] {
        [&(&self.all - &self.only_gnu), &self.only_gnu]
            .map(|macros| names(macros.iter().filter(|name| is_chosen(name))))
    }
}

/// The names of the macros that come from the types, the language and the OS.
fn shared_names(clangs: &Clangs, release: Release, system: &str) -> Result<BTreeSet<String>> {
    let mut shared = BTreeSet::from(["__WINT_UNSIGNED__".to_owned()]);
    for triple in [&format!("aarch64_be-{system}"), "i386"] {
        shared.extend(FrontEnd { clangs, release, triple }.baseline()?.macros().into_keys().map(str::to_owned));
    }
    shared.retain(|name| !REPEATED.iter().any(|prefix| name.starts_with(prefix)));
    Ok(shared)
}

fn cpus_of(architecture: &Architecture, front_end: FrontEnd) -> Result<Vec<(String, Answer)>> {
    let mut cpus = front_end.cpus()?;
    cpus.extend(architecture.candidates.iter().map(|&name| name.to_owned()));
    let ask = |cpu: &String| Answer::ask(front_end, &[architecture.flags, &["-target-cpu", cpu]].concat());
    let answers = parallel::map(&cpus, ask)?;
    Ok(cpus.into_iter().zip(answers).filter_map(|(cpu, answer)| Some((cpu, answer?))).collect())
}

pub(super) fn tables(clangs: &Clangs) -> Result<[Table; 2]> {
    let mut architectures = Table::new(
        "target-info/data/plain/macros.tsv",
        "The macros of each architecture: for every CPU, for every CPU in GNU dialects, and when no CPU is named.",
        "architecture:key macros:text gnu_macros:text without_cpu:text",
    );
    let mut cpus = Table::new(
        "target-info/data/plain/cpus.tsv",
        "The CPUs of each architecture, with the macros that they add in every dialect and in GNU's.",
        "name:key architecture:text has_float16:bool macros:text gnu_macros:text",
    );
    for release in clangs.asked.iter() {
        let (bare, linux) = (shared_names(clangs, release, "none")?, shared_names(clangs, release, "linux")?);
        // AVR's and C-SKY's many CPUs have tables of their own.
        for architecture in ARCHITECTURES.iter().filter(|architecture| !["avr", "csky"].contains(&architecture.name)) {
            let front_end = FrontEnd { clangs, release, triple: architecture.triple() };
            let Some(unnamed) = Answer::ask(front_end, architecture.flags)? else { continue };
            let named = cpus_of(architecture, front_end)?;
            let shared = if unnamed.all.contains("__linux__") { &linux } else { &bare };
            let is_own = |definition: &String| !shared.contains(name_of(definition));
            let is_common = |definition: &String| named.iter().all(|(_, cpu)| cpu.all.contains(definition));

            let [always, gnu] = unnamed.cells(|definition| is_own(definition) && is_common(definition));
            let [without_cpu, _] = unnamed.cells(|definition| is_own(definition) && !is_common(definition));
            architectures.add(release, &[architecture.name, &always, &gnu, &without_cpu]);
            for (name, cpu) in &named {
                let is_added = |definition: &String| {
                    !unnamed.all.contains(definition) || (is_own(definition) && !is_common(definition))
                };
                let [always, gnu] = cpu.cells(is_added);
                cpus.add(release, &[name, architecture.name, yes(cpu.has_float16), &always, &gnu]);
            }
        }
    }
    Ok([architectures, cpus])
}
