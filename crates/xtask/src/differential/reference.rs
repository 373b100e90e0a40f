//! Asks real clang.

use answers::{Answer, Aspect, Line, Mode, Reply};
use anyhow::Result;
use fact_tables::Releases;

use crate::backends;
use crate::clang::{Clangs, Output};

/// Parts of the errors for a GPU's headers or libraries. To targetopts, their absence is no error.
const MISSING_INSTALLATION: [&str; 5] =
    ["ROCm device library", "HIP runtime", "CUDA installation", "libdevice", "libomptarget-"];
pub const HLSL_HAS_EXPORT: Releases = Releases::since(20);

/// Clang's reply, or `None` if there is nothing to compare: it crashed, or it rejects the line and
/// the aspect is not the one that covers rejections.
pub fn ask(clangs: &Clangs, line: &Line, aspect: Aspect) -> Result<Option<Reply>> {
    let target = read(clangs, line, Aspect::Target)?;
    let reply = match (aspect, &target.answer) {
        (Aspect::Target, _) => target,
        (Aspect::Macros, Answer::Accepted(_)) => read(clangs, line, aspect)?,
        (Aspect::Enabled, Answer::Accepted(facts)) => {
            let question =
                ["triple", "target-cpu", "target-features"].map(|name| facts.get(name).cloned().unwrap_or_default());
            let enabled = backends::ask(clangs, line.release, &[question])?.pop().flatten();
            return Ok(enabled.map(|names| Reply::read(line, aspect, 0, &names, "")));
        }
        _ => return Ok(None),
    };
    Ok(match reply.answer {
        Answer::Accepted(_) => Some(reply),
        Answer::Rejected if MISSING_INSTALLATION.iter().any(|mark| reply.error.contains(mark)) => None,
        Answer::Rejected if aspect == Aspect::Target => Some(reply),
        _ => None,
    })
}

fn read(clangs: &Clangs, line: &Line, aspect: Aspect) -> Result<Reply> {
    if super::offload::offloads(line) {
        return super::offload::read(clangs, line, aspect);
    }
    match line.mode() {
        Mode::Frontend | Mode::Gcc | Mode::Cl | Mode::Dxc => {
            let output = compile(clangs, line, aspect, empty_function(line))?;
            Ok(Reply::read(line, aspect, output.status, &output.stdout, &output.stderr))
        }
    }
}

/// Runs the line on a source text, with no optimisation pass that could change the attributes.
pub fn compile(clangs: &Clangs, line: &Line, aspect: Aspect, source: &str) -> Result<Output> {
    let mut arguments = [line.flags(), &line.request(aspect)].concat();
    if line.mode() != Mode::Frontend {
        if aspect == Aspect::Macros
            && (line.language() == "cl" || line.words.iter().any(|word| word.starts_with("-cl-std=")))
        {
            // OpenCL's default header defines macros of its own.
            arguments.push("-cl-no-stdinc".into());
        }
        arguments.push("-Xclang".into());
    }
    arguments.push("-disable-llvm-passes".into());
    // In cl mode an absolute path would read as an option, so the name stays relative.
    arguments.push(clangs.source(source, if line.mode() == Mode::Dxc { "hlsl" } else { "c" })?);
    match line.compiler() {
        Some(name) => clangs.run_as(line.release, name, &arguments),
        None => clangs.run(line.release, &arguments),
    }
}

fn empty_function(line: &Line) -> &'static str {
    match line.language() {
        "hip" | "cuda" => "__attribute__((host, device)) void f(void) {}\n",
        "hlsl" if HLSL_HAS_EXPORT.contains(line.release) => "export void f() {}\n",
        "hlsl" => "void f() {}\n",
        _ => "void f(void) {}\n",
    }
}
