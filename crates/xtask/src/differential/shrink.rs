//! Cuts a failing line down to the flags that make it fail.

use answers::Line;
use anyhow::Result;

use crate::data;

/// Without these the line would be one for another family, or no longer the same kind of line.
const KEPT: [&str; 6] = ["-cc1", "-triple", "-target", "--target", "--driver-mode", "-T"];

/// Drops arguments for as long as `still_fails` holds.
pub fn shrink(line: &Line, mut still_fails: impl FnMut(&Line) -> Result<bool>) -> Result<Line> {
    let join = |arguments: &[&[String]]| Line { release: line.release, words: arguments.concat() };
    let mut arguments = arguments(&line.words);
    loop {
        let before = arguments.len();
        for position in (usize::from(line.compiler().is_some())..before).rev() {
            if KEPT.iter().any(|kept| arguments[position][0].split('=').next() == Some(kept)) {
                continue;
            }
            let mut fewer = arguments.clone();
            fewer.remove(position);
            if still_fails(&join(&fewer))? {
                arguments = fewer;
            }
        }
        if arguments.len() == before {
            return Ok(join(&arguments));
        }
    }
}

/// Groups each option with its values.
fn arguments(mut words: &[String]) -> Vec<&[String]> {
    let mut arguments = Vec::new();
    while !words.is_empty() {
        let length = match words {
            [first, option, second, _, ..] if first == second && takes_value(first) && takes_value(option) => 4,
            [option, _, ..] if takes_value(option) => 2,
            _ => 1,
        };
        let argument;
        (argument, words) = words.split_at(length);
        arguments.push(argument);
    }
    arguments
}

fn takes_value(word: &str) -> bool {
    let options = data::read(data::OPTIONS);
    let Some(shape) = options.column("shape") else { return false };
    options.rows.iter().any(|row| match row[shape].as_str() {
        "separate" | "joined-or-separate" => word == row[0],
        "joined-and-separate" => word.starts_with(&row[0]),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use fact_tables::Release;

    use super::*;

    #[test]
    fn keeps_the_target_and_the_flags_at_fault_with_their_values() {
        let text = "-target arm -O2 -Xclang -target-feature -Xclang +a -I dir -Xclang -target-feature -Xclang +b";
        let line = Line::parse(Release::NEWEST, text).unwrap();
        let shrunk = shrink(&line, |line| Ok(line.has("+b"))).unwrap();
        assert_eq!(shrunk.text(), "-target arm -Xclang -target-feature -Xclang +b");
    }
}
