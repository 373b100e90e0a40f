//! 32-bit ARM: architectures, CPUs, FPUs and extensions from libLLVM, and macros from the front end.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use fact_tables::Release;

use super::{FrontEnd, Table, names, requests};
use crate::clang::Clangs;
use crate::parallel;

/// The macros that the architecture alone decides, by the start of their names.
const ARCHITECTURE_MACROS: [&str; 11] = [
    "__ARM_ARCH",
    "__ARM_FEATURE_CLZ",
    "__ARM_FEATURE_COMPLEX",
    "__ARM_FEATURE_COPROC",
    "__ARM_FEATURE_DIRECTED_ROUNDING",
    "__ARM_FEATURE_LDREX",
    "__ARM_FEATURE_NUMERIC_MAXMIN",
    "__ARM_FEATURE_QRDMX",
    "__ARM_FEATURE_SAT",
    "__GCC_HAVE_SYNC_COMPARE_AND_SWAP_",
    "__XSCALE__",
];
/// Starts like one of those, but follows the features.
const DIVIDER_MACRO: &str = "__ARM_ARCH_EXT_IDIV__";
/// An architecture with no features of its own, to which one feature at a time is added.
const BARE_TRIPLE: &str = "armv4t-unknown-none-eabi";

/// Per architecture, the names and values of its macros.
type Definitions = BTreeMap<String, Vec<(String, String)>>;

struct Tables {
    architectures: Table,
    spellings: Table,
    cpus: Table,
    precisions: Table,
    fpus: Table,
    extensions: Table,
    dividers: Table,
    architecture_macros: Table,
    feature_macros: Table,
}

impl Tables {
    fn new() -> Tables {
        let table =
            |name, about, columns: &str| Table::new(&format!("target-info/data/arm/{name}.tsv"), about, columns);
        Tables {
            architectures: table(
                "architectures",
                "ARM architectures. `suffix` follows `arm` or `thumb` in a triple, `thumb` is the Thumb version, and
                 `includes` are the earlier versions that it is said to have. The FPU and extensions are those of
                 the CPU `generic`, as in cpus.tsv.",
                "name:key suffix:text version:u8 profile:Profile? cpu:text thumb:u8 feature:feature includes:features \
                 fpu:text extensions:features",
            ),
            spellings: table(
                "spellings",
                "Names of architectures, less `arm`, `thumb` and `eb`. Any tail of a full name is accepted too: those
                 that several architectures share are listed.",
                "name:key architecture:text",
            ),
            cpus: table(
                "cpus",
                "ARM CPUs, each with its default FPU and extensions.",
                "name:key architecture:text fpu:text extensions:features",
            ),
            precisions: table(
                "precisions",
                "For each default FPU, the one that `+fp.dp` selects in its place, and that of `+nofp.dp`.",
                "fpu:key double:text single:text",
            ),
            fpus: table(
                "fpus",
                "The values of -mfpu, each with its usual name and the features that it turns on and off.",
                "name:key usual_name:text on:features off:features",
            ),
            extensions: table(
                "extensions",
                "What may follow a `+` in -march and -mcpu, and the features that it turns on and off.",
                "name:key on:features off:features",
            ),
            dividers: table(
                "dividers",
                "The values of -mhwdiv, and the features that each turns on and off.",
                "name:key on:features off:features",
            ),
            architecture_macros: table(
                "architecture-macros",
                "Macros that the architecture alone decides, in ARM state.",
                "name:text value:text architectures:features",
            ),
            feature_macros: table(
                "feature-macros",
                "Macros that any one of the features defines, on every architecture. Hexadecimal values are bit masks,
                 which add up.",
                "name:text value:text features:features",
            ),
        }
    }
}

pub fn tables(clangs: &Clangs) -> Result<Vec<Table>> {
    let mut tables = Tables::new();
    // Older releases inherit the macros of architectures that they lack, which keeps rows whole.
    // So every release is asked.
    let mut definitions = Definitions::new();
    for release in Release::all().rev() {
        let dump = clangs.probe(release, "arm.cpp", &[])?;
        let (mut architectures, mut features) = (Vec::new(), BTreeSet::new());
        for line in dump.lines() {
            let row: Vec<&str> = line.split('\t').collect();
            let sorted = |cell: &str| names(cell.split_whitespace());
            match row[..] {
                ["architecture", ..] => architectures.push(row[1..].to_vec()),
                ["spelling", name, architecture] => tables.spellings.add(release, &[name, architecture]),
                ["cpu", name, architecture, fpu, extensions] => {
                    tables.cpus.add(release, &[name, architecture, fpu, &sorted(extensions)]);
                }
                ["precision", fpu, double, single] => tables.precisions.add(release, &[fpu, double, single]),
                ["fpu", name, usual, on, off] => {
                    tables.fpus.add(release, &[name, usual, &sorted(on), &sorted(off)]);
                    features.extend(on.split_whitespace());
                }
                ["extension", name, on, off] => {
                    tables.extensions.add(release, &[name, &sorted(on), &sorted(off)]);
                    features.extend(on.split_whitespace());
                }
                ["divider", name, on, off] => tables.dividers.add(release, &[name, &sorted(on), &sorted(off)]),
                _ => bail!("unexpected row {row:?}"),
            }
        }
        add_architectures(&mut tables.architectures, &mut definitions, clangs, release, &architectures)?;
        let facts = definitions.iter().flat_map(|(architecture, macros)| {
            macros.iter().map(move |(name, value)| (name.as_str(), value.as_str(), architecture.as_str()))
        });
        add_macros(&mut tables.architecture_macros, release, facts);
        add_feature_macros(&mut tables.feature_macros, clangs, release, &Vec::from_iter(features))?;
    }
    Ok(vec![
        tables.architectures,
        tables.spellings,
        tables.cpus,
        tables.precisions,
        tables.fpus,
        tables.extensions,
        tables.dividers,
        tables.architecture_macros,
        tables.feature_macros,
    ])
}

/// Adds one row for each name and value, with all the features that cause it.
fn add_macros<'a>(table: &mut Table, release: Release, facts: impl Iterator<Item = (&'a str, &'a str, &'a str)>) {
    let mut causes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (name, value, feature) in facts {
        causes.entry((name, value)).or_default().push(feature);
    }
    for ((name, value), features) in causes {
        table.add(release, &[name, value, &names(features)]);
    }
}

fn add_architectures(
    table: &mut Table,
    definitions: &mut Definitions,
    clangs: &Clangs,
    release: Release,
    rows: &[Vec<&str>],
) -> Result<()> {
    let answers = parallel::map(rows, |row| {
        let [name, _, version, profile, cpu, ..] = row[..] else { bail!("unexpected architecture {row:?}") };
        // A name such as `xscale` cannot be written in a triple, so its CPU selects it.
        let triple = if name.starts_with("arm") { name.replace('-', "") } else { "arm".to_owned() };
        let (front_end, flags) = (FrontEnd { clangs, release, triple: &triple }, ["-target-cpu", cpu]);
        let may_include_others = profile == "a" && version.parse::<u8>()? >= 8;
        let compiled = may_include_others.then(|| front_end.compile(&flags)?.or_fail());
        Ok((front_end.preprocess(&flags)?.or_fail()?, compiled.transpose()?))
    })?;

    for (row, (preprocessed, compiled)) in rows.iter().zip(&answers) {
        let [name, suffix, version, profile, cpu, fpu, extensions] = row[..] else {
            bail!("unexpected architecture {row:?}");
        };
        let macros = preprocessed.macros();
        let enabled = compiled.iter().flat_map(|output| output.features('+'));
        let includes = names(enabled.filter(|feature| feature.starts_with("v8") || feature.starts_with("v9")));
        let thumb = macros.get("__ARM_ARCH_ISA_THUMB").unwrap_or(&"");
        let extensions = names(extensions.split_whitespace());
        table.add(release, &[name, suffix, version, profile, cpu, thumb, name, &includes, fpu, &extensions]);
        let own = macros.iter().filter(|(name, _)| {
            **name != DIVIDER_MACRO && ARCHITECTURE_MACROS.iter().any(|start| name.starts_with(start))
        });
        definitions.insert(name.to_owned(), own.map(|(name, value)| (name.to_string(), value.to_string())).collect());
    }
    Ok(())
}

fn add_feature_macros(table: &mut Table, clangs: &Clangs, release: Release, features: &[&str]) -> Result<()> {
    let front_end = FrontEnd { clangs, release, triple: BARE_TRIPLE };
    let bare = front_end.baseline()?.or_fail()?;
    let bare = bare.macros();
    let answers = parallel::map(features, |feature| front_end.preprocess(&requests('+', [feature]))?.or_fail())?;

    let facts = features
        .iter()
        .zip(&answers)
        .flat_map(|(feature, answer)| answer.macros().into_iter().map(move |(name, value)| (name, value, *feature)));
    add_macros(table, release, facts.filter(|(name, ..)| !bare.contains_key(name)));
    Ok(())
}
