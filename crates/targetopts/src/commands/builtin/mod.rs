//! `targetopts builtin`: what a builtin, intrinsic or header function is, and whether a line can call it.

mod entry;
pub mod list;
mod remedy;
mod verdict;

use std::ffi::OsString;

use catalog::{Builtin, Form, Instance, Intrinsic};
use serde::Serialize;

use super::lookup::{Sheet, Types, no_answer};
use crate::options::{Common, Format};
use crate::outcome::{Failure, Outcome, Status, print};
use crate::views::json;
use entry::Entry;
use verdict::Verdict;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// A clang builtin, an LLVM intrinsic, or a function of x86's intrinsic headers
    name: String,
    /// The overloaded types of the intrinsic, such as v4f32,i32
    #[arg(long, value_name = "T,...")]
    types: Option<Types>,
    /// The command line that wants to call it
    #[arg(last = true, value_name = "LINE")]
    line: Vec<OsString>,
}

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    clang: u32,
    builtins: Vec<BuiltinFields<'a>>,
    intrinsic: Option<IntrinsicFields<'a>>,
    /// Null without a line.
    available: Option<bool>,
    passes: Vec<Verdict>,
}

#[derive(Serialize)]
struct BuiltinFields<'a> {
    name: &'a str,
    kind: &'static str,
    family: Option<String>,
    only_on: Option<String>,
    header: Option<&'static str>,
    requires: &'static str,
    releases: Vec<u32>,
    becomes: Option<&'static str>,
}

#[derive(Serialize)]
struct IntrinsicFields<'a> {
    name: &'a str,
    retired: bool,
    releases: Vec<u32>,
    builtins: Vec<&'static str>,
    results: Vec<&'static str>,
    parameters: Vec<&'static str>,
    overloads: Vec<String>,
    memory: &'static str,
    /// With types: the overload's name, or why there is none.
    mangled_name: Option<String>,
    mismatch: Option<String>,
}

type Overload = Option<Result<Instance, catalog::Mismatch>>;

pub fn run(options: &Options) -> Outcome {
    let resolver = options.common.clang.resolver()?;
    let resolved = (!options.line.is_empty()).then(|| super::resolve(&resolver, &options.line)).transpose()?;
    let release = match &resolved {
        Some((_, resolution)) => resolution.release,
        None => options.common.clang.release_without_line()?,
    };
    let passes = resolved.as_ref().map_or(&[][..], |(_, resolution)| &resolution.passes);
    let entry = match Entry::find(&options.name, options.types.as_ref().map(|types| &types.0[..]), release, passes) {
        Ok(entry) => entry,
        Err(error) => return no_answer(&error, &options.name, options.common.format),
    };

    let overload = match (&entry.types, &entry.intrinsic) {
        (None, _) => None,
        (Some(types), Some(intrinsic)) => Some(intrinsic.signature.instantiate(types)),
        (Some(_), None) => {
            return Err(Failure::usage(format!(
                "--types needs an intrinsic, and none is known for `{}`",
                options.name
            )));
        }
    };
    let judged = resolved.as_ref().map(|(line, resolution)| verdict::for_line(&entry, &resolver, line, resolution));
    let verdicts = match judged.transpose() {
        Ok(verdicts) => verdicts.unwrap_or_default(),
        Err(error) => return no_answer(&error, &options.name, options.common.format),
    };
    let available = resolved.is_some().then(|| verdict::is_available(&verdicts));
    let is_fine = available != Some(false) && !matches!(overload, Some(Err(_)));

    print(&match options.common.format {
        Format::Text => text(&options.name, &entry, &overload, &verdicts),
        Format::Json => json::line(&Report {
            name: &options.name,
            clang: release.major(),
            builtins: entry.builtins.iter().map(|&(name, builtin)| builtin_fields(name, builtin)).collect(),
            intrinsic: entry.intrinsic.as_ref().map(|intrinsic| intrinsic_fields(intrinsic, &overload)),
            available,
            passes: verdicts,
        }),
    })?;
    Ok(Status::found_if(!is_fine))
}

fn majors(releases: target_info::Releases) -> Vec<u32> {
    releases.iter().map(|release| release.major()).collect()
}

fn kind(builtin: Builtin) -> &'static str {
    match builtin.form() {
        Form::Builtin => "builtin",
        Form::Microsoft => "microsoft-builtin",
        Form::Alias => "aliased-builtin",
        Form::Function => "header-function",
        Form::Stub => "stub",
    }
}

fn builtin_fields(name: &str, builtin: Builtin) -> BuiltinFields<'_> {
    BuiltinFields {
        name,
        kind: kind(builtin),
        family: builtin.family().map(|family| family.to_string()),
        only_on: builtin.variant().map(|variant| variant.to_string()),
        header: builtin.header(),
        requires: builtin.expression(),
        releases: majors(entry::releases_of(name, builtin)),
        becomes: builtin.becomes(),
    }
}

fn intrinsic_fields<'a>(intrinsic: &'a Intrinsic, overload: &Overload) -> IntrinsicFields<'a> {
    IntrinsicFields {
        name: &intrinsic.name,
        retired: intrinsic.is_retired(),
        releases: majors(entry::releases_of_intrinsic(intrinsic)),
        builtins: intrinsic.builtins().collect(),
        results: intrinsic.signature.results().collect(),
        parameters: intrinsic.signature.parameters().collect(),
        overloads: intrinsic.signature.overloads().map(|class| class.to_string()).collect(),
        memory: intrinsic.memory(),
        mangled_name: overload.iter().flatten().map(|instance| intrinsic.name.clone() + &instance.suffix).next(),
        mismatch: overload.as_ref().and_then(|overload| overload.as_ref().err()).map(ToString::to_string),
    }
}

fn describe(builtin: Builtin) -> String {
    let what = match (builtin.form(), builtin.header().unwrap_or_default()) {
        (Form::Builtin, _) => "builtin".to_owned(),
        (Form::Microsoft, _) => "builtin with Microsoft's extensions".to_owned(),
        (Form::Alias, header) => format!("builtin behind <{header}>"),
        (Form::Function, header) => format!("function of <{header}>"),
        (Form::Stub, _) => "builtin without code".to_owned(),
    };
    match (builtin.family(), builtin.variant()) {
        (None, _) => format!("{what} of every target"),
        (Some(family), None) => format!("{family} {what}"),
        (Some(family), Some(variant)) => format!("{family} {what}, for {variant} targets"),
    }
}

fn text(asked: &str, entry: &Entry, overload: &Overload, verdicts: &[Verdict]) -> String {
    let mut sheet = Sheet::new(asked);
    for &(name, builtin) in &entry.builtins {
        if name == asked {
            sheet.row("is", describe(builtin));
        } else {
            sheet.row("builtin", name);
        }
        sheet.rows("needs", (builtin.form() != Form::Stub).then(|| builtin.requirement()));
        sheet.rows("releases", (name == asked).then(|| entry::releases_of(name, builtin)));
        sheet.rows("calls", builtin.becomes().filter(|_| builtin.form() == Form::Function));
    }
    if let Some(intrinsic) = &entry.intrinsic {
        sheet.rows("intrinsic", (intrinsic.name != asked).then_some(&intrinsic.name));
        if intrinsic.is_retired() {
            sheet.rows("builtin", intrinsic.builtins().filter(|&name| name != asked));
            sheet.row("releases", "none: AMDIL is retired from LLVM");
        } else if asked.starts_with(&intrinsic.name) {
            sheet.row("releases", entry::releases_of_intrinsic(intrinsic));
        }
        sheet.row("signature", intrinsic.signature);
        let classes = intrinsic.signature.overloads().enumerate();
        sheet.rows("where", classes.map(|(slot, class)| format!("T{slot} is {class}")));
        sheet.row("memory", intrinsic.memory_in_words());
        match overload {
            Some(Ok(Instance { suffix, signature })) => {
                sheet.verdict(&format!("{}{suffix} {signature}", intrinsic.name))
            }
            Some(Err(mismatch)) => sheet.verdict(&format!("the types do not fit: {mismatch}")),
            None => {}
        }
    }
    verdicts.iter().for_each(|verdict| verdict.write(&mut sheet));
    sheet.into()
}
