//! Replaces `@file` words by what the files hold, within the limit on a line's size.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use target_info::{Error, ErrorKind};

use super::Line;
use super::quoting::{Quoting, split_config};
use crate::Host;

/// The most bytes in a line and its files. A file counts each time that it is included.
const LIMIT: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FileKind {
    Response,
    /// Its `@file` words are relative to its own folder, and their files must exist.
    Config,
}

/// A file, read once however often it is included.
struct File {
    name: PathBuf,
    canonical: PathBuf,
    size: usize,
    /// Its words, with a NUL after each.
    words: String,
}

pub(super) struct Expander<'h> {
    host: &'h dyn Host,
    quoting: Quoting,
    /// What is left of the limit for the words of the line.
    remaining: usize,
    /// What is left of it for files to be read, which comes first.
    unread: usize,
    files: HashMap<(PathBuf, FileKind), Option<Rc<File>>>,
    /// The size of each file with all that it includes, which depends on how it is read.
    sizes: HashMap<(PathBuf, FileKind), usize>,
}

fn too_large(what: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("{what} exceeds the limit of {} MiB for one command line", LIMIT >> 20))
}

/// What is left of the limit after the words that were given directly.
pub(super) fn remaining_after(size: usize) -> Result<usize, Error> {
    LIMIT.checked_sub(size).ok_or_else(|| too_large("the line"))
}

impl<'h> Expander<'h> {
    pub fn new(host: &'h dyn Host, quoting: Quoting, remaining: usize) -> Expander<'h> {
        Expander { host, quoting, remaining, unread: remaining, files: HashMap::new(), sizes: HashMap::new() }
    }

    /// Appends a file's words to the line. Returns `false` if there is no such file.
    pub fn include(&mut self, path: &Path, kind: FileKind, line: &mut Line) -> Result<bool, Error> {
        let Some(file) = self.load(path, kind)? else { return Ok(false) };
        // Measuring first refuses files that multiply each other without expanding any of them.
        let size = self.measure(&file, kind)?;
        self.remaining = self.remaining.checked_sub(size).ok_or_else(|| too_large(&format!("`{}`", path.display())))?;

        let mut open = vec![(file, 0)];
        while let Some((file, offset)) = open.last_mut() {
            let file = Rc::clone(file);
            let Some(word) = next_word(&file, offset) else {
                open.pop();
                continue;
            };
            match self.included_by(&file, word, kind)? {
                Some(inner) => open.push((inner, 0)),
                None => line.push(word, Some(&file.name)),
            }
        }
        Ok(true)
    }

    /// The file that a word of another file includes.
    fn included_by(&mut self, outer: &File, word: &str, kind: FileKind) -> Result<Option<Rc<File>>, Error> {
        let folder = outer.name.parent().unwrap_or(Path::new(""));
        match (kind, word.strip_prefix('@')) {
            (FileKind::Response, Some(name)) => self.load(Path::new(name), kind),
            (FileKind::Response, None) => Ok(None),
            (FileKind::Config, name) => match name.or(word.strip_prefix("--config=")).map(|name| folder.join(name)) {
                Some(path) => self.load(&path, kind)?.map(Some).ok_or_else(|| missing_config(&path)),
                None => Ok(None),
            },
        }
    }

    fn measure(&mut self, root: &Rc<File>, kind: FileKind) -> Result<usize, Error> {
        let mut open = vec![(Rc::clone(root), 0, root.size)];
        let mut opened = HashSet::from([root.canonical.clone()]);
        let mut finished = 0;
        while let Some((file, offset, size)) = open.last_mut() {
            *size = size.saturating_add(std::mem::take(&mut finished));
            let file = Rc::clone(file);
            let Some(word) = next_word(&file, offset) else {
                finished = *size;
                self.sizes.insert((file.canonical.clone(), kind), finished);
                open.pop();
                continue;
            };
            let Some(inner) = self.included_by(&file, word, kind)? else { continue };
            if let Some(&size) = self.sizes.get(&(inner.canonical.clone(), kind)) {
                finished = size;
            } else if opened.insert(inner.canonical.clone()) {
                open.push((Rc::clone(&inner), 0, inner.size));
            } else {
                let message = format!("the response file `{}` includes itself", inner.name.display());
                return Err(Error::new(ErrorKind::Conflict, message));
            }
        }
        Ok(finished)
    }

    fn load(&mut self, path: &Path, kind: FileKind) -> Result<Option<Rc<File>>, Error> {
        let key = (path.to_owned(), kind);
        if let Some(file) = self.files.get(&key) {
            return Ok(file.clone());
        }
        let file = match self.read(path, kind) {
            Ok(file) => Some(Rc::new(file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                return Err(too_large(&format!("`{}`", path.display())));
            }
            Err(error) => {
                return Err(Error::new(ErrorKind::Unreadable, format!("cannot read `{}`: {error}", path.display())));
            }
        };
        self.files.insert(key, file.clone());
        Ok(file)
    }

    fn read(&mut self, path: &Path, kind: FileKind) -> io::Result<File> {
        let canonical = self.host.canonical_path(path)?;
        let bytes = self.host.read(path, self.unread)?;
        self.unread -= bytes.len();
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut words = String::with_capacity(text.len() + 1);
        // A word ends at a NUL, as it does for any C program.
        let mut append = |word: &str| words.extend([word.split('\0').next().unwrap_or_default(), "\0"]);
        match kind {
            FileKind::Response => self.quoting.split(&text).for_each(|word| append(&word)),
            FileKind::Config => split_config(&text).iter().for_each(|word| append(word)),
        }
        Ok(File { name: path.to_owned(), canonical, size: bytes.len(), words })
    }
}

fn next_word<'f>(file: &'f File, offset: &mut usize) -> Option<&'f str> {
    let (word, _) = file.words[*offset..].split_once('\0')?;
    *offset += word.len() + 1;
    Some(word)
}

pub(super) fn missing_config(path: &Path) -> Error {
    Error::new(ErrorKind::Unreadable, format!("cannot find the configuration file `{}`", path.display()))
}
