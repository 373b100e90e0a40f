//! Advice on a line that clang refuses.

use target_info::{Error, ErrorKind, Release, Releases, nearest};

use crate::args::{Grammar, options};
use crate::resolver::grammar;
use crate::{Line, Resolver};

impl Resolver<'_> {
    /// Adds to a rejection of this line the nearest valid spelling, and the releases that accept it.
    pub fn advise(&self, line: &Line, mut error: Error) -> Error {
        let Ok(release) = self.chosen_release(line).map(|release| release.unwrap_or(Release::NEWEST)) else {
            return error;
        };
        if !error.is_rejection() {
            return error;
        }
        let word = error.argument().map_or("", |position| line.word(position));
        let accepts = |other: &Release| {
            *other != release && Resolver { release: Some(*other), record: false, ..*self }.resolve(line).is_ok()
        };
        let mut accepting: Releases = Release::all().filter(accepts).collect();
        if error.kind() == ErrorKind::UnknownOption {
            let is_passed =
                error.argument().is_some_and(|at| at.0 > 0 && line.word(crate::Position(at.0 - 1)) == "-Xclang");
            let grammar = if is_passed { Grammar::Cc1 } else { grammar(line).unwrap_or(Grammar::Driver) };
            let name = word.split_inclusive('=').next().unwrap_or(word);
            let has = |grammar: Grammar, release| options::named(name).any(|row| grammar.has(row, release));
            if !has(grammar, release) {
                accepting = Release::all().filter(|&other| has(grammar, other)).collect();
                let help = match grammar {
                    _ if !accepting.is_empty() => None,
                    Grammar::Cc1 if has(Grammar::Driver, release) => {
                        Some("the driver has this option, but `-cc1` does not".to_owned())
                    }
                    Grammar::Driver if has(Grammar::Cc1, release) => {
                        Some(format!("only the front end has it: `-Xclang {word}`"))
                    }
                    _ => respelled(word, name, grammar, release).map(|word| format!("did you mean `{word}`?")),
                };
                error = help.into_iter().fold(error, Error::with_help);
            }
        } else if let Some(flags) = rust_target(word.trim_start_matches("--target=")) {
            let works = self.resolve(&line.with(&flags)).is_ok();
            if works && error.kind() == ErrorKind::UnknownTriple {
                return error.with_only_help(format!("that is Rust's name; clang's spelling is `{}`", flags.join(" ")));
            }
        }
        match accepting.iter().count() {
            0 => error,
            count => {
                error.with_help(format!("clang {} accept{} it", in_words(accepting), if count == 1 { "s" } else { "" }))
            }
        }
    }
}

fn respelled(word: &str, name: &str, grammar: Grammar, release: Release) -> Option<String> {
    let known = options::ROWS.iter().filter(|row| grammar.has(row, release)).map(options::Row::spelling);
    let alike = known.filter(|known| known.ends_with('=') == name.ends_with('='));
    Some([nearest(name, alike)?, &word[name.len()..]].concat())
}

/// `19,21-23` is "19 and 21 to 23".
fn in_words(releases: Releases) -> String {
    releases.to_string().replace(',', " and ").replace('-', " to ")
}

/// Clang's flags for a Rust target whose name has an architecture that LLVM lacks.
fn rust_target(name: &str) -> Option<Vec<String>> {
    let (arch, rest) = name.split_once('-')?;
    let (arch, flag) = match arch {
        "wasm32v1" => ("wasm32", "-mcpu=mvp".to_owned()),
        "riscv64a23" => ("riscv64", "-march=rva23u64".to_owned()),
        "thumbv7neon" => ("thumbv7a", "-mfpu=neon".to_owned()),
        _ if arch.starts_with("riscv") => (arch.get(..7)?, format!("-march=rv{}", &arch[5..])),
        _ => return None,
    };
    Some(vec![format!("--target={arch}-{rest}"), flag])
}
