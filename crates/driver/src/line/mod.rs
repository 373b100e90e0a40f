//! A command line as people paste it: wrappers, a compiler, flags and response files.

mod compiler;
mod expand;
mod quoting;

use std::borrow::Cow;
use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use compiler::{Brand, Compiler, Mode};
use expand::{Expander, FileKind};
pub use quoting::Quoting;
use target_info::{Error, ErrorKind, Position};

use crate::Host;

/// The words of a command line, with its response and configuration files expanded.
///
/// A [`Position`] is an index into these words. The compiler, if one is named, is among them.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// All words, end to end: one allocation however many there are.
    text: String,
    ends: Vec<u32>,
    /// The stretches of words that came from files, in order.
    sources: Vec<(Range<u32>, PathBuf)>,
    first_flag: u32,
    /// Where the words of configuration files begin. They stand last, but are read first.
    first_configured: u32,
    compiler: Compiler,
    mode: Mode,
    missing_files: Vec<Position>,
}

impl Line {
    /// Reads `[WRAPPER] [COMPILER] FLAGS...`. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// A response file that does not exist is no error here: see [`Line::missing_files`].
    pub fn read(words: &[impl AsRef<OsStr>], host: &dyn Host) -> Result<Line, Error> {
        let size = words.iter().map(|word| word.as_ref().len()).sum();
        let remaining = expand::remaining_after(size)?;
        let texts: Vec<Cow<str>> = words.iter().map(|word| text_of(word.as_ref())).collect();
        let mut line =
            Line { text: String::with_capacity(size), ends: Vec::with_capacity(words.len()), ..Line::default() };
        line.find_compiler(&texts)?;
        line.mode = find_mode(texts.iter().map(AsRef::as_ref)).unwrap_or(line.compiler.mode);

        let mut files = None;
        let quoting = find_quoting(&texts, line.mode, &line.compiler);
        for (word, text) in words.iter().zip(&texts) {
            if text.starts_with('@') {
                let files = files.get_or_insert_with(|| Expander::new(host, quoting, remaining));
                if files.include(&without_at_sign(word.as_ref()), FileKind::Response, &mut line)? {
                    continue;
                }
            }
            line.push(text, None);
        }
        if files.is_some() {
            line.mode = find_mode(line.words()).unwrap_or(line.mode);
        }

        line.first_configured = line.ends.len() as u32;
        for path in line.configuration_files() {
            let files = files.get_or_insert_with(|| Expander::new(host, quoting, remaining));
            if !files.include(&path, FileKind::Config, &mut line)? {
                return Err(expand::missing_config(&path));
            }
        }
        Ok(line)
    }

    fn find_compiler(&mut self, words: &[Cow<str>]) -> Result<(), Error> {
        let programs = words.iter().take_while(|word| !word.starts_with(['-', '@']));
        let wrappers = programs.clone().take_while(|word| Compiler::is_wrapper(word)).count();
        self.first_flag = wrappers as u32;
        let Some(word) = programs.clone().nth(wrappers) else { return Ok(()) };
        if let Some(compiler) = Compiler::from_path(word) {
            (self.compiler, self.first_flag) = (compiler, self.first_flag + 1);
        } else if is_program(word) {
            return Err(Error::new(ErrorKind::NotModelled, format!("`{word}` is not a compiler that is modelled")));
        }
        Ok(())
    }

    /// The files that `--config` names. Clang's own folders are assumed to hold none.
    fn configuration_files(&self) -> Vec<PathBuf> {
        let mut words = self.words();
        let mut paths = Vec::new();
        while let Some(word) = words.find(|word| word.starts_with("--config")) {
            let path = if word == "--config" { words.next() } else { word.strip_prefix("--config=") };
            paths.extend(path.map(PathBuf::from));
        }
        paths
    }

    fn push(&mut self, word: &str, file: Option<&Path>) {
        let index = self.ends.len() as u32;
        match (file, self.sources.last_mut()) {
            (Some(file), Some((stretch, last))) if stretch.end == index && last == file => stretch.end += 1,
            (Some(file), _) => self.sources.push((index..index + 1, file.to_owned())),
            (None, _) => {}
        }
        // `@rpath/...` and its kin are values for Apple's linker.
        let is_linker_path =
            || ["@rpath", "@loader_path", "@executable_path"].iter().any(|path| word.starts_with(path));
        if word.starts_with('@') && !is_linker_path() {
            self.missing_files.push(Position(index));
        }
        self.text.push_str(word);
        self.ends.push(self.text.len() as u32);
    }

    /// The line with these words blank. Every other word keeps its position.
    pub fn without(&self, words: &[Range<Position>]) -> Line {
        let mut line = Line { text: String::new(), ends: Vec::new(), ..self.clone() };
        for (word, index) in self.words().zip(0..) {
            if !words.iter().any(|stretch| stretch.contains(&Position(index))) {
                line.text.push_str(word);
            }
            line.ends.push(line.text.len() as u32);
        }
        line
    }

    /// The line with more flags after its own. Only the words before those keep their positions.
    pub fn with(&self, flags: &[impl AsRef<str>]) -> Line {
        let own = self.words().take(self.first_configured as usize);
        let end = own.clone().position(|word| matches!(word, "--" | "/link" | "-link")).unwrap_or(own.len());
        let first_configured = self.first_configured + flags.len() as u32;
        let mut line = Line { text: String::new(), ends: Vec::new(), first_configured, ..self.clone() };
        for word in self.words().take(end).chain(flags.iter().map(AsRef::as_ref)).chain(self.words().skip(end)) {
            line.text.push_str(word);
            line.ends.push(line.text.len() as u32);
        }
        line
    }

    /// The word at a position, or an empty one.
    pub fn word(&self, Position(index): Position) -> &str {
        let end = |index: u32| self.ends.get(index as usize).map(|&end| end as usize);
        let start = index.checked_sub(1).and_then(end).unwrap_or(0);
        end(index).map_or("", |end| &self.text[start..end])
    }

    /// Every word.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.ends.len() as u32).map(|index| self.word(Position(index)))
    }

    /// The words after the compiler, in the order in which clang reads them.
    pub fn flags(&self) -> impl Iterator<Item = (Position, &str)> + Clone {
        let indexes = (self.first_configured..self.ends.len() as u32).chain(self.first_flag..self.first_configured);
        indexes.map(|index| (Position(index), self.word(Position(index))))
    }

    /// The response or configuration file that a word came from.
    pub fn source(&self, Position(index): Position) -> Option<&Path> {
        let (stretch, path) = self.sources.get(self.sources.partition_point(|(stretch, _)| stretch.end <= index))?;
        stretch.contains(&index).then_some(path)
    }

    /// The `@file` words whose files do not exist.
    pub fn missing_files(&self) -> &[Position] {
        &self.missing_files
    }

    /// The compiler that the line names, or plain `clang`.
    pub fn compiler(&self) -> &Compiler {
        &self.compiler
    }

    /// The position of the compiler's name.
    pub fn compiler_position(&self) -> Option<Position> {
        self.first_flag.checked_sub(1).map(Position)
    }

    /// The driver's mode, from `--driver-mode` or the compiler's name.
    pub fn mode(&self) -> Mode {
        self.mode
    }
}

/// Checking for UTF-8 is several times faster than the lossy conversion, even where that copies nothing.
fn text_of(word: &OsStr) -> Cow<'_, str> {
    word.to_str().map_or_else(|| word.to_string_lossy(), Cow::Borrowed)
}

/// Whether a leading word can only be meant as a program: it is neither a source file nor a `/flag`.
fn is_program(word: &str) -> bool {
    let (folder, name) = word.rsplit_once(['/', '\\']).unwrap_or(("", word));
    let is_cl_flag = word.starts_with('/') && !folder.ends_with("bin");
    !word.is_empty() && !is_cl_flag && (!name.contains('.') || name.ends_with(".exe"))
}

fn find_mode<'a>(words: impl DoubleEndedIterator<Item = &'a str>) -> Option<Mode> {
    Mode::from_name(words.rev().find_map(|word| word.strip_prefix("--driver-mode="))?)
}

fn find_quoting(words: &[Cow<str>], mode: Mode, compiler: &Compiler) -> Quoting {
    match words.iter().rev().find_map(|word| word.strip_prefix("--rsp-quoting=")) {
        Some("windows") => Quoting::Windows,
        Some("posix") => Quoting::Gnu,
        _ if mode == Mode::Cl || compiler.mode == Mode::Cl => Quoting::Windows,
        _ => Quoting::Gnu,
    }
}

/// The path in `@path`, whatever its bytes.
fn without_at_sign(word: &OsStr) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&word.as_encoded_bytes()[1..]).into();
    #[cfg(not(unix))]
    return word.to_string_lossy()[1..].into();
}
