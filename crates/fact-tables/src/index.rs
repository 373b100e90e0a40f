//! Strings and hash indexes that are stored as offsets.

/// A stretch of a table's string pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text(pub u32, pub u32);

impl Text {
    /// The text itself.
    #[inline]
    pub const fn in_pool(self, pool: &'static str) -> &'static str {
        pool.split_at(self.0 as usize).1.split_at(self.1 as usize).0
    }

    /// Whether this is the text. Comparing bytes spares the checks that taking a `str` needs.
    #[inline]
    pub fn equals(self, pool: &str, text: &[u8]) -> bool {
        self.1 as usize == text.len() && pool.as_bytes()[self.0 as usize..].starts_with(text)
    }
}

/// An open-addressed hash table from a key to its first row. Its size is a power of two.
///
/// A slot holds the row, and above it some bits of the key's hash. Most look-ups are for absent
/// keys, and those bits turn them away without a look at the rows.
#[derive(Clone, Copy, Debug)]
pub struct Index(pub &'static [u32]);

impl Index {
    pub(crate) const EMPTY: u32 = u32::MAX;
    pub(crate) const ROW_BITS: u32 = 0xffff;

    /// The row for which `is_key` holds, among those stored under this key's hash.
    #[inline(always)]
    pub fn find(self, key: &[u8], is_key: impl Fn(usize) -> bool) -> Option<usize> {
        let hash = hash(key);
        let mut slot = hash as usize;
        loop {
            let entry = self.0[slot & (self.0.len() - 1)];
            if entry == Self::EMPTY {
                return None;
            }
            let row = (entry & Self::ROW_BITS) as usize;
            if entry ^ hash <= Self::ROW_BITS && is_key(row) {
                return Some(row);
            }
            slot += 1;
        }
    }
}

/// Reads whole words, which may overlap, since keys are looked up on every argument of every line.
#[inline]
pub fn hash(key: &[u8]) -> u32 {
    let mix = |state: u64, word: u64| (state.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let length = key.len() as u64;
    let state = if let Some(last) = key.last_chunk::<8>() {
        let words = key[..key.len() - 1].as_chunks::<8>().0.iter();
        mix(words.fold(length, |state, word| mix(state, u64::from_le_bytes(*word))), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (key.first_chunk::<4>(), key.last_chunk::<4>()) {
        mix(length, u64::from(u32::from_le_bytes(*first)) | u64::from(u32::from_le_bytes(*last)) << 32)
    } else {
        mix(length, key.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    };
    (mix(0, state ^ state >> 32) >> 32) as u32
}
