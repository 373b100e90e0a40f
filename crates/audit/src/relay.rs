//! Hands entries from the thread that parses them to one that reads their commands.
//! The two jobs take about as long as each other.

use std::borrow::Cow;
use std::io::Read;
use std::sync::mpsc;
use std::thread;

use crate::Error;
use crate::database::{self, Command, Entry, Text};

const PARCEL_BYTES: usize = 1 << 17;
const PARCELS_UNDER_WAY: usize = 8;

/// Copies of some entries, in a few allocations.
#[derive(Default)]
struct Parcel {
    /// Every string, end to end.
    text: String,
    ends: Vec<usize>,
    /// For each entry, the length of `arguments`, or `None` if it has a `command`.
    word_counts: Vec<Option<usize>>,
}

impl Parcel {
    fn push(&mut self, entry: &Entry) {
        let mut push = |text: &str| {
            self.text.push_str(text);
            self.ends.push(self.text.len());
        };
        push(&entry.directory);
        push(&entry.file);
        self.word_counts.push(match &entry.command {
            Command::Words(words) => {
                words.iter().for_each(|word| push(&word.0));
                Some(words.len())
            }
            Command::Quoted(text) => {
                push(text);
                None
            }
        });
    }

    fn is_full(&self) -> bool {
        self.text.len() + self.ends.len() * size_of::<usize>() >= PARCEL_BYTES
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let (mut ends, mut start) = (self.ends.iter(), 0);
        let mut next = move || {
            let end = ends.next().copied().unwrap_or(start);
            Cow::Borrowed(&self.text[std::mem::replace(&mut start, end)..end])
        };
        self.word_counts.iter().map(move |word_count| Entry {
            directory: next(),
            file: next(),
            command: match *word_count {
                Some(count) => Command::Words((0..count).map(|_| Text(next())).collect()),
                None => Command::Quoted(next()),
            },
        })
    }
}

/// Calls `visit` with each entry of a database, in order, on a thread of its own.
pub fn read(bytes: impl Read, mut visit: impl FnMut(&Entry) + Send) -> Result<(), Error> {
    thread::scope(|scope| {
        let (sender, parcels) = mpsc::sync_channel::<Parcel>(PARCELS_UNDER_WAY);
        thread::Builder::new().spawn_scoped(scope, move || {
            parcels.iter().for_each(|parcel| parcel.entries().for_each(|entry| visit(&entry)));
        })?;
        // Sending fails only if the other thread has panicked, which the scope passes on.
        let send = |parcel| _ = sender.send(parcel);
        let mut parcel = Parcel::default();
        database::read(bytes, |entry| {
            parcel.push(entry);
            if parcel.is_full() {
                send(std::mem::take(&mut parcel));
                parcel.text.reserve(PARCEL_BYTES);
            }
        })?;
        send(parcel);
        Ok(())
    })
}
