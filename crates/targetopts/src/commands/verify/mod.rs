//! `targetopts verify`: the only command that runs another program.

mod compiler;
mod module;

use std::ffi::OsString;
use std::time::Duration;

use compiler::Compiler;
use driver::{Error, Line, Mode, Position, Release, Resolution, Resolver};
use explain::Effect;
use module::Mismatch;
use target_info::Language;

use crate::options::{Common, Format};
use crate::outcome::{Failure, Outcome, Status, print};
use crate::report;
use crate::text::{escaped, labelled};
use crate::views::{ir, json};

/// Flags that do nothing for us, but tell a real compiler what is installed.
const INSTALLATION: [&str; 9] = [
    "--sysroot=",
    "--gcc-",
    "--cuda-path",
    "--rocm-path",
    "--no-default-config",
    "--rtlib",
    "-rtlib",
    "-nogpu",
    "-nocuda",
];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// How long each run of the compiler may take
    #[arg(long, value_name = "SECONDS", default_value_t = 10)]
    timeout: u64,
    /// COMPILER FLAGS...
    #[arg(last = true, required = true)]
    line: Vec<OsString>,
}

pub fn run(options: &Options) -> Outcome {
    let resolver = options.common.clang.resolver()?;
    let is_unknown = driver::Compiler::from_path(&options.line[0].to_string_lossy()).is_none();
    let is_wrapped = is_unknown
        && options.line.get(1).is_some_and(|word| driver::Compiler::from_path(&word.to_string_lossy()).is_some());
    let (program, flags) = (&options.line[usize::from(is_wrapped)], &options.line[usize::from(is_wrapped) + 1..]);
    let compiler = Compiler::new(program, Duration::from_secs(options.timeout))?;
    let version = compiler.run(&["--version"])?.messages;
    let release = options.common.clang.release.map_or_else(|| release_of(&version), Ok)?;

    // A vendor's compiler may have any name, and a default target that is not the machine's.
    let name = if is_unknown && !is_wrapped { &"clang".into() } else { program };
    let default_target = version
        .lines()
        .find_map(|line| line.strip_prefix("Target: "))
        .map(|triple| format!("--target={triple}").into());
    let is_cl = Line::read(&[std::slice::from_ref(name), flags].concat(), resolver.host)?.mode() == Mode::Cl;
    let is_cc1 = flags.iter().any(|word| word == "-cc1");
    let words: Vec<OsString> = [name.clone()]
        .into_iter()
        .chain(default_target.filter(|_| !is_cc1 && !is_cl))
        .chain(flags.iter().cloned())
        .collect();
    let (resolver, line) = (Resolver { release: Some(release), ..resolver }, Line::read(&words, resolver.host)?);

    let ours = resolver.resolve(&line);
    if let Some(error) = ours.as_ref().err().filter(|error| !error.is_rejection()) {
        report::error(error, Some(&line));
        return Err(Failure::Reported(Status::NoAnswer));
    }
    let theirs =
        compile(&compiler, &harmless_flags(&resolver, &line, ours.as_ref().err()), &line, ours.as_ref().ok(), is_cc1)?;
    let mismatches = compare(theirs, ours);

    let first_line = version.lines().next().unwrap_or_default();
    print(&match options.common.format {
        Format::Text => text(first_line, release, &mismatches),
        Format::Json => json::line(&serde_json::json!({
            "compiler": first_line, "clang": release.major(), "agrees": mismatches.is_empty(), "differences": mismatches,
        })),
    })?;
    Ok(Status::found_if(!mismatches.is_empty()))
}

fn release_of(version: &str) -> Result<Release, Failure> {
    let number = version
        .split_once("clang version ")
        .and_then(|(_, rest)| rest.split(|letter: char| !letter.is_ascii_digit()).next());
    let number = number.ok_or_else(|| Failure::usage("the compiler's `--version` does not say that it is clang"))?;
    number.parse().map_err(|error| Failure::usage(format!("{error}; `--clang=N` compares it with one of those")))
}

/// The flags that bear on the target. No other is passed on, so none of the line's files is written.
fn harmless_flags(resolver: &Resolver, line: &Line, rejection: Option<&Error>) -> Vec<String> {
    let effects = explain::effects(resolver, line).unwrap_or_default();
    let has_effect =
        |start: Position| effects.iter().any(|flag| flag.words.start == start && flag.effect != Effect::Nothing);
    let is_about_target = |word: &str| {
        let names = ["--target", "-target", "-triple", "-arch", "-tune-cpu", "/arch:", "-x", "--offload-", "--cuda-"];
        let is_machine_flag = word.starts_with("-m")
            && !["-mllvm", "-module-", "-migrate", "-mt-"].iter().any(|other| word.starts_with(other));
        is_machine_flag || names.iter().chain(&INSTALLATION).any(|name| word.starts_with(name))
    };
    let kept = resolver.target_flags(line).unwrap_or_default().into_iter().filter(|words| {
        let is_at_fault = rejection.and_then(Error::argument).is_some_and(|at| words.contains(&at));
        has_effect(words.start) || is_at_fault || is_about_target(line.word(words.start))
    });
    let words = kept.flat_map(|words| words.start.0..words.end.0).map(|index| line.word(Position(index)));
    let mode = line.words().filter(|word| word.starts_with("--driver-mode="));
    let absolute = |word: &str| {
        Some(format!("--sysroot={}", std::path::absolute(word.strip_prefix("--sysroot=")?).ok()?.display()))
    };
    mode.chain(words).map(|word| absolute(word).unwrap_or_else(|| word.to_owned())).collect()
}

/// The compiler's module for each pass, or its first error.
fn compile(
    compiler: &Compiler,
    flags: &[String],
    line: &Line,
    ours: Option<&Resolution>,
    is_cc1: bool,
) -> Result<Result<Vec<String>, String>, Failure> {
    let passes = ours.map_or(&[][..], |resolution| &resolution.passes);
    let (source, text) = match passes.first().map(|pass| pass.target.language.language) {
        Some(Language::Cuda) => ("f.cu", "__attribute__((host, device)) void f(void) {}"),
        Some(Language::Hip) => ("f.hip", "__attribute__((host, device)) void f(void) {}"),
        Some(Language::Hlsl) => ("f.hlsl", "export void f() {}"),
        Some(Language::OpenCl) => ("f.cl", "void f(void) {}"),
        _ => ("f.c", "void f(void) {}"),
    };
    compiler.write(source, text)?;
    let mut request = match line.mode() {
        _ if is_cc1 => "-emit-llvm -disable-llvm-passes",
        Mode::Cl => "/clang:-S /clang:-emit-llvm -Xclang -disable-llvm-passes",
        Mode::Dxc => "-hlsl-no-stdinc -fcgl -Fc f.ll",
        _ => "-S -emit-llvm -Xclang -disable-llvm-passes",
    }
    .to_owned();
    if !is_cc1 && (passes.len() > 1 || passes.iter().any(|pass| pass.target.gpu.is_some())) {
        request += " -nogpulib -nogpuinc";
    }
    let mut modules = Vec::new();
    let has_host = passes.len() > 1 && passes.iter().any(|pass| pass.role == driver::Role::Host);
    for side in if has_host { &["--offload-host-only", "--offload-device-only"][..] } else { &[""] } {
        let words = is_cc1.then_some("-cc1").into_iter().chain(flags.iter().map(String::as_str));
        let run = compiler.run(
            &words.chain(request.split(' ')).chain(side.split_terminator(' ')).chain([source]).collect::<Vec<_>>(),
        )?;
        if !run.succeeded {
            return Ok(Err(run
                .messages
                .lines()
                .find(|line| line.contains("error"))
                .unwrap_or("no message")
                .to_owned()));
        }
        modules.extend(compiler.take_modules()?);
    }
    Ok(Ok(modules))
}

fn compare(theirs: Result<Vec<String>, String>, ours: Result<Resolution, Error>) -> Vec<Mismatch> {
    let one = |name, compiler: String, ours: String| vec![Mismatch { name, compiler, ours }];
    match (theirs, ours) {
        (Err(_), Err(_)) => Vec::new(),
        (Err(message), Ok(_)) => one("the line", format!("rejected: {message}"), "accepted".into()),
        (Ok(_), Err(error)) => one("the line", "accepted".into(), format!("rejected: {error}")),
        (Ok(modules), Ok(ours)) if modules.len() != ours.passes.len() => {
            one("passes", modules.len().to_string(), ours.passes.len().to_string())
        }
        (Ok(modules), Ok(ours)) => {
            let nearest = |pass: &driver::Pass| {
                modules.iter().map(|theirs| module::mismatches(theirs, &ir::module(&pass.target))).min_by_key(Vec::len)
            };
            ours.passes.iter().filter_map(nearest).flatten().collect()
        }
    }
}

fn text(compiler: &str, release: Release, mismatches: &[Mismatch]) -> String {
    let verdict = if mismatches.is_empty() { "agrees with" } else { "differs from" };
    let mut text = labelled("", &format!("{} {verdict} upstream clang {release}", escaped(compiler)));
    for mismatch in mismatches {
        text += &format!("{}:\n", mismatch.name);
        for (side, value) in [("  compiler: ", &mismatch.compiler), ("  upstream: ", &mismatch.ours)] {
            text += &labelled(side, &escaped(if value.is_empty() { "none" } else { value }));
        }
    }
    text
}
