//! The text after a directive: literal, with POSIX regular expressions in `{{...}}`.

use anyhow::{Context, Result, ensure};
use regex_lite::{Regex, escape};

/// Runs of spaces and tabs count as one space, in patterns and in the input.
pub fn squeeze(text: &str) -> String {
    let mut letters: Vec<char> = text.replace("\r\n", "\n").replace('\t', " ").chars().collect();
    letters.dedup_by(|a, b| *a == ' ' && *b == ' ');
    letters.into_iter().collect()
}

pub fn compile(mut text: &str, full_line: bool) -> Result<Regex> {
    ensure!(!text.is_empty(), "an empty pattern");
    let mut regex = String::new();
    while !text.is_empty() {
        let (literal, rest) = text.split_once("{{").unwrap_or((text, "}}"));
        ensure!(!literal.contains("[["), "variables are not supported; write `{{{{\\[\\[}}}}` for two brackets");
        let (posix, after) = rest.split_once("}}").context("`{{` is not closed")?;
        regex += &format!("{}(?:{})", escape(literal), translate(posix));
        text = after;
    }
    Ok(Regex::new(&if full_line { format!("(?m)^ *{regex} *$") } else { format!("(?m){regex}") })?)
}

/// POSIX has no `\d`, reads `{` as itself unless a count follows, and in FileCheck's mode keeps a
/// negated class from matching a line break.
fn translate(posix: &str) -> String {
    let (mut regex, mut rest, mut in_class) = (String::new(), posix, false);
    while let Some(letter) = rest.chars().next() {
        let (length, piece) = match (in_class, letter) {
            (false, '\\') => {
                let quoted: String = rest.chars().skip(1).take(1).collect();
                (1 + quoted.len(), escape(&quoted))
            }
            (false, '{') if !rest[1..].starts_with(|next: char| next.is_ascii_digit()) => (1, r"\{".into()),
            (false, '[') => {
                in_class = true;
                let (length, start) = if rest.starts_with("[^") { (2, r"[^\n") } else { (1, "[") };
                match rest[length..].chars().next() {
                    Some(first @ (']' | '-')) => (length + 1, format!("{start}\\{first}")),
                    _ => (length, start.into()),
                }
            }
            (true, '[') if rest.starts_with("[:") => {
                let length = rest.find(":]").map_or(rest.len(), |end| end + 2);
                (length, rest[..length].into())
            }
            (true, '[' | '\\' | '&' | '~') => (1, format!("\\{letter}")),
            _ => {
                in_class &= letter != ']';
                (letter.len_utf8(), letter.into())
            }
        };
        regex += &piece;
        rest = &rest[length..];
    }
    regex
}
