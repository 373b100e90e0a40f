//! Names that are stored as a stem and the endings that it takes.

use std::fmt;

/// A name as the tables hold it. There are tens of thousands, so none is put together until it is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    stem: &'static str,
    separator: char,
    ending: &'static str,
}

impl Name {
    /// Appends it to the text.
    pub fn push_to(self, text: &mut String) {
        text.push_str(self.stem);
        if !self.ending.is_empty() {
            text.push(self.separator);
            text.push_str(self.ending);
        }
    }
}

impl From<&'static str> for Name {
    fn from(stem: &'static str) -> Name {
        Name { stem, separator: ' ', ending: "" }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.push_to(&mut text);
        out.pad(&text)
    }
}

/// A table's row that stands for one name or for many.
pub trait Pattern: Sized + 'static {
    /// What joins a stem to an ending.
    const SEPARATOR: char;

    fn with_stem(stem: &str) -> impl Iterator<Item = &'static Self>;
    fn stem_and_endings(&self) -> (&'static str, &'static str);

    /// The rows that stand for this name.
    fn matching(name: &str) -> impl Iterator<Item = &'static Self> {
        let splits = name.match_indices(Self::SEPARATOR).map(|(end, _)| (&name[..end], &name[end + 1..]));
        let folded = splits.take(LONGEST_STEM).filter(|(_, ending)| !ending.is_empty()).flat_map(|(stem, ending)| {
            // Searching is much faster than splitting, and rules out nearly every row.
            let has_ending = move |endings: &str| endings.contains(ending) && endings.split(' ').any(|it| it == ending);
            Self::with_stem(stem).filter(move |row| has_ending(row.stem_and_endings().1))
        });
        Self::with_stem(name).filter(|row| row.stem_and_endings().1.is_empty()).chain(folded)
    }

    /// The names that the row stands for.
    fn names(&self) -> impl Iterator<Item = Name> {
        let (stem, endings) = self.stem_and_endings();
        let endings = endings.split_ascii_whitespace().chain(endings.is_empty().then_some(""));
        endings.map(move |ending| Name { stem, separator: Self::SEPARATOR, ending })
    }
}

/// In separators. It keeps the look-up of a very long name linear.
pub const LONGEST_STEM: usize = 32;
