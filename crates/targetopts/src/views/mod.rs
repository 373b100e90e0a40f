//! The ways to print a resolution.

pub mod ir;
pub mod json;
mod rustflags;
mod summary;

use std::borrow::Cow;

use driver::{Error, Pass, Resolution, Wanted};

use crate::text::{escaped, shell_words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    /// The "target-features" string of a function
    Features,
    /// The features that the backend really has on
    Enabled,
    /// The triple
    Triple,
    /// The CPU
    Cpu,
    /// The ABI
    Abi,
    /// LLVM's data layout
    DataLayout,
    /// One screen for a person
    Summary,
    /// Everything, on one line
    Json,
    /// The target's predefined macros
    Macros,
    /// The target flags that the driver hands to the front end
    Cc1,
    /// An LLVM module with one empty function
    Ir,
    /// Shell words that give rustc the same CPU and features
    Rustflags,
}

impl View {
    /// An explicit `--print` wins over what the line's own flags ask for.
    pub fn choose(explicit: Option<View>, resolution: &Resolution) -> View {
        explicit.unwrap_or(match resolution.wanted {
            Some(Wanted::Cc1) => View::Cc1,
            Some(Wanted::Macros) => View::Macros,
            Some(Wanted::Ir) => View::Ir,
            None => View::Features,
        })
    }

    pub fn needs_record(self) -> bool {
        self == View::Cc1
    }
}

/// How text views tell the passes of an offload line apart.
pub fn label(pass: &Pass) -> String {
    let mut label = String::new();
    write_label(&mut label, pass);
    label
}

fn write_label(out: &mut String, pass: &Pass) {
    let cpu = pass.target.cpu_label();
    let parts = [pass.role.name(), " ", &escaped(pass.target.triple.as_str()), " ", &escaped(&cpu)];
    out.extend(parts.into_iter().take(if cpu.is_empty() { 3 } else { 5 }));
}

/// Appends a view, with a line break at its end.
pub fn write(out: &mut String, view: View, resolution: &Resolution) -> Result<(), Error> {
    if view == View::Json {
        return json::write(out, resolution);
    }
    if view == View::Summary {
        summary::write(out, resolution);
        return Ok(());
    }
    for pass in &resolution.passes {
        if resolution.passes.len() > 1 {
            let [before, after] = match view {
                View::Ir => ["; ", "\n"],
                View::Macros => ["// ", "\n"],
                _ => ["", ": "],
            };
            out.push_str(before);
            write_label(out, pass);
            out.push_str(after);
        }
        write_pass(out, view, pass)?;
    }
    Ok(())
}

fn write_pass(out: &mut String, view: View, pass: &Pass) -> Result<(), Error> {
    let target = &pass.target;
    match view {
        // Only a name that no table has can hold a control character.
        View::Features if target.features.unknown().next().is_none() => target.features.write_to(out),
        View::Features => out.push_str(&escaped(&target.features.to_string())),
        View::Enabled => out.push_str(&target.enabled(None)?.names_on().collect::<Vec<_>>().join(",")),
        View::Triple => out.push_str(&escaped(target.triple.as_str())),
        View::Cpu => out.push_str(&escaped(target.cpu_name())),
        View::Abi => out.push_str(target.abi.unwrap_or_default()),
        View::DataLayout => out.push_str(&target.data_layout),
        View::Cc1 => out.push_str(&shell_words(pass.record.iter().flat_map(|record| &record.cc1))),
        View::Ir => out.push_str(&ir::module(target)),
        View::Macros => {
            const USUAL_LENGTH: usize = 20_000;
            out.reserve(USUAL_LENGTH);
            for (name, value) in target.macros()?.iter() {
                let start = out.len();
                out.extend(["#define ", name, " ", value]);
                if let Cow::Owned(safe) = escaped(&out[start..]) {
                    out.replace_range(start.., &safe);
                }
                out.push('\n');
            }
            return Ok(());
        }
        View::Rustflags => {
            let flags = rustflags::flags(target)?;
            if !flags.omitted.is_empty() {
                crate::report::note(&format!("stable rustc has no flag for {}", flags.omitted.join(", ")));
            }
            out.push_str(&shell_words(flags.words));
        }
        View::Json | View::Summary => {}
    }
    out.push('\n');
    Ok(())
}
