//! `check` on a large database, against the time that `jq` takes only to count its entries.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::{Bench, race};

const FILE: &str = "compile_commands.json";
const ENTRIES: usize = 100_000;

/// Every CPU with every subset of the flags makes 800 distinct sets, most of which have findings.
const CPUS: &str = "x86-64 x86-64-v2 x86-64-v3 x86-64-v4 nocona core2 nehalem westmere sandybridge ivybridge haswell \
    broadwell skylake skylake-avx512 icelake-client icelake-server tigerlake alderlake goldmont btver2 bdver4 znver1 \
    znver2 znver3 znver4";
const FLAGS: [&str; 5] = ["-mavx2", "-mfma", "-mbmi2", "-maes", "-mno-sse4a"];

#[derive(Clone, Copy, Debug)]
enum Form {
    Command,
    Arguments,
}

/// Writes entries of about a kilobyte, and returns the file's size in megabytes.
fn write_database(bench: &Bench, entries: usize, form: Form) -> Result<u64> {
    let cpus: Vec<&str> = CPUS.split(' ').collect();
    let path = bench.clangs.scratch().join(FILE);
    let mut out = BufWriter::new(File::create(&path)?);
    let separator = match form {
        Form::Command => " ",
        Form::Arguments => "\", \"",
    };
    let quote = match form {
        Form::Command => r#"\\\""#,
        Form::Arguments => r#"\""#,
    };
    let includes = (0..12).map(|number| format!("-I/src/project/third_party/library{number}/include"));
    let shared = includes
        .chain("-O2 -g -std=c++20 -fPIC -Wall -Wextra -Wno-unused-parameter -DNDEBUG".split(' ').map(String::from));
    let shared = shared.collect::<Vec<_>>().join(separator);
    for number in 0..entries {
        let (set, module) = (number % (cpus.len() << FLAGS.len()), number / 50);
        let flags = FLAGS.iter().enumerate().filter(|(bit, _)| set >> bit & 1 != 0).map(|(_, flag)| format!(" {flag}"));
        let (cpu, flags) = (cpus[set >> FLAGS.len()], flags.collect::<String>());
        let (file, object) =
            (format!("/src/project/module{module}/file{number}.cpp"), format!("module{module}/file{number}.cpp.o"));
        let words = format!(
            "/usr/bin/clang++ --target=x86_64-linux-gnu -DMODULE={quote}module{module}{quote} -isystem /opt/sdk/include \
             SHARED -march={cpu}{flags} -MD -MT {object} -MF {object}.d -o {object} -c {file}"
        );
        let words = words.replace(' ', separator).replace("SHARED", &shared);
        let command = match form {
            Form::Command => format!(r#""command": "{words}""#),
            Form::Arguments => format!(r#""arguments": ["{words}"]"#),
        };
        let start = if number == 0 { '[' } else { ',' };
        write!(out, "{start}\n{{\n  \"directory\": \"/src/project/build\",\n  {command},\n  \"file\": \"{file}\"\n}}")?;
    }
    writeln!(out, "\n]")?;
    out.flush()?;
    Ok(fs::metadata(path)?.len() / 1_000_000)
}

/// The peak resident size in megabytes, as GNU time reports it.
fn peak_memory(bench: &Bench) -> Result<u64> {
    let mut command = bench.command(Path::new("time"), ["--format=%M", "--output=memory.txt"]);
    command.arg(&bench.tool).args(["check", FILE]).status().context("cannot run GNU time")?;
    let text = fs::read_to_string(bench.clangs.scratch().join("memory.txt"))?;
    Ok(text.lines().last().unwrap_or_default().parse::<u64>()? * 1024 / 1_000_000)
}

pub(super) fn against_jq(bench: &Bench) -> Result<()> {
    println!("{:20} {:>8} {:>8} {:>8} {:>9} {:>8}", "check (ms)", "file MB", "ours", "jq", "faster", "peak MB");
    for form in [Form::Command, Form::Arguments] {
        let size = write_database(bench, ENTRIES, form)?;
        let commands = [bench.command(&bench.tool, ["check", FILE]), bench.command(Path::new("jq"), ["length", FILE])];
        let [ours, jq] = race(commands, 5)?.map(|seconds| seconds * 1e3);
        let name = format!("{form:?}").to_lowercase();
        println!("{name:20} {size:8} {ours:8.0} {jq:8.0} {:8.1}x {:8}", jq / ours, peak_memory(bench)?);
    }
    Ok(())
}

pub(super) fn scale(bench: &Bench) -> Result<()> {
    println!("{:20} {:>8} {:>8} {:>9} {:>8}", "check (entries)", "file MB", "ms", "µs each", "peak MB");
    for entries in [ENTRIES, 10 * ENTRIES] {
        let size = write_database(bench, entries, Form::Command)?;
        let [time] = race([bench.command(&bench.tool, ["check", FILE])], 3)?;
        println!(
            "{entries:<20} {size:8} {:8.0} {:9.2} {:8}",
            time * 1e3,
            time * 1e6 / entries as f64,
            peak_memory(bench)?
        );
    }
    Ok(())
}
