//! Turns words into arguments. As in clang, the longest option that fits a word wins.

use target_info::{Error, ErrorKind, Position, Release, ascii};

use super::option::{Shape, options, shared_length};
use super::{Arg, Args, Grammar, Opt, OptSet};

/// The lengths of some names, a bit for each.
#[derive(Clone, Copy)]
struct Lengths {
    /// Of every name, modulo 64. A `-D` or `-I` with its value is seldom worth looking up whole.
    all: u64,
    /// Of the names that take a joined value and do not end at their first `=`. Only at these
    /// lengths, and after its first `=`, can a word's option end before the word does.
    joined: u64,
}

/// For each byte, the lengths of the names that have it at this index, or are too short to.
const fn lengths_by_byte(at: usize) -> [Lengths; 128] {
    let (mut lengths, mut too_short, mut index) =
        ([Lengths { all: 0, joined: 0 }; 128], Lengths { all: 0, joined: 0 }, 0);
    while index < options::ROWS.len() {
        let (row, name) = (&options::ROWS[index], options::ROWS[index].spelling().as_bytes());
        let own = if at < name.len() { &mut lengths[name[at] as usize] } else { &mut too_short };
        own.all |= 1 << (name.len() % 64);
        if row.shape().joins() && end_of_name(name) != name.len() {
            own.joined |= 1 << name.len();
        }
        index += 1;
    }
    let mut byte = 0;
    while byte < lengths.len() {
        lengths[byte].all |= too_short.all;
        lengths[byte].joined |= too_short.joined;
        byte += 1;
    }
    lengths
}

/// The lengths at which a word could have a name, to judge by its second and third byte.
fn possible_lengths(word: &[u8]) -> Lengths {
    static BY_SECOND: [Lengths; 128] = lengths_by_byte(1);
    static BY_THIRD: [Lengths; 128] = lengths_by_byte(2);
    let byte = |at: usize| usize::from(word.get(at).copied().unwrap_or_default()) % 128;
    let (second, third) = (BY_SECOND[byte(1)], BY_THIRD[byte(2)]);
    Lengths { all: second.all & third.all, joined: second.joined & third.joined }
}

/// The length up to and with the first `=`, or 0.
const fn end_of_name(word: &[u8]) -> usize {
    let mut index = 0;
    while index < word.len() && word[index] != b'=' {
        index += 1;
    }
    if index < word.len() { index + 1 } else { 0 }
}

/// The names that also start a longer one, as `-mabi=` starts `-mabi=ieeelongdouble`.
static CONTINUED: OptSet = {
    let (mut set, mut first, mut index) = (OptSet::EMPTY, 0, 0);
    while index < options::ROWS.len() {
        let (earlier, name) = (options::ROWS[first].spelling().as_bytes(), options::ROWS[index].spelling().as_bytes());
        let shared = shared_length(earlier, name);
        if shared < name.len() {
            if shared == earlier.len() {
                set.insert(Opt(first as u16));
            }
            first = index;
        }
        index += 1;
    }
    set
};

/// The option, the row that spells it, and the length of that spelling.
type Found = (Opt, &'static options::Row, usize);

/// The option that a word starts with.
#[inline]
fn find_option(word: &[u8], grammar: Grammar, release: Release) -> Option<Found> {
    let Lengths { all, joined: mut joined_lengths } = possible_lengths(word);
    let name_of_length =
        |length: usize| if all >> (length % 64) & 1 != 0 { options::position(&word[..length]) } else { None };
    let before_value = ascii::position(word, b'=').map_or(0, |equals| equals + 1);
    let mut length = word.len();
    // Most words with a value have the option that ends at their `=`, so that is tried out of turn.
    if before_value > 0
        && let Some(first) = name_of_length(before_value).filter(|&first| !CONTINUED.contains(Opt(first as u16)))
        && let Some(found) = fitting_row(first, before_value, word, grammar, release)
    {
        return Some(found);
    }
    while length > 0 {
        if let Some(found) = name_of_length(length).and_then(|first| fitting_row(first, length, word, grammar, release))
        {
            return Some(found);
        }
        joined_lengths &= u64::MAX >> 64usize.saturating_sub(length);
        let next_joined = joined_lengths.checked_ilog2().unwrap_or(0) as usize;
        length = if before_value < length { next_joined.max(before_value) } else { next_joined };
    }
    None
}

/// Among the rows from `first` on that spell the word's first `length` bytes, the one that can take the word.
#[inline(always)]
fn fitting_row(first: usize, length: usize, word: &[u8], grammar: Grammar, release: Release) -> Option<Found> {
    let is_whole = length == word.len();
    let mut rows =
        options::starting_at(first).filter(|row| grammar.has(row, release) && (is_whole || row.shape().joins()));
    let row = rows.next()?;
    // A whole word is a flag rather than an option with an empty value.
    let flag = (is_whole && row.shape().joins()).then(|| rows.find(|row| !row.shape().joins()));
    let row = flag.flatten().unwrap_or(row);
    Some((Opt::of(row, first), row, length))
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
