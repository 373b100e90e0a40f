//! Generates the module of one table: its `Row` type, the rows and their look-ups.

use super::Tsv;
use super::features::Universe;
use super::source::{self, Pool};
use crate::Releases;

pub fn module(table: &Tsv, universe: &Universe) -> Result<String, String> {
    let (mut fields, mut accessors) = (String::new(), String::new());
    for (position, (name, kind)) in table.columns.iter().enumerate() {
        let stored = stored_type(kind);
        let (returned, value) = match kind.as_str() {
            "key" | "text" => ("&'static str".to_owned(), format!("self.{position}.in_pool(POOL)")),
            "features" | "implies" => (format!("&{stored}"), format!("&self.{position}")),
            _ => (stored.clone(), format!("self.{position}")),
        };
        if kind == "text" {
            accessors += &format!(
                "#[inline] pub fn {name}_is(&self, text: &str) -> bool {{ self.{position}.equals(POOL, text.as_bytes()) }}\n"
            );
        }
        fields += &(stored + ",");
        accessors += &format!("#[inline] pub const fn r#{name}(&self) -> {returned} {{ {value} }}\n");
    }

    let (mut pool, mut rows) = (Pool::default(), String::new());
    for row in &table.rows {
        rows += "Row(";
        for (cell, (_, kind)) in row.iter().zip(&table.columns) {
            rows +=
                &(value(cell, kind, &mut pool, universe).map_err(|problem| format!("{}: {problem}", row[0]))? + ",");
        }
        rows += "),\n";
    }

    let holds = match table.column_of_type("releases") {
        Some(column) => format!("self.{column}.contains(release)"),
        None => "let _ = release; true".to_owned(),
    };
    let mut code = pool.items()
        + &format!(
            "use ::fact_tables::Releases as R;
            #[derive(Debug)] pub struct Row({fields});
            impl Row {{
                {accessors}
                #[inline] pub const fn holds_in(&self, release: ::fact_tables::Release) -> bool {{ {holds} }}
            }}
            pub static ROWS: [Row; {count}] = [{rows}];
            pub fn rows(release: ::fact_tables::Release) -> impl DoubleEndedIterator<Item = &'static Row> + Clone {{
                ROWS.iter().filter(move |row| row.holds_in(release))
            }}\n",
            count = table.rows.len()
        );
    if table.column_of_type("key") == Some(0) {
        code += &look_ups(&source::index(table.rows.iter().map(|row| row[0].as_str()))?);
    }
    if let Some(column) = table.column_of_type("implies") {
        code += &universe.implications(table, column)?;
    }
    Ok(code)
}

fn look_ups(index: &str) -> String {
    format!(
        "static INDEX: ::fact_tables::Index = {index};
        /// The position in `ROWS` of the first row with this key.
        pub fn position(key: &[u8]) -> Option<usize> {{ INDEX.find(key, |row| ROWS[row].0.equals(POOL, key)) }}
        /// The row at a position and those after it with the same key.
        #[inline] pub fn starting_at(position: usize) -> impl Iterator<Item = &'static Row> + Clone {{
            let rows = &ROWS[position..];
            rows.iter().take_while(move |row| row.0 == rows[0].0)
        }}
        /// The rows with this key, of any release.
        #[inline] pub fn named(key: &str) -> impl Iterator<Item = &'static Row> + Clone + use<> {{
            starting_at(position(key.as_bytes()).unwrap_or(ROWS.len()))
        }}
        /// The first row with this key that holds in the release.
        #[inline] pub fn find(key: &str, release: ::fact_tables::Release) -> Option<&'static Row> {{
            named(key).find(|row| row.holds_in(release))
        }}\n"
    )
}

fn stored_type(kind: &str) -> String {
    match kind {
        "key" | "text" => "T".into(),
        "releases" => "R".into(),
        "feature" => "::fact_tables::Feature".into(),
        "features" | "implies" => "::fact_tables::FeatureSet".into(),
        _ => kind.strip_suffix('?').map_or(kind.into(), |inner| format!("Option<{}>", stored_type(inner))),
    }
}

fn value(cell: &str, kind: &str, pool: &mut Pool, universe: &Universe) -> Result<String, String> {
    Ok(match (kind, cell) {
        ("key" | "text", _) => pool.add(cell),
        ("releases", _) => format!("R::from_bits({})", cell.parse::<Releases>().map_err(|e| e.to_string())?.bits()),
        ("feature", _) => format!("::fact_tables::Feature({})", universe.feature(cell)?.0),
        ("features" | "implies", _) => source::feature_set(&universe.set(cell)?),
        ("bool", "yes") => "true".into(),
        ("bool", "") => "false".into(),
        ("u8" | "u16" | "u32" | "u64" | "i32", "") => "0".into(),
        ("u8" | "u16" | "u32" | "u64" | "i32", _) => cell.into(),
        _ => match kind.strip_suffix('?') {
            Some(_) if cell.is_empty() => "None".into(),
            Some(inner) => format!("Some({})", value(cell, inner, pool, universe)?),
            None if kind.starts_with(char::is_uppercase) => format!("{kind}::{}", source::variant_name(cell)),
            None => return Err(format!("`{cell}` is not a value of type `{kind}`")),
        },
    })
}
