//! The tables of the `catalog` crate: builtins, x86's header functions, intrinsics and DAG nodes.

pub mod aliases;
mod builtins;
mod intrinsics;
mod lowering;
mod nodes;
mod patterns;
mod refusals;
pub mod x86_headers;

use anyhow::Result;
use fact_tables::Release;

use super::Table;
use crate::builtins::dump;
use crate::clang::Clangs;
use crate::parallel;
use patterns::Patterns;

/// A family as the tables name it, with its prefix in the names of intrinsics.
struct Family {
    name: &'static str,
    prefixes: &'static [&'static str],
    /// A triple that has every builtin of the family.
    triple: &'static str,
}

const FAMILIES: [Family; 10] = [
    Family { name: "aarch64", prefixes: &["aarch64"], triple: "aarch64" },
    Family { name: "amdgpu", prefixes: &["amdgcn", "r600"], triple: "amdgcn" },
    Family { name: "arm", prefixes: &["arm"], triple: "arm" },
    Family { name: "loongarch", prefixes: &["loongarch"], triple: "loongarch64" },
    Family { name: "nvptx", prefixes: &["nvvm"], triple: "nvptx64" },
    Family { name: "powerpc", prefixes: &["ppc"], triple: "powerpc64" },
    Family { name: "riscv", prefixes: &["riscv"], triple: "riscv64" },
    Family { name: "systemz", prefixes: &["s390"], triple: "s390x" },
    Family { name: "wasm", prefixes: &["wasm"], triple: "wasm32" },
    Family { name: "x86", prefixes: &["x86"], triple: "x86_64" },
];

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let releases: Vec<Release> = Release::all().collect();
    let triples: Vec<&str> = FAMILIES.iter().map(|family| family.triple).chain(["i386"]).collect();
    let rows = parallel::map(&releases, |&release| {
        let lists = dump::read(clangs, release, &triples)?;
        let (intrinsics, links) = intrinsics::rows(clangs, release, &lists)?;
        Ok((builtins::rows(clangs, release, &lists, &links)?, intrinsics))
    })?;

    let (mut builtins, mut intrinsics) = (Patterns::new('_'), Patterns::new('.'));
    for (release, (builtin_rows, intrinsic_rows)) in releases.into_iter().zip(rows) {
        builtins.add(release, builtin_rows);
        intrinsics.add(release, intrinsic_rows);
    }
    Ok(vec![builtins.fill(builtins::table()), intrinsics.fill(intrinsics::table()), nodes::table(clangs)?])
}
