//! Strings and hash indexes that are stored as offsets.

/// A stretch of a table's string pool.
#[derive(Clone, Copy, Debug)]
pub struct Text(pub u32, pub u32);

impl Text {
    /// The text itself.
    #[inline]
    pub const fn in_pool(self, pool: &'static str) -> &'static str {
        pool.split_at(self.0 as usize).1.split_at(self.1 as usize).0
    }
}

/// An open-addressed hash table from a key to its first row. Its size is a power of two.
#[derive(Clone, Copy, Debug)]
pub struct Index(pub &'static [u16]);

impl Index {
    pub(crate) const EMPTY: u16 = u16::MAX;

    /// The row for which `is_key` holds, among those stored under this key's hash.
    #[inline]
    pub fn find(self, key: &[u8], is_key: impl Fn(usize) -> bool) -> Option<usize> {
        let mut slot = hash(key);
        loop {
            let row = self.0[slot & (self.0.len() - 1)];
            if row == Self::EMPTY {
                return None;
            }
            if is_key(row.into()) {
                return Some(row.into());
            }
            slot += 1;
        }
    }
}

/// Mixes eight bytes at a time, since keys are looked up on every argument of every line.
#[inline]
pub(crate) fn hash(key: &[u8]) -> usize {
    let mix = |state: u64, word: u64| (state.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (words, rest) = key.as_chunks::<8>();
    let state = words.iter().fold(key.len() as u64, |state, word| mix(state, u64::from_le_bytes(*word)));
    let tail = rest.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte));
    (mix(state, tail) >> 40) as usize
}
