//! What a run of clang printed, and the facts that can be read from it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

#[derive(Clone, Debug)]
pub struct Output {
    /// The exit status, or -1 after a signal.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn accepted(&self) -> bool {
        self.status == 0
    }

    /// Fails with clang's errors, unless it accepted the line.
    pub fn or_fail(self) -> Result<Output> {
        ensure!(self.accepted(), "clang refuses a question: {}", self.stderr);
        Ok(self)
    }

    /// A string attribute of the first attribute group in the IR, such as `target-cpu`.
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.stdout.split_once(&format!("\"{name}\"=\""))?.1.split('"').next()
    }

    /// The names in the IR's feature string that have this sign.
    pub fn features(&self, sign: char) -> Vec<&str> {
        let features = self.attribute("target-features").unwrap_or_default();
        features.split(',').filter_map(|feature| feature.strip_prefix(sign)).collect()
    }

    /// The names in the note that follows an unknown CPU.
    pub fn valid_values(&self) -> Vec<&str> {
        let list = self.stderr.lines().find_map(|line| Some(line.split_once("values are: ")?.1));
        list.map_or(Vec::new(), |list| list.split(", ").collect())
    }

    /// The output of `-dM -E`, by macro name.
    pub fn macros(&self) -> BTreeMap<&str, &str> {
        let definitions = self.stdout.lines().filter_map(|line| line.strip_prefix("#define "));
        definitions.map(|definition| definition.split_once(' ').unwrap_or((definition, ""))).collect()
    }

    /// Each macro as `NAME` if its value is 1, and else as `NAME=VALUE`.
    pub fn definitions(&self) -> BTreeSet<String> {
        let spell =
            |(name, value): (&str, &str)| if value == "1" { name.to_owned() } else { format!("{name}={value}") };
        self.macros().into_iter().map(spell).collect()
    }

    /// The macros that are defined as 1, and that the baseline lacks.
    pub fn switches_beyond(&self, baseline: &Output) -> Vec<&str> {
        let known = baseline.macros();
        let added = self.macros().into_iter().filter(|(name, value)| *value == "1" && !known.contains_key(name));
        added.map(|(name, _)| name).collect()
    }

    /// The words of each front-end job in the output of `-###`, from `-cc1` on.
    pub fn cc1_lines(&self) -> Vec<Vec<String>> {
        let jobs = self.stderr.lines().filter(|line| line.starts_with(" \"")).filter_map(shlex::split);
        jobs.filter(|words| words.get(1).is_some_and(|word| word == "-cc1")).map(|words| words[1..].to_vec()).collect()
    }
}
