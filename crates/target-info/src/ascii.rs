//! Cheap operations on short texts. The searcher of `str` takes longer to start than these do to finish.

use std::borrow::Cow;

/// The index of the first such byte. Eight are looked at in one step.
#[inline]
pub fn position(text: &[u8], wanted: u8) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let Some(last) = text.last_chunk::<8>() else { return text.iter().position(|&byte| byte == wanted) };
    let mut start = 0;
    loop {
        let (at, chunk) = text[start..].first_chunk().map_or((text.len() - 8, last), |chunk| (start, chunk));
        // A wanted byte becomes 0, and the lowest of those borrows when 1 is taken from it.
        let differences = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(wanted));
        let marks = differences.wrapping_sub(ONES) & !differences & (ONES << 7);
        start += 8;
        if marks != 0 || start >= text.len() {
            return (marks != 0).then_some(at + marks.trailing_zeros() as usize / 8);
        }
    }
}

/// What stands before the first separator, and what after it. With no separator, that is nothing.
#[inline]
pub fn split_first(text: &str, separator: u8) -> (&str, &str) {
    let position = position(text.as_bytes(), separator).filter(|_| separator.is_ascii());
    position.map_or((text, ""), |position| (&text[..position], &text[position + 1..]))
}

/// The parts between separators, empty ones included.
#[inline]
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (part, after) = split_first(text, separator);
        rest = (part.len() < text.len()).then_some(after);
        Some(part)
    })
}

/// The text in lower case, copied only if that changes it.
pub fn lowercase(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(false, |found, byte| found | byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_byte_is_found_at_any_place_among_any_others() {
        for (length, other) in (0..27).flat_map(|length| [0, b'<', b'>', 0xbd, 0xff].map(|other| (length, other))) {
            let mut text = vec![other; length];
            assert_eq!(super::position(&text, b'='), None);
            for place in (0..length).rev() {
                text[place] = b'=';
                assert_eq!(super::position(&text, b'='), Some(place));
            }
        }
    }

    #[test]
    fn splitting_agrees_with_the_standard_library() {
        for text in ["", "+", "a", "a+", "+a", "é++b+c"] {
            assert!(super::split(text, b'+').eq(text.split('+')), "{text}");
        }
    }
}
