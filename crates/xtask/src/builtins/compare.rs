//! Holds targetopts' answers for one line against clang's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::calls::{CRASH, Compiler};
use super::dump::Builtin;
use super::reference::{Judge, Judgement, Judgements, judge};
use super::subjects::{Subject, Subjects, by_own_names};

/// What keeps the line from calling each name, or `None` if nothing does.
type Answers<'a> = BTreeMap<&'a str, Option<&'a str>>;

#[derive(Default)]
pub struct Tally {
    by_call: usize,
    /// `__has_builtin` says no.
    denied: usize,
    /// `__has_builtin` says yes, and no call could be made up.
    affirmed: usize,
    unjudged: Vec<String>,
    /// Builtins of every target that clang refuses.
    shared_refusals: usize,
    remedies: usize,
    without_remedy: usize,
    pub faults: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, other: Tally) {
        self.by_call += other.by_call;
        self.denied += other.denied;
        self.affirmed += other.affirmed;
        self.unjudged.extend(other.unjudged);
        self.shared_refusals += other.shared_refusals;
        self.remedies += other.remedies;
        self.without_remedy += other.without_remedy;
        self.faults.extend(other.faults);
    }

    fn of_answers(ours: &Answers, clangs: &Judgements) -> Tally {
        let unjudged = ours.keys().filter(|name| !clangs.contains_key(*name)).map(|&name| name.into()).collect();
        let mut tally = Tally { unjudged, ..Tally::default() };
        for (name, judgement) in clangs {
            *match (judgement.judge, &judgement.refusal) {
                (Judge::Call, _) => &mut tally.by_call,
                (Judge::HasBuiltin, Some(_)) => &mut tally.denied,
                (Judge::HasBuiltin, None) => &mut tally.affirmed,
            } += 1;
            match (ours.get(name).unwrap_or(&Some("is not listed")), &judgement.refusal) {
                (None, Some(refusal)) => tally.faults.push(format!("{name} is available, but clang says: {refusal}")),
                (Some(reason), None) => tally.faults.push(format!("{name} {reason}, but clang accepts it")),
                _ => {}
            }
        }
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Tally { by_call, denied, affirmed, unjudged, shared_refusals, remedies, without_remedy, faults } = self;
        writeln!(out, "{} wrong", faults.len())?;
        writeln!(out, "    judged by a call: {by_call}; by __has_builtin's no: {denied}; by its yes: {affirmed}")?;
        let names = Vec::from_iter(BTreeSet::from_iter(unjudged.iter().map(String::as_str))).join(" ");
        writeln!(out, "    not judged: {} {names}", unjudged.len())?;
        writeln!(out, "    refusals of every target's builtins: {shared_refusals}")?;
        write!(out, "    remedies tried: {remedies}; obstacles without one: {without_remedy}")
    }
}

/// A crash may be the fault of our arguments, and `__has_builtin`'s yes says next to nothing about an alias.
fn is_conclusive(judgement: &Judgement, subject: &Subject) -> bool {
    match &judgement.refusal {
        Some(refusal) => refusal != CRASH,
        None => judgement.judge == Judge::Call || subject.header.is_none(),
    }
}

pub struct Line<'a> {
    pub compiler: Compiler<'a>,
    pub tool: &'a Path,
}

impl Line<'_> {
    /// `own` are the names of the line's family, and `shared` the builtins of every target.
    pub fn compare(&self, own: &Subjects, shared: &[Builtin]) -> Result<Tally> {
        let mut judgements = judge(&self.compiler, own)?;
        let listed = self.ask(["list", "builtins"])?;
        let rows = listed.as_array().context("no list")?.iter();
        let ours: Answers = rows.filter_map(|row| Some((row["name"].as_str()?, row["reason"].as_str()))).collect();
        judgements.retain(|name, judgement| is_conclusive(judgement, &own[*name]));
        // The front end forgets what a few of RISC-V's vector instructions need.
        for (name, judgement) in judgements.iter_mut().filter(|(name, _)| name.starts_with("__builtin_rvv_")) {
            let (Subject { header: Some(header), calls, .. }, Some(Some(_))) = (&own[*name], ours.get(name)) else {
                continue;
            };
            if judgement.refusal.is_none() && self.compiler.with(&["-include", header]).fails_in_back_end(calls)? {
                judgement.refusal = Some("the back end gives up".into());
            }
        }
        let mut tally = Tally::of_answers(&ours, &judgements);

        self.try_remedies(own, &ours, &mut tally)?;
        self.compare_shared(shared, &mut tally)?;
        Ok(tally)
    }

    /// One name stands for all with the same obstacle: if possible, one that needs no header.
    fn try_remedies(&self, subjects: &Subjects, ours: &Answers, tally: &mut Tally) -> Result<()> {
        let mut subjects: Vec<_> = subjects.iter().collect();
        subjects.sort_by_key(|&(_, subject)| (subject.calls.is_empty(), subject.header.as_deref()));
        let mut obstacles = BTreeMap::new();
        for (name, subject) in subjects {
            if let Some(Some(reason)) = ours.get(&**name) {
                obstacles.entry(reason).or_insert((name, subject));
            }
        }
        let mut remedies: BTreeMap<Vec<String>, Vec<_>> = BTreeMap::new();
        for (name, subject) in obstacles.into_values() {
            let flags = serde_json::from_value(self.ask(["builtin", name])?["passes"][0]["flags"].take())?;
            remedies.entry(flags).or_default().push((name, subject));
        }
        tally.without_remedy = remedies.remove(&Vec::new()).map_or(0, |names| names.len());
        for (flags, subjects) in remedies {
            tally.remedies += subjects.len();
            let mended = judge(&self.compiler.with(&flags), subjects.iter().copied());
            for (name, _) in subjects {
                let refusal = match &mended {
                    Ok(mended) => mended.get(&**name).map_or(Some("no call suits it".into()), |it| it.refusal.clone()),
                    Err(error) => Some(error.to_string()),
                };
                tally.faults.extend(refusal.map(|refusal| format!("{name} with {}: {refusal}", flags.join(" "))));
            }
        }
        Ok(())
    }

    /// These have no requirement and are not listed, so each that clang refuses is asked for by name.
    fn compare_shared(&self, builtins: &[Builtin], tally: &mut Tally) -> Result<()> {
        let subjects = by_own_names(self.compiler.clangs, self.compiler.release, builtins)?;
        let judgements = judge(&self.compiler, &subjects)?;
        let mut is_first_of_microsoft = true;
        for builtin in builtins {
            let judgement = &judgements[&*builtin.name];
            let Some(refusal) = judgement.refusal.as_ref().filter(|refusal| *refusal != CRASH) else { continue };
            // Microsoft's are switched off together.
            let is_switched_off = builtin.is_microsoft && judgement.judge == Judge::HasBuiltin;
            if is_switched_off && !std::mem::take(&mut is_first_of_microsoft) {
                continue;
            }
            tally.shared_refusals += 1;
            if self.ask(["builtin", &builtin.name])?["available"] == true {
                tally.faults.push(format!("{} is available, but clang says: {refusal}", builtin.name));
            }
        }
        Ok(())
    }

    fn ask(&self, question: [&str; 2]) -> Result<Value> {
        let Compiler { release, flags, .. } = &self.compiler;
        let mut command = Command::new(self.tool);
        let output =
            command.args(question).args(["--format=json", &format!("--clang={release}"), "--"]).args(flags).output()?;
        serde_json::from_slice(&output.stdout).with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_difference_is_a_fault_and_each_name_is_counted() {
        let said = |judge, refusal: Option<&str>| Judgement { judge, refusal: refusal.map(str::to_owned) };
        let clangs = Judgements::from([
            ("agreed", said(Judge::HasBuiltin, Some("no"))),
            ("too_bold", said(Judge::Call, Some("no"))),
            ("too_shy", said(Judge::Call, None)),
            ("unlisted", said(Judge::HasBuiltin, None)),
        ]);
        let ours = Answers::from([
            ("agreed", Some("needs a")),
            ("too_bold", None),
            ("too_shy", Some("needs a")),
            ("unseen", None),
        ]);
        let tally = Tally::of_answers(&ours, &clangs);
        let blamed: Vec<&str> = tally.faults.iter().filter_map(|fault| fault.split(' ').next()).collect();
        assert_eq!(blamed, ["too_bold", "too_shy", "unlisted"]);
        assert_eq!((tally.by_call, tally.denied, tally.affirmed, tally.unjudged.len()), (2, 1, 1, 1));
    }
}
