//! Keeps a user's text from acting on a terminal, a shell or an IR parser.

use std::borrow::Cow;
use std::fmt::Write;

/// The width that text for people is laid out for.
pub const COLUMNS: usize = 80;

/// Lines of at most `width` columns, broken at spaces only: names have hyphens.
pub fn wrapped(text: &str, width: usize) -> String {
    textwrap::fill(
        text,
        textwrap::Options::new(width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

/// A label, then text that goes on below itself, then a line break.
pub fn labelled(label: &str, text: &str) -> String {
    let indent = label.chars().count();
    let body =
        wrapped(text, COLUMNS.saturating_sub(indent).max(COLUMNS / 2)).replace('\n', &format!("\n{:indent$}", ""));
    format!("{}\n", [label, &body].concat().trim_end())
}

/// The text with its control characters as escapes: `\n`, `\u{1b}`.
pub fn escaped(text: &str) -> Cow<'_, str> {
    // A control character's UTF-8 starts with one of these bytes. Looking at bytes is much faster.
    let may_have_control =
        text.bytes().fold(false, |found, byte| found | (byte < 0x20 || byte == 0x7f || byte == 0xc2));
    if !may_have_control {
        return text.into();
    }
    let mut safe = String::new();
    text.chars()
        .for_each(|letter| if letter.is_control() { safe.extend(letter.escape_default()) } else { safe.push(letter) });
    safe.into()
}

/// One word for a POSIX shell, in quotes only if it needs them.
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "+-=_.,:/@%".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    let safe = escaped(word);
    shlex::try_quote(&safe).map_or_else(|_| safe.to_string(), Cow::into_owned).into()
}

/// Words for a POSIX shell, with spaces between them.
pub fn shell_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| shell_word(word.as_ref()).into_owned()).collect::<Vec<_>>().join(" ")
}

/// The inside of a string in LLVM's IR.
pub fn ir_string(text: &str) -> String {
    text.bytes().fold(String::new(), |mut safe, byte| {
        match byte {
            b'\\' => safe.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => safe.push(byte.into()),
            _ => _ = write!(safe, "\\{byte:02X}"),
        }
        safe
    })
}
