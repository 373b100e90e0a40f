//! Folds names that agree in every other fact into one row: a stem, and the endings that it takes.

use std::collections::BTreeMap;

use fact_tables::{Release, Releases};

use super::Table;

/// Keeps a row readable, and a look-up's scan of its endings short.
const MOST_ENDINGS: usize = 120;

/// A name, and the cells that follow its stem and ending.
pub type Row = (String, Vec<String>);

pub struct Patterns {
    separator: char,
    rows: BTreeMap<Row, Releases>,
}

impl Patterns {
    /// A stem ends before a `separator`.
    pub fn new(separator: char) -> Patterns {
        Patterns { separator, rows: BTreeMap::new() }
    }

    pub fn add(&mut self, release: Release, rows: Vec<Row>) {
        for row in rows {
            let releases = self.rows.entry(row).or_default();
            *releases = releases.or(Releases::only(release.major()));
        }
    }

    /// The table's first two columns are the stem and its endings.
    pub fn fill(&self, mut table: Table) -> Table {
        let mut alike: BTreeMap<(&[String], Vec<Release>), Vec<&str>> = BTreeMap::new();
        for ((name, cells), releases) in &self.rows {
            alike.entry((cells, releases.iter().collect())).or_default().push(name);
        }
        for ((cells, releases), names) in alike {
            for (stem, endings) in fold(&names, self.separator, 0) {
                let row: Vec<&str> = [stem, &endings].into_iter().chain(cells.iter().map(String::as_str)).collect();
                releases.iter().for_each(|&release| table.add(release, &row));
            }
        }
        table
    }
}

/// Stems and their endings for names that share their first `shared` bytes.
fn fold<'a>(names: &[&'a str], separator: char, shared: usize) -> Vec<(&'a str, String)> {
    let next_stem = |name: &'a str| {
        let word = name.get(shared + 1..).unwrap_or_default().find(separator);
        word.map(|length| &name[..shared + 1 + length])
    };
    let mut groups: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    names.iter().for_each(|name| groups.entry(next_stem(name)).or_default().push(name));

    let stem = &names[0][..shared];
    let words = stem.split(separator).filter(|word| !["", "builtin", "llvm", "mask", "maskz"].contains(word));
    // Every look-up below a short stem, such as `_mm512`, scans all of that stem's rows.
    let fewest_endings = [usize::MAX, 12, 2][words.count().min(2)];
    let has_longer_stem = groups.len() == 1 && !groups.contains_key(&None);
    if (fewest_endings..=MOST_ENDINGS).contains(&names.len()) && !has_longer_stem {
        let endings: Vec<&str> = names.iter().map(|name| &name[shared + 1..]).collect();
        if !endings.contains(&"") {
            return vec![(stem, endings.join(" "))];
        }
    }
    let rows_of = |(stem, names): (Option<&str>, Vec<&'a str>)| match stem {
        Some(stem) => fold(&names, separator, stem.len()),
        None => names.into_iter().map(|name| (name, String::new())).collect(),
    };
    groups.into_iter().flat_map(rows_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fold_under_their_longest_common_stem() {
        let names = ["__builtin_sve_svadd_s8_m", "__builtin_sve_svadd_u8_m", "__dmb"];
        let rows = [("__builtin_sve_svadd", "s8_m u8_m".to_owned()), ("__dmb", String::new())];
        let mut folded = fold(&names, '_', 0);
        folded.sort();
        assert_eq!(folded, rows);
    }
}
