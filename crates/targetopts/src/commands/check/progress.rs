//! Shows on a terminal how much of a long file has been read.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(250);

pub struct Progress {
    file: File,
    size: u64,
    done: u64,
    /// When to draw next, if there is a terminal to draw on.
    due: Option<Instant>,
    has_drawn: bool,
}

impl Progress {
    pub fn new(file: File) -> Progress {
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let due = io::stderr().is_terminal().then(|| Instant::now() + INTERVAL);
        Progress { file, size, done: 0, due, has_drawn: false }
    }
}

impl Read for Progress {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.done += count as u64;
        if self.due.is_some_and(|due| Instant::now() >= due) {
            (self.due, self.has_drawn) = (Some(Instant::now() + INTERVAL), true);
            let share = (self.done * 100).checked_div(self.size).map_or(String::new(), |share| format!(" ({share}%)"));
            // The audit goes on if the terminal has gone.
            let _ = write!(io::stderr(), "\rreading the database: {} MB{share}", self.done / 1_000_000);
        }
        Ok(count)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_drawn {
            let _ = write!(io::stderr(), "\r{:50}\r", "");
        }
    }
}
