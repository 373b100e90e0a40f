//! What `builtin` and `node` share: lists of types, the layout of an entry, and names that are not found.

use std::fmt::Display;
use std::str::FromStr;

use catalog::{Name, UnknownType, ValueType};
use driver::{Error, ErrorKind, Release};
use target_info::{Releases, nearest};

use crate::options::Format;
use crate::outcome::{Outcome, Status, print};
use crate::report;
use crate::views::json;

const COLUMNS: usize = 80;
const LABEL_COLUMNS: usize = 13;
const MOST_SUGGESTIONS: usize = 4;
/// No spelling that [`nearest`] offers is more edits away.
const MOST_EDITS: usize = 4;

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
pub fn suggest(error: Error, written: &str, names: impl Iterator<Item = Name>) -> Error {
    let part = written.to_ascii_lowercase();
    let (finder, mut letters) = (memchr::memmem::Finder::new(&part), [0_u8; 256]);
    part.bytes().for_each(|letter| letters[usize::from(letter)] = letters[usize::from(letter)].saturating_add(1));
    // Each letter that only the name has takes an edit. That rules out nearly all, and costs little.
    let is_similar = |name: &str| {
        let mut left = letters;
        let is_extra = |letter: &u8| {
            let count = &mut left[usize::from(*letter)];
            std::mem::replace(count, count.saturating_sub(1)) == 0
        };
        name.bytes().filter(is_extra).nth(MOST_EDITS - part.len().saturating_sub(name.len())).is_none()
    };

    let (mut similar, mut longer, mut text) = (Vec::new(), Vec::new(), String::new());
    for name in names {
        text.clear();
        name.push_to(&mut text);
        text.make_ascii_lowercase();
        if text.len().abs_diff(part.len()) <= MOST_EDITS && is_similar(&text) {
            similar.push(name.to_string());
        }
        if part.len() > 2 && finder.find(text.as_bytes()).is_some() {
            longer.push((text.len(), name.to_string()));
        }
    }
    longer.sort_unstable();
    longer.dedup();
    let near = nearest(written, similar.iter().map(String::as_str));
    let offers = near.into_iter().chain(longer.iter().map(|(_, name)| &**name).filter(|&name| Some(name) != near));
    offers.take(MOST_SUGGESTIONS).fold(error, |error, name| error.with_help(format!("did you mean `{name}`?")))
}

/// Reports a name without an entry or a verdict. JSON readers get a document all the same.
pub fn no_answer(error: &Error, name: &str, format: Format) -> Outcome {
    report::error(error, None);
    if format == Format::Json {
        print(&json::line(&serde_json::json!({ "name": name, "error": error.message(), "help": error.help() })))?;
    }
    Ok(Status::of(error))
}
