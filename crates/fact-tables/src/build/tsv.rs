//! Reads a table as text.

use std::path::Path;
use std::{fs, io};

use crate::Release;

/// A table whose cells are still text.
pub struct Tsv {
    /// The name and type of each column.
    pub columns: Vec<(String, String)>,
    /// The cells of each row, one for every column.
    pub rows: Vec<Vec<String>>,
}

impl Tsv {
    /// Reads a table. A row may leave out empty cells at its end.
    pub fn read(path: &Path) -> io::Result<Tsv> {
        let invalid = |problem: String| io::Error::other(format!("{}: {problem}", path.display()));
        let text = fs::read_to_string(path).map_err(|error| invalid(error.to_string()))?;
        let mut lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let columns = (lines.next().unwrap_or_default().split('\t'))
            .map(|column| column.split_once(':').map(|(name, kind)| (name.to_owned(), kind.to_owned())))
            .collect::<Option<Vec<_>>>()
            .ok_or_else(|| invalid("each column must be written `name:type`".into()))?;
        let mut rows = Vec::new();
        for line in lines {
            let mut cells: Vec<String> = line.split('\t').map(str::to_owned).collect();
            if cells.len() > columns.len() {
                return Err(invalid(format!("too many cells in `{line}`")));
            }
            cells.resize(columns.len(), String::new());
            rows.push(cells);
        }
        Ok(Tsv { columns, rows })
    }

    /// The position of the column with this name.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|(column, _)| column == name)
    }

    /// The position of the first column of this type.
    pub(super) fn column_of_type(&self, kind: &str) -> Option<usize> {
        self.columns.iter().position(|(_, column)| column == kind)
    }

    /// The rows that hold in a release: all of them, if the table has no column of releases.
    pub fn rows_in(&self, release: Release) -> impl Iterator<Item = &Vec<String>> {
        let column = self.column_of_type("releases");
        let holds = move |cell: &str| cell.parse::<crate::Releases>().is_ok_and(|set| set.contains(release));
        self.rows.iter().filter(move |row| column.is_none_or(|column| holds(&row[column])))
    }
}
