//! Errors and remarks on standard error, drawn over the user's own line.

use std::io::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use driver::{Error, Line, Position, Resolution};
use target_info::Severity;

use crate::text::{escaped, shell_word};

/// The columns that an excerpt of a line may take, less the renderer's margin.
const WIDTH: usize = 72;

/// The words around a marked one, as far as they fit and come from the same file.
pub struct Excerpt {
    pub text: String,
    pub mark: Range<usize>,
    pub file: Option<String>,
}

impl Excerpt {
    pub fn new(line: &Line, position: Position) -> Excerpt {
        let shown = |index: u32| {
            let is_near =
                (index as usize) < line.words().len() && line.source(Position(index)) == line.source(position);
            let word = line.word(Position(index));
            let end = word.char_indices().nth(2 * WIDTH).map_or(word.len(), |(end, _)| end);
            is_near.then(|| shell_word(&word[..end]).into_owned() + if end < word.len() { "..." } else { "" })
        };
        let mut text = shown(position.0).unwrap_or_default();
        let mut mark = 0..text.len();
        let (mut before, mut after) = (position.0.checked_sub(1), position.0 + 1);
        loop {
            let length = text.len();
            if let Some(word) = before.and_then(shown).filter(|word| text.len() + word.len() < WIDTH - 8) {
                mark = mark.start + word.len() + 1..mark.end + word.len() + 1;
                (text, before) = (format!("{word} {text}"), before.and_then(|index| index.checked_sub(1)));
            }
            if let Some(word) = shown(after).filter(|word| text.len() + word.len() < WIDTH - 8) {
                (text, after) = (format!("{text} {word}"), after + 1);
            }
            if text.len() == length {
                break;
            }
        }
        if before.and_then(shown).is_some() {
            (text, mark) = (format!("... {text}"), mark.start + 4..mark.end + 4);
        }
        if shown(after).is_some() {
            text += " ...";
        }
        Excerpt { text, mark, file: line.source(position).map(|path| escaped(&path.to_string_lossy()).into_owned()) }
    }
}

fn render(level: Level, message: &str, excerpt: Option<Excerpt>, help: &[String]) {
    let mut group = Group::with_title(level.primary_title(escaped(message)));
    if let Some(Excerpt { text, mark, file }) = excerpt {
        group = group.element(Snippet::source(text).annotation(AnnotationKind::Primary.span(mark)));
        group = group.elements(file.map(|file| Level::NOTE.message(format!("in `{file}`"))));
    }
    group = group.elements(help.iter().map(|help| Level::HELP.message(escaped(help))));
    // There is nowhere left to report that standard error cannot be written.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().term_width(4 * WIDTH).render(&[group]));
}

pub fn error(error: &Error, line: Option<&Line>) {
    let excerpt = line.zip(error.argument()).map(|(line, position)| Excerpt::new(line, position));
    render(Level::ERROR, error.message(), excerpt, error.help());
}

pub fn note(message: &str) {
    render(Level::NOTE, message, None, &[]);
}

/// Shows the warnings and notes that every view has.
pub fn remarks(resolution: &Resolution, line: &Line) {
    for remark in resolution.remarks() {
        let level = match remark.severity {
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
            Severity::Assumption => continue,
        };
        render(level, &remark.message, remark.argument.map(|position| Excerpt::new(line, position)), &[]);
    }
}
