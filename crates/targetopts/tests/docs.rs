//! Runs every `$` line in the `console` blocks of the README and of `docs/`, in a shell.
//!
//! A line of `...` in the output stands for any lines. `UPDATE_DOCS=1` rewrites outputs that do not match.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

/// Both outputs, in the order in which a terminal shows them.
fn run(command: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_targetopts")).parent().unwrap();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).env_clear().env("PATH", programs).current_dir(folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match shown {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

#[test]
fn an_ellipsis_stands_for_any_lines_and_nothing_else_does() {
    assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "..."], &["b"]) && !matches(&["a"], &["a", "b"]));
}

#[test]
fn the_examples_print_what_the_docs_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages =
        root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    let (mut examples, mut stale) = (0, Vec::new());
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let (text, mut fresh) = (fs::read_to_string(&page).unwrap(), String::new());
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            fresh.extend([line, "\n"]);
            assert!(!line.starts_with("    $ "), "{}: not in a `console` block: {line}", page.display());
            let Some(command) = line.strip_prefix("$ ") else { continue };
            let is_output = |line: &&str| !line.starts_with("$ ") && *line != "```";
            let shown: Vec<&str> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
            let actual = run(command, &root);
            examples += 1;
            if matches(&shown, &actual.lines().collect::<Vec<_>>()) {
                shown.iter().for_each(|line| fresh.extend([line, "\n"]));
            } else {
                fresh += &actual;
                stale.push(format!("{line}\n{actual}"));
            }
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&page, fresh).unwrap();
        }
    }
    assert!(examples > 10 && stale.is_empty(), "of {examples} examples, these now print:\n{}", stale.join("\n"));
}
