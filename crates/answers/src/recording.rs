//! Clang's answers as text.
//!
//! ```text
//! target 21 --target=riscv64 -mcpu=sifive-u74
//!   target-abi lp64d
//!   target-cpu sifive-u74
//! target 21 --target=riscv64 -mcpu=none
//!   rejected
//! ```

use std::fmt;

use anyhow::{Context, Result, bail};

use crate::{Answer, Aspect, Facts, Line};

/// What clang answered to one question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub aspect: Aspect,
    pub line: Line,
    /// `None` if clang rejected the line.
    pub facts: Option<Facts>,
}

impl Recording {
    pub fn answer(&self) -> Answer {
        self.facts.clone().map_or(Answer::Rejected, Answer::Accepted)
    }

    /// Reads a file of recordings. `#` starts a comment.
    pub fn parse_all(text: &str) -> Result<Vec<Recording>> {
        let mut recordings: Vec<Recording> = Vec::new();
        for row in text.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
            let Some(fact) = row.strip_prefix("  ") else {
                let [aspect, release, words] = row.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                    bail!("`{row}` is not an aspect, a release and a line");
                };
                let line = Line::parse(release.parse()?, words)?;
                recordings.push(Recording { aspect: aspect.parse()?, line, facts: Some(Facts::new()) });
                continue;
            };
            let facts = &mut recordings.last_mut().context("a fact before the first line")?.facts;
            match fact.split_once(' ').unwrap_or((fact, "")) {
                ("rejected", "") => *facts = None,
                (name, value) => _ = facts.get_or_insert_default().insert(name.into(), value.into()),
            }
        }
        Ok(recordings)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{} {} {}", self.aspect.name(), self.line.release, self.line.text())?;
        let Some(facts) = &self.facts else { return writeln!(out, "  rejected") };
        facts.iter().try_for_each(|(name, value)| writeln!(out, "  {}", format!("{name} {value}").trim_end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recordings_print_as_they_are_read() {
        let text = "macros 20 -m32 '-I a b'\n  EMPTY\n  TYPE long int\ntarget 23 -mcpu=none\n  rejected\n";
        let recordings = Recording::parse_all(text).unwrap();
        assert_eq!(recordings[0].line.words, ["-m32", "-I a b"]);
        assert_eq!(recordings[1].answer(), Answer::Rejected);
        assert_eq!(recordings.iter().map(Recording::to_string).collect::<String>(), text);
    }
}
