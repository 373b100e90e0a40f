//! Splits text into words by the two conventions of clang's response files.

/// How text is split into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// Either kind of quote groups, and a backslash escapes any character, also inside quotes.
    Gnu,
    /// Only `"` groups, and backslashes are special only before it.
    Windows,
}

impl Quoting {
    /// The words of a text.
    pub fn split(self, text: &str) -> impl Iterator<Item = String> {
        let mut letters = text.chars().peekable();
        std::iter::from_fn(move || {
            while letters.next_if(|&letter| self.is_space(letter)).is_some() {}
            letters.peek()?;
            Some(match self {
                Quoting::Gnu => gnu_word(&mut letters),
                Quoting::Windows => windows_word(&mut letters),
            })
        })
    }

    fn is_space(self, letter: char) -> bool {
        matches!(letter, ' ' | '\t' | '\r' | '\n') || (letter == '\0' && self == Quoting::Windows)
    }
}

type Letters<'a> = std::iter::Peekable<std::str::Chars<'a>>;

fn gnu_word(letters: &mut Letters) -> String {
    let (mut word, mut quote) = (String::new(), None);
    while let Some(letter) = letters.next() {
        match (letter, quote) {
            ('\\', _) => word.push(letters.next().unwrap_or('\\')),
            ('"' | '\'', None) => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            (_, None) if Quoting::Gnu.is_space(letter) => break,
            _ => word.push(letter),
        }
    }
    word
}

fn windows_word(letters: &mut Letters) -> String {
    let (mut word, mut is_quoted) = (String::new(), false);
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => {
                let count = 1 + std::iter::from_fn(|| letters.next_if_eq(&'\\')).count();
                let before_quote = letters.peek() == Some(&'"');
                word.extend(std::iter::repeat_n('\\', if before_quote { count / 2 } else { count }));
                word.extend(letters.next_if(|_| before_quote && count % 2 == 1));
            }
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => word.push('"'),
            '"' => is_quoted = !is_quoted,
            _ if !is_quoted && Quoting::Windows.is_space(letter) => break,
            _ => word.push(letter),
        }
    }
    word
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
            words.extend(Quoting::Gnu.split(&std::mem::take(&mut joined)));
        }
    }
    words.extend(Quoting::Gnu.split(&joined));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(quoting: Quoting, text: &str) -> Vec<String> {
        quoting.split(text).collect()
    }

    #[test]
    fn gnu_quotes_group_and_backslashes_escape() {
        assert_eq!(split(Quoting::Gnu, "a\\ b 'c \"d' e\"f\\\"\"g\r\n h\\"), ["a b", "c \"d", "ef\"g", "h\\"]);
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
