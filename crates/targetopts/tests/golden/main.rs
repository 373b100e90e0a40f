//! Runs every file under `tests/` that has `RUN:` lines. `docs/testing.md` describes their syntax.

mod checks;
mod matcher;
mod matcher_tests;
mod pattern;
mod script;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("the folder can be listed").map(|entry| entry.expect("an entry").path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("a workspace").join("tests");
    let mut trials = matcher_tests::trials();
    for path in files(&root) {
        // Files without RUN lines are the inputs of others.
        let Some(text) = fs::read_to_string(&path).ok().filter(|text| text.contains("RUN:")) else { continue };
        let name = path.strip_prefix(&root).unwrap_or(&path).display().to_string();
        trials.push(Trial::test(name, move || script::run(&path, &text).map_err(|error| format!("{error:#}").into())));
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}
