//! `targetopts list builtins`.

use std::collections::BTreeMap;

use catalog::{Builtin, Form};
use driver::{Error, ErrorKind, TargetInfo};
use serde::Serialize;
use target_info::FeatureSet;

use super::verdict::{family_of, obstacle};
use crate::options::Format;
use crate::outcome::{Outcome, Status, print};
use crate::views::json;

const NAME_COLUMNS: usize = 40;

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    kind: &'static str,
    requires: &'static str,
    available: bool,
    /// What follows "it", if it is not available.
    reason: Option<&'a str>,
}

/// Lists the names of the target's architecture whose requirement names each of these features.
pub fn run(target: &TargetInfo, with: &FeatureSet, format: Format) -> Outcome {
    let family = family_of(target).ok_or_else(|| {
        Error::new(ErrorKind::NotModelled, format!("the builtins of `{}` are not catalogued", target.triple))
    })?;
    let with: Vec<&str> = with.iter().map(|feature| target.features.names().name(feature)).collect();
    let builtins = Builtin::all()
        .filter(|builtin| builtin.family() == Some(family) && builtin.releases().contains(target.release()));

    // Thousands of names share a few hundred conditions, each of which is judged once.
    let (mut judged, mut reasons) = (BTreeMap::new(), Vec::new());
    let (mut spellings, mut names) = (String::new(), Vec::new());
    for builtin in builtins {
        let judge = || {
            with.iter().all(|feature| builtin.requirement().features().contains(feature)).then(|| {
                reasons.push(obstacle(builtin, target).map(|obstacle| obstacle.to_string()));
                reasons.len() - 1
            })
        };
        let Some(reason) = *judged.entry(builtin.conditions()).or_insert_with(judge) else { continue };
        for name in builtin.names() {
            let start = spellings.len();
            name.push_to(&mut spellings);
            names.push((start..spellings.len(), builtin, reason));
        }
    }
    let mut names: Vec<_> =
        names.into_iter().map(|(span, builtin, reason)| (&spellings[span], builtin, reason)).collect();
    // Some of x86's names are both a builtin and a header's macro, which then hides the builtin.
    names.sort_by_key(|&(name, builtin, _)| (name, builtin.form() != Form::Function));
    names.dedup_by_key(|&mut (name, ..)| name);

    let rows = names.into_iter().map(|(name, builtin, reason)| {
        let reason = reasons[reason].as_deref();
        Row { name, kind: super::kind(builtin), requires: builtin.expression(), available: reason.is_none(), reason }
    });
    print(&if format == Format::Json { json::line(&rows.collect::<Vec<_>>()) } else { text(rows) })?;
    Ok(Status::Answer)
}

fn text<'a>(rows: impl ExactSizeIterator<Item = Row<'a>>) -> String {
    let (mut text, padding) = (String::with_capacity(rows.len() * 2 * NAME_COLUMNS), " ".repeat(NAME_COLUMNS));
    for Row { name, reason, .. } in rows {
        text.push_str(name);
        if let Some(reason) = reason {
            text.extend([padding.get(name.len()..).unwrap_or_default(), "  unavailable: ", reason]);
        }
        text.push('\n');
    }
    text
}
