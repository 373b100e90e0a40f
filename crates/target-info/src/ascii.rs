//! Cheap operations on short texts. The searcher of `str` takes longer to start than these do to finish.

use std::borrow::Cow;

/// What stands before the first separator, and what after it. With no separator, that is nothing.
#[inline]
pub fn split_first(text: &str, separator: u8) -> (&str, &str) {
    let position = text.bytes().position(|byte| byte == separator && separator.is_ascii());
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
    fn splitting_agrees_with_the_standard_library() {
        for text in ["", "+", "a", "a+", "+a", "é++b+c"] {
            assert!(super::split(text, b'+').eq(text.split('+')), "{text}");
        }
    }
}
