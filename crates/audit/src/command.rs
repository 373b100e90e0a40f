//! Reduces an entry to the words that could bear on its target, which most entries then share.
//!
//! This runs for every entry, so it goes by prefixes and not by the option table. It drops only what
//! it is sure of: a word that is kept for nothing costs time, but changes no answer.

use std::borrow::Cow;

use driver::{Compiler, Mode, Quoting};
use target_info::WarningGroup;

use crate::database::{Command, Entry};

/// What stands for the source file's name, before its extension.
const SOURCE: &str = "source.";

/// An entry's program and remaining words, and what else their meaning depends on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Reduced {
    /// Each word, with a NUL after it.
    words: String,
    /// The entry's directory, if a word names a file that is to be read.
    pub directory: String,
    pub is_from_windows: bool,
}

impl Reduced {
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.words.split_terminator('\0')
    }

    pub fn size(&self) -> usize {
        size_of::<Reduced>() + self.words.len() + self.directory.len()
    }

    fn push(&mut self, word: &str) {
        self.words.push_str(word);
        self.words.push('\0');
    }
}

/// Reduces one entry after another, without allocating for each.
#[derive(Default)]
pub struct Reducer {
    reduced: Reduced,
    /// The last entry's program, and its mode if it is a compiler.
    last_program: Option<(String, Option<Mode>)>,
}

pub fn is_windows_path(path: &str) -> bool {
    matches!(path.as_bytes(), [b'\\', b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', b'\\' | b'/', ..])
}

impl Reducer {
    pub fn reduce(&mut self, entry: &Entry) -> &Reduced {
        let start = match &entry.command {
            Command::Words(words) => words.first().map_or("", |word| &word.0),
            Command::Quoted(text) => text.trim_start_matches(['"', ' ']),
        };
        let first_word = start.split(['"', ' ']).next().unwrap_or_default();
        let is_from_windows = [&entry.directory, &*entry.file, start].into_iter().any(is_windows_path)
            || (first_word.ends_with(".exe") && !first_word.starts_with('/'));
        self.reduced.words.clear();
        self.reduced.directory.clear();
        self.reduced.is_from_windows = is_from_windows;
        match &entry.command {
            Command::Words(words) => self.filter(entry, words.iter().map(|word| Cow::Borrowed(&*word.0))),
            Command::Quoted(text) if is_from_windows => {
                let (program, rest) = unquoted_program(text).unzip();
                self.filter(
                    entry,
                    program.map(Cow::from).into_iter().chain(Quoting::Windows.split(rest.unwrap_or(text))),
                )
            }
            Command::Quoted(text) => self.filter(entry, Quoting::Shell.split(text)),
        }
        &self.reduced
    }

    /// Takes the words up to the program that does the work, and returns its mode if it is a compiler.
    fn program<'a>(&mut self, words: &mut impl Iterator<Item = Cow<'a, str>>) -> Option<Mode> {
        let is_last = |word: &str| self.last_program.as_ref().is_some_and(|(last, _)| last == word);
        let is_setting = |word: &str| word.split_once('=').is_some_and(|(name, _)| !name.contains(['/', '\\', '-']));
        let is_prelude = |word: &str| {
            Compiler::is_wrapper(word) || is_setting(word) || matches!(word.rsplit('/').next(), Some("env" | "xcrun"))
        };
        let program = words.find(|word| is_last(word) || !is_prelude(word))?;
        if !is_last(&program) {
            self.last_program = Some((program.to_string(), Compiler::from_path(&program).map(|found| found.mode)));
        }
        self.reduced.push(&program);
        self.last_program.as_ref()?.1
    }

    fn filter<'a>(&mut self, entry: &Entry, mut words: impl Iterator<Item = Cow<'a, str>>) {
        let Some(mode) = self.program(&mut words) else { return };
        let mut is_cl = mode == Mode::Cl;
        let name = entry.file.rsplit(['/', '\\']).next().unwrap_or_default();
        let extension = name.rsplit_once('.').map(|(_, extension)| extension);
        let reduced = &mut self.reduced;
        while let Some(word) = words.next() {
            let word = &*word;
            let is_source = || !word.starts_with(['-', '@']) && !word.starts_with("/T") && word.ends_with(name);
            if let Some(extension) = extension.filter(|_| is_source()) {
                // `/Foa.c` is an option, but one that is dropped anyway.
                reduced.words.push_str(SOURCE);
                reduced.push(extension);
                continue;
            }
            match treatment(word, is_cl) {
                Treatment::Drop => {}
                Treatment::DropWithValue => _ = words.next(),
                Treatment::KeepWithValue => {
                    reduced.push(word);
                    words.next().inspect(|value| reduced.push(value));
                }
                Treatment::Keep => {
                    is_cl |= word == "--driver-mode=cl";
                    if reduced.directory.is_empty() && (word.starts_with('@') || word.starts_with("--config")) {
                        reduced.directory.push_str(&entry.directory);
                    }
                    reduced.push(word);
                }
            }
        }
    }
}

/// Windows runs `C:\Program Files\x.exe -c` even without quotes.
fn unquoted_program(command: &str) -> Option<(&str, &str)> {
    let (program, rest) = command.split_at(command.find(".exe ").filter(|_| is_windows_path(command))? + 4);
    (!program.contains(" -") && !program.contains(" /")).then_some((program, rest))
}

enum Treatment {
    Keep,
    /// The next word is for another tool, and so is kept whatever it looks like.
    KeepWithValue,
    Drop,
    DropWithValue,
}

/// Whether the option `-WNAME` has a say in whether a warning about the target is an error.
fn decides_what_is_fatal(name: &str) -> bool {
    let name = name.strip_prefix("no-").unwrap_or(name);
    let name = name.strip_prefix("error=").unwrap_or(name);
    matches!(name, "error" | "everything" | "X" | "X-" | "0") || WarningGroup::named(name).is_some()
}

fn treatment(word: &str, is_cl: bool) -> Treatment {
    let name = match word.as_bytes() {
        [b'-', name @ ..] => name,
        [b'/', name @ ..] if is_cl => name,
        // CMake's module maps exist only once the build has run, and hold nothing but module paths.
        [b'@', ..] if word.ends_with(".modmap") => return Treatment::Drop,
        _ => return Treatment::Keep,
    };
    let joined_or_separate = |options: &[&str]| match options.iter().find(|one| name.starts_with(one.as_bytes())) {
        Some(option) if option.len() == name.len() => Treatment::DropWithValue,
        Some(_) => Treatment::Drop,
        None => Treatment::Keep,
    };
    match name {
        b"I" | b"D" | b"U" | b"o" | b"FI" | b"Fo:" | b"Fd:" | b"Fp:" => Treatment::DropWithValue,
        [b'W', ..] if decides_what_is_fatal(&word["-W".len()..]) => Treatment::Keep,
        [b'I' | b'D' | b'U' | b'W', ..] => Treatment::Drop,
        [b'F', b'o' | b'd' | b'p' | b'a' | b'I', ..] if is_cl => Treatment::Drop,
        [b'X', _, ..] | b"mllvm" => Treatment::KeepWithValue,
        [b'M', b'F' | b'T' | b'Q' | b'J'] if !is_cl => Treatment::DropWithValue,
        [b'M', b'F' | b'T' | b'Q' | b'J', ..] if !is_cl => Treatment::Drop,
        [b'i', ..] => {
            joined_or_separate(&["isystem-after", "isystem", "iquote", "idirafter", "include-pch", "include", "imsvc"])
        }
        [b'f', b'r' | b'm' | b'd', ..] => {
            joined_or_separate(&["frandom-seed=", "fmodule-file=", "fmodule-mapper=", "fdeps-"])
        }
        [b'e' | b'd', ..] | [b'-', b's', ..] => {
            joined_or_separate(&["external:I", "dependency-file", "-serialize-diagnostics"])
        }
        _ => Treatment::Keep,
    }
}
