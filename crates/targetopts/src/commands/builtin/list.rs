//! `targetopts list builtins`.

use std::collections::BTreeMap;

use catalog::{Builtin, Form, Obstacle};
use driver::{Error, ErrorKind, TargetInfo};
use serde::Serialize;
use target_info::FeatureSet;

use super::verdict::{family_of, obstacle};
use crate::options::Format;
use crate::outcome::{Outcome, Status, print};
use crate::views::json;

const NAME_COLUMNS: usize = 40;

#[derive(Serialize)]
struct Row {
    name: String,
    kind: &'static str,
    requires: &'static str,
    available: bool,
    /// What follows "it", if it is not available.
    reason: Option<String>,
}

pub fn run(target: &TargetInfo, with: &FeatureSet, format: Format) -> Outcome {
    let with: Vec<&str> = with.iter().map(|feature| target.features.names().name(feature)).collect();
    let rows = rows(target, &with)?;
    let line = |row: &Row| match &row.reason {
        None => format!("{}\n", row.name),
        Some(reason) => format!("{:NAME_COLUMNS$}  unavailable: {reason}\n", row.name),
    };
    print(&if format == Format::Json { json::line(&rows) } else { rows.iter().map(line).collect() })?;
    Ok(Status::Answer)
}

/// The builtins and header functions of the target's architecture whose requirement names each of
/// these features, by name.
fn rows(target: &TargetInfo, with: &[&str]) -> Result<Vec<Row>, Error> {
    let family = family_of(target).ok_or_else(|| {
        Error::new(ErrorKind::NotModelled, format!("the builtins of `{}` are not catalogued", target.triple))
    })?;
    let is_wanted = |builtin: &Builtin| {
        builtin.family() == Some(family)
            && builtin.releases().contains(target.release())
            && with.iter().all(|feature| builtin.requirement().features().contains(feature))
    };
    // Some of x86's names are both a builtin and a header's macro, which then hides the builtin.
    let mut builtins: Vec<Builtin> = Builtin::all().filter(is_wanted).collect();
    builtins.sort_by_key(|builtin| builtin.form() == Form::Function);

    let mut rows = BTreeMap::new();
    for builtin in builtins {
        let reason = obstacle(builtin, target).as_ref().map(Obstacle::to_string);
        let (kind, requires, available) = (super::kind(builtin), builtin.expression(), reason.is_none());
        rows.extend(
            builtin.names().map(|name| (name.clone(), Row { name, kind, requires, available, reason: reason.clone() })),
        );
    }
    Ok(rows.into_values().collect())
}
