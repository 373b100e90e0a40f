//! The triples that this thread has read lately. Most lines of one build name the same few, and
//! reading one is a seventh of a line's work.

use std::cell::{Cell, RefCell};

use super::{Triple, normalize};
use crate::{Error, Release};

const SLOTS: usize = 512;
/// No real triple is longer, and a huge one should not be held on to.
const LONGEST: usize = 64;

/// Each text with what it reads as, in the slot of its hash.
type Slots = [Option<Box<(String, Triple)>>; SLOTS];

thread_local! {
    /// How many more are read plainly. A process that answers one line should not pay for the slots.
    static PLAIN_READS: Cell<u8> = const { Cell::new(16) };
    static RECENT: RefCell<Slots> = const { RefCell::new([const { None }; SLOTS]) };
}

pub(super) fn normalized(text: &str, release: Release) -> Result<Triple, Error> {
    if PLAIN_READS.replace(PLAIN_READS.get().saturating_sub(1)) > 0 {
        return normalize::normalize(text, release);
    }
    let recall = |slots: &RefCell<Slots>| {
        let slot = &mut slots.borrow_mut()[fact_tables::hash(text.as_bytes()) as usize % SLOTS];
        match slot.as_deref_mut() {
            Some((known, triple)) if known == text && triple.release == release => Ok(triple.clone()),
            Some((known, triple)) => normalize::normalize(text, release).inspect(|read| {
                text.clone_into(known);
                *triple = read.clone();
            }),
            None => normalize::normalize(text, release)
                .inspect(|read| *slot = Some(Box::new((text.to_owned(), read.clone())))),
        }
    };
    let recalled = (text.len() <= LONGEST).then(|| RECENT.try_with(recall).ok()).flatten();
    recalled.unwrap_or_else(|| normalize::normalize(text, release))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_read_anew_for_another_release() {
        PLAIN_READS.set(0);
        let read = |major| normalized("x86_64-pc-msys", Release::new(major).unwrap()).unwrap().is_cygwin();
        assert_eq!([20, 21, 21, 20].map(read), [false, true, true, false]);
    }
}
