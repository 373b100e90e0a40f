//! Reads FileCheck's options, and the directives that they select from a file.

use anyhow::{Context, Result, bail, ensure};
use regex_lite::{Regex, escape};

use crate::pattern;

#[derive(Default)]
pub struct Options<'a> {
    prefixes: Vec<&'a str>,
    full_lines: bool,
    pub allow_empty: bool,
}

impl<'a> Options<'a> {
    pub fn parse(words: &[&'a str]) -> Result<Options<'a>> {
        let mut options = Options::default();
        for word in words {
            match word.split_once('=').unwrap_or((word, "")) {
                ("--check-prefix" | "--check-prefixes", prefixes) => options.prefixes.extend(prefixes.split(',')),
                ("--match-full-lines", "") => options.full_lines = true,
                ("--allow-empty", "") => options.allow_empty = true,
                _ => bail!("`{word}` is not among the supported FileCheck options"),
            }
        }
        if options.prefixes.is_empty() {
            options.prefixes.push("CHECK");
        }
        Ok(options)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Label,
    Next,
    Same,
    Not,
    Dag,
    Empty,
}

pub struct Check {
    pub kind: Kind,
    pub pattern: Regex,
    /// The line's number and text.
    pub source: String,
}

pub fn parse(text: &str, options: &Options) -> Result<Vec<Check>> {
    let prefixes = options.prefixes.iter().map(|prefix| escape(prefix)).collect::<Vec<_>>().join("|");
    let suffixes = "LABEL|NEXT|SAME|NOT|DAG|EMPTY|COUNT-[0-9]+";
    let directive = Regex::new(&format!(r"(?:^|[^\w-])(?:(?:RUN|COM):|({prefixes})(?:-({suffixes}))?:(.*))"))?;
    let (mut checks, mut unused) = (Vec::<Check>::new(), options.prefixes.clone());
    for (line, number) in pattern::squeeze(text).lines().zip(1..) {
        let Some(found) = directive.captures(line).filter(|found| found.get(1).is_some()) else { continue };
        let source = format!("line {number}: {}", line.trim());
        unused.retain(|&prefix| prefix != &found[1]);
        let kind = match found.get(2).map(|suffix| suffix.as_str()) {
            None => Kind::Plain,
            Some("LABEL") => Kind::Label,
            Some("NEXT") => Kind::Next,
            Some("SAME") => Kind::Same,
            Some("NOT") => Kind::Not,
            Some("DAG") => Kind::Dag,
            Some("EMPTY") => Kind::Empty,
            Some(_) => bail!("{source}: this directive is not supported"),
        };
        let has_anchor = checks.iter().any(|check| !matches!(check.kind, Kind::Not | Kind::Dag));
        ensure!(has_anchor || !matches!(kind, Kind::Next | Kind::Same | Kind::Empty), "{source}: nothing precedes it");
        let pattern = match (kind, found[3].trim()) {
            (Kind::Empty, "") => Regex::new(r"(?m)\n$")?,
            (Kind::Empty, _) => bail!("{source}: this directive takes no pattern"),
            (_, text) => pattern::compile(text, options.full_lines && kind != Kind::Not).context(source.clone())?,
        };
        checks.push(Check { kind, pattern, source });
    }
    ensure!(unused.is_empty(), "no directive has the prefix {unused:?}");
    Ok(checks)
}
