//! Why there is no answer.

use crate::Position;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Clang has no such option.
    UnknownOption,
    /// An option lacks its value.
    MissingValue,
    /// An option's value is malformed or unknown.
    InvalidValue,
    /// Clang has no target for the triple.
    UnknownTriple,
    /// The target has no such CPU.
    UnknownCpu,
    /// The target has no such ABI.
    UnknownAbi,
    /// The option or feature exists, but not for this target.
    Unsupported,
    /// Two settings exclude each other.
    Conflict,
    /// Clang may well accept the line, but we cannot answer it exactly.
    NotModelled,
    /// A file that the line names cannot be read.
    Unreadable,
    /// The input is larger than we take.
    Limit,
}

/// Why a command line has no answer. It is one pointer wide, to keep the accepting path light.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    argument: Option<Position>,
    help: Vec<String>,
}

impl Error {
    /// An error with a message in lower case and without a full stop. Names go in backticks.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details { kind, message: message.into(), argument: None, help: Vec::new() }))
    }

    /// Marks the argument at fault, unless one is marked already.
    pub fn at(mut self, argument: impl Into<Option<Position>>) -> Error {
        self.0.argument = self.0.argument.or(argument.into());
        self
    }

    /// Adds a line of advice.
    pub fn with_help(mut self, help: impl Into<String>) -> Error {
        self.0.help.push(help.into());
        self
    }

    /// Replaces the advice so far by a better line.
    pub fn with_only_help(mut self, help: impl Into<String>) -> Error {
        self.0.help = vec![help.into()];
        self
    }

    /// Offers the valid name that is nearest to the written one, if any is near.
    pub fn suggest<'a>(self, written: &str, valid: impl IntoIterator<Item = &'a str>) -> Error {
        match nearest(written, valid) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether clang itself would refuse the line.
    pub fn is_rejection(&self) -> bool {
        !matches!(self.kind(), ErrorKind::NotModelled | ErrorKind::Unreadable | ErrorKind::Limit)
    }

    /// The reason, in one line. It may quote the user's text, control characters included.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The argument at fault.
    pub fn argument(&self) -> Option<Position> {
        self.0.argument
    }

    /// Advice, a line each.
    pub fn help(&self) -> &[String] {
        &self.0.help
    }
}

/// The valid name that is fewest edits away, if it is near enough to be what was meant.
pub fn nearest<'a>(written: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (written, allowed) = (written.to_ascii_lowercase(), (written.len() / 3).clamp(1, 4));
    // The test of length keeps a huge argument from costing its length once per name.
    let similar = valid.into_iter().filter(|name| name.len().abs_diff(written.len()) <= allowed);
    let ranked = similar.map(|name| {
        let shared = name.bytes().zip(written.bytes()).take_while(|(a, b)| a == b).count();
        (strsim::osa_distance(&written, &name.to_ascii_lowercase()), std::cmp::Reverse(shared), name)
    });
    ranked.min().filter(|(distance, ..)| *distance <= allowed).map(|(.., name)| name)
}
