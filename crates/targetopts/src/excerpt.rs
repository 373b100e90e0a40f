//! Draws marks under the words of a line.

use std::collections::VecDeque;

use annotate_snippets::{AnnotationKind, Group, Level, Snippet};
use driver::{Line, Position};

use crate::text::{COLUMNS, escaped, shell_word};

/// The columns for words, less the renderer's margin and the dots at both ends.
const WIDTH: usize = COLUMNS - "  | ...  ...".len();
/// A single word is cut after this many characters.
const LONGEST_WORD: usize = 2 * COLUMNS;

pub struct Mark {
    pub position: Position,
    pub label: String,
    pub is_primary: bool,
}

/// A word as it is shown, if it exists and is from the same file as the one at `beside`.
fn shown(line: &Line, index: u32, beside: Position) -> Option<String> {
    let word = line.word(Position(index));
    let end = word.char_indices().nth(LONGEST_WORD).map_or(word.len(), |(end, _)| end);
    let is_near = (index as usize) < line.words().len() && line.source(Position(index)) == line.source(beside);
    is_near.then(|| shell_word(&word[..end]).into_owned() + if end < word.len() { "..." } else { "" })
}

/// The words around a position, as many as fit.
fn around(line: &Line, center: Position) -> VecDeque<(u32, String)> {
    let mut words = VecDeque::from([(center.0, shown(line, center.0, center).unwrap_or_default())]);
    let mut width = words[0].1.len();
    loop {
        let count = words.len();
        for (index, at_front) in [(words[0].0.wrapping_sub(1), true), (words[count - 1].0 + 1, false)] {
            if let Some(word) = shown(line, index, center).filter(|word| width + 1 + word.len() <= WIDTH) {
                width += 1 + word.len();
                if at_front { words.push_front((index, word)) } else { words.push_back((index, word)) }
            }
        }
        if words.len() == count {
            return words;
        }
    }
}

/// Drops unmarked words from the left while a label would run past the right edge.
fn make_room(words: &mut VecDeque<(u32, String)>, marks: &[Mark]) {
    let label = |index: u32| marks.iter().find(|mark| mark.position.0 == index).map(|mark| mark.label.len());
    let overflows = |words: &VecDeque<(u32, String)>| {
        let mut end = "  | ... ".len();
        let mut labelled = words.iter().filter_map(|(index, word)| {
            end += word.len() + 1;
            Some(end + label(*index)?)
        });
        labelled.any(|end| end > COLUMNS)
    };
    while label(words[0].0).is_none() && overflows(words) {
        words.pop_front();
    }
}

/// Adds an excerpt of the line for each mark, or one for several that are near each other.
pub fn draw<'a>(mut group: Group<'a>, line: &Line, mut marks: Vec<Mark>) -> Group<'a> {
    while let Some(center) = marks.first().map(|mark| mark.position) {
        let mut words = around(line, center);
        make_room(&mut words, &marks);
        let has_word = |index: u32| shown(line, index, center).is_some();
        let mut text = String::from(if has_word(words[0].0.wrapping_sub(1)) { "... " } else { "" });
        let mut annotations = Vec::new();
        for (index, word) in &words {
            for mark in marks.extract_if(.., |mark| mark.position.0 == *index) {
                let kind = if mark.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
                let label = Some(mark.label).filter(|label| !label.is_empty());
                annotations.push(kind.span(text.len()..text.len() + word.len()).label(label));
            }
            text.extend([word, " "]);
        }
        text.push_str(if has_word(words[words.len() - 1].0 + 1) { "..." } else { "" });
        text.truncate(text.trim_end().len());
        let file = line.source(center).map(|path| escaped(&path.to_string_lossy()).into_owned());
        group = group.element(Snippet::source(text).annotations(annotations));
        group = group.elements(file.map(|file| Level::NOTE.message(format!("in `{file}`"))));
    }
    group
}
