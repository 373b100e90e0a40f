//! The `RUN:` lines of a golden file.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::matcher;

pub fn run(path: &Path, text: &str) -> Result<()> {
    let mut command = String::new();
    for (line, number) in text.lines().zip(1..) {
        let Some((_, part)) = line.split_once("RUN:") else { continue };
        command += part.trim_end().trim_end_matches('\\');
        if !part.trim_end().ends_with('\\') {
            run_line(path, &command).with_context(|| format!("{}:{number}:{command}\n", path.display()))?;
            command.clear();
        }
    }
    ensure!(command.is_empty(), "the last RUN line ends in a backslash");
    Ok(())
}

fn run_line(path: &Path, line: &str) -> Result<()> {
    let folder = path.parent().context("a file lies in a folder")?;
    let substitute =
        |word: String| word.replace("%s", &path.to_string_lossy()).replace("%S", &folder.to_string_lossy());
    let words: Vec<String> = shlex::split(line).context("unbalanced quotes")?.into_iter().map(substitute).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words.split(|&word| word == "|").collect::<Vec<_>>()[..] {
        [command] => targetopts(command, folder).map(drop),
        [command, ["FileCheck", file, options @ ..]] => file_check(file, options, &targetopts(command, folder)?),
        _ => bail!("the only pipe is `| FileCheck %s [OPTIONS]`"),
    }
}

/// Runs `[not | exit N] [env NAME=VALUE] targetopts WORDS... [< FILE] [2>&1]`, and returns its output.
fn targetopts(mut words: &[&str], folder: &Path) -> Result<String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_targetopts"));
    let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command
        .current_dir(folder)
        .env_clear()
        .stdin(Stdio::null())
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let mut expected = 0;
    loop {
        words = match words {
            ["not", rest @ ..] => {
                expected = 1;
                rest
            }
            ["exit", status, rest @ ..] => {
                expected = status.parse()?;
                rest
            }
            ["env", setting, rest @ ..] => {
                command.envs([setting.split_once('=').context("`env` takes NAME=VALUE")?]);
                rest
            }
            [rest @ .., "2>&1"] => {
                command.stderr(stdout.try_clone()?);
                rest
            }
            [rest @ .., "<", file] => {
                command.stdin(File::open(folder.join(file))?);
                rest
            }
            ["targetopts", arguments @ ..] => {
                command.args(arguments);
                break;
            }
            _ => bail!("the only program is `targetopts`"),
        }
    }
    let status = command.status()?;
    let (stdout, stderr) = (text_of(&mut stdout)?, text_of(&mut stderr)?);
    ensure!(status.code() == Some(expected), "expected exit status {expected}, got {status}\n{stdout}{stderr}");
    Ok(stdout)
}

fn text_of(file: &mut File) -> Result<String> {
    let mut text = String::new();
    file.rewind()?;
    file.read_to_string(&mut text)?;
    Ok(text)
}

/// Uses the program that `FILECHECK` names, or else our own matcher.
pub fn file_check(file: &str, options: &[&str], input: &str) -> Result<()> {
    let Some(program) = std::env::var_os("FILECHECK") else {
        let matched = matcher::check(&fs::read_to_string(file)?, options, input);
        return matched.map_err(|error| anyhow::anyhow!("{error:#}\nin this output:\n{input:.4000}"));
    };
    let input_file = tempfile::NamedTempFile::new()?;
    fs::write(&input_file, input)?;
    let output = Command::new(program).arg(file).args(options).stdin(input_file.reopen()?).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
