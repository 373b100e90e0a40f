//! `targetopts list`.

use std::ffi::OsString;

use driver::{Release, TargetInfo};
use serde::Serialize;
use target_info::{Arch, FeatureSet, Triple, targets};

use crate::options::{Common, Format};
use crate::outcome::{Failure, Outcome, Status, print};
use crate::views::json;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Subject {
    /// The architectures, with their other spellings
    Targets,
    /// The CPUs of the line's target
    Cpus,
    /// The features of the line's target, and whether each is on
    Features,
    /// The builtins of the line's architecture, and what keeps the line from calling each
    Builtins,
    /// The known releases of clang
    Releases,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    subject: Subject,
    /// Only CPUs that have this feature, features that imply it, builtins that ask for it, or targets and releases that know it
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    with: Vec<String>,
    /// [COMPILER] FLAGS...
    #[arg(last = true)]
    line: Vec<OsString>,
}

#[derive(Default, Serialize)]
struct Row {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
}

impl Row {
    fn named(name: impl ToString) -> Row {
        Row { name: name.to_string(), ..Row::default() }
    }
}

pub fn run(options: &Options) -> Outcome {
    let resolver = options.common.clang.resolver()?;
    let (_, resolution) = super::resolve(&resolver, &options.line)?;
    // An offload line is asked about for the sake of its device.
    let is_device = |pass: &&driver::Pass| pass.role == driver::Role::Device;
    let pass = resolution.passes.iter().find(is_device).or(resolution.passes.first());
    let target = &pass.ok_or_else(|| Failure::usage("the line has no pass"))?.target;
    let wanted =
        || options.with.iter().map(|name| explain::find_feature(target, name)).collect::<Result<FeatureSet, _>>();
    let rows = match options.subject {
        Subject::Targets => architectures(resolution.release, &options.with),
        Subject::Cpus => explain::cpus_with(target, &wanted()?)?.into_iter().map(Row::named).collect(),
        Subject::Features => features(target, &wanted()?),
        Subject::Builtins => return super::builtin::list::run(target, &wanted()?, options.common.format),
        Subject::Releases => {
            let wanted = wanted()?;
            let knows = |release: &Release| {
                wanted.is_empty()
                    || target.backend().is_ok_and(|backend| backend.features(*release).contains_all(&wanted))
            };
            Release::all().filter(knows).map(Row::named).collect()
        }
    };
    print(&if options.common.format == Format::Json { json::line(&rows) } else { text(&rows) })?;
    Ok(Status::Answer)
}

fn architectures(release: Release, with: &[String]) -> Vec<Row> {
    let row = |arch: Arch| {
        let names = targets::for_triple(&Triple::new(arch.name(), release)).ok()?.feature_names();
        let others: Vec<&str> = Arch::spellings(release)
            .filter(|&(name, of)| of == arch && name != arch.name())
            .map(|(name, _)| name)
            .collect();
        let has_all = with.iter().all(|name| names.find(name.trim_start_matches('+')).is_some());
        has_all.then(|| Row { description: others.join(" "), ..Row::named(arch.name()) })
    };
    Arch::spellings(release).filter(|(name, arch)| *name == arch.name()).filter_map(|(_, arch)| row(arch)).collect()
}

fn features(target: &TargetInfo, implying: &FeatureSet) -> Vec<Row> {
    let (backend, release) = (target.backend().ok(), target.release());
    let of_backend = backend.map_or(FeatureSet::EMPTY, |backend| backend.features(release));
    let on =
        target.enabled(None).map_or(FeatureSet::EMPTY, |enabled| *enabled.on()) | (*target.features.on() - of_backend);
    let closed =
        |feature: FeatureSet| backend.map_or(feature, |backend| backend.implications().close(&feature, release));
    let chosen =
        explain::known_features(target).iter().filter(|&feature| closed(feature.into()).contains_all(implying));
    let mut found: Vec<_> =
        chosen.map(|feature| (backend.and_then(|backend| backend.about(feature)), feature)).collect();
    found.sort_by_key(|(about, _)| (about.is_none(), about.map(|about| about.kind)));
    let rows = found.into_iter().map(|(about, feature)| Row {
        on: Some(on.contains(feature)),
        kind: about.map(|about| about.kind.name()),
        description: about.map_or("", |about| about.description).to_owned(),
        ..Row::named(target.features.names().name(feature))
    });
    rows.collect()
}

fn text(rows: &[Row]) -> String {
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or_default().min(24);
    let line = |row: &Row| {
        let state = row.on.map_or("", |on| if on { "on   " } else { "off  " });
        let about = if row.description.is_empty() { row.kind.unwrap_or_default() } else { &row.description };
        format!("{:width$}  {state}{about}", row.name).trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
