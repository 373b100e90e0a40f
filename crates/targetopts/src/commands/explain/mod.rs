//! `targetopts explain`.

mod feature;
mod flags;

use std::ffi::OsString;

use driver::{Resolution, Resolver};
use target_info::Severity;

use crate::options::{Common, Format};
use crate::outcome::{Outcome, Status, print, print_styled};
use crate::text::{escaped, labelled};
use crate::views::json;

pub(super) use flags::words_of;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// A feature, such as avx2, +sve2, FEAT_LSE or __AVX2__ [default: explain each flag]
    feature: Option<String>,
    /// [COMPILER] FLAGS...
    #[arg(last = true)]
    line: Vec<OsString>,
}

fn assumptions(resolution: &Resolution) -> Vec<&str> {
    let remarks = resolution.remarks().into_iter().filter(|remark| remark.severity == Severity::Assumption);
    remarks.map(|remark| &*remark.message).collect()
}

pub fn run(options: &Options) -> Outcome {
    let resolver = Resolver { record: true, ..options.common.clang.resolver()? };
    let (line, resolution) = super::resolve(&resolver, &options.line)?;
    let (key, text, value) = match &options.feature {
        Some(name) => {
            let passes = feature::explain(&resolver, &line, &resolution, name)?;
            let text = || passes.iter().map(|pass| pass.text(&line)).collect::<Vec<_>>().join("\n");
            ("passes", (options.common.format == Format::Text).then(text), serde_json::to_value(&passes))
        }
        None => {
            let flags = flags::explain(&resolver, &line)?;
            (
                "flags",
                (options.common.format == Format::Text).then(|| flags::text(&flags)),
                serde_json::to_value(&flags),
            )
        }
    };
    let notes = assumptions(&resolution);
    match text {
        Some(text) => print_styled(&notes.iter().fold(text, |text, note| text + &labelled("note: ", &escaped(note))))?,
        None => print(&json::line(
            &serde_json::json!({"clang": resolution.release.major(), key: value.ok(), "notes": notes}),
        ))?,
    }
    Ok(Status::Answer)
}
