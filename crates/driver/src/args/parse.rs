//! Turns words into arguments. As in clang, the longest option that fits a word wins.

use target_info::{Error, ErrorKind, Position, Release};

use super::option::{Shape, options};
use super::{Arg, Args, Grammar, Opt};

/// By an option's second byte, the lengths of the names that take a joined value and do not end in
/// `=`. Only at those lengths, and after each `=`, can a word's option end before the word does.
static JOINED_LENGTHS: [u64; 128] = {
    let (mut lengths, mut index) = ([0; 128], 0);
    while index < options::ROWS.len() {
        let name = options::ROWS[index].spelling().as_bytes();
        if options::ROWS[index].shape().joins() && name.len() > 1 && name[name.len() - 1] != b'=' {
            lengths[name[1] as usize] |= 1 << name.len();
        }
        index += 1;
    }
    lengths
};

/// No name that takes a joined value is longer.
const LONGEST_JOINED: usize = 127;

/// The option that a word starts with, and the row that spells it.
fn find_option(word: &str, grammar: Grammar, release: Release) -> Option<(Opt, &'static options::Row)> {
    let bytes = word.as_bytes();
    let named = |length: usize| {
        let first = options::position(&bytes[..length])?;
        let rows = options::ROWS[first..].iter().take_while(|row| row.spelling().as_bytes() == &bytes[..length]);
        let fitting = rows.filter(|row| grammar.has(row, release) && (length == bytes.len() || row.shape().joins()));
        fitting.min_by_key(|row| row.shape().joins()).map(|row| (Opt::of(row, first), row))
    };
    let joined_lengths = JOINED_LENGTHS.get(usize::from(*bytes.get(1)?)).copied().unwrap_or_default();
    let may_end_at = |length: &usize| bytes[length - 1] == b'=' || (*length < 64 && joined_lengths >> length & 1 != 0);
    named(bytes.len()).or_else(|| (2..bytes.len().min(LONGEST_JOINED)).rev().filter(may_end_at).find_map(named))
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
            let found = word.starts_with(['-', '/']).then(|| find_option(word, grammar, release)).flatten();
            let Some((opt, row)) = found else {
                match word.as_bytes() {
                    [] => {}
                    [b'-', _, ..] => self.push(Arg::new(Opt::UNKNOWN, word, position)),
                    _ => self.push(Arg::new(Opt::INPUT, word, position)),
                }
                continue;
            };

            let joined = &word[row.spelling().len()..];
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
