//! Turns words into arguments. As in clang, the longest option that fits a word wins.

use target_info::{Error, ErrorKind, Position, Release};

use super::option::{Shape, options};
use super::{Arg, Args, Grammar, Opt};

/// The lengths of the names that have one second byte, a bit for each.
#[derive(Clone, Copy)]
struct Lengths {
    /// Of every name, modulo 64. A `-D` or `-I` with its value is seldom worth looking up whole.
    all: u64,
    /// Of the names that take a joined value and do not end at their first `=`. Only at these
    /// lengths, and after its first `=`, can a word's option end before the word does.
    joined: u64,
}

static LENGTHS: [Lengths; 128] = {
    let (mut lengths, mut index) = ([Lengths { all: 0, joined: 0 }; 128], 0);
    while index < options::ROWS.len() {
        let row = &options::ROWS[index];
        if let name @ [_, second, ..] = row.spelling().as_bytes() {
            lengths[*second as usize].all |= 1 << (name.len() % 64);
            if row.shape().joins() && end_of_name(name) != name.len() {
                lengths[*second as usize].joined |= 1 << name.len();
            }
        }
        index += 1;
    }
    lengths
};

/// The length up to and with the first `=`, or 0.
const fn end_of_name(word: &[u8]) -> usize {
    let mut index = 0;
    while index < word.len() && word[index] != b'=' {
        index += 1;
    }
    if index < word.len() { index + 1 } else { 0 }
}

/// The option that a word starts with, the row that spells it, and the length of that spelling.
fn find_option(word: &[u8], grammar: Grammar, release: Release) -> Option<(Opt, &'static options::Row, usize)> {
    let Lengths { all, joined: mut joined_lengths } = *LENGTHS.get(usize::from(*word.get(1)?))?;
    let (mut length, mut first_equals) = (word.len(), None);
    while length > 0 {
        if all >> (length % 64) & 1 != 0
            && let Some(first) = options::position(&word[..length])
        {
            let fits = |row: &&options::Row| grammar.has(row, release) && (length == word.len() || row.shape().joins());
            let mut rows = options::starting_at(first).filter(fits);
            if let Some(row) = rows.next() {
                // A whole word is a flag rather than an option with an empty value.
                let flag = (length == word.len() && row.shape().joins()).then(|| rows.find(|row| !row.shape().joins()));
                let row = flag.flatten().unwrap_or(row);
                return Some((Opt::of(row, first), row, length));
            }
        }
        joined_lengths &= u64::MAX >> 64usize.saturating_sub(length);
        let before_value = Some(*first_equals.get_or_insert_with(|| end_of_name(word))).filter(|&end| end < length);
        length = before_value.unwrap_or(0).max(joined_lengths.checked_ilog2().unwrap_or(0) as usize);
    }
    None
}

impl<'a> Args<'a> {
    /// Parses words, and appends their arguments. An unknown option is kept as [`Opt::UNKNOWN`].
    pub fn parse(
        &mut self,
        words: impl IntoIterator<Item = (Position, &'a str)>,
        grammar: Grammar,
        release: Release,
    ) -> Result<(), Error> {
        let mut words = words.into_iter();
        while let Some((position, word)) = words.next() {
            let found = match word.as_bytes() {
                bytes @ [b'-' | b'/', ..] => find_option(bytes, grammar, release),
                _ => None,
            };
            let Some((opt, row, length)) = found else {
                match word.as_bytes() {
                    [] => {}
                    [b'-', _, ..] => self.push(Arg::new(Opt::UNKNOWN, word, position)),
                    _ => self.push(Arg::new(Opt::INPUT, word, position)),
                }
                continue;
            };

            let joined = &word[length..];
            let mut arg = Arg { row: Some(row), ..Arg::new(opt, joined, position) };
            let mut next = || words.next().ok_or_else(|| missing_value(word, row, position));
            match row.shape() {
                Shape::Flag => arg.value = row.preset().into(),
                Shape::Joined | Shape::CommaJoined => {}
                Shape::JoinedOrSeparate if !joined.is_empty() => {}
                Shape::Separate | Shape::JoinedOrSeparate => {
                    let (position, value) = next()?;
                    (arg.value_position, arg.value) = (Some(position), value.into());
                }
                Shape::JoinedAndSeparate => {
                    let (position, value) = next()?;
                    (arg.value_position, arg.second_value) = (Some(position), value);
                }
                Shape::Several => (0..row.count()).try_for_each(|_| next().map(drop))?,
                Shape::Rest => words.by_ref().for_each(|(at, input)| self.push(Arg::new(Opt::INPUT, input, at))),
                Shape::JoinedAndRest => words.by_ref().for_each(drop),
            }
            self.push(arg);
        }
        Ok(())
    }
}

fn missing_value(word: &str, row: &options::Row, position: Position) -> Error {
    let message = match row.count() {
        0 | 1 => format!("`{word}` needs a value after it"),
        count => format!("`{word}` needs {count} values after it"),
    };
    Error::new(ErrorKind::MissingValue, message).at(position)
}
