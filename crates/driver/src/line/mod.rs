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
use target_info::{Error, ErrorKind, Position, ascii};

use crate::Host;

/// The words of a command line, with its response and configuration files expanded.
///
/// A [`Position`] is an index into these words. The compiler, if one is named, is among them.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// The text of all words: one allocation however many there are.
    text: String,
    /// Where each word stands in `text`.
    spans: Vec<Range<u32>>,
    /// The stretches of words that came from files, in order.
    sources: Vec<(Range<u32>, PathBuf)>,
    first_flag: u32,
    /// Where the words of configuration files begin. They stand last, but are read first.
    first_configured: u32,
    compiler: Compiler,
    mode: Mode,
    missing_files: Vec<Position>,
    /// Whether it is certain that no word names a file to expand, a driver mode or the front end.
    is_plain: bool,
}

impl Line {
    /// Reads `[WRAPPER] [COMPILER] FLAGS...`. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// A response file that does not exist is no error here: see [`Line::missing_files`].
    pub fn read(words: &[impl AsRef<OsStr>], host: &dyn Host) -> Result<Line, Error> {
        let size = words.iter().map(|word| word.as_ref().len()).sum();
        let remaining = expand::remaining_after(size)?;
        let mut line =
            Line { text: String::with_capacity(size), spans: Vec::with_capacity(words.len()), ..Line::default() };
        words.iter().for_each(|word| line.append(&text_of(word.as_ref())));
        line.interpret(remaining, host, &|index| words[index].as_ref().into())?;
        Ok(line)
    }

    /// Like [`Line::read`], for words that have spaces between them and no quoting. It is faster.
    pub fn read_unquoted(text: &str, host: &dyn Host) -> Result<Line, Error> {
        const USUAL_WORD_COUNT: usize = 24;
        let remaining = expand::remaining_after(text.len())?;
        let (mut spans, mut start) = (Vec::with_capacity(USUAL_WORD_COUNT), 0);
        while let Some(rest) = text.as_bytes().get(start..) {
            let end = start + ascii::position(rest, b' ').unwrap_or(rest.len());
            if start < end {
                spans.push(start as u32..end as u32);
            }
            start = end + 1;
        }
        let mut line = Line { text: text.to_owned(), spans, ..Line::default() };
        line.interpret(remaining, host, &|_| None)?;
        Ok(line)
    }

    /// Finds the compiler and expands the files. `original` gives a word whose bytes may not be UTF-8.
    fn interpret<'w>(
        &mut self,
        remaining: usize,
        host: &dyn Host,
        original: &dyn Fn(usize) -> Option<&'w OsStr>,
    ) -> Result<(), Error> {
        self.find_compiler()?;
        (self.mode, self.first_configured) = (self.compiler.mode, self.spans.len() as u32);
        let bytes = self.text.as_bytes();
        self.is_plain = !self.spans.iter().any(|span| is_special(&bytes[span.start as usize..span.end as usize]));
        if self.is_plain {
            return Ok(());
        }

        self.mode = find_mode(self.words()).unwrap_or(self.mode);
        let mut files = Expander::new(host, find_quoting(self.words(), self.mode, &self.compiler), remaining);
        let written =
            Line { text: std::mem::take(&mut self.text), spans: std::mem::take(&mut self.spans), ..Line::default() };
        for (index, word) in written.words().enumerate() {
            let path = || without_at_sign(original(index).unwrap_or(word.as_ref()));
            if !(word.starts_with('@') && files.include(&path(), FileKind::Response, self)?) {
                self.push(word, None);
            }
        }
        (self.mode, self.first_configured) = (find_mode(self.words()).unwrap_or(self.mode), self.spans.len() as u32);
        for path in self.configuration_files() {
            if !files.include(&path, FileKind::Config, self)? {
                return Err(expand::missing_config(&path));
            }
        }
        Ok(())
    }

    fn find_compiler(&mut self) -> Result<(), Error> {
        while let word = self.word(Position(self.first_flag))
            && !matches!(word.as_bytes(), [] | [b'-' | b'@', ..])
        {
            if Compiler::is_wrapper(word) {
                self.first_flag += 1;
                continue;
            }
            if let Some(compiler) = Compiler::from_path(word) {
                (self.compiler, self.first_flag) = (compiler, self.first_flag + 1);
            } else if is_program(word) {
                return Err(Error::new(ErrorKind::NotModelled, format!("`{word}` is not a compiler that is modelled")));
            }
            break;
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
        let index = self.spans.len() as u32;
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
        self.append(word);
    }

    fn append(&mut self, word: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(word);
        self.spans.push(start..self.text.len() as u32);
    }

    /// The line with these words blank. Every other word keeps its position.
    pub fn without(&self, words: &[Range<Position>]) -> Line {
        let mut line = self.clone();
        for stretch in words {
            line.spans
                .iter_mut()
                .take(stretch.end.0 as usize)
                .skip(stretch.start.0 as usize)
                .for_each(|span| *span = 0..0);
        }
        line
    }

    /// The line with more flags after its own. Only the words before those keep their positions.
    pub fn with(&self, flags: &[impl AsRef<str>]) -> Line {
        let own = self.words().take(self.first_configured as usize);
        let end = own.clone().position(|word| matches!(word, "--" | "/link" | "-link")).unwrap_or(own.len());
        let first_configured = self.first_configured + flags.len() as u32;
        let mut line = Line { first_configured, is_plain: false, ..self.clone() };
        flags.iter().for_each(|flag| line.append(flag.as_ref()));
        line.spans[end..].rotate_right(flags.len());
        line
    }

    /// The word at a position, or an empty one.
    #[inline]
    pub fn word(&self, Position(index): Position) -> &str {
        self.spans.get(index as usize).map_or("", |span| &self.text[span.start as usize..span.end as usize])
    }

    /// Every word.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.spans.len() as u32).map(|index| self.word(Position(index)))
    }

    /// The words after the compiler, in the order in which clang reads them.
    pub fn flags(&self) -> impl Iterator<Item = (Position, &str)> + Clone {
        let configured = self.spans.len() as u32 - self.first_configured;
        (0..self.spans.len() as u32 - self.first_flag).map(move |step| {
            let index = step.checked_sub(configured).map_or(self.first_configured + step, |own| self.first_flag + own);
            (Position(index), self.word(Position(index)))
        })
    }

    /// The flags, unless it is certain that none names a driver mode or the front end.
    pub(crate) fn flags_that_may_choose_a_program(&self) -> impl Iterator<Item = (Position, &str)> {
        self.flags().take(if self.is_plain { 0 } else { usize::MAX })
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

/// Whether a word may change how the others are read. Few do, so one glance at each saves several.
fn is_special(word: &[u8]) -> bool {
    match word {
        [b'@', ..] => true,
        [b'-', b'-', rest @ ..] => rest.starts_with(b"config") || rest.starts_with(b"driver-mode="),
        [b'-', b'c' | b't', ..] => word == b"-cc1" || word == b"-target-cpu" || word.starts_with(b"-triple"),
        _ => false,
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
    !is_cl_flag && (!name.contains('.') || name.ends_with(".exe"))
}

fn find_mode<'a>(words: impl DoubleEndedIterator<Item = &'a str>) -> Option<Mode> {
    Mode::from_name(words.rev().find_map(|word| word.strip_prefix("--driver-mode="))?)
}

fn find_quoting<'a>(words: impl DoubleEndedIterator<Item = &'a str>, mode: Mode, compiler: &Compiler) -> Quoting {
    match words.rev().find_map(|word| word.strip_prefix("--rsp-quoting=")) {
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
