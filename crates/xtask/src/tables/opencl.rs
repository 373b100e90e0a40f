//! OpenCL's extensions and optional features, and which of them each kind of target supports.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Table, names};
use crate::clang::{Clangs, EMPTY_FUNCTION};

const VERSIONS: [(&str, &str); 6] =
    [("1.0", "100"), ("1.1", "110"), ("1.2", "120"), ("2.0", "200"), ("3.0", "300"), ("3.1", "310")];

/// One target of each profile.
const PROFILES: [(&str, &str); 5] = [
    ("everything", "-triple x86_64"),
    ("evergreen", "-triple r600 -target-cpu cedar"),
    ("gcn", "-triple amdgcn"),
    ("gcn-flat", "-triple amdgcn -target-cpu gfx700"),
    ("ptx", "-triple nvptx64"),
];

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut extensions = Table::new(
        "target-info/data/opencl/extensions.tsv",
        "OpenCL's extensions and optional features, and the first version of the language that has each.",
        "name:feature since:u16",
    );
    let mut profiles = Table::new(
        "target-info/data/opencl/profiles.tsv",
        "The extensions that each kind of target supports.",
        "profile:OpenClProfile extensions:features",
    );
    for release in clangs.asked.iter() {
        let supported = |target: &str, version: &str| -> Result<Vec<String>> {
            let line = format!("-cc1 {target} -x cl -cl-std=CL{version} -dM -E {EMPTY_FUNCTION}");
            let output = clangs.run(release, &line.split(' ').collect::<Vec<_>>())?;
            Ok(output.macros().into_keys().filter(|name| is_extension(name)).map(str::to_owned).collect())
        };
        let mut since = BTreeMap::new();
        for (version, number) in VERSIONS.iter().rev() {
            since.extend(supported(PROFILES[0].1, version)?.into_iter().map(|name| (name, number)));
        }
        since.iter().for_each(|(name, number)| extensions.add(release, &[name, number]));
        for (profile, target) in PROFILES {
            let all = [supported(target, "3.0")?, supported(target, "3.1")?].concat();
            profiles.add(release, &[profile, &names(all)]);
        }
    }
    Ok(vec![extensions, profiles])
}

/// `__opencl_c_int64` only looks like one: every target has it, whatever `-cl-ext` says.
fn is_extension(name: &str) -> bool {
    ["cl_", "cles_", "__cl_", "__opencl_c_"].iter().any(|prefix| name.starts_with(prefix)) && name != "__opencl_c_int64"
}
