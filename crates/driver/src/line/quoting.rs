//! Splits text into words, by the two conventions of clang's response files or by a shell's.

use std::borrow::Cow;
use std::str::Chars;

/// How text is split into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// Either kind of quote groups, and a backslash escapes any character, also inside quotes.
    Gnu,
    /// Only `"` groups, and backslashes are special only before it.
    Windows,
    /// As in a POSIX shell: a backslash is itself inside `'`, and mostly so inside `"`.
    Shell,
}

impl Quoting {
    /// The words of a text. A word without quotes or escapes is not copied.
    #[inline]
    pub fn split(self, mut text: &str) -> impl Iterator<Item = Cow<'_, str>> {
        std::iter::from_fn(move || {
            let start = text.bytes().position(|byte| !self.is_space(byte.into()))?;
            let (plain, rest) = text[start..].split_at(plain_length(&text.as_bytes()[start..]));
            let word;
            (word, text) = match rest.strip_prefix(' ') {
                Some(rest) => (plain.into(), rest),
                None => self.finish_word(plain, rest),
            };
            Some(word)
        })
    }

    /// The word that starts with `plain` and goes on in `rest`, and the text after it.
    #[inline(never)]
    fn finish_word<'a>(self, plain: &'a str, rest: &'a str) -> (Cow<'a, str>, &'a str) {
        if rest.chars().next().is_none_or(|letter| self.is_space(letter)) {
            return (plain.into(), rest);
        }
        let (mut word, mut letters) = (String::with_capacity(plain.len() + 64), rest.chars());
        word.push_str(plain);
        match self {
            Quoting::Gnu | Quoting::Shell => self.finish_posix_word(&mut word, &mut letters),
            Quoting::Windows => finish_windows_word(&mut word, &mut letters),
        }
        (word.into(), letters.as_str())
    }

    #[inline]
    fn is_space(self, letter: char) -> bool {
        matches!(letter, ' ' | '\t' | '\r' | '\n') || (letter == '\0' && self == Quoting::Windows)
    }

    fn finish_posix_word(self, word: &mut String, letters: &mut Chars) {
        let mut quote = None;
        while let Some(letter) = letters.next() {
            let escapes = || match (self, quote) {
                (Quoting::Shell, Some(quote)) => quote == '"' && letters.as_str().starts_with(['"', '\\', '$', '`']),
                _ => true,
            };
            match (letter, quote) {
                ('\\', _) if escapes() => word.push(letters.next().unwrap_or('\\')),
                ('"' | '\'', None) => quote = Some(letter),
                _ if quote == Some(letter) => quote = None,
                (_, None) if self.is_space(letter) => break,
                _ => word.push(letter),
            }
        }
    }
}

/// The number of bytes before the first that may be a space, a quote or a backslash.
///
/// A compilation database is gigabytes of such words, so eight bytes are tested at once.
#[inline]
fn plain_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let any_below = |group: u64, bound: u8| group.wrapping_sub(ONES * u64::from(bound)) & !group & (ONES << 7);
    let (groups, rest) = bytes.as_chunks::<8>();
    for (index, group) in groups.iter().map(|group| u64::from_le_bytes(*group)).enumerate() {
        let found = any_below(group, b'\'' + 1) | any_below(group ^ (ONES * u64::from(b'\\')), 1);
        if found != 0 {
            return index * 8 + found.trailing_zeros() as usize / 8;
        }
    }
    groups.len() * 8 + rest.iter().take_while(|&&byte| byte > b'\'' && byte != b'\\').count()
}

fn finish_windows_word(word: &mut String, letters: &mut Chars) {
    let skip = |letters: &mut Chars, wanted| letters.as_str().starts_with(wanted) && letters.next().is_some();
    let mut is_quoted = false;
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => {
                let count = 1 + std::iter::from_fn(|| skip(letters, '\\').then_some(())).count();
                let before_quote = letters.as_str().starts_with('"');
                word.extend(std::iter::repeat_n('\\', if before_quote { count / 2 } else { count }));
                word.extend((count % 2 == 1 && skip(letters, '"')).then_some('"'));
            }
            '"' if is_quoted && skip(letters, '"') => word.push('"'),
            '"' => is_quoted = !is_quoted,
            _ if !is_quoted && Quoting::Windows.is_space(letter) => break,
            _ => word.push(letter),
        }
    }
}

/// The words of a configuration file: GNU quoting by the line, with comments and continuations.
pub(super) fn split_config(text: &str) -> Vec<String> {
    let (mut words, mut joined) = (Vec::new(), String::new());
    for line in text.lines() {
        if joined.is_empty() && line.trim_start().starts_with('#') {
            continue;
        }
        let backslashes = line.len() - line.trim_end_matches('\\').len();
        joined.push_str(&line[..line.len() - backslashes % 2]);
        if backslashes % 2 == 0 {
            words.extend(Quoting::Gnu.split(&std::mem::take(&mut joined)).map(Cow::into_owned));
        }
    }
    words.extend(Quoting::Gnu.split(&joined).map(Cow::into_owned));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(quoting: Quoting, text: &str) -> Vec<String> {
        quoting.split(text).map(Cow::into_owned).collect()
    }

    #[test]
    fn gnu_quotes_group_and_backslashes_escape() {
        assert_eq!(split(Quoting::Gnu, "a\\ b 'c \"d' e\"f\\\"\"g\r\n h\\"), ["a b", "c \"d", "ef\"g", "h\\"]);
    }

    #[test]
    fn a_shell_keeps_backslashes_inside_quotes() {
        let text = r#"-DLONG_ENOUGH=\"a\" 'b\' "c\d\"" long-plain-wörd#1"#;
        assert_eq!(split(Quoting::Shell, text), ["-DLONG_ENOUGH=\"a\"", r"b\", "c\\d\"", "long-plain-wörd#1"]);
    }

    #[test]
    fn windows_backslashes_matter_only_before_a_quote() {
        let text = r#"C:\a\b -I"C:\x y\\" \"q\" "a""b" 'c d'"#;
        assert_eq!(split(Quoting::Windows, text), [r"C:\a\b", r"-IC:\x y\", "\"q\"", "a\"b", "'c", "d'"]);
    }

    #[test]
    fn a_configuration_file_has_comments_and_continuations() {
        assert_eq!(split_config("  # -mavx\r\n-msse4.\\\r\n2 -O2\n"), ["-msse4.2", "-O2"]);
    }
}
