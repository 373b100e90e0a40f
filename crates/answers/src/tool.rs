//! Asks the `targetopts` binary.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::{Aspect, Line, Mode, Reply};

/// The path of a built `targetopts`.
pub struct Tool(pub PathBuf);

impl Tool {
    pub fn ask(&self, line: &Line, aspect: Aspect) -> Result<Reply> {
        let (status, stdout, stderr) = match (aspect, line.mode()) {
            (Aspect::Enabled, _) => self.view(line, "enabled")?,
            (Aspect::Macros, Mode::Dxc) => self.view(line, "macros")?,
            (_, Mode::Dxc) => self.view(line, "ir")?,
            (_, Mode::Frontend | Mode::Gcc | Mode::Cl) => self.run(line, &[], &line.request(aspect))?,
        };
        Ok(Reply::read(line, aspect, status, &stdout, &stderr))
    }

    /// The exit status, output and diagnostics of `--print=VIEW`.
    pub fn view(&self, line: &Line, view: &str) -> Result<(i32, String, String)> {
        self.run(line, &[format!("--print={view}")], &[])
    }

    fn run(&self, line: &Line, own_options: &[String], request: &[String]) -> Result<(i32, String, String)> {
        let mut command = Command::new(&self.0);
        command.arg(format!("--clang={}", line.release)).args(own_options).args(&line.words).args(request).arg("f.c");
        let output = command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {:?}", self.0))?;
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ok((output.status.code().unwrap_or(-1), text(&output.stdout), text(&output.stderr)))
    }
}
