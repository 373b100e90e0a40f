//! The rows for clang's builtins and for x86's header functions.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use fact_tables::Release;

use super::intrinsics::Links;
use super::patterns::Row;
use super::{FAMILIES, Table, aliases, x86_headers};
use crate::builtins::calls::{CHECK_SYNTAX, Calls, call, deferred};
use crate::builtins::dump::{ANY_TARGET, Builtin};
use crate::clang::Clangs;
use crate::tables::yes;

pub fn table() -> Table {
    Table::new(
        "catalog/data/builtins.tsv",
        "Clang's builtins, and the functions and macros of x86's intrinsic headers. A row with endings stands for
         `stem_ending` with each of them. In `needs`, `,` (and) binds tighter than `|` (or). `only` restricts a name
         to 32- or 64-bit targets. `becomes` is a builtin's LLVM intrinsic, or a header function's builtin.
         `double_double` marks what needs IBM's format of long double.",
        "stem:key endings:text family:Family? form:Form only:Width? header:text needs:text becomes:text double_double:bool",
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
    let only_64_bit = refused(clangs, release, "--target=powerpc", &lists["powerpc64"], "-bit targets")?;
    let only_32_bit = refused(clangs, release, "--target=x86_64", &lists["i386"], "-bit targets")?;
    let double_double = refused(clangs, release, "--target=powerpc64-ibm-aix", &lists["powerpc64"], "requires")?;

    let mut rows = Vec::new();
    let mut x86_builtins = BTreeMap::new();
    for (family, triple) in FAMILIES.iter().map(|family| (family.name, family.triple)).chain([("", ANY_TARGET)]) {
        for builtin in &lists[triple] {
            let name = &*builtin.name;
            let only = match family {
                "x86" if only_32_bit.contains(name) => "bits32",
                "x86" if !on_i386.contains(name) => "bits64",
                "powerpc" if only_64_bit.contains(name) => "bits64",
                _ => "",
            };
            let (form, (header, needs)) = match aliases.header_and_needs(builtin) {
                Some(alias) => ("alias", alias),
                None => (if builtin.is_microsoft { "microsoft" } else { "builtin" }, ("", builtin.needs.clone())),
            };
            if family == "x86" {
                x86_builtins.insert(name, x86_headers::Builtin { needs: &builtin.needs, only });
            }
            let becomes = links.get(&(family, name.to_owned())).map_or("", String::as_str);
            rows.push((
                name.to_owned(),
                [family, form, only, header, &needs, becomes, yes(family == "powerpc" && double_double.contains(name))]
                    .map(str::to_owned)
                    .to_vec(),
            ));
        }
    }
    rows.extend(x86_headers::rows(clangs, release, &x86_builtins)?);
    Ok(rows)
}

/// The builtins whose calls clang refuses with an error that has these words, though it declares them.
fn refused<'a>(
    clangs: &Clangs,
    release: Release,
    target: &str,
    builtins: &'a [Builtin],
    words: &str,
) -> Result<BTreeSet<&'a str>> {
    let define =
        |(number, builtin): (usize, &Builtin)| deferred(number, &call(&builtin.name, builtin.parameter_count(), 0));
    let lines: Vec<String> = builtins.iter().enumerate().map(define).collect();
    let (_, errors) = Calls { clangs, release, flags: vec![target] }.compile(CHECK_SYNTAX, lines)?;
    let refused = errors.into_iter().filter(|(_, messages)| messages.iter().any(|text| text.contains(words)));
    Ok(refused.map(|(position, _)| &*builtins[position].name).collect())
}
