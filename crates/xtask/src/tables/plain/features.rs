//! The features that come with a CPU, and the macros that come with a feature.

use anyhow::Result;

use crate::clang::Clangs;
use crate::parallel;
use crate::tables::{FrontEnd, Table, names, requests, yes};

pub(super) fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut systemz = Table::new(
        "target-info/data/systemz/cpus.tsv",
        "The features that the front end gives each CPU.",
        "name:key features:features",
    );
    let mut hexagon = Table::new(
        "target-info/data/hexagon/cpus.tsv",
        "The features that the front end gives each CPU, and whether 128-byte vectors define `__HVXDBL__` on it.",
        "name:key features:features has_double_mode:bool",
    );
    for release in clangs.asked.iter() {
        let features = |front_end: FrontEnd, cpu: &str| -> Result<String> {
            Ok(names(front_end.compile(&["-target-cpu", cpu])?.features('+')))
        };
        let front_end = FrontEnd { clangs, release, triple: "s390x" };
        for cpu in front_end.cpus()? {
            systemz.add(release, &[&cpu, &features(front_end, &cpu)?]);
        }
        let front_end = FrontEnd { triple: "hexagon", ..front_end };
        for cpu in front_end.cpus()? {
            let wide = front_end.preprocess(&["-target-cpu", &cpu, "-target-feature", "+hvx-length128b"])?;
            hexagon.add(release, &[&cpu, &features(front_end, &cpu)?, yes(wide.macros().contains_key("__HVXDBL__"))]);
        }
    }
    Ok(vec![
        systemz,
        hexagon,
        feature_macros(clangs, "hexagon", "hexagon", "audio hvx-ieee-fp")?,
        feature_macros(clangs, "m68k", "m68k", "isa-68881 isa-68882")?,
        feature_macros(clangs, "sparc", "sparc", "soft-float")?,
        feature_macros(clangs, "systemz", "s390x", "transactional-execution vector")?,
    ])
}

/// The table of the macros that each of these features adds to a triple's.
pub fn feature_macros(clangs: &Clangs, family: &str, triple: &str, features: &str) -> Result<Table> {
    let path = format!("target-info/data/{family}/feature-macros.tsv");
    let mut table = Table::new(&path, "The macros that a feature defines by itself.", "feature:feature macros:text");
    let features: Vec<&str> = features.split_whitespace().collect();
    for release in clangs.asked.iter() {
        let front_end = FrontEnd { clangs, release, triple };
        let before = front_end.baseline()?.definitions();
        let ask = |feature: &&str| front_end.preprocess(&requests('+', [feature]));
        for (feature, after) in features.iter().zip(parallel::map(&features, ask)?) {
            let added = &after.definitions() - &before;
            if !added.is_empty() {
                table.add(release, &[feature, &names(added)]);
            }
        }
    }
    Ok(table)
}
