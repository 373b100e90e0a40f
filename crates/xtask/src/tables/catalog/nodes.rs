//! The profiles of AMDGPU's SelectionDAG nodes.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use fact_tables::Releases;

use super::Table;
use crate::clang::Clangs;
use crate::tables::yes;

/// Earlier releases keep the profiles in TableGen only.
const HAS_PROFILES: Releases = Releases::since(22);

pub fn table(clangs: &Clangs) -> Result<Table> {
    let mut table = Table::new(
        "catalog/data/nodes.tsv",
        "The AMDGPUISD nodes. The counts leave out chain and glue, and -1 operands means any number. Constraints
         number the results first and then the operands. A node that is not `profiled` has only a name.",
        "name:key profiled:bool results:u8 operands:i32 chain:bool glue_out:bool glue_in:Glue? memory:bool \
         variadic:bool constraints:text",
    );
    for release in HAS_PROFILES.iter() {
        let dump = clangs.probe(release, "nodes.cpp", &[])?.replace("AMDGPUISD::", "");
        let mut profiled = BTreeSet::new();
        for line in dump.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                ["profile", name, results, operands, properties, constraints] => {
                    ensure!(name != "LDS" || constraints.contains("iPTR"), "LLVM {release} renumbered iPTR");
                    let properties: u32 = properties.parse()?;
                    let [chain, glue_out, glue_in, optional_glue, memory, variadic] =
                        std::array::from_fn(|bit| properties >> bit & 1 != 0);
                    let glue_in = if glue_in {
                        "required"
                    } else if optional_glue {
                        "optional"
                    } else {
                        ""
                    };
                    let constraints =
                        constraints.split_whitespace().rev().map(constraint).collect::<Result<Vec<_>>>()?;
                    let flags = [yes(chain), yes(glue_out), glue_in, yes(memory), yes(variadic)];
                    table.add(
                        release,
                        &[&[name, "yes", results, operands][..], &flags, &[&constraints.join(" ")]].concat(),
                    );
                    profiled.insert(name);
                }
                ["name", name] if profiled.contains(name) => {}
                ["name", name] => table.add(release, &[name, "", "", "", "", "", "", "", "", ""]),
                _ => bail!("unexpected node row {line:?}"),
            }
        }
        ensure!(!profiled.is_empty(), "no table of AMDGPU nodes found in LLVM {release}");
    }
    Ok(table)
}

/// Only the kinds that AMDGPU's nodes use are known.
fn constraint(text: &str) -> Result<String> {
    Ok(match text.split(':').collect::<Vec<_>>()[..] {
        ["0", value, _, kind] if kind != "by-mode" => format!("{value}:{kind}"),
        ["1", value, ..] => format!("{value}:pointer"),
        ["2", value, ..] => format!("{value}:int"),
        ["3", value, ..] => format!("{value}:float"),
        ["4", value, ..] => format!("{value}:vector"),
        ["5", value, other, _] => format!("{value}:same({other})"),
        ["11", value, other, _] => format!("{value}:lanes({other})"),
        _ => bail!("unknown node constraint {text}"),
    })
}
