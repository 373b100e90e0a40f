//! Errors and remarks on standard error, drawn over the user's own line.

use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};
use driver::{Error, Line, Position, Resolution};
use target_info::Severity;

use crate::excerpt::{self, Mark};
use crate::text::{COLUMNS, escaped, wrapped};

/// Text in one of the renderer's messages, whose margin is this wide.
pub fn message(text: &str) -> String {
    wrapped(&escaped(text), COLUMNS - "  = help: ".len())
}

pub fn rendered(group: Group) -> String {
    Renderer::styled().term_width(4 * COLUMNS).render(&[group]) + "\n"
}

fn render(level: Level, title: &str, marked: Option<(&Line, Position)>, help: &[String]) {
    let mut group = Group::with_title(level.primary_title(escaped(title)));
    if let Some((line, position)) = marked {
        group = excerpt::draw(group, line, vec![Mark { position, label: String::new(), is_primary: true }]);
    }
    group = group.elements(help.iter().map(|help| Level::HELP.message(message(help))));
    // There is nowhere left to report that standard error cannot be written.
    let _ = anstream::stderr().write_all(rendered(group).as_bytes());
}

pub fn error(error: &Error, line: Option<&Line>) {
    render(Level::ERROR, error.message(), line.zip(error.argument()), error.help());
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
        render(level, &remark.message, remark.argument.map(|position| (line, position)), &[]);
    }
}
