//! How a command ends: its output, its exit status, and its failures.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::report;

/// The exit statuses of the interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// An answer.
    Answer = 0,
    /// Clang would reject the line, or the command found something.
    Found = 1,
    /// Wrong use, unreadable input, a limit, or a line that is not modelled.
    NoAnswer = 2,
}

impl Status {
    pub fn of(error: &driver::Error) -> Status {
        if error.is_rejection() { Status::Found } else { Status::NoAnswer }
    }

    pub fn found_if(found: bool) -> Status {
        if found { Status::Found } else { Status::Answer }
    }
}

/// What ends a command early.
#[derive(Debug)]
pub enum Failure {
    /// The cause is on standard error already.
    Reported(Status),
    /// An error that concerns no word of a line.
    Error(driver::Error),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl From<driver::Error> for Failure {
    fn from(error: driver::Error) -> Failure {
        Failure::Error(error)
    }
}

impl Failure {
    /// Wrong use of our own options, or input that cannot be read.
    pub fn usage(message: impl Into<String>) -> Failure {
        Failure::Error(driver::Error::new(driver::ErrorKind::Unreadable, message))
    }
}

pub type Outcome = Result<Status, Failure>;

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe or a full disk.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::Output)
}

/// The same for text with colours, which are dropped unless a terminal shows them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::Output)
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    ExitCode::from(status_of(outcome) as u8)
}

/// Reports a failure, unless that was done.
pub fn status_of(outcome: Outcome) -> Status {
    match outcome {
        Ok(status) | Err(Failure::Reported(status)) => status,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Answer,
        Err(Failure::Output(error)) => status_of(Err(Failure::usage(format!("cannot write the output: {error}")))),
        Err(Failure::Error(error)) => {
            report::error(&error, None);
            Status::of(&error)
        }
    }
}
