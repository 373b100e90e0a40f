//! The rows for clang's builtins and for x86's header functions.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fact_tables::Release;

use super::intrinsics::Links;
use super::patterns::Row;
use super::refusals::{self, Limit};
use super::{FAMILIES, Table, aliases, x86_headers};
use crate::builtins::dump::{ANY_TARGET, Builtin};
use crate::clang::Clangs;

pub fn table() -> Table {
    Table::new(
        "catalog/data/builtins.tsv",
        "Clang's builtins, and the functions and macros of x86's intrinsic headers. A row with endings stands for
         `stem_ending` with each of them. In `needs`, `,` (and) binds tighter than `|` (or). `only` restricts a name
         to one variant of its family. `becomes` is a builtin's LLVM intrinsic, or a header function's builtin.
         `special_type` is one that some of the family's targets lack.",
        "stem:key endings:text family:Family? form:Form only:Variant? header:text needs:text becomes:text special_type:SpecialType?",
    )
}

pub fn rows(
    clangs: &Clangs,
    release: Release,
    lists: &BTreeMap<String, Vec<Builtin>>,
    links: &Links,
) -> Result<Vec<Row>> {
    let aliases = aliases::Aliases::read(clangs, release)?;
    let on_i386: BTreeSet<&str> = lists["i386"].iter().map(|builtin| &*builtin.name).collect();
    let limits = refusals::observe(clangs, release, lists)?;

    let mut rows = Vec::new();
    let mut x86_builtins = BTreeMap::new();
    for (family, triple) in FAMILIES.iter().map(|family| (family.name, family.triple)).chain([("", ANY_TARGET)]) {
        for builtin in &lists[triple] {
            let name = &*builtin.name;
            let limits = || limits.get(&(triple, name.to_owned())).into_iter().flatten();
            let has = |limit| limits().any(|&known| known == limit);
            let variants =
                limits().filter_map(|limit| if let Limit::Only(variant) = limit { Some(*variant) } else { None });
            let only_64_bit = (family == "x86" && !on_i386.contains(name)).then_some("bits64");
            let (only, is_stub) = match variants.chain(only_64_bit).collect::<Vec<_>>()[..] {
                _ if has(Limit::Stub) => ("", true),
                [] => ("", false),
                [only] => (only, false),
                _ => ("", true),
            };
            let (form, (header, needs)) = match aliases.header_and_needs(builtin, release) {
                _ if is_stub => ("stub", ("", String::new())),
                Some(alias) => ("alias", alias),
                None => (if builtin.is_microsoft { "microsoft" } else { "builtin" }, ("", builtin.needs.clone())),
            };
            if family == "x86" {
                x86_builtins.insert(name, x86_headers::Builtin { needs: &builtin.needs, only });
            }
            let special_type = match family {
                "amdgpu" if builtin.types.contains("Qb") || builtin.types.contains("Qt") => "resource",
                _ if has(Limit::DoubleDouble) => "double-double",
                _ => "",
            };
            let becomes = links.get(&(family, name.to_owned())).map_or("", String::as_str);
            rows.push((
                name.to_owned(),
                [family, form, only, header, &needs, becomes, special_type].map(str::to_owned).to_vec(),
            ));
        }
    }
    rows.extend(x86_headers::rows(clangs, release, &x86_builtins)?);
    Ok(rows)
}
