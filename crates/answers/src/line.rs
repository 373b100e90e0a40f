//! A command line for one release, and the flags that ask it a question.

use std::fmt;

use anyhow::{Context, Result};
use fact_tables::Release;

use crate::Aspect;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub release: Release,
    /// The flags, after the compiler's name if the line gives one. There is no input file.
    pub words: Vec<String>,
}

/// The kinds of line that are asked in different ways.
///
/// A new way of asking is a variant here, with an arm in [`Line::request`]. If its output is not one
/// module of IR, it also needs an arm in `Tool::ask` and in xtask's `differential/reference.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Frontend,
    Gcc,
    Cl,
    Dxc,
}

impl Line {
    /// Splits shell-quoted text.
    pub fn parse(release: Release, text: &str) -> Result<Line> {
        Ok(Line { release, words: shlex::split(text).with_context(|| format!("unbalanced quotes in `{text}`"))? })
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    pub fn compiler(&self) -> Option<&str> {
        self.words.first().map(String::as_str).filter(|word| !word.starts_with(['-', '/', '@']))
    }

    pub fn flags(&self) -> &[String] {
        &self.words[usize::from(self.compiler().is_some())..]
    }

    pub fn mode(&self) -> Mode {
        if self.has("-cc1") {
            Mode::Frontend
        } else if self.has("--driver-mode=cl") || self.compiler().is_some_and(|name| name.contains("clang-cl")) {
            Mode::Cl
        } else if self.has("--driver-mode=dxc") {
            Mode::Dxc
        } else {
            Mode::Gcc
        }
    }

    /// The value of the last `-x`.
    pub fn language(&self) -> &str {
        let usual = if self.mode() == Mode::Dxc { "hlsl" } else { "c" };
        self.words.windows(2).rfind(|pair| pair[0] == "-x").map_or(usual, |pair| &pair[1])
    }

    /// The flags that make either program print the aspect.
    pub fn request(&self, aspect: Aspect) -> Vec<String> {
        let flags: &[&str] = match (aspect, self.mode()) {
            // The reference clangs lack `hlsl.h`.
            (Aspect::Macros, Mode::Dxc) => &["-hlsl-no-stdinc", "-Xclang", "-dM", "-Xclang", "-E"],
            (_, Mode::Dxc) => &["-hlsl-no-stdinc", "-Xclang", "-emit-llvm"],
            (Aspect::Macros, _) => &["-dM", "-E"],
            (_, Mode::Frontend) => &["-emit-llvm", "-o", "-"],
            (_, Mode::Gcc | Mode::Cl) => &["-S", "-emit-llvm", "-o", "-"],
        };
        let prefix = if self.mode() == Mode::Cl { "/clang:" } else { "" };
        flags.iter().map(|flag| format!("{prefix}{flag}")).collect()
    }

    /// The words, quoted only where a shell needs it.
    pub fn text(&self) -> String {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "+-=_.,:/@".contains(letter);
        let quoted = self.words.iter().map(|word| match !word.is_empty() && word.chars().all(is_plain) {
            true => word.clone(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        });
        quoted.collect::<Vec<_>>().join(" ")
    }
}

/// Writes the arguments for `targetopts`.
impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "--clang={} {}", self.release, self.text())
    }
}
