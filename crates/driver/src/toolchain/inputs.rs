//! The language of a driver line: that of its first source file.

use target_info::{Error, Language};

use crate::args::{Args, Opt, opt};
use crate::{Brand, Line, Mode, language};

pub(super) fn language(args: &Args, line: &Line) -> Result<Language, Error> {
    // `-x` holds for the inputs after it. A line may leave its inputs out, so then the last one counts.
    let (mut named, mut found) = (None, None);
    for arg in args.all(&[opt!("-x"), opt!("/Tc"), opt!("/Tp"), Opt::INPUT]) {
        match arg.name() {
            "-x" => named = (arg.value() != "none").then(|| language::of_argument(arg)).transpose()?,
            "/Tc" => found = found.or(Some(Language::C)),
            "/Tp" => found = found.or(Some(Language::Cxx)),
            _ => found = found.or(named).or_else(|| Some(reread(language::of_file(arg.value())?, args, line))),
        }
    }
    refuse_assembler_target(args)?;
    let of_standard =
        || if args.value(opt!("-std=")).is_some_and(|name| name.contains("++")) { Language::Cxx } else { Language::C };
    Ok(found.or(named).unwrap_or_else(|| reread(of_standard(), args, line)))
}

/// Plain assembly never meets the front end, and the assembler takes its target from options of its own.
fn refuse_assembler_target(args: &Args) -> Result<(), Error> {
    let names_target = |value: &str| {
        ["-march=", "-mcpu=", "-mfpu=", "-mhwdiv=", "-mthumb"].iter().any(|start| value.starts_with(start))
    };
    let Some(arg) = args.peek_all(opt!["-Wa,", "-Xassembler"]).find(|arg| arg.values().any(names_target)) else {
        return Ok(());
    };
    let is_plain = match args.peek(opt!("-x")).map(|arg| arg.value()).filter(|&name| name != "none") {
        Some(name) => name == "assembler",
        None => args.peek_all(&[Opt::INPUT]).next().is_some_and(|input| input.value().ends_with(".s")),
    };
    if is_plain { Err(arg.not_modelled("chooses the assembler's target, and no front end runs")) } else { Ok(()) }
}

/// The language of a file whose extension says `usual`.
fn reread(usual: Language, args: &Args, line: &Line) -> Language {
    match (args.last_of(opt!["/TC", "/TP", "-ObjC", "-ObjC++"]).map(|arg| arg.name()), usual) {
        (Some("/TC"), _) => Language::C,
        (Some("/TP"), _) => Language::Cxx,
        (Some("-ObjC"), _) => Language::ObjC,
        (Some(_), _) => Language::ObjCxx,
        _ if line.mode() == Mode::Dxc => Language::Hlsl,
        (_, Language::C | Language::Cxx | Language::Cuda) if line.compiler().brand == Brand::Hipcc => Language::Hip,
        (_, Language::C) if line.mode() == Mode::Gxx => Language::Cxx,
        _ => usual,
    }
}
