//! Replays real clang's answers from `tests/recorded/`, which `cargo xtask record` writes.

use std::fs;
use std::path::Path;

use answers::{Aspect, Line, Recording, Tool};
use anyhow::{Result, ensure};
use libtest_mimic::{Arguments, Trial};

type Test = fn(&Tool, &Recording) -> Result<Vec<String>>;

fn agrees_with_clang(tool: &Tool, recording: &Recording) -> Result<Vec<String>> {
    Ok(recording.answer().differences(&tool.ask(&recording.line, recording.aspect)?.answer))
}

/// Data flows one way, so what the driver hands to the front end must be all that the answer needs.
fn own_cc1_line_resolves_alike(tool: &Tool, recording: &Recording) -> Result<Vec<String>> {
    if recording.facts.is_none() || recording.aspect != Aspect::Target {
        return Ok(Vec::new());
    }
    let (_, cc1, _) = tool.view(&recording.line, "cc1")?;
    // An offload line has a front-end line for each pass, and the recording is of none of them alone.
    if cc1.lines().count() > 1 {
        return Ok(Vec::new());
    }
    let line = Line::parse(recording.line.release, &cc1)?;
    let [original, again] = [&recording.line, &line].map(|line| tool.view(line, "ir"));
    Ok(if original?.1 == again?.1 { Vec::new() } else { vec![format!("another answer for {line}")] })
}

fn replay(path: &Path, test: Test) -> Result<()> {
    let tool = Tool(env!("CARGO_BIN_EXE_targetopts").into());
    let recordings = Recording::parse_all(&fs::read_to_string(path)?)?;
    ensure!(!recordings.is_empty(), "no recordings");
    let mut failures = Vec::new();
    for recording in &recordings {
        let differences = test(&tool, recording)?;
        if !differences.is_empty() {
            failures.push(format!("{}\n    {}", recording.line, differences.join("\n    ")));
        }
    }
    let first = failures[..failures.len().min(8)].join("\n");
    ensure!(failures.is_empty(), "{} of {} lines fail:\n{first}", failures.len(), recordings.len());
    Ok(())
}

fn main() -> Result<()> {
    let tests: [(&str, Test); 2] = [("clang", agrees_with_clang), ("cc1", own_cc1_line_resolves_alike)];
    let mut trials = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/recorded"))? {
        let path = entry?.path();
        for (name, test) in tests {
            let (name, path) = (format!("{}/{name}", path.file_stem().unwrap_or_default().display()), path.clone());
            trials.push(Trial::test(name, move || Ok(replay(&path, test)?)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}
