//! Streams the entries of a compilation database.
//!
//! serde_json is several times faster on a slice than on a reader, and can then lend out its strings.
//! So the list's own punctuation is read here, and each entry is parsed from a window on the file.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use serde::de::{Deserialize, Deserializer, Error as _, MapAccess, Visitor};

use crate::Error;

const WINDOW: usize = 1 << 17;
/// An entry is one command line, and so has a line's limit.
const LARGEST_ENTRY: usize = 64 << 20;

/// A string that is copied only if it has escapes.
#[derive(serde::Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

pub enum Command<'a> {
    Words(Vec<Text<'a>>),
    Quoted(Cow<'a, str>),
}

pub struct Entry<'a> {
    pub directory: Cow<'a, str>,
    pub file: Cow<'a, str>,
    pub command: Command<'a>,
}

impl<'a> Deserialize<'a> for Entry<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Entry<'a>, D::Error> {
        deserializer.deserialize_map(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'a> Visitor<'a> for EntryVisitor {
    type Value = Entry<'a>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an entry: an object with `file`, and `command` or `arguments`")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Entry<'a>, M::Error> {
        let (mut directory, mut file, mut command, mut arguments) = (None, None, None, None);
        while let Some(Text(key)) = map.next_key()? {
            let mut text = || map.next_value::<Option<Text>>().map(|text| text.map(|text| text.0));
            match &*key {
                "directory" => directory = text()?,
                "file" => file = text()?,
                "command" => command = text()?.map(Command::Quoted),
                "output" => _ = text()?,
                "arguments" => arguments = map.next_value::<Option<_>>()?.map(Command::Words),
                // Unlike ignoring a value, building one has a limit on nesting.
                _ => _ = map.next_value::<serde_json::Value>()?,
            }
        }
        Ok(Entry {
            directory: directory.unwrap_or_default(),
            file: file.ok_or_else(|| M::Error::custom("the entry has no `file`"))?,
            command: (arguments.or(command))
                .ok_or_else(|| M::Error::custom("the entry has neither `command` nor `arguments`"))?,
        })
    }
}

/// Calls `visit` with each entry, in order.
pub fn read(bytes: impl Read, mut visit: impl FnMut(&Entry)) -> Result<(), Error> {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    let source = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
    let mut window = Window { source, bytes: Vec::new(), next: 0, origin: (1, 0) };

    window.expect(b"[", "`[`, since a compilation database is a list")?;
    if window.peek()? == Some(b']') {
        window.next += 1;
    } else {
        window.entry(&mut visit)?;
        while window.expect(b",]", "`,` or `]`")? == b',' {
            window.entry(&mut visit)?;
        }
    }
    window.peek()?.map_or(Ok(()), |_| Err(window.error(1, "there is more text after the list".into())))
}

struct Window<R> {
    source: R,
    bytes: Vec<u8>,
    /// The first byte that was not read yet.
    next: usize,
    /// The line of `bytes[0]`, and how many bytes of that line precede it.
    origin: (usize, usize),
}

impl<R: Read> Window<R> {
    fn place(&self, offset: usize) -> (usize, usize) {
        let (before, (line, column)) = (&self.bytes[..offset], self.origin);
        let lines = memchr::memchr_iter(b'\n', before).count();
        (line + lines, memchr::memrchr(b'\n', before).map_or(column + offset, |start| offset - start - 1))
    }

    /// An error at the last of the next `length` bytes.
    fn error(&self, length: usize, problem: String) -> Error {
        let (line, column) = self.place(self.bytes.len().min(self.next + length));
        Error::Malformed { line, column: column.max(1), problem }
    }

    /// Drops what was read, and takes in at least as much as is left, so that a long entry is parsed
    /// only a few times. Returns `false` at the end of the file.
    fn refill(&mut self) -> Result<bool, Error> {
        self.origin = self.place(self.next);
        self.bytes.drain(..std::mem::take(&mut self.next));
        let left = self.bytes.len();
        if left >= LARGEST_ENTRY {
            return Err(self.error(1, format!("the entry exceeds the limit of {} MiB", LARGEST_ENTRY >> 20)));
        }
        let wanted = left.max(WINDOW).min(LARGEST_ENTRY - left);
        Ok(self.source.by_ref().take(wanted as u64).read_to_end(&mut self.bytes)? > 0)
    }

    /// Skips white space, and returns the next byte.
    fn peek(&mut self) -> Result<Option<u8>, Error> {
        loop {
            self.next += self.bytes[self.next..].iter().take_while(|byte| b" \t\r\n".contains(byte)).count();
            if self.next < self.bytes.len() || !self.refill()? {
                return Ok(self.bytes.get(self.next).copied());
            }
        }
    }

    fn expect(&mut self, marks: &[u8], description: &str) -> Result<u8, Error> {
        match self.peek()? {
            Some(mark) if marks.contains(&mark) => {
                self.next += 1;
                Ok(mark)
            }
            Some(_) => Err(self.error(1, format!("expected {description}"))),
            None => Err(self.error(0, format!("the file ends early: expected {description}"))),
        }
    }

    fn entry(&mut self, visit: &mut impl FnMut(&Entry)) -> Result<(), Error> {
        loop {
            if self.peek()? == Some(b']') {
                return Err(self.error(1, "JSON allows no comma after the last entry".into()));
            }
            let mut entries = serde_json::Deserializer::from_slice(&self.bytes[self.next..]).into_iter::<Entry>();
            match entries.next() {
                Some(Ok(entry)) => {
                    visit(&entry);
                    self.next += entries.byte_offset();
                    return Ok(());
                }
                Some(Err(error)) if !error.is_eof() => return Err(self.malformed(&error)),
                _ => {}
            }
            if !self.refill()? {
                return Err(self.error(self.bytes.len(), "the file ends early, before its entry does".into()));
            }
        }
    }

    /// The parser counts from the start of the entry, and quotes a misplaced string in full.
    fn malformed(&self, error: &serde_json::Error) -> Error {
        let (line, column) = self.place(self.next);
        let message = error.to_string();
        let problem = match message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem) {
            "recursion limit exceeded" => "the nesting exceeds the limit of 128 levels".to_owned(),
            problem => format!("{problem:.200}"),
        };
        let column = if error.line() > 1 { error.column() } else { column + error.column() };
        Error::Malformed { line: line + error.line().saturating_sub(1), column: column.max(1), problem }
    }
}
