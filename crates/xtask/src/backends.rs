//! `cargo xtask backends`: compares our backend feature sets with libLLVM's, for every CPU of every
//! backend and for random feature strings. `differential --aspect enabled` does so for whole lines.

use std::process::Command;

use anyhow::{Result, bail, ensure};
use fact_tables::Release;

use crate::clang::{Clangs, stdout_of};

#[derive(clap::Args)]
pub struct Options {
    /// Random feature strings per triple and release
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
}

/// A function's triple, `"target-cpu"` and `"target-features"`.
pub type Question = [String; 3];

/// The features that libLLVM has on, joined by commas, or `None` where it has no such subtarget.
pub fn ask(clangs: &Clangs, release: Release, questions: &[Question]) -> Result<Vec<Option<String>>> {
    let text: String = questions.iter().map(|question| question.join("\t") + "\n").collect();
    let answers = clangs.probe_on(release, "backend.cpp", &["enabled"], &text)?;
    ensure!(answers.lines().count() == questions.len(), "LLVM {release} stopped before the last question");
    Ok(answers.lines().map(|line| (line != "!").then(|| line.to_owned())).collect())
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..));
    let program = crate::build("backend-cases", "dev")?;
    let mut wrong = 0;
    for release in Release::all() {
        let own_seed = seed.wrapping_add(release.major().into());
        let arguments = [release.to_string(), options.count.to_string(), own_seed.to_string()];
        let cases = stdout_of(Command::new(&program).args(arguments))?;
        let (mut questions, mut ours) = (Vec::new(), Vec::new());
        for case in cases.lines() {
            let [triple, cpu, features, enabled] = case.split('\t').collect::<Vec<_>>()[..] else {
                bail!("unexpected case {case:?}");
            };
            questions.push([triple, cpu, features].map(str::to_owned));
            ours.push(enabled);
        }
        let (theirs, before) = (ask(clangs, release, &questions)?, wrong);
        let mut shown = std::collections::BTreeSet::new();
        for ((question, ours), theirs) in questions.iter().zip(&ours).zip(&theirs) {
            let Some(theirs) = theirs.as_ref().filter(|&theirs| theirs != ours) else { continue };
            wrong += 1;
            if shown.insert(&question[0]) {
                let only = |a: &str, b: &str| {
                    a.split(',').filter(|name| !b.split(',').any(|other| other == *name)).collect::<Vec<_>>().join(",")
                };
                println!("  {question:?}: missing [{}], extra [{}]", only(theirs, ours), only(ours, theirs));
            }
        }
        println!("LLVM {release}: {} subtargets, {} differ", theirs.iter().flatten().count(), wrong - before);
    }
    ensure!(wrong == 0, "{wrong} differences with --seed={seed}");
    Ok(())
}
