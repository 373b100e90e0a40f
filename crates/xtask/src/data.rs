//! The tables in each crate's `data` folder, as text. A table's path is relative to `crates/`.
//!
//! xtask links no crate that compiles them, or a table that does not compile would stop the
//! generator that can mend it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use fact_tables::Release;
use fact_tables::build::Tsv;

pub const OPTIONS: &str = "driver/data/options.tsv";
const ARCHITECTURES: &str = "target-info/data/triple/architectures.tsv";
pub const ARCH_NAMES: &str = "target-info/data/triple/arch-names.tsv";
pub const SYSTEMS: &str = "target-info/data/triple/systems.tsv";

pub fn path(table: &str) -> PathBuf {
    crate::workspace().join("crates").join(table)
}

/// Reads each table once. A missing one is a mistake in the code that names it.
pub fn read(table: &str) -> &'static Tsv {
    static TABLES: Mutex<BTreeMap<String, &Tsv>> = Mutex::new(BTreeMap::new());
    let mut tables = TABLES.lock().expect("reading a table failed before");
    tables
        .entry(table.to_owned())
        .or_insert_with(|| Box::leak(Box::new(Tsv::read(&path(table)).unwrap_or_else(|error| panic!("{error}")))))
}

pub fn position(table: &str, column: &str) -> usize {
    read(table).column(column).unwrap_or_else(|| panic!("{table} has no column `{column}`"))
}

/// The cells of a column in these rows, less the empty ones.
pub fn cells(table: &str, column: &str, rows: impl Iterator<Item = &'static Vec<String>>) -> Vec<&'static str> {
    let column = position(table, column);
    rows.map(|row| row[column].as_str()).filter(|cell| !cell.is_empty()).collect()
}

#[derive(Clone, Copy)]
pub struct Arch {
    /// As LLVM spells it in a triple.
    pub name: &'static str,
    pub family: &'static str,
}

/// The architectures that a release has a name for.
pub fn architectures(release: Release) -> impl Iterator<Item = Arch> {
    let [name, family] = ["name", "family"].map(|column| position(ARCHITECTURES, column));
    let known = cells(ARCH_NAMES, "name", read(ARCH_NAMES).rows_in(release));
    let all = read(ARCHITECTURES).rows.iter().map(move |row| Arch { name: &row[name], family: &row[family] });
    all.filter(move |arch| known.contains(&arch.name))
}

/// The usual name of each system of a release, and its value in a column of type `Os`.
pub fn systems(release: Release) -> Vec<(&'static str, &'static str)> {
    let [name, value, is_alias] = ["name", "value", "is_alias"].map(|column| position(SYSTEMS, column));
    let rows = read(SYSTEMS).rows_in(release).filter(|row| row[is_alias].is_empty());
    [("unknown", "unknown")].into_iter().chain(rows.map(|row| (&*row[name], &*row[value]))).collect()
}
