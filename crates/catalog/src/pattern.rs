//! Names that are stored as a stem and the endings that it takes.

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
            Self::with_stem(stem).filter(move |row| row.stem_and_endings().1.split(' ').any(|known| known == ending))
        });
        Self::with_stem(name).filter(|row| row.stem_and_endings().1.is_empty()).chain(folded)
    }

    /// The names that the row stands for.
    fn names(&self) -> impl Iterator<Item = String> {
        let (stem, endings) = self.stem_and_endings();
        endings.split(' ').map(move |ending| match ending {
            "" => stem.to_owned(),
            _ => format!("{stem}{}{ending}", Self::SEPARATOR),
        })
    }
}

/// In separators. It keeps the look-up of a very long name linear.
pub const LONGEST_STEM: usize = 32;
