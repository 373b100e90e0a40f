//! What `builtin` and `node` share: lists of types, the layout of an entry, and names that are not found.

use std::fmt::Display;
use std::str::FromStr;

use catalog::{UnknownType, ValueType};
use driver::{Error, ErrorKind, Release};
use target_info::{Releases, nearest};

use crate::options::Format;
use crate::outcome::{Outcome, Status, print};
use crate::report;
use crate::views::json;

const COLUMNS: usize = 80;
const LABEL_COLUMNS: usize = 13;
const MOST_SUGGESTIONS: usize = 4;

/// Types with commas between them. There may be none.
#[derive(Clone)]
pub struct Types(pub Vec<ValueType>);

impl FromStr for Types {
    type Err = UnknownType;

    fn from_str(text: &str) -> Result<Types, UnknownType> {
        text.split_terminator(',').map(|name| name.trim().parse()).collect::<Result<_, _>>().map(Types)
    }
}

/// A title, labelled rows below it, and then verdicts.
pub struct Sheet {
    text: String,
    has_verdict: bool,
}

impl Sheet {
    pub fn new(title: &str) -> Sheet {
        Sheet { text: format!("{title}\n"), has_verdict: false }
    }

    /// A long value goes on in its own column.
    pub fn row(&mut self, label: &str, value: impl Display) {
        let mut line = format!("  {label:0$}", LABEL_COLUMNS - 3);
        for word in value.to_string().split(' ') {
            if line.len() + word.len() >= COLUMNS && line.len() > LABEL_COLUMNS {
                self.text.extend([&line, "\n"]);
                line = " ".repeat(LABEL_COLUMNS - 1);
            }
            line.extend([" ", word]);
        }
        self.text.extend([&line, "\n"]);
    }

    pub fn rows(&mut self, label: &str, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|value| self.row(label, value));
    }

    pub fn verdict(&mut self, line: &str) {
        let gap = if std::mem::replace(&mut self.has_verdict, true) { "" } else { "\n" };
        self.text.extend([gap, line, "\n"]);
    }
}

impl From<Sheet> for String {
    fn from(sheet: Sheet) -> String {
        sheet.text
    }
}

/// The error for a name that only other releases have, if any do.
pub fn lacking_in(name: &str, release: Release, others: impl Iterator<Item = Releases>) -> Option<Error> {
    let others = others.fold(Releases::NONE, Releases::or);
    let error = || Error::new(ErrorKind::Unsupported, format!("release {release} does not have `{name}`"));
    let majors: Vec<String> = others.iter().map(|release| release.to_string()).collect();
    let noun = if majors.len() == 1 { "release" } else { "releases" };
    (!others.is_empty()).then(|| error().with_help(format!("it is in {noun} {}", majors.join(", "))))
}

/// Offers the nearest spelling, and the shortest names that contain what was written.
pub fn suggest(error: Error, written: &str, names: &[impl AsRef<str>]) -> Error {
    let names = || names.iter().map(AsRef::as_ref);
    let part = written.to_ascii_lowercase();
    let mut longer: Vec<&str> =
        names().filter(|name| part.len() > 2 && name.to_ascii_lowercase().contains(&part)).collect();
    longer.sort_by_key(|name| (name.len(), *name));
    longer.dedup();
    let near = nearest(written, names());
    let offers = near.into_iter().chain(longer.into_iter().filter(|&name| Some(name) != near));
    offers.take(MOST_SUGGESTIONS).fold(error, |error, name| error.with_help(format!("did you mean `{name}`?")))
}

/// Reports a name without an entry. JSON readers get a document all the same.
pub fn not_found(error: &Error, name: &str, format: Format) -> Outcome {
    report::error(error, None);
    if format == Format::Json {
        print(&json::line(&serde_json::json!({ "name": name, "error": error.message(), "help": error.help() })))?;
    }
    Ok(Status::of(error))
}
