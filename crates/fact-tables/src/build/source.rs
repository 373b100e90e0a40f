//! Pieces of generated Rust that every kind of table needs.

use std::collections::HashMap;

use crate::index::hash;
use crate::{FeatureSet, Index};

/// One string that holds every distinct text of a table.
#[derive(Default)]
pub struct Pool {
    text: String,
    starts: HashMap<String, usize>,
}

impl Pool {
    /// An expression for the [`crate::Text`] of this string.
    pub fn add(&mut self, text: &str) -> String {
        let start = *self.starts.entry(text.to_owned()).or_insert_with(|| {
            self.text.push_str(text);
            self.text.len() - text.len()
        });
        format!("T({start},{})", text.len())
    }

    /// The item `POOL`, and the short name that [`Pool::add`] uses.
    pub fn items(&self) -> String {
        format!("use ::fact_tables::Text as T;\nstatic POOL: &str = {:?};\n", self.text)
    }
}

/// An expression for the [`Index`] that leads from each key to the first row that has it.
pub fn index<'a>(keys: impl ExactSizeIterator<Item = &'a str>) -> Result<String, String> {
    if keys.len() >= Index::ROW_BITS as usize {
        return Err("too many rows for an index".into());
    }
    let mut slots = vec![Index::EMPTY; (keys.len() * 2).next_power_of_two()];
    let mut last_rows = HashMap::new();
    for (row, key) in keys.enumerate() {
        match last_rows.insert(key, row) {
            Some(last) if last + 1 == row => continue,
            Some(_) => return Err(format!("the rows for `{key}` are not adjacent")),
            None => {}
        }
        let mask = slots.len() - 1;
        let hash = hash(key.as_bytes());
        let mut slot = hash as usize;
        while slots[slot & mask] != Index::EMPTY {
            slot += 1;
        }
        slots[slot & mask] = hash & !Index::ROW_BITS | row as u32;
    }
    Ok(format!("::fact_tables::Index(&{slots:?})"))
}

/// An expression for the set.
pub fn feature_set(set: &FeatureSet) -> String {
    format!("::fact_tables::FeatureSet({:?})", set.0)
}

/// `sse4.2` becomes `SSE4_2`, and `64bit` becomes `_64BIT`.
pub fn constant_name(name: &str) -> String {
    let body = name.to_ascii_uppercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    if body.starts_with(|letter: char| letter.is_ascii_digit()) { format!("_{body}") } else { body }
}

/// `joined-or-separate` becomes `JoinedOrSeparate`.
pub fn variant_name(cell: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    cell.split('-').map(capitalized).collect()
}
