//! Our own options, and where they end and clang's begin.

use std::ffi::OsString;

use clap::{Args, CommandFactory, Parser, Subcommand as _, ValueEnum};
use driver::{Release, Resolver};

use crate::commands::Subcommand;
use crate::outcome::Failure;
use crate::text::escaped;
use crate::views::View;

const EXAMPLES: &str = "\
Our options come first. From the first other word on, the line is clang's:

  targetopts -cc1 -triple amdgcn--amdhsa -target-cpu fiji
  targetopts --print=summary arm-none-eabi-clang -mcpu=cortex-m4 -mfloat-abi=hard
  targetopts explain ssse3 -- --target=x86_64-linux-gnu -mavx512f

Exit status: 0 for an answer; 1 if clang would reject the line or a command found something;
2 for wrong use, unreadable input, a limit, or a line that is not modelled.";

/// Says what clang decides about the target for a command line, and why.
#[derive(Parser)]
#[command(name = "targetopts", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true)]
#[command(override_usage = "targetopts [OPTIONS] [COMPILER] FLAGS...\n       targetopts COMMAND ...")]
pub struct Options {
    #[command(flatten)]
    answer: Answer,
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
}

/// The options for resolving one line.
#[derive(Parser, Default)]
#[command(name = "targetopts", args_override_self = true, about = None)]
pub struct Answer {
    #[command(flatten)]
    pub clang: Clang,
    /// What to print [default: features, or what -###, -dM -E or -emit-llvm asks for]
    #[arg(long, value_name = "VIEW")]
    pub print: Option<View>,
    /// Answer for a function with __attribute__((target("SPEC")))
    #[arg(long, value_name = "SPEC")]
    pub function_target: Option<String>,
}

#[derive(Args, Default)]
pub struct Clang {
    /// The clang release, 19 to 23 [default: the version in the compiler's name, then
    /// $TARGETOPTS_CLANG, then 23 with the denormal-feature rule]
    #[arg(long = "clang", value_name = "N")]
    pub release: Option<Release>,
}

impl Clang {
    pub fn resolver(&self) -> Result<Resolver<'static>, Failure> {
        let variable = std::env::var_os("TARGETOPTS_CLANG").filter(|value| !value.is_empty() && self.release.is_none());
        let default_release = variable.map(|value| value.to_string_lossy().parse()).transpose();
        let default_release = default_release.map_err(|error| Failure::usage(format!("TARGETOPTS_CLANG: {error}")))?;
        Ok(Resolver { release: self.release, default_release, ..Resolver::default() })
    }

    /// The release for a command that was given no line.
    pub fn release_without_line(&self) -> Result<Release, Failure> {
        Ok(self.release.or(self.resolver()?.default_release).unwrap_or(Release::NEWEST))
    }
}

/// How a subcommand prints its result.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// The options that most subcommands have.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub clang: Clang,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

pub enum Request<'a> {
    Answer(Answer, &'a [OsString]),
    Subcommand(Subcommand),
}

/// Reads the program's arguments. Exits on wrong use, and after `--help` or `--version`.
///
/// Describing every subcommand to clap takes longer than answering a line, so a plain line avoids it.
pub fn parse(words: &[OsString]) -> Request<'_> {
    let word = |index: usize| words.get(index).map(|word| word.to_string_lossy());
    let mut end = 1;
    while let Some(option) = word(end) {
        match option.split('=').next() {
            Some("--clang" | "--print" | "--function-target") => end += if option.contains('=') { 1 } else { 2 },
            _ => break,
        }
    }
    let end = end.min(words.len());
    match word(end).as_deref() {
        None if end <= 1 => Options::command().print_help().map_or((), drop),
        Some("--help" | "-h" | "--version") => _ = parse_or_exit::<Options>(&[words[0].clone(), words[end].clone()]),
        Some(name) if name == "help" || Subcommand::has_subcommand(name) => {
            // `--clang` may also stand before the subcommand's name.
            let reordered = [&words[..1], &words[end..=end], &words[1..end], &words[end + 1..]].concat();
            if let Some(subcommand) = parse_or_exit::<Options>(&reordered).subcommand {
                return Request::Subcommand(subcommand);
            }
        }
        next => {
            let answer = if end == 1 { Answer::default() } else { parse_or_exit::<Answer>(&words[..end]) };
            return Request::Answer(answer, &words[end + usize::from(next == Some("--"))..]);
        }
    }
    std::process::exit(crate::outcome::Status::NoAnswer as i32)
}

/// Clap's own way to exit would echo control characters, and pass over a full disk.
fn parse_or_exit<P: Parser>(words: &[OsString]) -> P {
    P::try_parse_from(words).unwrap_or_else(|error| {
        let harmless = words.iter().map(|word| escaped(&word.to_string_lossy()).into_owned());
        let error = P::try_parse_from(harmless).err().unwrap_or(error);
        let status = match error.print() {
            Err(cause) if !error.use_stderr() => crate::outcome::status_of(Err(Failure::Output(cause))) as i32,
            _ => error.exit_code(),
        };
        std::process::exit(status)
    })
}
