//! Seeded random choices, from which a generator builds one command line.

use std::cell::RefCell;
use std::fmt::Display;

use answers::Line;
use fact_tables::Release;
use fastrand::Rng;

use crate::data::{OPTIONS, cells, position, read};

/// One line under construction. Every method takes `&self`, so that calls nest:
/// `draw.sometimes(0.5, format!("-mcpu={}", draw.name(CPUS)))`.
pub struct Draw {
    pub release: Release,
    random: RefCell<Rng>,
    arguments: RefCell<Vec<String>>,
}

/// Building the line.
impl Draw {
    pub fn new(release: Release, seed: u64) -> Draw {
        Draw { release, random: Rng::with_seed(seed).into(), arguments: RefCell::default() }
    }

    /// Appends shell words that belong together, such as `-target-cpu fiji`. A first word without a
    /// dash is the compiler's name.
    pub fn add(&self, words: impl Display) {
        self.arguments.borrow_mut().push(words.to_string());
    }

    /// Appends the words with this probability.
    pub fn sometimes(&self, probability: f64, words: impl Display) {
        if self.chance(probability) {
            self.add(words);
        }
    }

    /// Appends between none and `most` arguments.
    pub fn up_to<T: Display>(&self, most: usize, words: impl Fn() -> T) {
        (0..self.below(most + 1)).for_each(|_| self.add(words()));
    }

    /// Shuffles what was added so far, except the first argument.
    pub fn shuffle(&self) {
        self.random.borrow_mut().shuffle(self.arguments.borrow_mut().get_mut(1..).unwrap_or_default());
    }

    /// The driver flags that hand these words to the front end: `xclang("-target-feature +avx")`.
    pub fn xclang(&self, words: impl Display) -> String {
        words.to_string().split_whitespace().map(|word| format!("-Xclang {word}")).collect::<Vec<_>>().join(" ")
    }

    /// Whether an argument so far contains one of these texts.
    pub fn has_any(&self, texts: &[&str]) -> bool {
        self.arguments.borrow().iter().any(|words| texts.iter().any(|text| words.contains(text)))
    }

    pub fn finish(self) -> anyhow::Result<Line> {
        Line::parse(self.release, &self.arguments.into_inner().join(" "))
    }
}

/// Choosing.
impl Draw {
    pub fn chance(&self, probability: f64) -> bool {
        self.random.borrow_mut().f64() < probability
    }

    /// A number from 0 to `end - 1`.
    pub fn below(&self, end: usize) -> usize {
        self.random.borrow_mut().u64(..end as u64) as usize
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// One of the words in a text: `word("soft softfp hard")`.
    pub fn word<'a>(&self, words: &'a str) -> &'a str {
        self.pick(&words.split_whitespace().collect::<Vec<_>>())
    }

    /// `+` or `-`, the first more often.
    pub fn sign(&self) -> char {
        if self.chance(0.65) { '+' } else { '-' }
    }

    /// The name with one letter dropped, doubled, replaced or in upper case.
    pub fn misspell(&self, name: &str) -> String {
        let mut letters: Vec<char> = name.chars().collect();
        let Some(last) = letters.len().checked_sub(1) else { return "x".into() };
        let position = self.below(last + 1);
        match self.below(4) {
            0 if last > 0 => _ = letters.remove(position),
            1 => letters.insert(position, letters[position]),
            2 => letters[position] = letters[position].to_ascii_uppercase(),
            _ => letters[position] = self.random.borrow_mut().lowercase(),
        }
        letters.into_iter().collect()
    }
}

/// Choosing from tables. A table's path is relative to `crates/`.
impl Draw {
    /// A name from the table's first column. Now and then it is another release's, or misspelt.
    pub fn name(&self, table: &str) -> String {
        let column = &read(table).columns[0].0;
        let own = self.column(table, column);
        match self.below(100) {
            0..2 if !own.is_empty() => self.misspell(self.pick(&own)),
            8.. if !own.is_empty() => self.pick(&own).into(),
            _ => self.pick(&self.column_of_any_release(table, column)).into(),
        }
    }

    /// The cells of a column in this release, less the empty ones.
    pub fn column(&self, table: &str, column: &str) -> Vec<&'static str> {
        cells(table, column, read(table).rows_in(self.release))
    }

    pub fn column_of_any_release(&self, table: &str, column: &str) -> Vec<&'static str> {
        cells(table, column, read(table).rows.iter())
    }

    /// The cells of `column` in this release, in the rows whose cell in `condition.0` is `condition.1`.
    pub fn column_where(&self, table: &str, column: &str, condition: (&str, &str)) -> Vec<&'static str> {
        let tested = position(table, condition.0);
        let rows = read(table).rows.iter().filter(|row| row[tested] == condition.1);
        cells(table, column, rows.filter(|row| self.has_row(table, row)))
    }

    /// The driver's valueless flags of a group in `options.tsv`, such as `x86-features`, in this release.
    pub fn options(&self, group: &str) -> Vec<&'static str> {
        cells(OPTIONS, "spelling", flags_of(group).filter(|row| self.has_row(OPTIONS, row)))
    }

    /// One of [`Draw::options`]. Now and then it is another release's.
    pub fn option(&self, group: &str) -> &'static str {
        let own = self.options(group);
        self.pick(&if own.is_empty() || self.chance(0.02) { cells(OPTIONS, "spelling", flags_of(group)) } else { own })
    }

    fn has_row(&self, table: &str, row: &[String]) -> bool {
        let releases = read(table).column("releases").and_then(|column| row[column].parse().ok());
        releases.is_none_or(|releases: fact_tables::Releases| releases.contains(self.release))
    }
}

fn flags_of(group: &str) -> impl Iterator<Item = &'static Vec<String>> {
    let [in_group, shape, driver] = ["group", "shape", "driver"].map(|column| position(OPTIONS, column));
    read(OPTIONS).rows.iter().filter(move |row| row[in_group] == group && row[shape] == "flag" && row[driver] == "yes")
}
