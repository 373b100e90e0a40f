//! `cargo xtask builtins`: compares what targetopts says of every builtin with what real clang
//! accepts, and tries the flags and processors that it suggests.

pub mod calls;
pub mod dump;
mod reference;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fact_tables::Release;
use serde_json::Value;

use crate::clang::Clangs;
use crate::parallel;
use calls::Calls;

/// For each family: a triple with all of its builtins, and lines that differ in what they can call.
#[rustfmt::skip]
const LINES: &[(&str, &[&str])] = &[
    ("aarch64", &[
        "--target=aarch64-linux-gnu", "--target=aarch64-linux-gnu -mcpu=neoverse-v2", "--target=arm64-apple-macos -mcpu=apple-m4",
        "--target=aarch64-pc-windows-msvc -march=armv9.4-a+sme2+nobf16", "--target=aarch64 -mgeneral-regs-only",
    ]),
    ("amdgcn", &[
        "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx803", "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx942",
        "--target=amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1031", "--target=amdgcn-amd-amdpal -mcpu=gfx1200 -mwavefrontsize64",
        "--target=r600 -mcpu=cypress", "--target=spirv64-amd-amdhsa -nogpulib",
    ]),
    ("arm", &[
        "--target=arm-none-eabi -mcpu=cortex-m4", "--target=arm-none-eabihf -mcpu=cortex-m55", "--target=armv7a-linux-gnueabihf",
        "--target=arm-linux-gnueabihf -mcpu=cortex-a76", "--target=thumbv7-pc-windows-msvc",
    ]),
    ("loongarch64", &["--target=loongarch32", "--target=loongarch64 -mno-lsx", "--target=loongarch64 -march=la664"]),
    ("nvptx64", &[
        "--target=nvptx64 -march=sm_52", "--target=nvptx64 -march=sm_80 --cuda-feature=+ptx70",
        "--target=nvptx64 -march=sm_90a --cuda-feature=+ptx85",
    ]),
    ("powerpc64", &[
        "--target=powerpc-linux-gnu", "--target=powerpc-linux-gnu -mcpu=pwr9", "--target=powerpc64le-linux-gnu",
        "--target=powerpc64le-linux-gnu -mcpu=pwr10", "--target=powerpc64-ibm-aix -mcpu=pwr8",
    ]),
    ("riscv64", &[
        "--target=riscv32 -march=rv32imac_zbb_zkn", "--target=riscv64 -march=rv64gc", "--target=riscv64 -march=rva22u64_v_zvkned_zbc",
    ]),
    ("s390x", &["--target=s390x-linux-gnu", "--target=s390x-linux-gnu -march=z13", "--target=s390x-linux-gnu -march=z16"]),
    ("wasm32", &["--target=wasm32 -mcpu=mvp", "--target=wasm32 -msimd128", "--target=wasm64 -mcpu=bleeding-edge"]),
    ("x86_64", &[
        "--target=i686-linux-gnu -march=i686", "--target=x86_64-linux-gnu", "--target=x86_64-pc-windows-msvc -march=haswell",
        "--target=x86_64-linux-gnu -march=graniterapids", "--target=i686-linux-gnu -march=znver4",
    ]),
];

#[derive(clap::Args)]
pub struct Options {
    /// The families to check [default: all]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(LINES.iter().map(|(triple, _)| triple)))]
    families: Vec<String>,
    /// The releases to check [default: all]
    #[arg(long, value_delimiter = ',')]
    clang: Vec<Release>,
    /// The binary to test [default: a debug build]
    #[arg(long)]
    tool: Option<PathBuf>,
}

#[derive(Default)]
struct Tally {
    answers: usize,
    remedies: usize,
    without_remedy: usize,
    faults: Vec<String>,
}

pub fn run(options: &Options, clangs: &Clangs) -> Result<()> {
    let tool = options.tool.clone().map_or_else(|| crate::build("targetopts", "dev"), Ok)?;
    let releases = if options.clang.is_empty() { Release::all().collect() } else { options.clang.clone() };
    let mut faults = 0;
    for (triple, lines) in LINES
        .iter()
        .filter(|(triple, _)| options.families.is_empty() || options.families.iter().any(|name| name == triple))
    {
        let jobs: Vec<_> =
            releases.iter().flat_map(|&release| lines.iter().map(move |&line| (release, line))).collect();
        let tallies = parallel::map(&jobs, |&(release, line)| {
            let calls = Calls { clangs, release, flags: line.split(' ').collect() };
            check(&calls, triple, &tool).with_context(|| format!("clang {release} {line}"))
        })?;
        for ((release, line), tally) in jobs.iter().zip(&tallies).filter(|(_, tally)| !tally.faults.is_empty()) {
            println!("clang {release} {line}: {} faults", tally.faults.len());
            tally.faults.iter().take(6).for_each(|fault| println!("    {fault:.200}"));
        }
        let sum = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
        let wrong = sum(|tally| tally.faults.len());
        println!(
            "{triple}: {} answers and {} remedies checked, {wrong} wrong; {} obstacles without a remedy",
            sum(|tally| tally.answers),
            sum(|tally| tally.remedies),
            sum(|tally| tally.without_remedy),
        );
        faults += wrong;
    }
    ensure!(faults == 0, "{faults} answers differ");
    Ok(())
}

fn ask(tool: &Path, calls: &Calls, question: [&str; 2]) -> Result<Value> {
    let mut command = Command::new(tool);
    command.args(question).args(["--format=json", &format!("--clang={}", calls.release), "--"]).args(&calls.flags);
    let output = command.output()?;
    serde_json::from_slice(&output.stdout).with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

fn check(calls: &Calls, triple: &str, tool: &Path) -> Result<Tally> {
    let mut lists = dump::read(calls.clangs, calls.release, &[triple])?;
    let builtins = lists.remove(triple).context("no builtins")?;
    let mut refusals = reference::of_builtins(calls, &builtins)?;

    let listed = ask(tool, calls, ["list", "builtins"])?;
    let mut ours: BTreeMap<&str, &Value> = BTreeMap::new();
    for row in listed.as_array().context("no list")? {
        ours.insert(row["name"].as_str().context("no name")?, row);
    }
    if triple == "x86_64" {
        // A header's macro hides a builtin of the same name.
        refusals.retain(|name, _| ours.get(&**name).is_none_or(|row| row["kind"] != "header-function"));
        refusals.extend(reference::of_header_functions(calls)?);
    }
    let mut tally = Tally { answers: refusals.len(), ..Tally::default() };
    let mut obstacles = BTreeMap::new();
    for (name, refusal) in &refusals {
        let row = ours.get(&**name).with_context(|| format!("{name} is not listed"))?;
        match (refusal, row["reason"].as_str()) {
            (Some(refusal), None) => tally.faults.push(format!("{name} is available, but clang says: {refusal}")),
            // A header asks more of an alias than the builtin table does, and an alias cannot be called alone.
            (None, Some(_)) if row["kind"] == "aliased-builtin" => tally.answers -= 1,
            (None, Some(reason)) => tally.faults.push(format!("{name} {reason}, but clang accepts it")),
            (Some(_), Some(reason)) if row["kind"] != "header-function" => {
                obstacles.entry(reason).or_insert(name);
            }
            _ => {}
        }
    }

    for builtin in builtins.iter().filter(|builtin| obstacles.values().any(|&name| *name == builtin.name)) {
        let pass = &ask(tool, calls, ["builtin", &builtin.name])?["passes"][0];
        let remedy: Vec<&str> = pass["flags"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        if remedy.is_empty() {
            tally.without_remedy += 1;
            continue;
        }
        tally.remedies += 1;
        let mended = Calls { flags: [&calls.flags[..], &remedy].concat(), ..*calls };
        let verdict = reference::of_builtins(&mended, std::slice::from_ref(builtin));
        if let Some(refusal) = verdict.map_or_else(|error| Some(error.to_string()), |all| all.into_values().next()?) {
            tally.faults.push(format!("{} with {}: {refusal}", builtin.name, remedy.join(" ")));
        }
    }
    Ok(tally)
}
